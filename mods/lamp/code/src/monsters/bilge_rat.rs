//! The bilge rat, which asks: how many will you let get at you?

use super::area_attack::actors_on;
use super::technique::close_in;
use super::trail::Trail;
use shiver_sdk::prelude::*;

const SCATTER_TURNS: u32 = 3;

/// Rushes in with the others, and scatters when it sees one of them dead.
#[derive(Default, Serialize, Deserialize)]
pub struct BilgeRat {
    trail: Trail,
    /// The most dead rats that it has seen at once.
    dead_seen: usize,
    /// How many more turns it runs for.
    scattering: u32,
}

impl Monster for BilgeRat {
    fn on_monster_turn(&mut self, turn: &mut Turn) -> Action {
        let is_rat = |corpse: &&Item| corpse.corpse_of.as_ref() == Some(&turn.me().kind);
        let dead = turn.corpses().filter(is_rat).count();
        if dead > self.dead_seen {
            self.dead_seen = dead;
            self.scattering = SCATTER_TURNS;
        }
        let Some(prey) = self.trail.look_for_prey(turn) else {
            return self.trail.follow(turn, "scrabbling");
        };
        if self.scattering > 0 {
            self.scattering -= 1;
            if let Some(step) = turn.step_away(prey.pos) {
                turn.think("scattering");
                return step;
            }
        }
        close_in(turn, &prey)
    }
}

/// Adds 1 to its monster's bite for each other of its kind that is beside the victim.
#[derive(Default, Serialize, Deserialize)]
pub struct Swarm;

impl Behaviour for Swarm {
    const TOPICS: &[Topic] = &[Topic::Dealing];

    fn before_effect(&mut self, cx: &mut Context, effect: &mut Effect) -> Verdict {
        if let Effect::Damage { target, amount, source: DamageSource::Blow, .. } = effect
            && let Some(victim) = cx.omniscient().actor(*target)
        {
            for other in actors_on(cx, &victim.pos.neighbours()) {
                if Some(&other.kind) == cx.own_kind() && Some(other.id) != cx.own_actor() {
                    *amount += 1;
                }
            }
        }
        Verdict::Allow
    }
}
