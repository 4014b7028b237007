//! The spider, which asks: must you go that way?

use shiver_sdk::prelude::*;

/// How many webs it has in it.
const SILK: usize = 8;

/// Webs the ground between itself and its prey, and comes only for one who is stuck or has hurt it.
#[derive(Default, Serialize, Deserialize)]
pub struct Spider {
    spun: usize,
}

impl Monster for Spider {
    fn on_monster_turn(&mut self, turn: &mut Turn) -> Action {
        let Some(prey) = turn.nearest_enemy() else {
            turn.think("waiting");
            return Action::Wait;
        };
        let is_provoked = turn.me().hp < turn.me().max_hp;
        if turn.can_reach(&prey) || prey.has_status("core:rooted") || is_provoked {
            turn.think("pouncing");
            return turn.attack_or_approach(prey);
        }
        let mut cells = turn.free_cells(turn.pos(), 2);
        cells.retain(|&pos| turn.tile(pos).is_some_and(|tile| tile.has_tag("ground")));
        cells.sort_by_key(|pos| pos.distance_squared(prey.pos));
        cells.truncate((SILK - self.spun).min(4));
        self.spun += cells.len();
        turn.think(if cells.is_empty() { "waiting" } else { "spinning" });
        cells.into_iter().for_each(|pos| turn.set_tile(pos, "web"));
        Action::Wait
    }
}

/// Its monster's hits poison.
#[derive(Default, Serialize, Deserialize)]
pub struct Venom;

impl Behaviour for Venom {
    const TOPICS: &[Topic] = &[Topic::Attacked];

    fn on_event(&mut self, cx: &mut Context, event: &Event) {
        if let &Event::Attacked { attacker, target, strike, .. } = event
            && cx.own_actor() == Some(attacker)
            && strike.landed()
        {
            cx.add_status(target, "core:poisoned", 2);
        }
    }
}
