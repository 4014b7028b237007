//! The spider, which asks: must you go that way?

use shiver_sdk::prelude::*;

/// How many webs it can spin in its life.
const MAX_WEBS: usize = 8;
const MAX_WEBS_PER_TURN: usize = 4;

/// Webs the ground between itself and its prey, and comes only for one who is stuck or has hurt it.
#[derive(Default, Serialize, Deserialize)]
pub struct Spider {
    /// How many webs it has spun.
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
        self.spin_webs(turn, prey.pos);
        Action::Wait
    }
}

impl Spider {
    /// Webs the bare ground around it, starting with the cells nearest to `prey`.
    fn spin_webs(&mut self, turn: &Turn, prey: Pos) {
        let mut cells = turn.free_cells(turn.pos(), 2);
        cells.retain(|&pos| turn.tile(pos).is_some_and(|tile| tile.has_tag("ground")));
        cells.sort_by_key(|pos| pos.distance_squared(prey));
        cells.truncate((MAX_WEBS - self.spun).min(MAX_WEBS_PER_TURN));
        self.spun += cells.len();
        turn.think(if cells.is_empty() { "waiting" } else { "spinning" });
        for pos in cells {
            turn.set_tile(pos, "web");
        }
    }
}

/// Poisons whoever its monster hits.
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
