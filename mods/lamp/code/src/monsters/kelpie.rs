//! The kelpie, which asks: on whose ground will you fight?

use super::technique::close_in;
use super::trail::Trail;
use crate::terrain::tile_has_tag;
use shiver_sdk::prelude::*;

const HEALING_IN_WATER: i32 = 2;
/// How far it will run for water.
const WATER_RANGE: i32 = 6;

/// Is strong in water, and goes back to it when it is hurt.
#[derive(Default, Serialize, Deserialize)]
pub struct Kelpie {
    trail: Trail,
}

impl Monster for Kelpie {
    fn on_monster_turn(&mut self, turn: &mut Turn) -> Action {
        let me = turn.me();
        let is_in_water = tile_has_tag(turn, me.pos, "wet");
        if is_in_water {
            turn.heal(me.id, HEALING_IN_WATER);
            turn.add_status(me.id, "in_spate", 1);
        } else if me.has_status("in_spate") {
            turn.remove_status(me.id, "in_spate");
        }
        let Some(prey) = self.trail.look_for_prey(turn) else {
            return self.trail.follow(turn, "grazing");
        };
        if !is_in_water
            && me.health_percent() < 50
            && let Some(&water) = turn.tiles(Find::tag("wet").near(me.pos, WATER_RANGE)).first()
            && let Some(step @ Action::Move(_)) = turn.step_toward(water)
        {
            turn.think("bolting for water");
            return step;
        }
        close_in(turn, &prey)
    }
}
