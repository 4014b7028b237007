//! Calls one hook as the host would.

use super::map::{MOD_ID, Map};
use crate::abi::{Answer, Host, Occasion, Owner, Query, Reply, View};
use crate::facts::{FuelSpent, QueryOrigin, answer_query};
use crate::hooks::{decode_memory, encode_memory};
use crate::wire::Bytes;
use crate::{ActorId, Id, Memory};

/// Stands in for the game during one hook. It answers queries from a map, and has no rules.
pub(super) struct KitHost<'a> {
    map: &'a Map,
    /// What the hook's part belongs to.
    pub owner: Owner,
}

impl<'a> KitHost<'a> {
    pub fn unowned(map: &'a Map) -> Self {
        Self { map, owner: Owner::default() }
    }

    pub fn owned_by(map: &'a Map, actor: ActorId) -> Self {
        Self { map, owner: Owner { actor: Some(actor), ..Owner::default() } }
    }

    /// Has `run` call a hook of `part`, and leaves `part` as its next hook would find it.
    pub fn call<T: Memory>(
        &self,
        run: fn(View, &dyn Host) -> Reply,
        part: &mut T,
        occasion: Occasion,
    ) -> Reply {
        let view = View {
            part: Id::from("part").within(MOD_ID),
            turn: 1,
            dice: self.map.seed,
            next_id: self.map.next_id(),
            memory: Bytes(encode_memory(part)),
            occasion,
            owner: self.owner.clone(),
        };
        let reply = run(view, self);
        if let Some(memory) = &reply.memory {
            *part = decode_memory(&memory.0);
        }
        reply
    }
}

impl Host for KitHost<'_> {
    fn query(&self, query: Query) -> Answer {
        assert!(
            !matches!(query, Query::Could(_) | Query::Ask(..)),
            "`could` and `ask` need the rules: test this with a scenario"
        );
        let actor = Some(self.owner.actor.unwrap_or(ActorId::PLAYER));
        let origin = QueryOrigin { owner: MOD_ID, actor };
        match answer_query(self.map, origin, &query, &mut FuelSpent::default()) {
            Ok(answer) => answer,
            Err(why) => panic!("{why}"),
        }
    }
}
