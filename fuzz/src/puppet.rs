//! Mods whose every query and reply is the next piece of an input.

use shiver::unstable::rules::{
    CallFailure, CallOptions, CallResult, LogEntry, Mods, QueryHandler, TopicSet,
};
use shiver::unstable::world::Cause;
use shiver_sdk::Id;
use shiver_sdk::abi::{Reply, Role, View};
use shiver_sdk::wire::{Malformed, Reader, decode, encode};
use std::cell::RefCell;

pub struct Puppet(RefCell<Vec<Vec<u8>>>);

impl Puppet {
    /// `input` is byte strings, two for each call: a query if any, then a reply.
    pub fn new(input: &[u8]) -> Self {
        let mut input = Reader::new(input);
        let mut pieces: Vec<_> = std::iter::from_fn(|| input.bytes().ok().map(Vec::from)).collect();
        pieces.reverse();
        Self(pieces.into())
    }

    fn next(&self) -> Option<Vec<u8>> {
        self.0.borrow_mut().pop().filter(|piece| !piece.is_empty())
    }

    fn reply(&self, queries: &dyn QueryHandler) -> Result<Reply, String> {
        let unread = |why: Malformed| why.to_string();
        let (query, reply) = (self.next(), self.next());
        if let Some(query) = query {
            encode(&queries.answer(decode(&query).map_err(unread)?).0?);
        }
        reply.map_or(Ok(Reply::default()), |reply| decode(&reply).map_err(unread))
    }
}

impl Mods for Puppet {
    fn refresh(&self) {}

    fn discard(&self, _: &str) {}

    fn has(&self, _: &Id, _: Role) -> bool {
        true
    }

    fn parts(&self, _: Role) -> Vec<Id> {
        Vec::new()
    }

    fn migration(&self, _: &str) -> Option<Id> {
        None
    }

    fn topics(&self, part: &Id) -> TopicSet {
        if part.owner() == "test" { TopicSet::ALL } else { TopicSet::default() }
    }

    fn all_topics(&self) -> TopicSet {
        TopicSet::ALL
    }

    fn call(&self, _: &View, _: CallOptions, queries: &dyn QueryHandler) -> CallResult {
        let reply = self.reply(queries).map_err(|why| CallFailure::new(Cause::Reply, why));
        CallResult { reply, fuel_used: 0 }
    }

    fn take_logs(&self) -> Vec<LogEntry> {
        Vec::new()
    }

    fn engine(&self) -> String {
        "puppet".into()
    }
}
