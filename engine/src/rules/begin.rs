//! Starting a run.

use super::changes::Changes;
use super::changes::items::{StartingUse, give_starting_items};
use super::changes::run::queue_encounter;
use super::changes::stats::change_stat;
use super::changes::statuses::{add_status, cap_hp};
use super::changes::terrain::look_around;
use super::dispatcher::{CommandResult, Dispatcher};
use super::encounters::{enter_first_level, open_next_encounter, start_opening};
use super::hook_target::actor_as_owner;
use super::levels::{generate_level, make_level, new_level, populate};
use super::mods::Mods;
use crate::content::{BuiltinStat, Definitions};
use crate::world::{EncounterTrigger, Level, NewLevel, Pilot, Tone, World, WorldError, WorldEvent};
use shiver_sdk::abi::Layout;
use shiver_sdk::wire::Bytes;
use shiver_sdk::{ActorId, Id, Scope, Spawn, Text};
use std::collections::BTreeSet;

const PLAYER: ActorId = ActorId::PLAYER;

/// How a scenario opens, in place of the game's first level.
#[derive(Debug, Clone, Default)]
pub struct Opening {
    /// The level of the game that it starts on. With one, it has no `layout`, `depth` or `is_dark`.
    pub level: Option<Id>,
    pub layout: Layout,
    pub is_dark: bool,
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

/// What a run takes from the player's profile as it begins.
#[derive(Debug, Clone, Default)]
pub struct ProfileCopy {
    /// The number by which the profile will know the run, or 0 if the run is not to write to it.
    pub run: u64,
    /// Each piece by its name, as `mod:name`, in the format that its mod has now.
    pub pieces: Vec<(Id, Bytes)>,
    /// Why some mods' pieces are not among them.
    pub problems: Vec<String>,
}

/// Puts the player on the first level of an empty world. The inner error says why there is no such
/// level.
pub fn begin(
    world: &mut World,
    mods: &dyn Mods,
    opening: Option<&Opening>,
    profile: &ProfileCopy,
) -> Result<Result<CommandResult, Text>, WorldError> {
    let game = world.game.clone();
    let mut dispatcher = Dispatcher::new(world, mods, 0);
    record_profile(&mut dispatcher.changes, profile);
    let layout = match make_first_level(&mut dispatcher, opening) {
        Ok(layout) => layout,
        Err(why) => return Ok(Err(why)),
    };

    let changes = &mut dispatcher.changes;
    if opening.is_none() {
        changes.log.narrate(&game.intro);
    }
    let mut player = Spawn::new(&game.player.0, changes.world().here.start);
    if let Pilot::Brain(brain) = changes.world().pilot() {
        player.brain = Some(brain);
    }
    populate(changes, layout, Some(player));
    if let Some(opening) = opening {
        set_up_player(changes, opening);
        set_up_story(changes, opening);
    }

    if opening.is_some() || !start_opening(&mut dispatcher) {
        enter_first_level(&mut dispatcher);
    }
    look_around(dispatcher.log());
    open_next_encounter(&mut dispatcher);
    Ok(Ok(dispatcher.finish(None)?))
}

fn record_profile(changes: &mut Changes, profile: &ProfileCopy) {
    let log = &mut changes.log;
    if profile.run != 0 {
        log.emit(WorldEvent::ProfileLinked { run: profile.run });
    }
    for (name, value) in profile.pieces.iter().cloned() {
        log.emit(WorldEvent::Stored { key: log.world().state_key(Scope::Profile, name), value });
    }
    for problem in &profile.problems {
        log.say_text(Tone::Notice, Text::clipped(problem));
    }
}

/// Makes the level that the run starts on the current one, with nobody on it yet.
fn make_first_level(
    dispatcher: &mut Dispatcher,
    opening: Option<&Opening>,
) -> Result<Layout, Text> {
    let level = match opening {
        Some(Opening { level: Some(level), .. }) => {
            dispatcher.log().emit(WorldEvent::ScenarioStartsOn { level: level.clone() });
            level.clone()
        }
        Some(opening) => return Ok(make_scenario_map(&mut dispatcher.changes, opening)),
        None => match dispatcher.world().game.levels.first() {
            Some(first) => first.0.clone(),
            None => return Err("it has no levels; it is only rules for scenarios".into()),
        },
    };
    let layout = generate_level(dispatcher, &level)?;
    make_level(dispatcher.log(), &level, &layout);
    dispatcher.log().emit(WorldEvent::Arrived { level, party: Vec::new() });
    Ok(layout)
}

fn make_scenario_map(changes: &mut Changes, opening: &Opening) -> Layout {
    let level = Id::from(Level::SCENARIO);
    let usual = new_level(changes.world(), &level, &opening.layout);
    let new = NewLevel { depth: opening.depth, is_dark_scenario: opening.is_dark, ..usual };
    changes.log.emit(WorldEvent::LevelMade(new.into()));
    changes.log.emit(WorldEvent::Arrived { level, party: Vec::new() });
    opening.layout.clone()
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
