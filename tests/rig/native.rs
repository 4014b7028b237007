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
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::rc::Rc;

type Hook = Rc<dyn Fn(View, &dyn Host) -> Reply>;

#[derive(Clone)]
pub struct Code {
    pub owner: Id,
    pub parts: Vec<PartInfo>,
    pub run: Hook,
}

pub struct Mixed {
    pub sandbox: Rc<Sandbox>,
    pub native: Vec<Code>,
}

fn crossed<T: Wire>(value: &T) -> Result<T, CallFailure> {
    decode(&encode(value)).map_err(|why| CallFailure::new(Cause::Reply, why.0))
}

impl Mixed {
    fn all(&self) -> impl Iterator<Item = (Id, &PartInfo)> {
        let each =
            self.native.iter().flat_map(|code| code.parts.iter().zip([code].into_iter().cycle()));
        each.map(|(part, code)| (part.name.within(&code.owner), part))
    }
}

impl Mods for Mixed {
    fn refresh(&self) {
        self.sandbox.refresh();
    }

    fn discard(&self, owner: &str) {
        self.sandbox.discard(owner);
    }

    fn has(&self, part: &Id, role: Role) -> bool {
        self.all().any(|(id, it)| id == *part && it.role == role) || self.sandbox.has(part, role)
    }

    fn parts(&self, role: Role) -> Vec<Id> {
        let own = self.all().filter(|(_, it)| it.role == role).map(|(id, _)| id);
        own.chain(self.sandbox.parts(role)).collect()
    }

    fn migration(&self, owner: &str) -> Option<Id> {
        self.parts(Role::Migration).into_iter().find(|id| id.owner() == owner)
    }

    fn topics(&self, part: &Id) -> TopicSet {
        let own = self.all().filter(|(id, _)| id == part).flat_map(|(_, it)| it.topics.clone());
        own.collect::<TopicSet>().union(self.sandbox.topics(part))
    }

    fn all_topics(&self) -> TopicSet {
        let own = self.all().flat_map(|(_, it)| it.topics.clone());
        own.collect::<TopicSet>().union(self.sandbox.all_topics())
    }

    fn call(&self, view: &View, options: CallOptions, queries: &dyn QueryHandler) -> CallResult {
        let Some(code) = self.native.iter().find(|code| *code.owner == *view.part.owner()) else {
            return self.sandbox.call(view, options, queries);
        };
        let view = crossed(view).unwrap();
        let reply = match catch_unwind(AssertUnwindSafe(|| (code.run)(view, &Asking(queries)))) {
            Ok(reply) => crossed(&reply),
            Err(payload) => Err(payload.downcast().map(|it| *it).unwrap_or_else(|payload| {
                let said = payload.downcast_ref::<String>().cloned();
                let said = said.or(payload.downcast_ref::<&str>().map(|&it| it.into()));
                CallFailure::new(Cause::Panic, said.unwrap_or_default())
            })),
        };
        CallResult { reply, fuel_used: 0 }
    }

    fn take_logs(&self) -> Vec<LogEntry> {
        self.sandbox.take_logs()
    }

    fn engine(&self) -> String {
        "native".into()
    }
}

struct Asking<'a>(&'a dyn QueryHandler);

impl Host for Asking<'_> {
    fn query(&self, query: Query) -> Answer {
        // A panic of the host's must fail the test, and not pass for one of the mod's.
        let ask = |query| catch_unwind(AssertUnwindSafe(|| self.0.answer(query).0));
        let answer = crossed(&query).and_then(|query| {
            let answer = ask(query).unwrap_or_else(|_| std::process::abort());
            crossed(&answer.map_err(|why| CallFailure::new(Cause::Reply, why))?)
        });
        answer.unwrap_or_else(|failure| resume_unwind(Box::new(failure)))
    }
}
