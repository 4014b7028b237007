//! The puffer, which asks: where do you want it to die?

use super::area_attack::{actors_on, attack_stat};
use super::trail::Trail;
use super::windup::Windup;
use shiver_sdk::prelude::*;

/// Drifts up to its prey, swells, and bursts.
#[derive(Default, Serialize, Deserialize)]
pub struct Puffer {
    trail: Trail,
    swelling: Windup,
}

impl Monster for Puffer {
    fn on_monster_turn(&mut self, turn: &mut Turn) -> Action {
        if self.swelling.is_early(turn) {
            return Action::Wait;
        }
        if let Some(cells) = self.swelling.release(turn) {
            burst(turn, &cells);
            return Action::Wait;
        }
        let Some(prey) = self.trail.look_for_prey(turn) else {
            return self.trail.follow(turn, "drifting");
        };
        if turn.can_reach(&prey) {
            let cells = blast_cells(turn, turn.pos());
            return self.swelling.announce(turn, cells, "{me} swells.", "about to burst");
        }
        turn.think("drifting closer");
        turn.attack_or_approach(prey)
    }
}

/// Hurts everyone else on `cells`, and dies.
fn burst(turn: &Turn, cells: &[Pos]) {
    let me = turn.me().id;
    for victim in actors_on(turn, cells) {
        if victim.id != me {
            turn.damage(victim.id, attack_stat(turn));
        }
    }
    turn.set_stat(me, "hp", 0);
}

/// `centre` and the cells around it, without those that are solid.
fn blast_cells(cx: &Context, centre: Pos) -> Vec<Pos> {
    let mut cells = vec![centre];
    cells.extend(centre.neighbours());
    cells.retain(|&pos| cx.tile(pos).is_some_and(|tile| !tile.solid));
    cells
}

/// However its monster dies, it leaves gas.
#[derive(Default, Serialize, Deserialize)]
pub struct Gassy;

impl Behaviour for Gassy {
    const TOPICS: &[Topic] = &[Topic::Died];

    fn on_event(&mut self, cx: &mut Context, event: &Event) {
        let Event::Died { actor, .. } = event else { return };
        cx.say(Message::new("It bursts into a cloud of gas.").if_seen(actor.pos));
        cx.show(blast_cells(cx, actor.pos), '*', "light_green");
        cx.set_field("core:gas", blast_cells(cx, actor.pos), 6);
    }
}
