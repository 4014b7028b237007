//! Who a hook is called on, and the record of such a call.

use crate::world::Call;
use shiver_sdk::abi::{Occasion, Owner};
use shiver_sdk::{ActorId, Id, Scope};

/// One part of a mod, and the thing that it is called for.
#[derive(Debug, Clone, PartialEq)]
pub struct HookTarget {
    pub part: Id,
    pub owner: Owner,
    /// What the part's memory belongs to.
    pub scope: Scope,
}

/// Where a call stands among brains that ask each other for advice.
#[derive(Clone, Copy, Default)]
pub struct BrainChain<'a> {
    /// The brains that this one wraps, outermost first.
    pub wrapped: &'a [Id],
    /// The brains that are waiting for this one.
    pub askers: &'a [Id],
    /// The first free id, if the askers have taken some.
    pub next_id: u32,
}

impl HookTarget {
    /// A brain that thinks for `actor`.
    pub fn brain(part: Id, actor: ActorId) -> Self {
        Self { part, owner: actor_as_owner(actor), scope: actor.into() }
    }

    /// A part that is called for the run as a whole, and for no actor, item or cell.
    pub fn global(part: Id) -> Self {
        Self { part, owner: Owner::default(), scope: Scope::Mod }
    }

    /// What the recording keeps of a call. `nth` counts the earlier calls just like it in this
    /// command.
    pub fn call_record(&self, occasion: Occasion, nth: u32, chain: BrainChain) -> Call {
        Call {
            part: self.part.clone(),
            hook: occasion.hook().into(),
            owner: self.owner.clone(),
            scope: self.scope,
            occasion: if follows_from_world(&occasion) { None } else { Some(occasion) },
            nth,
            wrapped: chain.wrapped.to_vec(),
            askers: chain.askers.to_vec(),
            next_id: chain.next_id,
        }
    }
}

/// Whether all of `occasion` can be worked out from the world, so that it need not be recorded.
pub fn follows_from_world(occasion: &Occasion) -> bool {
    matches!(occasion, Occasion::MonsterTurn(_) | Occasion::Field(_) | Occasion::TurnEnd)
}

/// The owner of what a brain, or the rules themselves, do for `actor`.
pub fn actor_as_owner(actor: ActorId) -> Owner {
    Owner { actor: Some(actor), ..Owner::default() }
}
