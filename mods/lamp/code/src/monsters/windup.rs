//! Lets a monster mark an attack on the map a turn before it falls.

use shiver_sdk::prelude::*;

/// A monster's memory of an attack that it has announced.
///
/// At the start of each turn the monster waits if it `is_early`, and otherwise strikes whatever
/// cells `release` returns. When it wants to attack again, it calls `announce`.
#[derive(Default, Serialize, Deserialize)]
pub struct Windup {
    /// The marked cells. There are none while no attack is pending.
    cells: Vec<Pos>,
    /// The turn on which it was announced.
    turn: u32,
    /// The last turn on which it can fall. A monster that is slower than the player misses some
    /// turns.
    latest: u32,
    /// What the monster is seen to think while it waits.
    thought: String,
    /// Where the monster stood to announce it.
    stance: Option<Pos>,
}

impl Windup {
    /// Marks `cells` and warns the player, which takes the monster's turn.
    pub fn announce(
        &mut self,
        turn: &Turn,
        cells: Vec<Pos>,
        warning: &str,
        thought: &str,
    ) -> Action {
        let player_speed = speed_of(turn, ActorId::PLAYER);
        let own_speed = speed_of(turn, turn.me().id);
        let turns = player_speed.div_ceil(own_speed);
        turn.threaten(cells.clone(), turns);
        turn.say(Message::new(warning).if_seen(turn.pos()));
        turn.think(thought);
        self.cells = cells;
        self.turn = turn.turn_number();
        self.latest = turn.turn_number() + turns;
        self.thought = thought.into();
        self.stance = Some(turn.pos());
        Action::Wait
    }

    /// Whether the player is yet to see the marks, since a monster can act twice while the player
    /// wades. If so, the monster repeats its thought.
    pub fn is_early(&self, turn: &Turn) -> bool {
        let is_early = !self.cells.is_empty() && self.turn == turn.turn_number();
        if is_early {
            turn.think(self.thought.as_str());
        }
        is_early
    }

    /// Forgets the attack, and returns its cells if it falls now. One that a stun has made late
    /// never falls, and nor does one whose maker has been thrown two cells or more.
    pub fn release(&mut self, turn: &Turn) -> Option<Vec<Pos>> {
        let pending = std::mem::take(self);
        if pending.cells.is_empty() || turn.turn_number() > pending.latest {
            return None;
        }
        if pending.stance.is_some_and(|stance| stance.distance(turn.pos()) > 1) {
            turn.say(Message::new("{me} is thrown off its stroke.").if_seen(turn.pos()));
            return None;
        }
        Some(pending.cells)
    }
}

fn speed_of(turn: &Turn, actor: ActorId) -> u32 {
    turn.stat(actor, "speed").unwrap_or(100) as u32
}
