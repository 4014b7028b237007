//! Stands between the rules and the mods' code, to see which parts are called.

use crate::diagnostic::Diagnostic;
use crate::rules::{CallOptions, CallResult, LogEntry, Mods, QueryHandler, TopicSet};
use shiver_sdk::abi::{Choice, Occasion, Role, View};
use shiver_sdk::{Action, ActorId, Id};
use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

pub struct WatchedMods {
    mods: Rc<dyn Mods>,
    called: RefCell<BTreeSet<Id>>,
    /// The action that each monster's brains chose in the latest command.
    chosen: RefCell<BTreeMap<ActorId, ChosenAction>>,
}

struct ChosenAction {
    action: Action,
    /// The brain that thought of it, which a wrapper may only have passed on.
    author: Id,
}

impl WatchedMods {
    pub fn new(mods: Rc<dyn Mods>) -> Self {
        Self { mods, called: RefCell::default(), chosen: RefCell::default() }
    }

    /// Every part that has been called.
    pub fn called(&self) -> BTreeSet<Id> {
        self.called.borrow().clone()
    }

    /// The brain that thought of what `actor` did in the latest command.
    pub fn author_of_action(&self, actor: ActorId) -> Option<Id> {
        Some(self.chosen.borrow().get(&actor)?.author.clone())
    }

    /// A brain that is asked for advice replies before the one that asked it.
    fn note_action(&self, actor: ActorId, brain: &Id, action: &Action) {
        let mut chosen = self.chosen.borrow_mut();
        if chosen.get(&actor).is_none_or(|advice| advice.action != *action) {
            chosen.insert(actor, ChosenAction { action: action.clone(), author: brain.clone() });
        }
    }
}

impl Mods for WatchedMods {
    fn call(&self, view: &View, options: CallOptions, queries: &dyn QueryHandler) -> CallResult {
        let result = self.mods.call(view, options, queries);
        if options.throwaway {
            return result;
        }
        self.called.borrow_mut().insert(view.part.clone());
        if let Occasion::MonsterTurn(perception) = &view.occasion
            && let Ok(reply) = &result.reply
            && let Some(Choice::Action(action)) = &reply.choice
        {
            self.note_action(perception.me.id, &view.part, action);
        }
        result
    }

    fn refresh(&self) {
        self.chosen.borrow_mut().clear();
        self.mods.refresh();
    }

    fn discard(&self, owner: &str) {
        self.mods.discard(owner);
    }

    fn has(&self, part: &Id, role: Role) -> bool {
        self.mods.has(part, role)
    }

    fn parts(&self, role: Role) -> Vec<Id> {
        self.mods.parts(role)
    }

    fn parts_named(&self, role: Role, name: &str) -> Vec<Id> {
        self.mods.parts_named(role, name)
    }

    fn migration(&self, owner: &str) -> Option<Id> {
        self.mods.migration(owner)
    }

    fn topics(&self, part: &Id) -> TopicSet {
        self.mods.topics(part)
    }

    fn all_topics(&self) -> TopicSet {
        self.mods.all_topics()
    }

    fn load_failure(&self) -> Option<Diagnostic> {
        self.mods.load_failure()
    }

    fn take_logs(&self) -> Vec<LogEntry> {
        self.mods.take_logs()
    }

    fn engine(&self) -> String {
        self.mods.engine()
    }
}
