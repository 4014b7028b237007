//! What a death does to the world, once no behaviour has averted it.

use super::actors::remove_actor;
use super::items::make_item;
use super::state::Changes;
use crate::rules::event_log::EventLog;
use crate::world::{LogLine, Word, World};
use shiver_sdk::abi::Owner;
use shiver_sdk::{ActorId, DamageSource, Death, ItemId, Text};

/// A death that is yet to be decided.
pub struct Dying {
    pub death: Death,
    /// What the player is said to be killed by, if nobody is answerable.
    cause: Option<Text>,
}

impl Dying {
    pub fn new(
        actor: ActorId,
        by: Option<ActorId>,
        source: DamageSource,
        cause: Option<Text>,
    ) -> Self {
        let mut death = Death::default();
        death.actor = actor;
        death.by = by;
        death.source = source;
        let cause = if source == DamageSource::Fall { Some("a fall".into()) } else { cause };
        Self { death, cause }
    }

    /// The sentence that ends the run, if it is the player who dies.
    pub fn last_words(&self, log: &EventLog) -> Text {
        let world = log.world();
        let cause = match self.death.by.and_then(|id| world.actor(id)) {
            Some(killer) if !killer.is_player() => Some(world.actor_noun(killer).a()),
            _ => self.cause.as_deref().map(String::from),
        };
        let template = match cause {
            Some(_) => "{a} {a:were|was} killed by {cause}.",
            None => "{a} died.",
        };
        let words = vec![
            ("a".into(), log.actor_word(ActorId::PLAYER)),
            ("cause".into(), Word::Plain(Text::clipped(&cause.unwrap_or_default()))),
        ];
        let line = LogLine { template: template.into(), words, ..LogLine::default() };
        Text::clipped(&line.to_string())
    }
}

/// Takes a dead monster off the level, and leaves its corpse. One that fell leaves none, and
/// whatever made it fall tells of that.
pub fn remove_dead_monster(changes: &mut Changes, death: &Death) {
    let world = changes.world();
    let Some(actor) = world.actor(death.actor) else { return };
    let has_fallen = death.source == DamageSource::Fall;
    let corpse = world.game.corpse.as_deref().filter(|_| actor.def.corpse && !has_fallen).cloned();
    let kind = actor.kind.clone();
    let pos = actor.pos;

    if !has_fallen {
        changes.log.say_if_seen(death.actor, "{a} {a:die|dies}.", []);
    }
    remove_actor(changes, death.actor);
    if let Some(corpse) = corpse {
        let item = ItemId(changes.log.reserve_ids(1));
        make_item(changes, item, corpse, pos.into(), Some(kind));
    }
}

/// The name of the definition whose behaviour did something.
pub fn name_of_owner(world: &World, owner: &Owner) -> Option<Text> {
    let kind = owner.kind.as_ref()?;
    let defs = &world.defs;
    if world.encounters.open.as_ref().is_some_and(|open| open.trigger.encounter == *kind) {
        return Some(defs.encounters.name(kind));
    }
    let about = if owner.cell.is_some() {
        defs.tiles.get_even_if_absent(kind).map(|def| &def.about)
    } else if owner.item.is_some() {
        defs.items.get_even_if_absent(kind).map(|def| &def.about)
    } else if owner.actor.is_none() {
        defs.fields.get_even_if_absent(kind).map(|def| &def.about)
    } else if let Some(status) = defs.statuses.get_even_if_absent(kind) {
        Some(&status.about)
    } else {
        defs.monsters.get_even_if_absent(kind).map(|def| &def.about)
    };
    match about {
        Some(about) => Some(about.name.clone()),
        None => Some(defs.abilities.name(kind)),
    }
}
