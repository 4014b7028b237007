//! The odds of an attack as far as the player knows them.

use crate::game::Game;
use crate::rules::{self, Odds};
use crate::world::{Actor, World, WorldEvent, known_overrides};
use shiver_sdk::{Action, ActorId, Overrides, Subject};
use std::borrow::Cow;

/// Works out odds between the player and one monster.
pub struct Forecast<'a> {
    game: &'a Game,
    /// The world without whatever the player has not learnt about the two.
    world: Cow<'a, World>,
    monster: ActorId,
}

impl<'a> Forecast<'a> {
    /// There is none for a monster whose kind the player does not know.
    pub fn new(game: &'a Game, monster: &Actor) -> Option<Self> {
        let real = game.world();
        if !real.is_kind_of_actor_known(monster) {
            return None;
        }
        let mut world = Cow::Borrowed(real);
        for actor in [real.player(), monster] {
            for event in events_that_remove_secrets(real, actor) {
                world.to_mut().apply(&event).ok()?;
            }
        }
        Some(Self { game, world, monster: monster.id })
    }

    /// Whether something that the player has not learnt may make the real odds differ.
    pub fn is_uncertain(&self) -> bool {
        let real = self.game.world();
        real.has_secrets(real.player())
            || real.actor(self.monster).is_some_and(|it| real.has_secrets(it))
    }

    pub fn players_blow(&self) -> Odds {
        rules::odds(&self.world, self.game.mods(), ActorId::PLAYER, self.monster)
    }

    pub fn monsters_blow(&self) -> Odds {
        rules::odds(&self.world, self.game.mods(), self.monster, ActorId::PLAYER)
    }

    /// The odds of a throw or a use, unless the player cannot know them.
    pub fn aimed(&self, action: &Action) -> Option<Odds> {
        if let Action::Throw(item, _) | Action::Use(item, _) = action {
            self.world.item(*item)?;
        }
        rules::aimed_odds(&self.world, self.game.mods(), action, self.monster)
    }
}

pub(super) fn events_that_remove_secrets(world: &World, actor: &Actor) -> Vec<WorldEvent> {
    let without_secrets = |subject: Subject, own: &Option<Box<Overrides>>| {
        let own = own.as_deref().filter(|own| own.is_secret)?;
        Some(WorldEvent::OverridesSet { subject, overrides: known_overrides(Some(own)).into() })
    };
    let mut events = Vec::new();
    events.extend(without_secrets(actor.id.into(), &actor.overrides));
    for item in world.carried(actor) {
        if world.is_kind_of_item_known(item) {
            events.extend(without_secrets(item.id.into(), &item.overrides));
        } else {
            events.push(WorldEvent::ItemDestroyed { item: item.id });
        }
    }
    events
}
