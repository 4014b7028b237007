//! Sets monsters against monsters in an empty room.

use super::empty_room::EmptyRoom;
use super::sim::Rate;
use crate::content::{KnownIds, Settings};
use crate::diagnostic::{Diagnostic, Result};
use crate::disk::{Disk, names_for_users};
use crate::game::{Game, Library, Request};
use crate::journal::Recording;
use crate::player::idle_command;
use crate::rules::Opening;
use crate::world::{Fault, World};
use serde::Serialize;
use shiver_sdk::{GroupId, Id, Pos, Rect, Spawn};
use std::path::Path;

/// A round that lasts this many turns is a draw.
const MAX_TURNS: u32 = 500;
const MAX_MONSTERS_PER_SIDE: usize = 200;
/// The faction of each side. The two are enemies.
const FACTIONS: [&str; 2] = ["player", "monsters"];

/// Two sides of monsters, which can fight any number of rounds.
pub struct Bout<'a> {
    library: &'a Library,
    settings: Settings,
    sides: Vec<BoutSide>,
}

struct BoutSide {
    /// The side as the user wrote it.
    name: String,
    /// The kind of each monster.
    monsters: Vec<Id>,
}

#[derive(Serialize)]
pub struct BoutResults {
    pub rounds: u32,
    pub sides: Vec<SideResult>,
    pub draws: u32,
    pub mean_turns: f64,
    pub faults: usize,
    #[serde(skip)]
    pub first_fault: Option<Fault>,
}

#[derive(Serialize)]
pub struct SideResult {
    pub name: String,
    pub wins: Rate,
}

impl<'a> Bout<'a> {
    /// Reads a bout that is written like `skeleton + brute vs 3 hound`.
    pub fn parse(text: &str, library: &'a Library, settings: Settings) -> Result<Self, Diagnostic> {
        let names = names_for_users(&library.content.defs);
        let words: Vec<&str> = text.split_whitespace().collect();
        let mut sides = Vec::new();
        for side_words in words.split(|word| ["vs", "vs.", "v"].contains(word)) {
            sides.push(parse_side(side_words.join(" "), &names)?);
        }

        if sides.len() != 2 {
            let message = format!("a bout has two sides, and this has {}", sides.len());
            return Err(malformed_bout(message));
        }
        for kind in sides.iter().flat_map(|side| &side.monsters) {
            if library.content.defs.monsters.is_disabled(kind) {
                return Err(Diagnostic::error(format!("`{kind}` is disabled, so it cannot fight")));
            }
        }
        Ok(Self { library, settings, sides })
    }

    /// Plays so many `rounds`, on the seeds from `first_seed` up.
    pub fn play_rounds(&self, first_seed: u64, rounds: u32) -> Result<BoutResults> {
        let mut wins = [0_u32; 2];
        let mut total_turns = 0.0;
        let mut faults = 0;
        let mut first_fault = None;
        for round in 0..rounds {
            let game = self.play_round(first_seed.wrapping_add(round.into()), None)?;
            let world = game.world();
            if let [winner] = surviving_sides(world)[..] {
                wins[winner] += 1;
            }
            total_turns += f64::from(world.turn);
            faults += world.faults.len();
            if first_fault.is_none() {
                first_fault = world.faults.first().cloned();
            }
        }

        let mut sides = Vec::new();
        for (side, side_wins) in self.sides.iter().zip(wins) {
            let wins = Rate::of(side_wins.into(), rounds.into());
            sides.push(SideResult { name: side.name.clone(), wins });
        }
        Ok(BoutResults {
            rounds,
            sides,
            draws: rounds - wins[0] - wins[1],
            mean_turns: total_turns / f64::from(rounds),
            faults,
            first_fault,
        })
    }

    /// Plays one round into a file in `folder`, and opens that recording.
    pub fn record_round(&self, seed: u64, folder: &Path) -> Result<Recording> {
        let save = folder.join("arena.journal");
        self.play_round(seed, Some(&save))?;
        Ok(Recording::open(&Disk, &save, None)?)
    }

    fn play_round(&self, seed: u64, save: Option<&Path>) -> Result<Game> {
        let room = self.room(seed)?;
        let request = Request {
            seed: Some(seed),
            save,
            scenario: Some(&room),
            settings: self.settings.clone(),
            ..Request::default()
        };
        let mut game = request.open(self.library, &Disk)?;

        for _ in 0..MAX_TURNS {
            if surviving_sides(game.world()).len() < 2 || game.world().is_over() {
                break;
            }
            game.execute(idle_command(game.world()))?;
        }
        Ok(game)
    }

    /// A room in which the sides stand in two blocks that face each other.
    fn room(&self, seed: u64) -> Result<EmptyRoom, Diagnostic> {
        let largest_side =
            self.sides.iter().map(|side| side.monsters.len() as i32).max().unwrap_or(1);
        let rows = largest_side.min((4 * largest_side).isqrt());
        let columns = (largest_side + rows - 1) / rows;
        let room = Rect::new(0, 0, 2 * columns + 14, rows + 8);

        // The side that is placed first has the lower ids and acts first, so the seed decides
        // which.
        let placing_order = if seed.is_multiple_of(2) { [0, 1] } else { [1, 0] };
        let mut opening = Opening::default();
        for side in placing_order {
            let monsters = &self.sides[side].monsters;
            let top = (room.height - rows.min(monsters.len() as i32)) / 2;
            for (index, kind) in (0..).zip(monsters) {
                let from_wall = columns + 4 - index / rows;
                let x = if side == 0 { from_wall } else { room.width - 1 - from_wall };
                let mut spawn = Spawn::new(kind, Pos::new(x, top + index % rows))
                    .faction(FACTIONS[side])
                    .group(GroupId(side as u32 + 1));
                spawn.asleep = Some(false);
                opening.layout.monsters.push(spawn);
            }
        }

        let Some(game) = self.library.content.arena_game.clone() else {
            return Err(Diagnostic::error("no mod names an `arena_game`"));
        };
        Ok(EmptyRoom { game, room, opening })
    }
}

/// Reads one side, which is written like `skeleton + 3 hound`.
fn parse_side(text: String, names: &KnownIds) -> Result<BoutSide, Diagnostic> {
    let mut monsters = Vec::new();
    for entry in text.split(['+', ',']).flat_map(|part| part.split(" and ")) {
        let entry = entry.trim();
        let (count, name) = entry.split_once(' ').unwrap_or(("1", entry));
        let count = match count.parse::<usize>() {
            Ok(count) if count > 0 && !name.is_empty() => count,
            _ => return Err(malformed_bout(format!("`{entry}` is not a count and a monster"))),
        };
        if count > MAX_MONSTERS_PER_SIDE - monsters.len() {
            let message = format!("a side is over the limit of {MAX_MONSTERS_PER_SIDE} monsters");
            return Err(malformed_bout(message));
        }
        monsters.extend(vec![names.resolve("monster", "", name)?; count]);
    }
    Ok(BoutSide { name: text, monsters })
}

fn malformed_bout(message: String) -> Diagnostic {
    Diagnostic::error(message).hint("write it like \"brute + skeleton vs 3 hound\"")
}

/// The index of each side that has a monster left.
fn surviving_sides(world: &World) -> Vec<usize> {
    let mut sides = Vec::new();
    for (side, faction) in FACTIONS.into_iter().enumerate() {
        let mut monsters = world.here.actors.values().filter(|actor| !actor.is_player());
        if monsters.any(|monster| *monster.derived.faction == *faction) {
            sides.push(side);
        }
    }
    sides
}
