//! What every hook is given: its dice, its state, and the reply that it is building.

use super::{Memory, recall, remember};
use crate::abi::{Answer, Choice, Host, Occasion, Owner, Query, Reply, View};
use crate::wire::Bytes;
use crate::{ActorId, Dice, Effect, Id, ItemId, Pos, Scope, Value};
use std::cell::{Cell, RefCell};

/// A hook's way to ask questions and to request changes.
///
/// A hook is a transaction. Its questions see the world as it was when the hook began. Its
/// [`Effect`]s land in order once it has returned, and if it panics or runs out of fuel none do.
///
/// A bare name given to any method means this mod's own definition, or a built-in one such as
/// `hp`. A name that nothing defines, or a number out of range, is a fault of the hook.
pub struct Context<'a> {
    host: &'a dyn Host,
    turn: u32,
    dice: Dice,
    pub(super) next_id: Cell<u32>,
    pub(super) owner: Owner,
    /// Who gets the credit for damage.
    pub(super) agent: Option<ActorId>,
    /// In a cell, so that a hook can request effects while it is still looking at what it sees.
    pub(super) reply: RefCell<Reply>,
    outer_part: Option<Id>,
}

impl<'a> Context<'a> {
    /// Splits a view into its context, its occasion and its memory.
    pub(super) fn open(view: View, host: &'a dyn Host) -> (Self, Occasion, Vec<u8>) {
        let View { part, turn, dice, next_id, memory, occasion, owner } = view;
        let (dice, reply, outer_part) =
            (Dice::new(dice), RefCell::default(), Id::enter(Some(part)));
        let next_id = Cell::new(next_id);
        (
            Self { host, turn, dice, next_id, owner, agent: None, reply, outer_part },
            occasion,
            memory.0,
        )
    }

    #[inline(never)]
    pub(super) fn close(self, choice: Option<Choice>, memory: Option<Bytes>) -> Reply {
        Reply { choice, memory, ..self.reply.take() }
    }

    pub(super) fn query(&self, query: Query) -> Answer {
        self.host.query(query)
    }

    pub(super) fn value(&self, query: Query) -> Value {
        if let Answer::Value(value) = self.query(query) { value } else { Value::Unknown }
    }

    pub(super) fn request(&self, effect: Effect) {
        self.reply.borrow_mut().effects.push(effect);
    }

    /// The number of the turn being played, from 1. It is 0 while the game is set up.
    pub fn turn_number(&self) -> u32 {
        self.turn
    }

    /// This call's dice.
    pub fn dice(&self) -> &Dice {
        &self.dice
    }

    /// The hook's own actor: the monster, the bearer of the status, the holder of the item, the
    /// user of the ability, whoever is on the tile, or whom the player bumped into to start the
    /// encounter. A behaviour of the whole world has none.
    pub fn own_actor(&self) -> Option<ActorId> {
        self.owner.actor
    }

    /// The item whose behaviour this is.
    pub fn own_item(&self) -> Option<ItemId> {
        self.owner.item
    }

    /// The cell whose tile's behaviour or encounter this is.
    pub fn own_cell(&self) -> Option<Pos> {
        self.owner.cell
    }

    /// The definition that lists this behaviour.
    pub fn own_kind(&self) -> Option<&Id> {
        self.owner.kind.as_ref()
    }

    /// What this mod stored under `name` in `scope`, or the default.
    ///
    /// ```
    /// # use shiver_sdk::prelude::*;
    /// # fn hook(turn: &mut Turn) {
    /// let pack = turn.me().group;
    /// let kills: u32 = turn.load(pack, "kills");
    /// turn.store(pack, "kills", &(kills + 1));
    /// # }
    /// ```
    ///
    /// A part's own memory is stored under the part's name, so choose other names.
    pub fn load<T: Memory>(&self, scope: impl Into<Scope>, name: &str) -> T {
        match self.query(Query::State(scope.into(), name.into())) {
            Answer::Bytes(bytes) => recall(&bytes.0),
            _ => T::default(),
        }
    }

    /// Stores `value`, at most 64 KiB of it, for [`load`](Self::load) in later hooks.
    pub fn store<T: Memory>(&self, scope: impl Into<Scope>, name: &str, value: &T) {
        self.request(Effect::store(scope.into(), name.into(), Bytes(remember(value))));
    }

    /// Forgets what was stored under `name` in `scope`.
    pub fn forget(&self, scope: impl Into<Scope>, name: &str) {
        self.request(Effect::store(scope.into(), name.into(), Bytes::default()));
    }

    /// Any mod's flag; 0 if it was never set.
    pub fn flag(&self, flag: &str) -> i32 {
        self.value(Query::Flag(flag.into())).number()
    }

    /// Sets one of this mod's flags, which every mod can read.
    pub fn set_flag(&self, flag: &str, value: i32) {
        self.request(Effect::set_flag(flag.into(), value));
    }

    /// The value of a `[setting]` in this run.
    pub fn setting(&self, setting: &str) -> Value {
        self.value(Query::Setting(setting.into()))
    }
}

impl Drop for Context<'_> {
    fn drop(&mut self) {
        Id::enter(self.outer_part.take());
    }
}
