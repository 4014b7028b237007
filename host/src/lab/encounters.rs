//! Meets an encounter with a made-up player, to play it or to work out its odds.

use super::option_named;
use super::stage::Stage;
use crate::content::expr::{Op, Parser, Read};
use crate::content::{BuiltinStat, Definitions, Settings};
use crate::diagnostic::{Diagnostic, Result};
use crate::disk::Disk;
use crate::game::{Game, Library, Request};
use crate::rules::{Opening, chances};
use crate::world::{EncounterTrigger, World};
use serde::Serialize;
use shiver_sdk::{Id, Rect};

/// A made-up player, in the middle of an empty room.
pub struct Visitor<'a> {
    pub library: &'a Library,
    pub game: Option<&'a str>,
    pub settings: Settings,
    pub opening: Opening,
}

/// The player that `gold=0,has(tonic)=2` describes: each name is one that an expression can read.
pub fn made_up(flag: &str, defs: &Definitions) -> Result<Opening, Diagnostic> {
    let (mut opening, names) = (Opening::default(), defs.names());
    for part in flag.split(',').map(str::trim).filter(|part| !part.is_empty()) {
        let within = |it: Diagnostic| {
            Diagnostic::error(format!("--player {part}: {}", it.message())).hint(it.hint_text())
        };
        let unclear = |why: &str| {
            within(Diagnostic::error(why).hint("write it like `gold=0,depth=2,has(tonic)=1`"))
        };
        let (name, value) = part.split_once('=').ok_or_else(|| unclear("there is no value"))?;
        let value: i32 =
            value.trim().parse().map_err(|_| unclear("the value is not a whole number"))?;
        let in_range = |least: i32, most: i32| match (least..=most).contains(&value) {
            true => Ok(value),
            false => Err(within(
                Diagnostic::error("it is out of range")
                    .hint(format!("the limits are {least} and {most}")),
            )),
        };
        let times = |table, id: &Id, most| {
            let id = names.resolve(table, "", id).map_err(within)?;
            in_range(0, most).map(|count| vec![id; count as usize])
        };
        match Parser::new(name).expression().map_err(|flaw| within(flaw.0))?.ops() {
            [Op::Read(Read::Stat(stat))] => {
                let stat = names.resolve("stat", "", stat).map_err(within)?;
                let (least, most) = defs.stat(&stat).map_or((0, 0), |def| (def.min.0, def.max.0));
                let least = if *stat == *BuiltinStat::Hp.name() { 0 } else { least };
                opening.stats.push((stat, in_range(least, most)?));
            }
            [Op::Read(Read::Depth)] => opening.depth = in_range(0, 10_000)?,
            [Op::Read(Read::Has(item))] => opening.items.extend(times("item", item, 26)?),
            [Op::Read(Read::Status(status))] => {
                opening.statuses.extend(times("status", status, 1)?)
            }
            [Op::Read(Read::Met(encounter))] => {
                opening.met.extend(times("encounter", encounter, 1000)?)
            }
            [Op::Read(Read::Flag(flag))] if !flag.owner().is_empty() => {
                opening.flags.push((flag.clone(), value))
            }
            [Op::Read(Read::Flag(_))] => return Err(unclear("the flag needs its mod's name")),
            _ => return Err(unclear("this cannot be given a value")),
        }
    }
    Ok(opening)
}

#[derive(Debug, Default, Serialize)]
pub struct Odds {
    /// Whether the chances are worked out, and not sampled.
    pub exact: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub samples: Option<u32>,
    pub options: Vec<OptionOdds>,
}

#[derive(Debug, Serialize)]
pub struct OptionOdds {
    pub id: Id,
    pub text: String,
    pub results: Vec<Chance>,
}

#[derive(Debug, Serialize)]
pub struct Chance {
    pub text: String,
    pub chance: f64,
}

impl Visitor<'_> {
    /// The game with this player, and with `encounter` open whether or not it is available.
    pub fn open(&self, encounter: Option<&Id>, seed: u64) -> Result<Game> {
        let (mut opening, room) = (self.opening.clone(), Rect::new(0, 0, 11, 11));
        opening.layout.start = Some(room.centre());
        opening.encounter = encounter.map(|id| EncounterTrigger {
            encounter: id.clone(),
            is_forced: true,
            ..EncounterTrigger::default()
        });
        let stage = Stage { game: self.library.scenario_game(self.game)?, room, opening };
        let settings = self.settings.clone();
        Request { seed: Some(seed), scenario: Some(&stage), settings, ..Request::default() }
            .open(self.library, &Disk)
    }

    /// The game after each of `choices`, by id or number, has been made in `encounter`.
    pub fn play(&self, encounter: &Id, choices: &[String], seed: u64) -> Result<Game> {
        let mut game = self.open(Some(encounter), seed)?;
        for choice in choices {
            game.choose(&option_named(game.world(), choice)?)?;
        }
        Ok(game)
    }

    /// The odds of each available option of the step that `choices` lead to. An encounter in code is
    /// played on so many `samples` of seeds from `seed` up.
    pub fn odds(
        &self,
        encounter: &Id,
        choices: &[String],
        seed: u64,
        samples: u32,
    ) -> Result<Odds> {
        let reach = |seed| self.play(encounter, choices, seed).and_then(still_open);
        let seeds = (0..samples).map(|n| seed.wrapping_add(n.into()));
        let Some(first) = seeds.clone().find_map(|seed| reach(seed).ok()) else {
            return reach(seed).map(|_| Odds::default());
        };
        let mut odds = Odds { exact: true, samples: None, options: options_of(first.world()) };
        for option in &mut odds.options {
            let Some(results) = chances(first.world(), &option.id) else { break };
            option.results.extend(
                results.into_iter().map(|(text, chance)| Chance { text: text.to_string(), chance }),
            );
        }
        if odds.options.iter().all(|option| !option.results.is_empty()) {
            return Ok(odds);
        }
        for seed in seeds {
            for option in reach(seed).map_or(Vec::new(), |game| options_of(game.world())) {
                let mut game = reach(seed)?;
                game.choose(&option.id)?;
                odds.count(option, what_came(game.world()));
            }
        }
        odds.options.iter_mut().for_each(OptionOdds::normalise);
        Ok(Odds { exact: false, samples: Some(samples), ..odds })
    }
}

fn still_open(game: Game) -> Result<Game> {
    let why = game.world().faults.last().map(|fault| format!("{fault}: {}", fault.detail));
    match game.world().encounters.open {
        Some(_) => Ok(game),
        None => {
            Err(Diagnostic::error(why.unwrap_or("there is nothing left to choose".into())).into())
        }
    }
}

fn options_of(world: &World) -> Vec<OptionOdds> {
    let offers = world.encounters.open.iter().flat_map(|meeting| meeting.available());
    offers
        .map(|it| OptionOdds { id: it.id.clone(), text: it.text.to_string(), results: Vec::new() })
        .collect()
}

/// The words that followed the last choice.
fn what_came(world: &World) -> String {
    let result =
        world.encounters.last_result.as_ref().map(|it| &it.text).filter(|text| !text.is_empty());
    let next = world.encounters.open.as_ref().map(|meeting| &meeting.text);
    result.or(next).unwrap_or(&world.last_words).to_string()
}

impl Odds {
    fn count(&mut self, option: OptionOdds, text: String) {
        let at = self
            .options
            .iter()
            .position(|known| known.id == option.id)
            .unwrap_or(self.options.len());
        self.options.extend((at == self.options.len()).then_some(option));
        let results = &mut self.options[at].results;
        match results.iter_mut().find(|result| result.text == text) {
            Some(result) => result.chance += 1.0,
            None => results.push(Chance { text, chance: 1.0 }),
        }
    }
}

impl OptionOdds {
    /// Turns counts into chances, the likeliest first.
    fn normalise(&mut self) {
        let total: f64 = self.results.iter().map(|result| result.chance).sum();
        self.results.iter_mut().for_each(|result| result.chance /= total);
        self.results
            .sort_by(|a, b| b.chance.total_cmp(&a.chance).then_with(|| a.text.cmp(&b.text)));
    }
}
