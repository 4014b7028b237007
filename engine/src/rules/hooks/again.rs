//! Makes a recorded call again, on the world as it then was, and lets nothing come of it.

use super::{Chain, Hooks, Ledger, Site};
use crate::rules::Mods;
use crate::world::{Call, Fault, World};
use shiver_sdk::abi::{Occasion, Reply, Role};
use shiver_sdk::facts::perceive;
use shiver_sdk::{Id, Topic};

pub struct Again {
    /// The part that was called, which for a monster is the brain that it has now.
    pub part: Id,
    pub reply: Result<Reply, Fault>,
    pub fuel: u64,
}

impl Hooks<'_> {
    pub fn field_turn(&self, field: &Id) -> Option<Occasion> {
        let cells = self.world.here.fields.get(field)?;
        Some(Occasion::Field(cells.iter().map(|(&pos, &intensity)| (pos, intensity)).collect()))
    }

    fn occasion_of(&self, call: &Call) -> Option<Occasion> {
        match (&call.occasion, call.thinker(), &*call.hook) {
            (Some(Occasion::MonsterTurn(_) | Occasion::Migrate(..) | Occasion::Unknown), ..) => {
                None
            }
            (Some(occasion), ..) => Some(occasion.clone()),
            (_, Some(actor), _) => Some(Occasion::MonsterTurn(perceive(self.world, actor)?.into())),
            (.., "on_field_turn") => self.field_turn(call.owner.kind.as_ref()?),
            _ => Some(Occasion::TurnEnd),
        }
    }

    /// Whether the module, as it is now, has `part` and would have it called on `occasion`.
    fn would_call(&self, part: &Id, occasion: &Occasion) -> bool {
        let topic = match occasion {
            Occasion::MonsterTurn(_) => return self.mods.has(part, Role::Brain),
            Occasion::Generate(_) => return self.mods.has(part, Role::Generator),
            Occasion::TurnEnd => Topic::TurnEnd,
            Occasion::Event(event) => event.topic(),
            Occasion::Action(..) => Topic::Action,
            Occasion::Effect(_) if self.mods.topics(part).contains(Topic::Dealing) => {
                Topic::Dealing
            }
            Occasion::Effect(_) => Topic::Effect,
            Occasion::Use(_) => Topic::Use,
            Occasion::Field(_) => Topic::Field,
            _ => return self.mods.has(part, Role::Encounter),
        };
        self.mods.topics(part).contains(topic)
    }
}

/// What `call`, from `turn`, comes to with these mods. `None` if it does not fit the world, or is to
/// a brain that nothing would ask any more.
pub fn call_again(world: &World, mods: &dyn Mods, turn: u32, call: &Call) -> Option<Again> {
    let ledger = Ledger::for_one_call(turn);
    let hooks = Hooks { world, mods, ledger: &ledger, depth: 0, is_preview: false };
    let occasion = hooks.occasion_of(call)?;
    let is_in_charge = |_: &_| call.askers.is_empty() && !world.is_benched(&call.part);
    let brains = call
        .thinker()
        .filter(is_in_charge)
        .and_then(|id| world.actor(id))
        .map(|it| hooks.brains(it).0);
    let (part, wrapped) =
        brains.as_deref().and_then(<[Id]>::split_first).unwrap_or((&call.part, &call.wrapped));
    if !hooks.would_call(part, &occasion) {
        return call.askers.is_empty().then(|| Again {
            part: part.clone(),
            reply: Ok(Reply::default()),
            fuel: 0,
        });
    }
    let site = Site { part: part.clone(), owner: call.owner.clone(), scope: call.scope };
    let chain = Chain { wrapped, askers: &call.askers, next_id: call.next_id };
    let accepted = hooks.call(&site, occasion, hooks.memory(&site), call.nth, chain);
    let reply = accepted.map(|accepted| accepted.reply).ok_or_else(|| ledger.last_fault());
    Some(Again { part: site.part, reply, fuel: ledger.take_fuel().into_values().sum() })
}
