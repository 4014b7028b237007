//! What every hook is given: its dice, its state, and the reply that it is building.

use super::memory::{Memory, decode_memory, encode_memory};
use crate::abi::{Answer, Choice, Host, Occasion, Owner, Query, Reply, View};
use crate::wire::Bytes;
use crate::{ActorId, Dice, Effect, Id, ItemId, Pos, Scope, Value};
use std::cell::{Cell, RefCell};

/// A hook's way to ask questions and to request changes.
///
/// A hook is a transaction. Its questions see the world as it was when the hook began. Its
/// [`Effect`]s land in order once it has returned, and if it panics or runs out of fuel none do.
///
/// A *bare* name is one with no `mod:` in front. Given to any method, it means this mod's own
/// definition, or a built-in one such as `hp`. A name that nothing defines, or a number out of
/// range, makes the hook fault, just as a panic does.
pub struct Context<'a> {
    host: &'a dyn Host,
    turn: u32,
    dice: Dice,
    has_used_dice: Cell<bool>,
    /// The first id that is free for a spawn or an item.
    pub(super) next_id: Cell<u32>,
    pub(super) owner: Owner,
    /// The actor that gets the credit for the damage that this hook requests.
    pub(super) damage_dealer: Option<ActorId>,
    /// This is in a `RefCell` so that a hook can request effects while it borrows what it sees.
    pub(super) reply: RefCell<Reply>,
    /// The part that was running when this hook began. It is restored when the hook ends.
    outer_part: Option<Id>,
}

/// A view, taken apart for the hook that it calls.
pub(super) struct HookInput<'a> {
    pub context: Context<'a>,
    pub occasion: Occasion,
    /// The part's stored memory, as CBOR.
    pub memory: Vec<u8>,
}

impl<'a> HookInput<'a> {
    /// Begins the hook. Until the context is dropped, a bare name means one of this part's mod.
    pub fn new(view: View, host: &'a dyn Host) -> Self {
        let View { part, turn, dice, next_id, memory, occasion, owner } = view;
        let context = Context {
            host,
            turn,
            dice: Dice::new(dice),
            has_used_dice: Cell::new(false),
            next_id: Cell::new(next_id),
            owner,
            damage_dealer: None,
            reply: RefCell::default(),
            outer_part: Id::replace_running_part(Some(part)),
        };
        Self { context, occasion, memory: memory.0 }
    }
}

impl Context<'_> {
    /// Ends the hook, and returns its reply with the effects and the thought that it gathered.
    #[inline(never)]
    pub(super) fn into_reply(self, choice: Option<Choice>, memory: Option<Bytes>) -> Reply {
        Reply { choice, memory, ..self.reply.take() }
    }

    pub(super) fn query(&self, query: Query) -> Answer {
        self.host.query(query)
    }

    /// Asks a query whose answer is a [`Value`].
    pub(super) fn query_value(&self, query: Query) -> Value {
        let Answer::Value(value) = self.query(query) else { return Value::Unknown };
        value
    }

    /// Adds `effect` to the reply.
    pub(crate) fn request(&self, effect: Effect) {
        self.reply.borrow_mut().effects.push(effect);
    }

    /// Calls `request`, and takes the effects that it asked for back out of the reply.
    pub(crate) fn take_effects_of(&self, request: impl FnOnce()) -> Vec<Effect> {
        let earlier = self.reply.borrow().effects.len();
        request();
        self.reply.borrow_mut().effects.split_off(earlier)
    }

    pub(super) fn has_used_dice(&self) -> bool {
        self.has_used_dice.get()
    }

    /// The number of the turn being played, from 1. It is 0 while the game is set up.
    pub fn turn_number(&self) -> u32 {
        self.turn
    }

    /// The dice for this call of the hook. Take all randomness from them, so that a run can be
    /// replayed.
    pub fn dice(&self) -> &Dice {
        self.has_used_dice.set(true);
        &self.dice
    }

    /// The hook's own actor: the monster, the bearer of the status, the holder of the item, the
    /// user of the ability, whoever is on the tile, or whom the player bumped into to start the
    /// encounter. A behaviour of the whole world has none.
    pub fn own_actor(&self) -> Option<ActorId> {
        self.owner.actor
    }

    /// The item that this behaviour belongs to, if it belongs to one.
    pub fn own_item(&self) -> Option<ItemId> {
        self.owner.item
    }

    /// The cell of the tile that this behaviour or encounter belongs to, if it belongs to one.
    pub fn own_cell(&self) -> Option<Pos> {
        self.owner.cell
    }

    /// The id of the definition that lists this behaviour. A behaviour of the whole world has none.
    pub fn own_kind(&self) -> Option<&Id> {
        self.owner.kind.as_ref()
    }

    /// Reads what this mod stored under `name` in `scope`, or gives the default if nothing is
    /// stored.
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
        let Answer::Bytes(bytes) = self.query(Query::State(scope.into(), name.into())) else {
            return T::default();
        };
        decode_memory(&bytes.0)
    }

    /// Stores `value` under `name` in `scope`, so that later hooks can [`load`](Self::load) it. It
    /// may take at most 64 KiB. A part's memory is stored under the part's name, so choose another.
    pub fn store<T: Memory>(&self, scope: impl Into<Scope>, name: &str, value: &T) {
        self.request(Effect::store(scope.into(), name.into(), Bytes(encode_memory(value))));
    }

    /// Forgets what was stored under `name` in `scope`.
    pub fn forget(&self, scope: impl Into<Scope>, name: &str) {
        self.request(Effect::store(scope.into(), name.into(), Bytes::default()));
    }

    /// Adds `entry` to the end of a list in [`Scope::Profile`], which is loaded as a `Vec<T>`.
    ///
    /// Of two runs that store under one name, the later wins, but both keep what they add like
    /// this. When a list outgrows 64 KiB, its oldest entries are dropped.
    ///
    /// ```
    /// # use shiver_sdk::prelude::*;
    /// # fn hook(cx: &mut Context) {
    /// let scores: Vec<u32> = cx.load(Scope::Profile, "scores");
    /// cx.add_to_profile("scores", &cx.turn_number());
    /// # }
    /// ```
    pub fn add_to_profile<T: Memory>(&self, name: &str, entry: &T) {
        self.request(Effect::add_to_profile(name.into(), Bytes(encode_memory(entry))));
    }

    /// Reads a flag of any mod. A flag is a named number, and it is 0 if it was never set.
    pub fn flag(&self, flag: &str) -> i32 {
        self.query_value(Query::Flag(flag.into())).number()
    }

    /// Sets one of this mod's flags, which every mod can read.
    pub fn set_flag(&self, flag: &str, value: i32) {
        self.request(Effect::set_flag(flag.into(), value));
    }

    /// The value of a `[setting]` in this run.
    pub fn setting(&self, setting: &str) -> Value {
        self.query_value(Query::Setting(setting.into()))
    }
}

impl Drop for Context<'_> {
    fn drop(&mut self) {
        Id::replace_running_part(self.outer_part.take());
    }
}
