//! Monsters against monsters, in an empty room.

use super::sim::Rate;
use super::stage::Stage;
use crate::content::Settings;
use crate::diagnostic::{Diagnostic, Result};
use crate::disk::Disk;
use crate::game::{Game, Library, Request};
use crate::rules::Opening;
use crate::world::{Fault, World};
use serde::Serialize;
use shiver_sdk::{GroupId, Id, Pos, Rect, Spawn};
use std::path::Path;

/// After so many turns a round is a draw.
const TURNS: u32 = 500;
const FIGHTERS: usize = 200;
const FACTIONS: [&str; 2] = ["player", "monsters"];

pub struct Bout<'a> {
    library: &'a Library,
    settings: Settings,
    /// Each side as it was written, and its monsters.
    sides: Vec<(String, Vec<Id>)>,
}

#[derive(Serialize)]
pub struct Results {
    pub rounds: u32,
    pub sides: Vec<Side>,
    pub draws: u32,
    pub mean_turns: f64,
    pub faults: usize,
    #[serde(skip)]
    pub first_fault: Option<Fault>,
}

#[derive(Serialize)]
pub struct Side {
    pub name: String,
    pub wins: Rate,
}

impl<'a> Bout<'a> {
    /// The bout that `skeleton + brute vs 3 hound` describes.
    pub fn parse(text: &str, library: &'a Library, settings: Settings) -> Result<Self, Diagnostic> {
        let unclear = |why: String| {
            Diagnostic::error(why).hint("write it like \"brute + skeleton vs 3 hound\"")
        };
        let (names, mut sides) = (library.content.defs.names(), Vec::new());
        let words: Vec<&str> = text.split_whitespace().collect();
        for side in
            words.split(|word| ["vs", "vs.", "v"].contains(word)).map(|words| words.join(" "))
        {
            let mut kinds = Vec::new();
            for entry in side.split(['+', ',']).flat_map(|part| part.split(" and ")).map(str::trim)
            {
                let (count, name) = entry.split_once(' ').unwrap_or(("1", entry));
                let count = count.parse().ok().filter(|&count| count > 0 && !name.is_empty());
                let count: usize = count
                    .ok_or_else(|| unclear(format!("`{entry}` is not a count and a monster")))?;
                if count > FIGHTERS - kinds.len() {
                    return Err(unclear(format!(
                        "a side is over the limit of {FIGHTERS} monsters"
                    )));
                }
                kinds.extend(vec![names.resolve("monster", "", name)?; count]);
            }
            sides.push((side, kinds));
        }
        match sides.len() {
            2 => Ok(Self { library, settings, sides }),
            count => Err(unclear(format!("a bout has two sides, and this has {count}"))),
        }
    }

    /// Two blocks that face each other. Who has the lower ids, and so acts first, goes by the seed.
    fn stage(&self, seed: u64) -> Result<Stage, Diagnostic> {
        let most = self.sides.iter().map(|(_, kinds)| kinds.len() as i32).max().unwrap_or(1);
        let (files, mut opening) = (most.min((4 * most).isqrt()), Opening::default());
        let ranks = (most + files - 1) / files;
        let room = Rect::new(0, 0, 2 * ranks + 14, files + 8);
        for side in if seed.is_multiple_of(2) { [0, 1] } else { [1, 0] } {
            let kinds = &self.sides[side].1;
            let top = (room.height - files.min(kinds.len() as i32)) / 2;
            opening.layout.monsters.extend(kinds.iter().zip(0..).map(|(kind, n)| {
                let x = ranks + 4 - n / files;
                let pos = Pos::new(if side == 0 { x } else { room.width - 1 - x }, top + n % files);
                let mut spawn =
                    Spawn::new(kind, pos).faction(FACTIONS[side]).group(GroupId(side as u32 + 1));
                spawn.asleep = Some(false);
                spawn
            }));
        }
        let game = self.library.content.arena_game.clone();
        Ok(Stage {
            game: game.ok_or_else(|| Diagnostic::error("no mod names an `arena_game`"))?,
            room,
            opening,
        })
    }

    /// Plays one round to its end.
    pub fn round(&self, seed: u64, save: Option<&Path>) -> Result<Game> {
        let (stage, settings) = (self.stage(seed)?, self.settings.clone());
        let request = Request {
            seed: Some(seed),
            save,
            scenario: Some(&stage),
            settings,
            ..Request::default()
        };
        let mut game = request.open(self.library, &Disk)?;
        for _ in 0..TURNS {
            if standing(game.world()).len() < 2 || game.world().is_over() {
                break;
            }
            game.execute(crate::player::idling(game.world()))?;
        }
        Ok(game)
    }

    pub fn rounds(&self, first_seed: u64, rounds: u32) -> Result<Results> {
        let (mut wins, mut turns, mut faults, mut first_fault) = ([0; 2], 0.0, 0, None);
        for round in 0..rounds {
            let game = self.round(first_seed.wrapping_add(round.into()), None)?;
            if let [winner] = standing(game.world())[..] {
                wins[winner] += 1;
            }
            turns += f64::from(game.world().turn);
            faults += game.world().faults.len();
            first_fault = first_fault.or(game.world().faults.first().cloned());
        }
        let side = |((name, _), wins): (&(String, _), u32)| Side {
            name: name.clone(),
            wins: Rate::of(wins.into(), rounds.into()),
        };
        let (sides, draws) =
            (self.sides.iter().zip(wins).map(side).collect(), rounds - wins[0] - wins[1]);
        Ok(Results {
            rounds,
            sides,
            draws,
            mean_turns: turns / f64::from(rounds),
            faults,
            first_fault,
        })
    }
}

/// The sides that have someone left.
fn standing(world: &World) -> Vec<usize> {
    let has_someone = |&side: &usize| {
        world
            .here
            .actors
            .values()
            .any(|it| !it.is_player() && *it.derived.faction == *FACTIONS[side])
    };
    (0..2).filter(has_someone).collect()
}
