//! Answers one running hook's queries, including those that call other hooks.

use super::{Accepted, Chain, Hooks, Site, Vet};
use crate::rules::QueryHandler;
use shiver_sdk::abi::{Answer, Choice, Occasion, Query, View};
use shiver_sdk::facts::{FuelSpent, QueryOrigin, answer_query};
use shiver_sdk::{Action, ActorId, Id};
use std::cell::RefCell;

/// How many brains may be waiting on one another, and how many one brain may ask.
pub(super) const ASKS: usize = 8;
/// What calling another hook costs the asker. A brain that is asked burns its own mod's fuel.
const ASKING_FUEL: u64 = 2_000;

pub(super) struct Desk<'a> {
    hooks: Hooks<'a>,
    site: &'a Site,
    view: &'a View,
    chain: Chain<'a>,
    pub advisers: RefCell<Vec<Accepted>>,
    advice: RefCell<Vec<(Id, Action)>>,
}

impl<'a> Desk<'a> {
    pub fn new(hooks: Hooks<'a>, site: &'a Site, view: &'a View, chain: Chain<'a>) -> Self {
        Self { hooks, site, view, chain, advisers: RefCell::default(), advice: RefCell::default() }
    }

    fn vet(&self) -> Vet<'_> {
        Vet { world: self.hooks.world, mods: self.hooks.mods, owner: self.site.part.owner() }
    }

    fn could(
        &self,
        actor: ActorId,
        mut action: Action,
        spent: &mut FuelSpent,
    ) -> Result<Answer, String> {
        self.vet().action(&mut action)?;
        let before = self.hooks.ledger.fuel();
        let foreseen = self.hooks.foresee_action(actor, action);
        spent.0 += ASKING_FUEL + (self.hooks.ledger.fuel() - before) * 2;
        Ok(foreseen.map_or_else(Answer::Refused, |_| Answer::Nothing))
    }

    fn ask(&self, actor: ActorId, brain: Option<Id>, next_id: u32) -> Result<Answer, String> {
        let (brain, wrapped) = match (brain, self.chain.wrapped) {
            (Some(brain), _) => (self.vet().brain(&brain)?, &[][..]),
            (None, [next, rest @ ..]) => (next.clone(), rest),
            (None, []) => return Ok(Answer::Advice(Action::Wait, next_id)),
        };
        if let Some((_, action)) = self.advice.borrow().iter().find(|(asked, _)| *asked == brain) {
            return Ok(Answer::Advice(action.clone(), next_id));
        }
        let askers = [self.chain.askers, std::slice::from_ref(&self.site.part)].concat();
        if askers.contains(&brain) {
            return Err(format!("`{brain}` is asked while it waits for this answer"));
        }
        if askers.len() >= ASKS || self.advice.borrow().len() >= ASKS {
            return Err(format!("brains ask each other over the limit of {ASKS} times"));
        }
        Vet::new_ids(self.view, [next_id])?;
        let chain = Chain { wrapped, askers: &askers, next_id };
        let accepted = self.hooks.consult(
            &Site::brain(brain.clone(), actor),
            self.view.occasion.clone(),
            chain,
        );
        let next_id = accepted.as_ref().map_or(next_id, |accepted| accepted.next_id);
        let action = match accepted.as_ref().and_then(|accepted| accepted.reply.choice.clone()) {
            Some(Choice::Action(action)) => action,
            _ => Action::Wait,
        };
        self.advisers.borrow_mut().extend(accepted);
        self.advice.borrow_mut().push((brain, action.clone()));
        Ok(Answer::Advice(action, next_id))
    }
}

impl QueryHandler for Desk<'_> {
    fn answer(&self, query: Query) -> (Result<Answer, String>, u64) {
        let mut spent = FuelSpent::default();
        let asker = QueryOrigin { owner: self.site.part.owner(), actor: self.site.owner.actor };
        let is_about_data =
            matches!(query, Query::Definition(..) | Query::Definitions(..) | Query::Setting(_));
        let answer = match (query, &self.view.occasion) {
            (Query::Could(action), Occasion::MonsterTurn(it)) => {
                self.could(it.me.id, action, &mut spent)
            }
            (Query::Ask(brain, next_id), Occasion::MonsterTurn(it)) => {
                spent.0 += ASKING_FUEL;
                self.ask(it.me.id, brain, next_id)
            }
            // A level must not depend on how the run has gone, or a seed's floors would vary.
            (_, Occasion::Generate(_) | Occasion::Migrate(..)) if !is_about_data => {
                Err("this hook can ask only about definitions and settings".into())
            }
            (query, _) => answer_query(self.hooks.world, asker, &query, &mut spent),
        };
        (answer, spent.0)
    }
}
