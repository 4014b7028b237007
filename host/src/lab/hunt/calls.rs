//! Stands between the rules and the mods' code, to see which parts are called.

use crate::rules::{CallOptions, CallResult, Mods, WatchesMods};
use shiver_sdk::abi::{Choice, Occasion, View};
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

impl WatchesMods for WatchedMods {
    fn watched(&self) -> &dyn Mods {
        &*self.mods
    }

    fn after_call(&self, view: &View, options: CallOptions, result: &CallResult) {
        if options.throwaway {
            return;
        }
        self.called.borrow_mut().insert(view.part.clone());
        if let Occasion::MonsterTurn(perception) = &view.occasion
            && let Ok(reply) = &result.reply
            && let Some(Choice::Action(action)) = &reply.choice
        {
            self.note_action(perception.me.id, &view.part, action);
        }
    }

    fn before_refresh(&self) {
        self.chosen.borrow_mut().clear();
    }
}
