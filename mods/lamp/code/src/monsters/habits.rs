//! What many monsters share: following a trail, and announcing a blow.

use shiver_sdk::prelude::*;

/// Where its prey was last seen, or where it was last called to.
#[derive(Default, Serialize, Deserialize)]
pub struct Trail(Option<Pos>);

impl Trail {
    /// The nearest enemy in sight, which the trail then leads to.
    pub fn prey(&mut self, turn: &Turn) -> Option<Actor> {
        let (prey, call) =
            (turn.nearest_enemy(), turn.noises().iter().rfind(|it| &*it.label != "fight"));
        self.0 = prey.as_ref().map(|prey| prey.pos).or(call.map(|call| call.pos)).or(self.0);
        prey
    }

    pub fn end(&self) -> Option<Pos> {
        self.0
    }

    /// A step along it. At its end the monster waits, and is seen to be `idle`.
    pub fn follow(&mut self, turn: &Turn, idle: &str) -> Action {
        let step = self.0.and_then(|pos| turn.step_toward(pos));
        self.0 = self.0.filter(|_| step.is_some());
        turn.think(if step.is_some() { "searching" } else { idle });
        step.unwrap_or(Action::Wait)
    }
}

/// An attack that is marked on the map a turn before it falls.
#[derive(Default, Serialize, Deserialize)]
pub struct Windup {
    cells: Vec<Pos>,
    turn: u32,
    /// The last turn on which it can fall. A monster that is slower than the player misses some.
    latest: u32,
    thought: String,
}

impl Windup {
    pub fn announce(&mut self, turn: &Turn, cells: Vec<Pos>, line: &str, thought: &str) -> Action {
        let speed = |actor| turn.stat(actor, "speed").unwrap_or(100) as u32;
        let turns = speed(ActorId::PLAYER).div_ceil(speed(turn.me().id));
        turn.threaten(cells.clone(), turns);
        turn.say(Message::new(line).if_seen(turn.pos()));
        turn.think(thought);
        *self = Self {
            cells,
            turn: turn.turn_number(),
            latest: turn.turn_number() + turns,
            thought: thought.into(),
        };
        Action::Wait
    }

    /// Whether the player is yet to see the marks. A monster can act twice while the player wades.
    pub fn is_early(&self, turn: &Turn) -> bool {
        let is_early = !self.cells.is_empty() && self.turn == turn.turn_number();
        if is_early {
            turn.think(&*self.thought);
        }
        is_early
    }

    /// The cells, if the blow falls now. One that a stun has made late never falls.
    pub fn release(&mut self, turn: &Turn) -> Option<Vec<Pos>> {
        let Self { cells, latest, .. } = std::mem::take(self);
        (!cells.is_empty() && turn.turn_number() <= latest).then_some(cells)
    }
}

/// Whoever stands on `cells`, in their order.
pub fn standing_on(cx: &Context, cells: &[Pos]) -> Vec<Actor> {
    cells.iter().filter_map(|&pos| cx.omniscient().actor_at(pos)).collect()
}

/// A monster's `attack`, for a blow that takes no roll.
pub fn might(turn: &Turn) -> i32 {
    turn.stat(turn.me().id, "attack").unwrap_or(0)
}
