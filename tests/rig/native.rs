//! Runs a test's own parts in this process, beside the sandbox, so that it needs no wasm target.
//! Everything still crosses as bytes.

use shiver::unstable::rules::{
    CallFailure, CallOptions, CallResult, LogEntry, Mods, QueryHandler, TopicSet,
};
use shiver::unstable::sandbox::Sandbox;
use shiver::unstable::world::Cause;
use shiver_sdk::Id;
use shiver_sdk::abi::{Answer, Host, PartInfo, Query, Reply, Role, View};
use shiver_sdk::wire::{Wire, decode, encode};
use std::any::Any;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::rc::Rc;

type Hook = Rc<dyn Fn(View, &dyn Host) -> Reply>;

/// The code of one mod that a test has written.
#[derive(Clone)]
pub struct NativeMod {
    pub owner: Id,
    pub parts: Vec<PartInfo>,
    pub run: Hook,
}

/// The bundled mods in the sandbox, and a test's own mods outside it.
pub struct MixedMods {
    pub sandbox: Rc<Sandbox>,
    pub native: Vec<NativeMod>,
}

/// `value` as it would be after crossing the boundary of the sandbox.
fn round_trip<T: Wire>(value: &T) -> Result<T, CallFailure> {
    decode(&encode(value)).map_err(|why| CallFailure::new(Cause::Reply, why.0))
}

/// The failure that a native hook's panic stands for.
fn failure_from_panic(payload: Box<dyn Any + Send>) -> CallFailure {
    let payload = match payload.downcast::<CallFailure>() {
        Ok(failure) => return *failure,
        Err(payload) => payload,
    };
    if let Some(message) = payload.downcast_ref::<String>() {
        return CallFailure::new(Cause::Panic, message);
    }
    CallFailure::new(Cause::Panic, payload.downcast_ref::<&str>().copied().unwrap_or_default())
}

impl MixedMods {
    /// Each native part, with its full id.
    fn native_parts(&self) -> impl Iterator<Item = (Id, &PartInfo)> {
        self.native
            .iter()
            .flat_map(|code| code.parts.iter().map(|info| (info.name.within(&code.owner), info)))
    }
}

impl Mods for MixedMods {
    fn refresh(&self) {
        self.sandbox.refresh();
    }

    fn discard(&self, owner: &str) {
        self.sandbox.discard(owner);
    }

    fn has(&self, part: &Id, role: Role) -> bool {
        self.native_parts().any(|(id, info)| id == *part && info.role == role)
            || self.sandbox.has(part, role)
    }

    fn parts(&self, role: Role) -> Vec<Id> {
        let native = self.native_parts().filter(|(_, info)| info.role == role).map(|(id, _)| id);
        native.chain(self.sandbox.parts(role)).collect()
    }

    fn migration(&self, owner: &str) -> Option<Id> {
        self.parts(Role::Migration).into_iter().find(|id| id.owner() == owner)
    }

    fn topics(&self, part: &Id) -> TopicSet {
        let matching = self.native_parts().filter(|(id, _)| id == part);
        let native: TopicSet = matching.flat_map(|(_, info)| info.topics.clone()).collect();
        native.union(self.sandbox.topics(part))
    }

    fn all_topics(&self) -> TopicSet {
        let native: TopicSet =
            self.native_parts().flat_map(|(_, info)| info.topics.clone()).collect();
        native.union(self.sandbox.all_topics())
    }

    fn call(&self, view: &View, options: CallOptions, queries: &dyn QueryHandler) -> CallResult {
        let Some(code) = self.native.iter().find(|code| *code.owner == *view.part.owner()) else {
            return self.sandbox.call(view, options, queries);
        };
        let view = round_trip(view).unwrap();
        let host = NativeHost { queries };
        let reply = match catch_unwind(AssertUnwindSafe(|| (code.run)(view, &host))) {
            Ok(reply) => round_trip(&reply),
            Err(payload) => Err(failure_from_panic(payload)),
        };
        CallResult { reply, fuel_used: 0 }
    }

    fn takes_brief_views(&self, owner: &str) -> bool {
        self.native.iter().any(|code| *code.owner == *owner)
            || self.sandbox.takes_brief_views(owner)
    }

    fn take_logs(&self) -> Vec<LogEntry> {
        self.sandbox.take_logs()
    }

    fn engine(&self) -> String {
        "native".into()
    }
}

/// Answers a native hook's queries.
struct NativeHost<'a> {
    queries: &'a dyn QueryHandler,
}

impl NativeHost<'_> {
    fn answer(&self, query: &Query) -> Result<Answer, CallFailure> {
        let query = round_trip(query)?;
        let Ok(answer) = catch_unwind(AssertUnwindSafe(|| self.queries.answer(query).answer))
        else {
            // A panic of the host's must fail the test, and not pass for one of the mod's.
            std::process::abort();
        };
        round_trip(&answer.map_err(|why| CallFailure::new(Cause::Reply, why))?)
    }
}

impl Host for NativeHost<'_> {
    fn query(&self, query: Query) -> Answer {
        match self.answer(&query) {
            Ok(answer) => answer,
            // Unwinding stops the hook, as a trap does in the sandbox.
            Err(failure) => resume_unwind(Box::new(failure)),
        }
    }
}
