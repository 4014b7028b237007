//! The things that an expectation can say about a world, and how each is checked.

use super::compare::{ConditionResult, check_equal, check_includes, check_number};
use super::refusals::RefusalStreaks;
use super::values::{ActionName, Coordinates, ExpectedNumber};
use crate::content::{
    EncounterDef, FactionDef, FieldDef, Floor, ItemDef, LevelDef, MonsterDef, Ref, StatDef,
    StatusDef, TileDef,
};
use crate::profile::piece_of;
use crate::replay::state_text;
use crate::world::{Actor, Outcome, World};
use schemars::JsonSchema;
use serde::Deserialize;
use shiver_sdk::facts::{Facts, light_at, sight_of};
use shiver_sdk::{ActorId, Id, Rect, Scope, Text};
use std::collections::BTreeMap;

/// How many of the latest messages are quoted when an expected one is missing.
const MAX_MESSAGES_QUOTED: usize = 5;

/// The conditions that each actor is judged by.
pub(super) const KEYS_ON_AN_ACTOR: [&str; 14] = [
    "name",
    "items",
    "item_name",
    "position",
    "distance",
    "hp",
    "stats",
    "status",
    "carries",
    "equipped",
    "faction",
    "asleep",
    "action",
    "thought",
];

/// The conditions of an expectation. All that are given must hold at the same moment.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Conditions {
    /// At least one monster of this kind meets the conditions on an actor. Without `actor` or `id`,
    /// those conditions are about the player.
    pub(super) actor: Option<Ref<MonsterDef>>,
    /// The actor with this number meets the conditions on an actor.
    pub(super) id: Option<u32>,
    /// With `actor` or `id`, this many monsters meet the conditions on an actor.
    pub(super) count: Option<ExpectedNumber>,
    /// The player knows the actor by this name.
    #[schemars(with = "String")]
    name: Option<Text>,
    /// The actor is at this cell, which is written as `[x, y]`.
    position: Option<Coordinates>,
    /// The actor is this many steps from the player, counting a diagonal as one step and ignoring
    /// walls.
    distance: Option<ExpectedNumber>,
    /// The actor has this many hit points.
    hp: Option<ExpectedNumber>,
    /// Each of the actor's stats in this table has the given value.
    #[schemars(with = "BTreeMap<String, ExpectedNumber>")]
    pub(super) stats: BTreeMap<Ref<StatDef>, ExpectedNumber>,
    /// The actor has this status.
    pub(super) status: Option<Ref<StatusDef>>,
    /// The actor carries an item of this kind.
    pub(super) carries: Option<Ref<ItemDef>>,
    /// The actor carries the given number of each kind of item in this table, counting all of a stack.
    #[schemars(with = "BTreeMap<String, ExpectedNumber>")]
    pub(super) items: BTreeMap<Ref<ItemDef>, ExpectedNumber>,
    /// The actor carries an item that the player knows by this name.
    #[schemars(with = "String")]
    item_name: Option<Text>,
    /// The actor has an item of this kind equipped.
    pub(super) equipped: Option<Ref<ItemDef>>,
    /// The actor is in this faction.
    pub(super) faction: Option<Ref<FactionDef>>,
    /// The actor is asleep if this is true, and awake if it is false.
    asleep: Option<bool>,
    /// The actor's last action was of this kind.
    action: Option<ActionName>,
    /// The actor's thought is exactly this text.
    #[schemars(with = "String")]
    thought: Option<Text>,

    /// The conditions `tile`, `item` and `field` are about this cell, which is written as `[x, y]`.
    /// Without it, they can hold anywhere on the level. `lit` and `sees` need it.
    pub(super) cell: Option<Coordinates>,
    /// This tile is on `cell`, or anywhere on the level if no cell is given.
    pub(super) tile: Option<Ref<TileDef>>,
    /// An item of this kind lies on `cell`, or anywhere on the level if no cell is given.
    pub(super) item: Option<Ref<ItemDef>>,
    /// This field covers `cell`, or any cell of the level if no cell is given.
    pub(super) field: Option<Ref<FieldDef>>,
    /// Some light falls on `cell` if this is true, and none if it is false.
    pub(super) lit: Option<bool>,
    /// The player sees `cell` if this is true, and does not if it is false.
    pub(super) sees: Option<bool>,

    /// A line that was logged in that turn contains this text. For an expectation at the end of the
    /// run, the line can be from any turn.
    #[schemars(with = "String")]
    message: Option<Text>,
    /// This encounter is open.
    pub(super) encounter: Option<Ref<EncounterDef>>,
    /// The player can choose the option of the open encounter that has this id.
    #[schemars(with = "String")]
    pub(super) option: Option<Id>,
    /// Each encounter in this table has been finished the given number of times.
    #[schemars(with = "BTreeMap<String, ExpectedNumber>")]
    pub(super) met: BTreeMap<Ref<EncounterDef>, ExpectedNumber>,
    /// The player is on this level, or on any floor of it if it is endless.
    pub(super) level: Option<Ref<LevelDef>>,
    /// The player's level has this depth.
    depth: Option<ExpectedNumber>,
    /// The run has this outcome, which is `playing`, `won` or `dead`.
    outcome: Option<Outcome>,
    /// There have been this many faults since the scenario started.
    faults: Option<ExpectedNumber>,
    /// The most turns in a row in which one monster's action has been refused is this many.
    pub(super) refusals: Option<ExpectedNumber>,
    /// Each mod in this table has this many bytes of stored state.
    #[schemars(with = "BTreeMap<String, ExpectedNumber>")]
    pub(super) stored: BTreeMap<Id, ExpectedNumber>,
    /// Each flag in this table, which is named by its full id, has the given value.
    #[schemars(with = "BTreeMap<String, ExpectedNumber>")]
    pub(super) flags: BTreeMap<Id, ExpectedNumber>,
    /// Each piece of the profile in this table, which is named as `mod:name`, has the given value.
    #[schemars(with = "BTreeMap<String, serde_json::Value>")]
    pub(super) profile: BTreeMap<Id, serde_json::Value>,
}

/// How much of what led up to a world counts, and what the world does not keep of it.
#[derive(Clone, Copy)]
pub struct History<'a> {
    pub first_turn_of_messages: u32,
    pub first_turn_of_faults: u32,
    pub refusals: &'a RefusalStreaks,
}

impl Conditions {
    /// Fails at the first condition that does not hold.
    pub fn check(&self, world: &World, history: History) -> ConditionResult {
        self.check_actors(world)?;
        self.check_cells(world)?;
        self.check_message(world, history.first_turn_of_messages)?;
        self.check_encounters(world)?;
        let level = Floor::of(&world.here.id).definition;
        check_equal("the level", self.level.as_ref().map(|expected| &*expected.0), level)?;
        if let Some(expected) = self.depth {
            check_number("the depth", expected, world.here.depth)?;
        }
        self.check_profile(world)?;
        check_equal("the outcome", self.outcome, world.outcome)?;
        self.check_faults(world, history.first_turn_of_faults)?;
        self.check_refusals(history.refusals)?;
        for (owner, &expected) in &self.stored {
            let bytes = world.stored.size_of_mod(owner);
            check_number(format_args!("the bytes that `{owner}` stores"), expected, bytes)?;
        }
        for (flag, &expected) in &self.flags {
            check_number(format_args!("the flag `{flag}`"), expected, world.flag(flag))?;
        }
        Ok(())
    }

    fn check_actors(&self, world: &World) -> ConditionResult {
        let subject = match (&self.actor, self.id) {
            (Some(kind), None) => format!("`{}`", kind.0),
            (Some(kind), Some(id)) => format!("`{}` #{id}", kind.0),
            (None, Some(id)) => format!("actor #{id}"),
            (None, None) => {
                let result = self.check_actor(world, world.player());
                return result.map_err(|why| format!("the player: {why}"));
            }
        };

        let mut matching = 0_usize;
        let mut first_failure = None;
        for actor in world.here.actors.values().filter(|actor| self.is_about(actor)) {
            match self.check_actor(world, actor) {
                Ok(()) => matching += 1,
                Err(why) if first_failure.is_none() => {
                    first_failure = Some(format!("`{}` {}: {why}", actor.kind, actor.id));
                }
                Err(_) => {}
            }
        }

        if let Some(count) = self.count {
            return check_number(format_args!("the count of such {subject}"), count, matching);
        }
        if matching > 0 {
            return Ok(());
        }
        Err(first_failure.unwrap_or_else(|| format!("there is no {subject}")))
    }

    pub(super) fn is_about(&self, actor: &Actor) -> bool {
        self.actor.as_ref().is_none_or(|kind| actor.kind == kind.0)
            && self.id.is_none_or(|id| actor.id.0 == id)
    }

    fn check_actor(&self, world: &World, actor: &Actor) -> ConditionResult {
        if self.name.is_some() {
            check_equal("its name", self.name.as_deref(), &world.actor_name(actor))?;
        }
        if let Some(position) = self.position {
            check_equal("its position", Some(position.pos().to_string()), actor.pos.to_string())?;
        }
        if let Some(expected) = self.distance {
            let distance = actor.pos.distance(world.player().pos);
            check_number("its distance from the player", expected, distance)?;
        }
        if let Some(expected) = self.hp {
            check_number("its hp", expected, actor.hp)?;
        }
        for (stat, &expected) in &self.stats {
            let value = world.stat(actor, stat).unwrap_or(0);
            check_number(format_args!("its `{}`", stat.0), expected, value)?;
        }

        let statuses = actor.active_statuses(&world.defs).map(|(id, _)| id);
        check_includes("its statuses", self.status.as_deref(), statuses)?;
        self.check_items(world, actor)?;

        check_equal("its faction", self.faction.as_deref(), &actor.derived.faction)?;
        check_equal("`asleep`", self.asleep, actor.asleep)?;
        check_equal("its last action", self.action, ActionName::last_of(actor))?;
        let thought = actor.thought.as_ref().map_or("", |thought| &thought.text);
        check_equal("its thought", self.thought.as_deref(), thought)
    }

    fn check_items(&self, world: &World, actor: &Actor) -> ConditionResult {
        let kinds = world.carried(actor).map(|item| &item.kind);
        check_includes("its items", self.carries.as_deref(), kinds)?;
        let equipment = world.carried(actor).filter(|item| item.equipped).map(|item| &item.kind);
        check_includes("its equipment", self.equipped.as_deref(), equipment)?;

        for (kind, &expected) in &self.items {
            let stacks = world.carried(actor).filter(|item| item.kind == kind.0);
            let count: i64 = stacks.map(|item| i64::from(item.count)).sum();
            check_number(format_args!("its count of `{}`", kind.0), expected, count)?;
        }
        let Some(expected) = &self.item_name else { return Ok(()) };
        let names: Vec<String> =
            world.carried(actor).map(|item| world.item_name(item).to_string()).collect();
        if names.iter().any(|name| **name == **expected) {
            return Ok(());
        }
        Err(format!("expected an item called {expected:?}, but its items are called {names:?}"))
    }

    fn check_profile(&self, world: &World) -> ConditionResult {
        for (name, expected) in &self.profile {
            let stored = world.stored.in_scope(Scope::Profile).find(|(key, _)| key.name == *name);
            let actual = stored.map_or("nothing".into(), |(_, value)| state_text(value));
            let expected = state_text(&piece_of(expected));
            check_equal(&format!("the profile's `{name}`"), Some(expected), actual)?;
        }
        Ok(())
    }

    fn check_cells(&self, world: &World) -> ConditionResult {
        let area = match self.cell {
            Some(cell) => Rect::around(cell.pos(), 0),
            None => world.bounds(),
        };

        if let Some(pos) = self.cell.map(Coordinates::pos) {
            check_equal("`lit`", self.lit, light_at(world, pos) > 0)?;
            let is_seen = sight_of(world, ActorId::PLAYER).get(pos) == Some(&true);
            check_equal("`sees`", self.sees, is_seen)?;
        }

        let tiles = area.cells().filter_map(|pos| world.terrain(pos)).map(|(id, _)| id);
        check_includes("the tiles", self.tile.as_deref(), tiles)?;

        let items = world.here.floor_items(area).filter_map(|(_, id)| world.item(id));
        let item_kinds = items.map(|item| &item.kind);
        check_includes("the items on the floor", self.item.as_deref(), item_kinds)?;

        let fields = world.here.fields.iter();
        let fields_in_area =
            fields.filter(|(_, cells)| cells.keys().any(|&pos| area.contains(pos)));
        check_includes("the fields", self.field.as_deref(), fields_in_area.map(|(id, _)| id))
    }

    fn check_message(&self, world: &World, first_turn: u32) -> ConditionResult {
        let Some(expected) = &self.message else { return Ok(()) };
        let newest_first = world.log.iter().rev().take_while(|line| line.turn >= first_turn);
        let mut lines: Vec<String> = newest_first.map(ToString::to_string).collect();
        if lines.iter().any(|line| line.contains(&**expected)) {
            return Ok(());
        }

        lines.truncate(MAX_MESSAGES_QUOTED);
        Err(format!("expected a message with {expected:?}, but the latest are {lines:?}"))
    }

    fn check_encounters(&self, world: &World) -> ConditionResult {
        let open = &world.encounters.open;
        let open_id = open.iter().map(|open| &open.trigger.encounter);
        check_includes("the open encounter", self.encounter.as_deref(), open_id)?;

        let options = open.iter().flat_map(|open| open.available()).map(|option| &option.id);
        check_includes("the options", self.option.as_ref(), options)?;

        for (id, &expected) in &self.met {
            let times = world.encounters.times_met(id);
            check_number(format_args!("the times that `{}` was met", id.0), expected, times)?;
        }
        Ok(())
    }

    fn check_faults(&self, world: &World, first_turn: u32) -> ConditionResult {
        let Some(expected) = self.faults else { return Ok(()) };
        let faults: Vec<_> = world.faults.iter().filter(|fault| fault.turn >= first_turn).collect();
        let Err(mut why) = check_number("the count of faults", expected, faults.len()) else {
            return Ok(());
        };

        if let Some(latest) = faults.last() {
            why += &format!("; {latest}: {}", latest.detail);
        }
        Err(why)
    }

    fn check_refusals(&self, refusals: &RefusalStreaks) -> ConditionResult {
        let Some(expected) = self.refusals else { return Ok(()) };
        let what = "the most refusals in a row";
        match refusals.longest() {
            Some(streak) => {
                check_number(what, expected, streak.turns).map_err(|why| format!("{why}; {streak}"))
            }
            None => check_number(what, expected, 0),
        }
    }
}
