//! The debug console's commands. Each is an effect, checked as a mod's would be, since one may come
//! from a recording.

use super::hooks::Vet;
use super::play::Play;
use crate::world::{EncounterTrigger, WorldEvent};
use shiver_sdk::abi::Owner;
use shiver_sdk::{ActorId, Effect, ItemId, Refusal};

impl Play<'_> {
    pub(super) fn conjure(&mut self, mut effect: Effect) -> Result<(), Refusal> {
        let vet = Vet { world: self.world, mods: self.mods, owner: "" };
        vet.effect(&mut effect)
            .map_err(|why| Refusal::Forbidden(shiver_sdk::Text::clipped(&why)))?;
        match &mut effect {
            Effect::Spawn { id, .. } => *id = ActorId(self.reserve(1)),
            Effect::Give { id, .. } => *id = ItemId(self.reserve(1)),
            _ => {}
        }
        match effect {
            Effect::StartEncounter { encounter, .. } => self.invite(EncounterTrigger {
                encounter,
                is_forced: true,
                ..EncounterTrigger::default()
            }),
            effect => self.take_effect(effect, &Owner::default()),
        }
        self.wind_up();
        self.look_around();
        self.open_next();
        if self.world.is_over() {
            self.emit(WorldEvent::TurnEnded);
        }
        Ok(())
    }
}
