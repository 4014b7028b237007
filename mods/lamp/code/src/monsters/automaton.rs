//! The clockwork smith, which asks: have you room to give ground?

use super::trail::Trail;
use shiver_sdk::prelude::*;

/// For how many turns of a chase its spring lasts.
const SPRING_TURNS: u32 = 7;
const REWINDING_TURNS: u32 = 5;

/// Hunts until its spring runs down, and then stands helpless while it rewinds.
#[derive(Default, Serialize, Deserialize)]
pub struct Automaton {
    trail: Trail,
    turns_run: u32,
}

impl Monster for Automaton {
    fn on_monster_turn(&mut self, turn: &mut Turn) -> Action {
        let Some(prey) = self.trail.look_for_prey(turn) else {
            return self.trail.follow(turn, "ticking");
        };
        if self.turns_run == SPRING_TURNS {
            self.turns_run = 0;
            turn.say(Message::new("{me} runs down, and stops.").if_seen(turn.pos()));
            turn.think("rewinding");
            turn.add_status(turn.me().id, "core:stunned", REWINDING_TURNS);
            return Action::Wait;
        }
        self.turns_run += 1;
        turn.think(if self.turns_run + 2 < SPRING_TURNS { "wound tight" } else { "running down" });
        turn.attack_or_approach(prey)
    }
}
