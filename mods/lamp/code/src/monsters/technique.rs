//! The round that many monsters share: announce an attack, land it, and fight plainly until the
//! next is ready.

use super::trail::Trail;
use super::windup::Windup;
use shiver_sdk::prelude::*;

/// What is a monster's own in that round.
pub struct Technique {
    /// The cells that it would mark against this prey. With `None`, it does not attack now.
    pub aim: fn(&Turn, &Actor) -> Option<Vec<Pos>>,
    /// What it does to the marked cells, a turn later.
    pub land: fn(&Turn, &[Pos]),
    pub warning: &'static str,
    /// The line for the log as the attack falls.
    pub landing: &'static str,
    /// What it is seen to think while the cells are marked.
    pub thought: &'static str,
    /// How many turns pass between one attack and the marks of the next.
    pub pause: u32,
    /// What it does on a turn without an announced attack.
    pub between: fn(&Turn, &Actor) -> Action,
    pub idle_thought: &'static str,
}

/// The memory of a monster that has a `Technique`.
#[derive(Default, Serialize, Deserialize)]
pub struct Fighter {
    trail: Trail,
    windup: Windup,
    /// How many more turns it must pause.
    pause: u32,
}

impl Fighter {
    pub fn play(&mut self, turn: &Turn, technique: &Technique) -> Action {
        if self.windup.must_wait(turn) {
            return Action::Wait;
        }
        if let Some(cells) = self.windup.release(turn) {
            self.pause = technique.pause;
            turn.say(Message::new(technique.landing).if_seen(turn.pos()));
            turn.think("recovering");
            (technique.land)(turn, &cells);
            return Action::Wait;
        }
        let is_ready = self.pause == 0;
        self.pause = self.pause.saturating_sub(1);
        let Some(prey) = self.trail.look_for_prey(turn) else {
            return self.trail.follow(turn, technique.idle_thought);
        };
        if is_ready && let Some(cells) = (technique.aim)(turn, &prey) {
            return self.windup.announce(turn, cells, technique.warning, technique.thought);
        }
        (technique.between)(turn, &prey)
    }
}

/// `cells`, if `prey` is on one of them.
pub fn if_covering(cells: Vec<Pos>, prey: &Actor) -> Option<Vec<Pos>> {
    if cells.contains(&prey.pos) { Some(cells) } else { None }
}

/// Walks up to `prey`, and strikes ordinary blows.
pub fn close_in(turn: &Turn, prey: &Actor) -> Action {
    turn.think(if turn.can_reach(prey) { "attacking" } else { "closing in" });
    turn.attack_or_approach(prey)
}

/// Tries to stay four or five cells from `prey`, but fights when they are side by side.
pub fn hang_back(turn: &Turn, prey: &Actor) -> Action {
    let distance = turn.pos().distance(prey.pos);
    turn.think(if distance == 1 { "attacking" } else { "hanging back" });
    match distance {
        1 | 6.. => turn.attack_or_approach(prey),
        2 | 3 if turn.dice().chance(60) => turn.step_away(prey.pos).unwrap_or(Action::Wait),
        _ => Action::Wait,
    }
}
