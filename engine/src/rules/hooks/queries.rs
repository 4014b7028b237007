//! Answers the queries of one running hook, including those that call other hooks.

use super::reply::AcceptedReply;
use super::reply_check::check_new_id;
use crate::rules::effects::Checker;
use crate::rules::hook_target::{BrainChain, HookTarget};
use crate::rules::mods::{QueryHandler, QueryResult};
use shiver_sdk::abi::{Answer, Choice, Occasion, Query, View};
use shiver_sdk::facts::{FuelSpent, QueryOrigin, answer_query};
use shiver_sdk::{Action, ActorId, Id, Refusal};
use std::cell::RefCell;

/// How many brains may be waiting on one another, and how many one brain may ask.
const MAX_ASKS: usize = 8;
/// What calling another hook costs the asker. A brain that is asked burns its own mod's fuel.
const FUEL_PER_NESTED_CALL: u64 = 2_000;

/// The calls to other hooks that a brain's queries can make.
pub trait NestedCalls {
    /// Calls another brain. Returns `None` if it faulted or was not called.
    fn call_brain(
        &self,
        brain: &HookTarget,
        occasion: Occasion,
        chain: BrainChain,
    ) -> Option<AcceptedReply>;

    /// What would come of `action`, once behaviours had been asked.
    fn preview_action(&self, actor: ActorId, action: Action) -> Result<Action, Refusal>;

    /// All the fuel that the command has been charged so far.
    fn total_fuel(&self) -> u64;
}

/// What a brain that has been asked would do.
struct Advice {
    brain: Id,
    action: Action,
}

pub struct HookQueries<'a> {
    nested: &'a dyn NestedCalls,
    checker: &'a Checker<'a>,
    view: &'a View,
    chain: BrainChain<'a>,
    advice: RefCell<Vec<Advice>>,
    advisers: RefCell<Vec<AcceptedReply>>,
}

impl<'a> HookQueries<'a> {
    pub fn new(
        nested: &'a dyn NestedCalls,
        checker: &'a Checker<'a>,
        view: &'a View,
        chain: BrainChain<'a>,
    ) -> Self {
        let advice = RefCell::default();
        let advisers = RefCell::default();
        Self { nested, checker, view, chain, advice, advisers }
    }

    /// The replies of the brains that the hook asked, in order.
    pub fn into_advisers(self) -> Vec<AcceptedReply> {
        self.advisers.into_inner()
    }

    /// Answers whether `actor` could take `action`.
    fn could(
        &self,
        actor: ActorId,
        mut action: Action,
        spent: &mut FuelSpent,
    ) -> Result<Answer, String> {
        self.checker.check_action(&mut action)?;
        let fuel_before = self.nested.total_fuel();
        let preview = self.nested.preview_action(actor, action);
        spent.0 += FUEL_PER_NESTED_CALL + (self.nested.total_fuel() - fuel_before) * 2;
        match preview {
            Ok(_) => Ok(Answer::Nothing),
            Err(refusal) => Ok(Answer::Refused(refusal)),
        }
    }

    /// Answers what the brain `named` would do for `actor`. With no name, that is the next brain
    /// that the asker wraps.
    fn ask(&self, actor: ActorId, named: Option<Id>, next_id: u32) -> Result<Answer, String> {
        let mut wrapped: &[Id] = &[];
        let brain = if let Some(name) = named {
            self.checker.brain_id(&name)?
        } else if let Some((next, rest)) = self.chain.wrapped.split_first() {
            wrapped = rest;
            next.clone()
        } else {
            return Ok(Answer::Advice(Action::Wait, next_id));
        };
        if let Some(advice) = self.advice.borrow().iter().find(|advice| advice.brain == brain) {
            return Ok(Answer::Advice(advice.action.clone(), next_id));
        }

        let askers = [self.chain.askers, std::slice::from_ref(&self.view.part)].concat();
        if askers.contains(&brain) {
            return Err(format!("`{brain}` is asked while it waits for this answer"));
        }
        if askers.len() >= MAX_ASKS || self.advice.borrow().len() >= MAX_ASKS {
            return Err(format!("brains ask each other over the limit of {MAX_ASKS} times"));
        }
        check_new_id(self.view, next_id)?;

        let target = HookTarget::brain(brain.clone(), actor);
        let chain = BrainChain { wrapped, askers: &askers, next_id };
        let mut action = Action::Wait;
        let mut next_id = next_id;
        let occasion = Occasion::MonsterTurn(Box::default());
        if let Some(accepted) = self.nested.call_brain(&target, occasion, chain) {
            if let Some(Choice::Action(advised)) = &accepted.reply.choice {
                action = advised.clone();
            }
            next_id = accepted.next_id;
            self.advisers.borrow_mut().push(accepted);
        }
        self.advice.borrow_mut().push(Advice { brain, action: action.clone() });
        Ok(Answer::Advice(action, next_id))
    }
}

impl QueryHandler for HookQueries<'_> {
    fn answer(&self, query: Query) -> QueryResult {
        let mut spent = FuelSpent::default();
        let is_about_data =
            matches!(query, Query::Definition(..) | Query::Definitions(..) | Query::Setting(_));
        let answer = match (query, &self.view.occasion) {
            (Query::Could(action), Occasion::MonsterTurn(perception)) => {
                self.could(perception.me.id, action, &mut spent)
            }
            (Query::Ask(brain, next_id), Occasion::MonsterTurn(perception)) => {
                spent.0 += FUEL_PER_NESTED_CALL;
                self.ask(perception.me.id, brain, next_id)
            }
            // A level must not depend on how the run has gone, or a seed's floors would vary.
            (_, Occasion::Generate(_) | Occasion::Migrate(..)) if !is_about_data => {
                Err("this hook can ask only about definitions and settings".into())
            }
            // The SDK answers the rest, in a match that names every query.
            (query, _) => {
                let origin =
                    QueryOrigin { owner: self.checker.mod_id, actor: self.view.owner.actor };
                answer_query(self.checker.world, origin, &query, &mut spent)
            }
        };
        QueryResult { answer, fuel: spent.0 }
    }
}
