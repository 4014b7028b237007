//! A stand-in for mods' code, whose every query and reply is the next piece of a fuzzer's input.

use shiver::unstable::rules::{
    CallFailure, CallOptions, CallResult, LogEntry, Mods, QueryHandler, TopicSet,
};
use shiver::unstable::world::Cause;
use shiver_sdk::Id;
use shiver_sdk::abi::{Reply, Role, View};
use shiver_sdk::wire::{Malformed, Reader, decode, encode};
use std::cell::RefCell;

pub struct ScriptedMods {
    /// The pieces that are still to be used, with the next one last.
    pieces: RefCell<Vec<Vec<u8>>>,
}

impl ScriptedMods {
    /// `input` is byte strings, two for each call: a query if any, then a reply.
    pub fn new(input: &[u8]) -> Self {
        let mut reader = Reader::new(input);
        let mut pieces = Vec::new();
        while let Ok(piece) = reader.bytes() {
            pieces.push(Vec::from(piece));
        }
        pieces.reverse();
        Self { pieces: RefCell::new(pieces) }
    }

    /// An empty piece stands for no query, or for the default reply.
    fn next_piece(&self) -> Option<Vec<u8>> {
        self.pieces.borrow_mut().pop().filter(|piece| !piece.is_empty())
    }

    fn next_reply(&self, queries: &dyn QueryHandler) -> Result<Reply, String> {
        let describe = |error: Malformed| error.to_string();
        let query_bytes = self.next_piece();
        let reply_bytes = self.next_piece();

        if let Some(bytes) = query_bytes {
            let result = queries.answer(decode(&bytes).map_err(describe)?);
            // The sandbox would encode the answer, so that must not panic either.
            encode(&result.answer?);
        }
        match reply_bytes {
            Some(bytes) => decode(&bytes).map_err(describe),
            None => Ok(Reply::default()),
        }
    }
}

impl Mods for ScriptedMods {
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
        let reply = self.next_reply(queries).map_err(|why| CallFailure::new(Cause::Reply, why));
        CallResult { reply, fuel_used: 0 }
    }

    fn takes_brief_views(&self, _owner: &str) -> bool {
        true
    }

    fn take_logs(&self) -> Vec<LogEntry> {
        Vec::new()
    }

    fn engine(&self) -> String {
        "puppet".into()
    }
}
