//! Plays the episodes of one seed: a long run of a game, and then many small maps.

use super::case::Case;
use super::coverage::Coverage;
use super::deadline::is_past;
use super::episode::{Episode, Origin, Starter, Trail};
use super::quarry::{Quarry, Sort, Thing};
use super::seeker::{Mood, Seeker};
use super::small_maps::invent_case;
use super::sources::hosts_of;
use super::watcher::{GROWING_PERIODS, MEASURING_PERIOD};
use crate::content::BuiltinStat;
use crate::diagnostic::Result;
use crate::lab::scenario::{Aim, WrittenCommand};
use crate::player::WrittenChoice;
use crate::rules::DiceKey;
use crate::world::World;
use shiver_sdk::{Dice, Id, Rect};
use std::time::Instant;

/// Each seed has a long run, which is its episode 0, and a small map for each of the others.
pub const EPISODES_PER_SEED: u32 = 61;
/// Hit points that see the player through a long run, and those that do so through any wait.
const STURDY_HP: i32 = 300;
const ENDLESS_HP: i32 = 100_000;

/// The games that are played, each listed as often as it is likely.
pub struct Games {
    pub for_long_runs: Vec<Id>,
    pub for_small_maps: Vec<Id>,
}

pub struct Hunter<'a> {
    pub starter: &'a Starter<'a>,
    pub quarry: &'a Quarry,
    pub games: &'a Games,
    pub deadline: Instant,
    pub coverage: Coverage,
    pub runs: u64,
    pub turns: u64,
}

/// How an episode is played once it has started.
struct Style<'a> {
    seeker: Seeker<'a>,
    sought: &'a [Thing],
    commands: i32,
    /// The chance, before each command, that one of the sought things is brought in.
    meddling_percent: i32,
    /// Whether the player is healed before coming near to death.
    is_protected: bool,
}

impl Hunter<'_> {
    /// Plays one episode of `seed`, and returns the way to each bug that showed in it.
    pub fn play(&mut self, seed: u64, number: u32) -> Result<Vec<Trail>> {
        let dice = DiceKey(0).and(seed).and(number).dice();
        let count = if number == 0 { 6 } else { dice.roll(1..=3) };
        let sought: Vec<Thing> =
            (0..count).filter_map(|_| self.quarry.pick(&dice).cloned()).collect();
        if number == 0 {
            self.long_run(seed, &sought, &dice)
        } else {
            self.small_map(&sought, &dice)
        }
    }

    fn long_run(&mut self, seed: u64, sought: &[Thing], dice: &Dice) -> Result<Vec<Trail>> {
        let origin = if let Some(scenario) = self.starter.scenario {
            Origin::Scenario { seed: Some(seed).filter(|_| scenario.recording_path().is_none()) }
        } else if let Some(game) = dice.pick(&self.games.for_long_runs) {
            Origin::Game { game: game.clone(), seed }
        } else {
            return Ok(Vec::new());
        };
        let mut episode = match self.starter.start(&origin, None) {
            Ok(episode) => episode,
            Err(error) => return self.visit_first_level(&origin).ok_or(error),
        };

        // One run in four is left as a player would find it.
        let is_natural = dice.chance(25);
        if !is_natural {
            self.give_command(&mut episode, &set(BuiltinStat::MaxHp, STURDY_HP))?;
            if let Origin::Game { .. } = origin
                && let Some(level) = self.pick_level(episode.world(), dice)
            {
                self.give_command(&mut episode, &WrittenCommand::Travel(level))?;
            }
        }
        let mut seeker = Seeker::new(dice, sought, 25);
        seeker.favour(Mood::Visit);
        seeker.favour(if dice.chance(50) { Mood::Descend } else { Mood::Fight });
        let style = Style {
            seeker,
            sought,
            commands: if dice.chance(10) { 2000 } else { 300 },
            meddling_percent: if is_natural { 0 } else { 3 },
            is_protected: !is_natural,
        };
        self.play_out(&origin, episode, style, dice)
    }

    /// A game cannot start if its first level's generator keeps failing, and there is then no run to
    /// hold the faults. Going to that level from a map shows them.
    fn visit_first_level(&mut self, origin: &Origin) -> Option<Vec<Trail>> {
        let Origin::Game { game, seed } = origin else { return None };
        let level = self.starter.defs().games.get(game)?.levels.first()?;
        let (origin, episode) = self.start_case(Case::visit(game, *seed, level)).ok()?;
        Some(trails(&origin, &episode)).filter(|trails| !trails.is_empty())
    }

    /// A level of the game or a sought one that is in no game, and most often a sought one.
    fn pick_level(&self, world: &World, dice: &Dice) -> Option<Id> {
        let defs = &world.defs;
        let is_sought = |level: &Id| self.quarry.has(Sort::Level, level);
        let mut levels: Vec<&Id> = world.game.levels.iter().map(|level| &level.0).collect();
        for (level, _) in defs.levels.iter().filter(|(level, _)| is_sought(level)) {
            if !defs
                .games
                .iter()
                .any(|(_, game)| game.levels.iter().any(|listed| listed.0 == *level))
            {
                levels.push(level);
            }
        }
        if levels.iter().any(|level| is_sought(level)) && dice.chance(70) {
            levels.retain(|level| is_sought(level));
        }
        dice.pick(&levels).copied().cloned()
    }

    fn small_map(&mut self, sought: &[Thing], dice: &Dice) -> Result<Vec<Trail>> {
        let game = dice.pick(&self.games.for_small_maps);
        let case =
            game.and_then(|game| invent_case(self.starter.defs(), self.quarry, game, sought, dice));
        let Some(mut case) = case else { return Ok(Vec::new()) };

        let has_encounter = sought.iter().any(|thing| thing.sort == Sort::Encounter);
        let mut style = Style {
            seeker: Seeker::new(dice, sought, 6),
            sought,
            commands: dice.roll(8..=40),
            meddling_percent: if has_encounter { 20 } else { 1 },
            is_protected: false,
        };
        if dice.chance(40) {
            style.seeker.favour(match sought.first().map(|thing| thing.sort) {
                Some(Sort::Item | Sort::Ability) => Mood::Tinker,
                Some(Sort::Encounter | Sort::Tile | Sort::Field) => Mood::Visit,
                _ => Mood::Wait,
            });
        }
        // A few maps are played for long enough to see whether any state grows.
        if dice.chance(6) {
            case.stats.insert(BuiltinStat::Hp.name().into(), ENDLESS_HP);
            style.commands = 2 * MEASURING_PERIOD as i32 + 20;
            style.meddling_percent = 0;
            style.seeker.favour(Mood::Wait);
        }
        let (origin, episode) = self.start_case(case)?;
        self.play_out(&origin, episode, style, dice)
    }

    fn start_case(&mut self, mut case: Case) -> Result<(Origin, Episode)> {
        let commands = std::mem::take(&mut case.commands);
        let origin = Origin::Map(Box::new(case));
        let mut episode = self.starter.start(&origin, None)?;
        for command in &commands {
            self.give_command(&mut episode, command)?;
        }
        Ok((origin, episode))
    }

    /// Plays the commands that `style` asks for, and goes on for as long as some state is growing.
    fn play_out(
        &mut self,
        origin: &Origin,
        mut episode: Episode,
        mut style: Style,
        dice: &Dice,
    ) -> Result<Vec<Trail>> {
        let first_turn = episode.world().turn;
        self.coverage.observe(episode.world(), self.quarry);
        let most_commands = style.commands + 2 * (GROWING_PERIODS * MEASURING_PERIOD) as i32;
        for given in 0..most_commands {
            let world = episode.world();
            let is_long_enough = given >= style.commands && !episode.watcher.suspects_growth();
            if is_long_enough || world.is_over() || is_past(self.deadline) {
                break;
            }

            let is_free = world.encounters.open.is_none();
            let is_in_danger = world.player().hp < STURDY_HP / 3;
            if is_free && style.is_protected && is_in_danger {
                self.give_command(&mut episode, &set(BuiltinStat::Hp, STURDY_HP))?;
            } else if is_free
                && dice.chance(style.meddling_percent)
                && let Some(command) =
                    dice.pick(style.sought).and_then(|thing| summon(world, thing, dice))
            {
                self.give_command(&mut episode, &command)?;
            }
            let command = style.seeker.next(&episode.game);
            self.give_command(&mut episode, &command)?;
        }
        self.runs += 1;
        self.turns += u64::from(episode.world().turn - first_turn);
        Ok(trails(origin, &episode))
    }

    fn give_command(&mut self, episode: &mut Episode, command: &WrittenCommand) -> Result<()> {
        let tried = thing_tried_by(command, episode.world());
        if episode.play(command)?.is_some() {
            self.coverage.observe(episode.world(), self.quarry);
            if let Some(Thing { sort, id }) = tried {
                self.coverage.add(sort, &id);
            }
        }
        Ok(())
    }
}

fn trails(origin: &Origin, episode: &Episode) -> Vec<Trail> {
    episode.sightings.iter().map(|sighting| Trail::new(origin, episode, sighting)).collect()
}

fn set(stat: BuiltinStat, value: i32) -> WrittenCommand {
    WrittenCommand::Set(stat.name().into(), value)
}

/// The option or the item's ability that `command` tries, of which the world will keep no trace.
fn thing_tried_by(command: &WrittenCommand, world: &World) -> Option<Thing> {
    match command {
        WrittenCommand::Choose(text) => {
            let open = world.encounters.open.as_ref()?;
            let option = WrittenChoice::new(world, text).option;
            Some(Thing::option(&open.trigger.encounter, &open.step, &option.into()))
        }
        WrittenCommand::Use(item, _) => {
            Some(Thing::new(Sort::Ability, world.defs.items.get(item)?.ability.as_ref()?))
        }
        _ => None,
    }
}

/// A command that brings `thing` to the player.
fn summon(world: &World, thing: &Thing, dice: &Dice) -> Option<WrittenCommand> {
    let id = thing.id.clone();
    let nearby = Rect::around(world.player().pos, 3).intersection(world.here.bounds());
    let aim = Aim::Cell(dice.cell_in(nearby));
    match thing.sort {
        Sort::Monster => Some(WrittenCommand::Spawn(id, aim)),
        Sort::Item => Some(WrittenCommand::Give(id)),
        Sort::Status => Some(WrittenCommand::Status { status: id, turns: 8, aim: Aim::Own }),
        Sort::Field => Some(WrittenCommand::Field { field: id, intensity: 6, aim }),
        Sort::Encounter if hosts_of(&world.defs, &id).is_empty() => Some(WrittenCommand::Start(id)),
        _ => None,
    }
}
