//! The hound, which asks: where will you stand?

use shiver_sdk::prelude::*;

/// How far off it circles.
const CIRCLE_RADIUS: i32 = 3;
/// How many turns it holds back before hunger wins.
const MAX_TURNS_HELD_BACK: u32 = 10;

/// Holds back until the pack can come from two sides.
#[derive(Default, Serialize, Deserialize)]
pub struct Hound {
    turns_held_back: u32,
}

/// What a whole pack knows. It is stored with the group, so every hound of the pack shares it.
#[derive(Default, PartialEq, Serialize, Deserialize)]
struct Pack {
    /// Where the prey was last seen, or where a bell called the pack to.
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
        mates.retain(|mate| mate.group == group && mate.id != turn.me().id);
        let is_flanked = mates.iter().any(|mate| is_pincer(prey.pos, turn.pos(), mate.pos));
        let has_charged =
            pack.has_charged || is_flanked || self.turns_held_back >= MAX_TURNS_HELD_BACK;
        let updated = Pack { scent: Some(prey.pos), has_charged };
        if updated != pack {
            turn.store(group, "pack", &updated);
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
    /// With no prey in sight, it follows the scent, or else keeps near its pack.
    fn track(&mut self, turn: &mut Turn, mut pack: Pack) -> Action {
        if let Some(bell) = turn.noises().iter().find(|noise| &*noise.label == "bell") {
            pack.scent = Some(bell.pos);
            turn.store(turn.me().group, "pack", &pack);
        }
        if let Some(scent) = pack.scent {
            if let Some(step) = turn.step_toward(scent) {
                turn.think("tracking");
                return step;
            }
            // The scent leads no further, so the hunt is over.
            self.turns_held_back = 0;
            turn.forget(turn.me().group, "pack");
        }
        turn.think("sniffing about");
        let me = turn.me();
        let far_mate =
            turn.allies().find(|ally| ally.group == me.group && ally.pos.distance(me.pos) > 2);
        if let Some(mate) = far_mate
            && let Some(step) = turn.step_toward(mate.pos)
        {
            return step;
        }
        turn.wander()
    }
}

/// The dot product of the ways from `prey` to `a` and to `b`. It is positive when they are on the
/// same side of the prey.
fn alignment(prey: Pos, a: Pos, b: Pos) -> i32 {
    (a.x - prey.x) * (b.x - prey.x) + (a.y - prey.y) * (b.y - prey.y)
}

/// Whether two hounds are both close, and at least a right angle apart.
fn is_pincer(prey: Pos, a: Pos, b: Pos) -> bool {
    prey.distance(a).max(prey.distance(b)) <= CIRCLE_RADIUS && alignment(prey, a, b) <= 0
}

/// Keeps to the circle around the prey, as far round from the others as a step allows.
fn circle(turn: &Turn, prey: Pos, mates: &[Actor]) -> Action {
    let here = turn.pos();
    if here.distance(prey) > CIRCLE_RADIUS {
        turn.think("closing in");
        return turn.step_toward(prey).unwrap_or(Action::Wait);
    }
    let crowding = |pos| mates.iter().map(|mate| alignment(prey, pos, mate.pos)).sum::<i32>();
    // The lower score is the better. Being on the circle counts first, and crowding breaks ties.
    let score = |pos: Pos| ((pos.distance(prey) - CIRCLE_RADIUS).abs(), crowding(pos));
    let in_view = turn.free_directions().filter(|&dir| turn.line_of_sight(here + dir, prey));
    if let Some(dir) = in_view.min_by_key(|&dir| score(here + dir))
        && score(here + dir) < score(here)
    {
        turn.think("circling");
        return Action::Move(dir);
    }
    turn.think("waiting for its pack");
    Action::Wait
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
        let mut hound = Hound { turns_held_back: MAX_TURNS_HELD_BACK };
        assert_eq!(Map::new("@..h..p").decide('h', &mut hound).action, Action::Move(Dir::West));
    }
}
