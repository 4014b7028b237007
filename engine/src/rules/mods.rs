//! What the rules need of mods' code, wherever it runs.

use crate::diagnostic::Diagnostic;
use crate::world::Cause;
use shiver_sdk::abi::{Answer, Query, Reply, Role, View};
use shiver_sdk::{Id, Text, Topic};

/// Runs hooks. A call may be made while another is waiting for the answer to a query.
pub trait Mods {
    /// Gives every mod fresh memory.
    fn refresh(&self);
    /// Gives one mod fresh memory, because its last reply was refused.
    fn discard(&self, owner: &str);
    /// Whether `part` can be called in `role`.
    fn has(&self, part: &Id, role: Role) -> bool;
    /// The parts in `role` of every module that describes itself.
    fn parts(&self, role: Role) -> Vec<Id>;
    /// The parts in `role` that a user could mean by the bare `name`.
    fn parts_named(&self, role: Role, name: &str) -> Vec<Id> {
        self.parts(role).into_iter().filter(|part| part.name() == name).collect()
    }
    /// The part that migrates a mod's state.
    fn migration(&self, owner: &str) -> Option<Id>;
    /// The topics of a behaviour or a rules part; nothing if there is no such part.
    fn topics(&self, part: &Id) -> TopicSet;
    /// What any behaviour listens for.
    fn all_topics(&self) -> TopicSet;
    /// Whether the brains of the mod `owner` can be given a perception that `is_brief`.
    fn takes_brief_views(&self, owner: &str) -> bool;
    /// Runs the hook that `view` is for.
    fn call(&self, view: &View, options: CallOptions, queries: &dyn QueryHandler) -> CallResult;
    /// Works out a Lua expression for the debug console, as if in the `on_look` of `view`.
    fn evaluate(
        &self,
        _expression: &str,
        _view: &View,
        _queries: &dyn QueryHandler,
    ) -> Result<Reply, String> {
        Err("there is no Lua here".into())
    }
    /// Why some code that was called could not be loaded, though it has loaded before. That is the
    /// machine's doing and not the mod's, so whatever came of the call must not be kept.
    fn load_failure(&self) -> Option<Diagnostic> {
        None
    }
    /// What the mods have logged since they were last refreshed, each line with its part.
    fn take_logs(&self) -> Vec<LogEntry>;
    /// What runs the code, for the recording: fuel differs between engines and their versions.
    fn engine(&self) -> String;
}

/// Watches the calls that are made to other [`Mods`], and leaves all else to those.
pub trait WatchesMods {
    fn watched(&self) -> &dyn Mods;
    fn after_call(&self, view: &View, options: CallOptions, result: &CallResult);
    fn before_refresh(&self) {}
}

impl<T: WatchesMods> Mods for T {
    fn call(&self, view: &View, options: CallOptions, queries: &dyn QueryHandler) -> CallResult {
        let result = self.watched().call(view, options, queries);
        self.after_call(view, options, &result);
        result
    }

    fn refresh(&self) {
        self.before_refresh();
        self.watched().refresh();
    }

    fn discard(&self, owner: &str) {
        self.watched().discard(owner);
    }

    fn has(&self, part: &Id, role: Role) -> bool {
        self.watched().has(part, role)
    }

    fn parts(&self, role: Role) -> Vec<Id> {
        self.watched().parts(role)
    }

    fn parts_named(&self, role: Role, name: &str) -> Vec<Id> {
        self.watched().parts_named(role, name)
    }

    fn migration(&self, owner: &str) -> Option<Id> {
        self.watched().migration(owner)
    }

    fn topics(&self, part: &Id) -> TopicSet {
        self.watched().topics(part)
    }

    fn all_topics(&self) -> TopicSet {
        self.watched().all_topics()
    }

    fn takes_brief_views(&self, owner: &str) -> bool {
        self.watched().takes_brief_views(owner)
    }

    fn load_failure(&self) -> Option<Diagnostic> {
        self.watched().load_failure()
    }

    fn take_logs(&self) -> Vec<LogEntry> {
        self.watched().take_logs()
    }

    fn engine(&self) -> String {
        self.watched().engine()
    }
}

/// A line that a mod's code logged.
#[derive(Debug, Clone)]
pub struct LogEntry {
    pub part: Id,
    pub text: Text,
}

/// Answers a running hook's queries.
pub trait QueryHandler {
    fn answer(&self, query: Query) -> QueryResult;
}

pub struct QueryResult {
    /// The error says why the query makes no sense.
    pub answer: Result<Answer, String>,
    /// What the query costs the hook that made it.
    pub fuel: u64,
}

#[derive(Debug, Clone, Copy)]
pub struct CallOptions {
    pub fuel: u64,
    /// Whether to use an instance of its own, so that the call leaves no trace.
    pub throwaway: bool,
}

pub struct CallResult {
    pub reply: Result<Reply, CallFailure>,
    pub fuel_used: u64,
}

#[derive(Debug, Clone)]
pub struct CallFailure {
    pub cause: Cause,
    pub detail: String,
    pub backtrace: Vec<Text>,
}

impl CallFailure {
    pub fn new(cause: Cause, detail: impl Into<String>) -> Self {
        Self { cause, detail: detail.into(), backtrace: Vec::new() }
    }
}

/// A set of topics, with one bit for each.
#[derive(Debug, Clone, Copy, Default)]
pub struct TopicSet(u64);

impl TopicSet {
    pub const ALL: Self = Self(u64::MAX);

    pub fn contains(self, topic: Topic) -> bool {
        self.0 & (1 << topic as u32) != 0
    }

    pub fn union(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl FromIterator<Topic> for TopicSet {
    fn from_iter<I: IntoIterator<Item = Topic>>(topics: I) -> Self {
        let mut bits = 0;
        for topic in topics {
            bits |= 1 << topic as u32;
        }
        Self(bits)
    }
}
