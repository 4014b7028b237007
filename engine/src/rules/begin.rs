//! Starting a run.

use super::changes::Changes;
use super::changes::items::{StartingUse, give_starting_items};
use super::changes::run::queue_encounter;
use super::changes::stats::change_stat;
use super::changes::statuses::{add_status, cap_hp};
use super::changes::terrain::look_around;
use super::dispatcher::{CommandResult, Dispatcher};
use super::encounters::open_next_encounter;
use super::hook_target::actor_as_owner;
use super::levels::{announce_arrival, finish_action, generate_level, make_level, populate};
use super::mods::Mods;
use crate::content::{BuiltinStat, Definitions};
use crate::world::{EncounterTrigger, Level, World, WorldError, WorldEvent};
use shiver_sdk::abi::Layout;
use shiver_sdk::{ActorId, Id, Spawn, Text};
use std::collections::BTreeSet;

const PLAYER: ActorId = ActorId::PLAYER;

/// How a scenario opens, in place of the game's first level.
#[derive(Debug, Clone, Default)]
pub struct Opening {
    pub layout: Layout,
    pub stats: Vec<(Id, i32)>,
    pub items: Vec<Id>,
    pub equipped: Vec<Id>,
    pub statuses: Vec<Id>,
    pub depth: i32,
    pub flags: Vec<(Id, i32)>,
    /// The encounters that count as met, once for each time.
    pub met: Vec<Id>,
    pub encounter: Option<EncounterTrigger>,
}

impl Opening {
    /// The definitions that it asks for and will not get, because they are disabled.
    pub fn disabled_ids(&self, defs: &Definitions) -> BTreeSet<&Id> {
        let monsters = self.layout.monsters.iter().map(|spawn| &spawn.kind);
        let floor_items = self.layout.items.iter().map(|(_pos, kind)| kind);
        let items = floor_items.chain(&self.items).chain(&self.equipped);
        let tiles = self.layout.palette.iter().map(|cell| &cell.tile);

        let mut ids = BTreeSet::new();
        ids.extend(monsters.filter(|kind| defs.monsters.is_disabled(kind)));
        ids.extend(items.filter(|kind| defs.items.is_disabled(kind)));
        ids.extend(tiles.filter(|kind| defs.tiles.is_disabled(kind)));
        ids.extend(self.statuses.iter().filter(|status| defs.statuses.is_disabled(status)));
        ids
    }
}

/// Puts the player on the first level of an empty world. The inner error says why there is no such
/// level.
pub fn begin(
    world: &mut World,
    mods: &dyn Mods,
    opening: Option<&Opening>,
) -> Result<Result<CommandResult, Text>, WorldError> {
    let game = world.game.clone();
    let mut dispatcher = Dispatcher::new(world, mods, 0);
    let level: Id;
    let layout;
    if let Some(opening) = opening {
        level = Level::SCENARIO.into();
        layout = opening.layout.clone();
    } else if let Some(first) = game.levels.first() {
        level = first.0.clone();
        layout = match generate_level(&mut dispatcher, &level) {
            Ok(layout) => layout,
            Err(why) => return Ok(Err(why)),
        };
    } else {
        return Ok(Err("it has no levels; it is only rules for scenarios".into()));
    }

    let changes = &mut dispatcher.changes;
    make_level(&mut changes.log, &level, &layout, opening.map(|opening| opening.depth));
    changes.log.emit(WorldEvent::Arrived { level: level.clone(), party: Vec::new() });
    if opening.is_none() {
        changes.log.narrate(&game.intro);
    }
    let mut player = Spawn::new(&game.player.0, changes.world().here.start);
    player.brain = game.brain.as_deref().cloned();
    populate(changes, layout, Some(player));
    if let Some(opening) = opening {
        set_up_player(changes, opening);
        set_up_story(changes, opening);
    }
    announce_arrival(changes, level, true);

    finish_action(&mut dispatcher);
    look_around(dispatcher.log());
    open_next_encounter(&mut dispatcher);
    Ok(Ok(dispatcher.finish(None)?))
}

/// Gives the player the items, statuses and stats that a scenario asks for.
fn set_up_player(changes: &mut Changes, opening: &Opening) {
    give_starting_items(changes, PLAYER, &opening.equipped, StartingUse::Equip);
    give_starting_items(changes, PLAYER, &opening.items, StartingUse::Carry);
    for status in &opening.statuses {
        add_status(changes, PLAYER, status.clone(), None);
    }

    // A scenario that gives only `hp` gets a `max_hp` that allows it.
    let given = |stat: BuiltinStat| opening.stats.iter().find(|(id, _)| &**id == stat.name());
    if let Some(&(_, hp)) = given(BuiltinStat::Hp)
        && given(BuiltinStat::MaxHp).is_none()
    {
        let stat = BuiltinStat::MaxHp.name().into();
        change_stat(changes, PLAYER, stat, &actor_as_owner(PLAYER), |max_hp| max_hp.max(hp));
    }
    for (stat, value) in opening.stats.iter().cloned() {
        changes.log.emit(WorldEvent::StatSet { actor: PLAYER, stat, value });
    }
    cap_hp(&mut changes.log, PLAYER);
}

/// Sets the flags and the encounters that a scenario asks for.
fn set_up_story(changes: &mut Changes, opening: &Opening) {
    for (flag, value) in opening.flags.iter().cloned() {
        changes.log.emit(WorldEvent::FlagSet { flag, value });
    }
    for encounter in opening.met.iter().cloned() {
        changes.log.emit(WorldEvent::EncounterEnded { encounter, counts: true });
    }
    if let Some(trigger) = &opening.encounter {
        queue_encounter(&mut changes.log, trigger.clone());
    }
}
