//! The hound, which asks: where will you stand?

use shiver_sdk::prelude::*;

/// How far off it circles.
const RING: i32 = 3;
/// How many turns it holds back before hunger wins.
const PATIENCE: u32 = 10;

/// Holds back until the pack can come from two sides.
#[derive(Default, Serialize, Deserialize)]
pub struct Hound {
    turns_held_back: u32,
}

/// What one hound knows, all its pack knows.
#[derive(Default, PartialEq, Serialize, Deserialize)]
struct Pack {
    scent: Option<Pos>,
    has_charged: bool,
}

impl Monster for Hound {
    fn on_monster_turn(&mut self, turn: &mut Turn) -> Action {
        let group = turn.me().group;
        let pack: Pack = turn.load(group, "pack");
        let Some(prey) = turn.nearest_enemy() else { return self.track(turn, pack) };
        if pack.scent.is_none() {
            turn.say("{me} howls.");
            turn.noise(prey.pos, 6, "howl");
        }
        let mut mates = turn.omniscient().actors(Find::all().near(prey.pos, 12));
        mates.retain(|it| it.group == group && it.id != turn.me().id);
        let is_flanked = mates.iter().any(|mate| is_pincer(prey.pos, turn.pos(), mate.pos));
        let has_charged = pack.has_charged || is_flanked || self.turns_held_back >= PATIENCE;
        let now = Pack { scent: Some(prey.pos), has_charged };
        if now != pack {
            turn.store(group, "pack", &now);
        }
        if has_charged || mates.is_empty() || turn.can_reach(&prey) {
            turn.think("attacking");
            return turn.attack_or_approach(prey);
        }
        self.turns_held_back += 1;
        circle(turn, prey.pos, &mates)
    }
}

impl Hound {
    fn track(&mut self, turn: &mut Turn, mut pack: Pack) -> Action {
        if let Some(bell) = turn.noises().iter().find(|noise| &*noise.label == "bell") {
            pack.scent = Some(bell.pos);
            turn.store(turn.me().group, "pack", &pack);
        }
        if let Some(step) = pack.scent.and_then(|scent| turn.step_toward(scent)) {
            turn.think("tracking");
            return step;
        }
        if pack.scent.is_some() {
            self.turns_held_back = 0;
            turn.forget(turn.me().group, "pack");
        }
        turn.think("sniffing about");
        let mate =
            turn.allies().find(|it| it.group == turn.me().group && it.pos.distance(turn.pos()) > 2);
        mate.and_then(|mate| turn.step_toward(mate.pos)).unwrap_or_else(|| turn.wander())
    }
}

/// Positive when `a` and `b` are on the same side of `prey`.
fn alignment(prey: Pos, a: Pos, b: Pos) -> i32 {
    (a.x - prey.x) * (b.x - prey.x) + (a.y - prey.y) * (b.y - prey.y)
}

/// Whether two hounds are both close, and at least a right angle apart.
fn is_pincer(prey: Pos, a: Pos, b: Pos) -> bool {
    prey.distance(a).max(prey.distance(b)) <= RING && alignment(prey, a, b) <= 0
}

/// Keeps to the ring around the prey, as far round from the others as a step allows.
fn circle(turn: &Turn, prey: Pos, mates: &[Actor]) -> Action {
    let here = turn.pos();
    if here.distance(prey) > RING {
        turn.think("closing in");
        return turn.step_toward(prey).unwrap_or(Action::Wait);
    }
    let crowding = |pos| mates.iter().map(|mate| alignment(prey, pos, mate.pos)).sum::<i32>();
    let score = |pos: Pos| ((pos.distance(prey) - RING).abs(), crowding(pos));
    let in_view = turn.free_directions().filter(|&dir| turn.line_of_sight(here + dir, prey));
    let best =
        in_view.min_by_key(|&dir| score(here + dir)).filter(|&dir| score(here + dir) < score(here));
    turn.think(if best.is_some() { "circling" } else { "waiting for its pack" });
    best.map_or(Action::Wait, Action::Move)
}

#[cfg(test)]
mod tests {
    use super::*;
    use shiver_sdk::kit::Map;

    #[track_caller]
    fn check(map: &str, expected: Action) {
        assert_eq!(Map::new(map).decide('h', &mut Hound::default()).action, expected);
    }

    #[test]
    fn a_hound_waits_for_its_pack() {
        check(
            "
            #########
            #@..h..p#
            #########",
            Action::Wait,
        );
    }

    #[test]
    fn it_charges_once_another_is_behind_you() {
        check("p..@..h", Action::Move(Dir::West));
    }

    #[test]
    fn it_circles_away_from_the_others() {
        check(
            "
            ....p
            @..h.
            .....",
            Action::Move(Dir::South),
        );
    }

    #[test]
    fn it_backs_off_rather_than_fight_alone() {
        check("@.h..p", Action::Move(Dir::East));
    }

    #[test]
    fn the_last_of_a_pack_has_nobody_to_wait_for() {
        check("@..h", Action::Move(Dir::West));
    }

    #[test]
    fn hunger_wins_in_the_end() {
        let mut hound = Hound { turns_held_back: PATIENCE };
        assert_eq!(Map::new("@..h..p").decide('h', &mut hound).action, Action::Move(Dir::West));
    }
}
