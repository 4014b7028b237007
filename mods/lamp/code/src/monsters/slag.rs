//! The crawling slag, which asks: where is the nearest water?

use super::technique::close_in;
use super::trail::Trail;
use crate::terrain::tile_has_tag;
use shiver_sdk::prelude::*;

const QUENCHING_DAMAGE: i32 = 12;

/// Crawls after its prey, and leaves fire where it was. Water stops it, and cracks it.
#[derive(Default, Serialize, Deserialize)]
pub struct Slag {
    trail: Trail,
}

impl Monster for Slag {
    fn on_monster_turn(&mut self, turn: &mut Turn) -> Action {
        let me = turn.me();
        if me.has_status("core:wet") || tile_has_tag(turn, me.pos, "wet") {
            turn.say(Message::new("{me} shrieks, and cracks.").if_seen(me.pos));
            turn.think("cracking");
            turn.damage_from(me.id, QUENCHING_DAMAGE, None, DamageSource::Other, None);
            return Action::Wait;
        }
        let action = match self.trail.look_for_prey(turn) {
            Some(prey) => close_in(turn, &prey),
            None => self.trail.follow(turn, "glowing"),
        };
        if let Action::Move(dir) = action {
            if tile_has_tag(turn, me.pos + dir, "wet") {
                turn.think("baulking at the water");
                return Action::Wait;
            }
            turn.set_field("core:fire", [me.pos], 4);
        }
        action
    }
}
