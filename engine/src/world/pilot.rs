//! Who chooses what the player's actor does.

use super::WorldState;
use shiver_sdk::{ActorId, Id};

#[derive(Debug, Clone, PartialEq)]
pub enum Pilot {
    /// Whoever gives the commands: a person, a script or a bot.
    Commands,
    /// This brain, as for any monster. A command only lets a turn pass, and the person watches.
    Brain(Id),
}

impl WorldState {
    pub fn pilot(&self) -> Pilot {
        match &self.game.brain {
            Some(brain) => Pilot::Brain(brain.0.clone()),
            None => Pilot::Commands,
        }
    }

    /// Whether commands steer `actor`. Only such an actor is called "you".
    pub fn is_steered(&self, actor: ActorId) -> bool {
        actor == ActorId::PLAYER && self.pilot() == Pilot::Commands
    }
}
