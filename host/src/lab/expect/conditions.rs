//! The things that an expectation can say about a world.

use crate::content::{
    EncounterDef, FactionDef, FieldDef, ItemDef, LevelDef, MonsterDef, Num, Ref, StatDef,
    StatusDef, TileDef,
};
use crate::world::{Actor, Outcome, World};
use serde::Deserialize;
use shiver_sdk::facts::Facts;
use shiver_sdk::{Action, Id, Pos, Rect, Text};
use std::collections::BTreeMap;
use std::fmt::{self, Debug, Display};

/// All that is given must hold at once.
#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Conditions {
    /// The next few are about some monster of this kind, or without one about the player.
    actor: Option<Ref<MonsterDef>>,
    id: Option<u32>,
    /// How many such monsters there are, if not just "some".
    count: Option<Between>,
    position: Option<Cell>,
    distance: Option<Between>,
    hp: Option<Between>,
    stats: BTreeMap<Ref<StatDef>, Between>,
    status: Option<Ref<StatusDef>>,
    carries: Option<Ref<ItemDef>>,
    equipped: Option<Ref<ItemDef>>,
    faction: Option<Ref<FactionDef>>,
    asleep: Option<bool>,
    action: Option<Verb>,
    thought: Option<Text>,

    /// The next three are about this cell, or without one about any.
    cell: Option<Cell>,
    tile: Option<Ref<TileDef>>,
    item: Option<Ref<ItemDef>>,
    field: Option<Ref<FieldDef>>,

    message: Option<Text>,
    /// The encounter that is open, and an option of it that can be chosen.
    encounter: Option<Ref<EncounterDef>>,
    option: Option<Id>,
    met: BTreeMap<Ref<EncounterDef>, Between>,
    level: Option<Ref<LevelDef>>,
    outcome: Option<Outcome>,
    faults: Option<Between>,
    flags: BTreeMap<Id, Between>,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(untagged, expecting = "expected a number, or two as [least, most]")]
enum Between {
    Exactly(i64),
    Range([i64; 2]),
}

#[derive(Clone, Copy, Deserialize)]
#[serde(untagged, expecting = "expected a cell as [x, y]")]
enum Cell {
    At([Num<0, 1023>; 2]),
}

#[derive(Debug, Clone, Copy, PartialEq, Deserialize, serde::Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Verb {
    Wait,
    Move,
    Attack,
    Stairs,
    PickUp,
    Drop,
    Equip,
    Unequip,
    Use,
    Throw,
    Dig,
    Ability,
    Close,
    Talk,
    Refused,
    None,
}

/// `Err` says what was expected and what happened.
type Met = Result<(), String>;

impl Between {
    fn check(self, what: impl Display, found: impl TryInto<i64>) -> Met {
        let ([least, most], found) = (self.ends(), found.try_into().unwrap_or(i64::MAX));
        require((least..=most).contains(&found), || {
            format!("expected {what} to be {self}, but it is {found}")
        })
    }

    fn ends(self) -> [i64; 2] {
        match self {
            Self::Exactly(only) => [only; 2],
            Self::Range(ends) => ends,
        }
    }
}

impl Display for Between {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Exactly(only) => write!(f, "{only}"),
            Self::Range([least, most]) => write!(f, "{least} to {most}"),
        }
    }
}

impl Cell {
    fn pos(self) -> Pos {
        let Self::At([x, y]) = self;
        Pos::new(x.0, y.0)
    }
}

impl Verb {
    pub fn of(actor: &Actor) -> Self {
        match actor.last_action {
            _ if actor.refusal.is_some() => Self::Refused,
            Action::Wait => Self::Wait,
            Action::Move(_) => Self::Move,
            Action::Attack(_) => Self::Attack,
            Action::Stairs(_) => Self::Stairs,
            Action::PickUp(_) => Self::PickUp,
            Action::Drop(_) => Self::Drop,
            Action::Equip(_) => Self::Equip,
            Action::Unequip(_) => Self::Unequip,
            Action::Use(..) => Self::Use,
            Action::Throw(..) => Self::Throw,
            Action::Dig(_) => Self::Dig,
            Action::Ability(..) => Self::Ability,
            Action::Close(_) => Self::Close,
            Action::Talk(_) => Self::Talk,
            _ => Self::None,
        }
    }
}

fn require(holds: bool, otherwise: impl FnOnce() -> String) -> Met {
    if holds { Ok(()) } else { Err(otherwise()) }
}

fn same<T: PartialEq + Debug>(what: &str, expected: Option<T>, found: T) -> Met {
    let Some(expected) = expected else { return Ok(()) };
    require(expected == found, || {
        format!("expected {what} to be {expected:?}, but it is {found:?}")
    })
}

fn among<'a>(what: &str, expected: Option<&Id>, found: impl Iterator<Item = &'a Id>) -> Met {
    let Some(expected) = expected else { return Ok(()) };
    let found: std::collections::BTreeSet<&Id> = found.collect();
    require(found.contains(expected), || {
        format!("expected {what} to include `{expected}`, but found {found:?}")
    })
}

impl Conditions {
    /// What does not hold. Messages and faults count from the turns given on.
    pub fn unmet(&self, world: &World, messages: u32, faults: u32) -> Option<String> {
        self.of_actors(world)
            .and_then(|()| self.of_cells(world))
            .and_then(|()| self.of_run(world, messages, faults))
            .err()
    }

    fn of_actors(&self, world: &World) -> Met {
        let sought = match (&self.actor, self.id) {
            (Some(kind), None) => format!("`{}`", kind.0),
            (Some(kind), Some(id)) => format!("`{}` #{id}", kind.0),
            (None, Some(id)) => format!("actor #{id}"),
            (None, None) => {
                return self
                    .of_actor(world, world.player())
                    .map_err(|why| format!("the player: {why}"));
            }
        };
        let actors = world.here.actors.values().filter(|actor| {
            self.actor.as_ref().is_none_or(|kind| actor.kind == kind.0)
                && self.id.is_none_or(|id| actor.id.0 == id)
        });
        let results: Vec<Met> = actors
            .map(|it| {
                self.of_actor(world, it).map_err(|why| format!("`{}` {}: {why}", it.kind, it.id))
            })
            .collect();
        let fitting = results.iter().filter(|result| result.is_ok()).count();
        match self.count {
            Some(count) => count.check(format_args!("the count of such {sought}"), fitting),
            None if fitting > 0 => Ok(()),
            None => {
                results.into_iter().next().unwrap_or_else(|| Err(format!("there is no {sought}")))
            }
        }
    }

    fn of_actor(&self, world: &World, actor: &Actor) -> Met {
        same(
            "its position",
            self.position.map(|cell| cell.pos().to_string()),
            actor.pos.to_string(),
        )?;
        self.distance.map_or(Ok(()), |it| {
            it.check("its distance from the player", actor.pos.distance(world.player().pos))
        })?;
        self.hp.map_or(Ok(()), |hp| hp.check("its hp", actor.hp))?;
        self.stats.iter().try_for_each(|(stat, it)| {
            it.check(format_args!("its `{}`", stat.0), world.stat(actor, stat).unwrap_or(0))
        })?;
        among(
            "its statuses",
            self.status.as_deref(),
            actor.live_statuses(&world.defs).map(|(id, _)| id),
        )?;
        among("its items", self.carries.as_deref(), world.carried(actor).map(|item| &item.kind))?;
        among(
            "its equipment",
            self.equipped.as_deref(),
            world.carried(actor).filter(|item| item.equipped).map(|item| &item.kind),
        )?;
        same("its faction", self.faction.as_deref(), &actor.derived.faction)?;
        same("`asleep`", self.asleep, actor.asleep)?;
        same("its last action", self.action, Verb::of(actor))?;
        same(
            "its thought",
            self.thought.as_deref(),
            actor.thought.as_ref().map_or("", |thought| &thought.text),
        )
    }

    fn of_cells(&self, world: &World) -> Met {
        let area = self.cell.map_or(world.bounds(), |cell| Rect::around(cell.pos(), 0));
        among(
            "the tiles",
            self.tile.as_deref(),
            area.cells().filter_map(|pos| Some(world.terrain(pos)?.0)),
        )?;
        let items = world.here.floor_items(area).filter_map(|(_, id)| world.item(id));
        among("the items on the floor", self.item.as_deref(), items.map(|item| &item.kind))?;
        let fields = world
            .here
            .fields
            .iter()
            .filter(|(_, cells)| cells.keys().any(|&pos| area.contains(pos)));
        among("the fields", self.field.as_deref(), fields.map(|(id, _)| id))
    }

    fn of_run(&self, world: &World, messages: u32, faults: u32) -> Met {
        if let Some(words) = &self.message {
            let lines = world.log.iter().rev().take_while(|line| line.turn >= messages);
            let lines: Vec<String> = lines.map(ToString::to_string).collect();
            require(lines.iter().any(|line| line.contains(&**words)), || {
                format!(
                    "expected a message with {words:?}, but the latest are {:?}",
                    &lines[..lines.len().min(5)]
                )
            })?;
        }
        let open = world.encounters.open.as_ref();
        among(
            "the open encounter",
            self.encounter.as_deref(),
            open.iter().map(|it| &it.trigger.encounter),
        )?;
        among(
            "the options",
            self.option.as_ref(),
            open.iter().flat_map(|it| it.available()).map(|it| &it.id),
        )?;
        self.met.iter().try_for_each(|(id, it)| {
            it.check(
                format_args!("the times that `{}` was met", id.0),
                world.encounters.times_met(id),
            )
        })?;
        same("the level", self.level.as_deref(), &world.here.id)?;
        same("the outcome", self.outcome, world.outcome)?;
        let faults: Vec<_> = world.faults.iter().filter(|fault| fault.turn >= faults).collect();
        let latest =
            faults.last().map(|fault| format!("; {fault}: {}", fault.detail)).unwrap_or_default();
        self.faults.map_or(Ok(()), |it| {
            it.check("the count of faults", faults.len()).map_err(|why| why + &latest)
        })?;
        self.flags.iter().try_for_each(|(flag, it)| {
            it.check(format_args!("the flag `{flag}`"), world.flag(flag))
        })
    }
}
