//! Behaviours refusing or replacing an action or an effect, in earnest or in a preview.

use super::{Chain, Hooks, Site};
use crate::rules::acting::check;
use shiver_sdk::abi::{Choice, Occasion};
use shiver_sdk::{Action, ActorId, Effect, Refusal};

/// Whoever puts an occasion to a behaviour, and returns its choice.
pub trait Intercept {
    fn hooks(&self) -> Hooks<'_>;
    fn put_to(&mut self, site: &Site, occasion: Occasion) -> Option<Choice>;

    /// What `action` comes to once every behaviour concerned has had its say. Each is shown only
    /// an action that the rules allow.
    fn intercept_action(&mut self, actor: ActorId, action: Action) -> Result<Action, Refusal> {
        let mut action = check(self.hooks().world, actor, action)?;
        for site in self.hooks().listeners_of_action(actor, &action) {
            match self.put_to(&site, Occasion::Action(actor, action.clone())) {
                Some(Choice::Refuse(reason)) => return Err(Refusal::Forbidden(reason)),
                Some(Choice::Action(other)) => {
                    // Being sent into a wall must cost the turn, or a player could try until lucky.
                    action = check(self.hooks().world, actor, other).unwrap_or(Action::Wait);
                }
                _ => action = check(self.hooks().world, actor, action)?,
            }
        }
        Ok(action)
    }

    /// What `effect` comes to, unless it is refused.
    fn intercept_effect(&mut self, mut effect: Effect) -> Option<Effect> {
        for site in self.hooks().listeners_of_effect(&effect) {
            match self.put_to(&site, Occasion::Effect(effect.clone().into())) {
                Some(Choice::Refuse(_)) => return None,
                Some(Choice::Effect(other)) => effect = *other,
                _ => {}
            }
        }
        Some(effect)
    }
}

/// Hooks on their own only consult: what a behaviour asks for besides is dropped.
impl Intercept for Hooks<'_> {
    fn hooks(&self) -> Hooks<'_> {
        *self
    }

    fn put_to(&mut self, site: &Site, occasion: Occasion) -> Option<Choice> {
        self.consult(site, occasion, Chain::default())?.reply.choice
    }
}

impl Hooks<'_> {
    /// What would come of `action`.
    pub fn foresee_action(self, actor: ActorId, action: Action) -> Result<Action, Refusal> {
        Self { is_preview: true, ..self }.intercept_action(actor, action)
    }
}
