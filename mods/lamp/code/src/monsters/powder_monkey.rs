//! The powder monkey, who asks: can you get clear, and who will you leave behind?

use super::technique::{close_in, hang_back};
use super::trail::Trail;
use crate::kegs::light_keg;
use crate::terrain::tile_has_tag;
use shiver_sdk::prelude::*;

const THROW_RANGE: i32 = 6;
const TURNS_BETWEEN_KEGS: u32 = 4;
const KEGS_CARRIED: u32 = 3;
const FUSE_TURNS: u32 = 2;

/// Lobs a lit keg at the feet of any prey that is not standing in water, until he has none left.
#[derive(Default, Serialize, Deserialize)]
pub struct PowderMonkey {
    trail: Trail,
    /// How many more turns he needs to find another keg.
    fetching: u32,
    kegs_thrown: u32,
}

impl Monster for PowderMonkey {
    fn on_monster_turn(&mut self, turn: &mut Turn) -> Action {
        self.fetching = self.fetching.saturating_sub(1);
        let Some(prey) = self.trail.look_for_prey(turn) else {
            return self.trail.follow(turn, "whistling");
        };
        if self.kegs_thrown == KEGS_CARRIED {
            return close_in(turn, &prey);
        }
        let is_in_range = (2..=THROW_RANGE).contains(&turn.pos().distance(prey.pos));
        if self.fetching > 0 || !is_in_range || tile_has_tag(turn, prey.pos, "wet") {
            return hang_back(turn, &prey);
        }
        self.kegs_thrown += 1;
        self.fetching = TURNS_BETWEEN_KEGS + FUSE_TURNS;
        turn.say(Message::new("{me} lobs a lit keg!").if_seen(prey.pos));
        turn.think("stopping his ears");
        light_keg(turn, prey.pos, FUSE_TURNS);
        Action::Wait
    }
}
