//! Lets a monster mark an attack on the map a turn before it falls.

use shiver_sdk::prelude::*;

/// A monster's memory of an attack that it has announced.
///
/// At the start of each turn the monster waits if it `must_wait`, and otherwise strikes whatever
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
        turn.aim(turn.me().id, cells.clone(), turns);
        turn.say(Message::new(warning).if_seen(turn.pos()));
        turn.think(thought);
        self.cells = cells;
        self.turn = turn.turn_number();
        self.latest = turn.turn_number() + turns;
        self.thought = thought.into();
        self.stance = Some(turn.pos());
        Action::Wait
    }

    /// Whether the monster can do nothing now. One that has been thrown two cells or more loses its
    /// attack, and the turn as well. One that acts twice while the player wades must wait until the
    /// marks have been seen.
    pub fn must_wait(&mut self, turn: &Turn) -> bool {
        if self.cells.is_empty() || turn.turn_number() > self.latest {
            return false;
        }
        if self.turn == turn.turn_number() {
            turn.think(self.thought.as_str());
            return true;
        }
        if self.stance.is_some_and(|stance| stance.distance(turn.pos()) > 1) {
            turn.say(Message::new("{me} is thrown off its stroke.").if_seen(turn.pos()));
            turn.think("staggering");
            std::mem::take(self).clear_marks(turn);
            return true;
        }
        false
    }

    /// Forgets the attack, and returns its cells if it falls now. One that a stun has made late
    /// never falls.
    pub fn release(&mut self, turn: &Turn) -> Option<Vec<Pos>> {
        let pending = std::mem::take(self);
        let falls = !pending.cells.is_empty() && turn.turn_number() <= pending.latest;
        pending.clear_marks(turn);
        if falls { Some(pending.cells) } else { None }
    }

    /// The marks would go by themselves at the end of the latest turn.
    fn clear_marks(&self, turn: &Turn) {
        if turn.turn_number() < self.latest {
            turn.aim(turn.me().id, [], 0);
        }
    }
}

fn speed_of(turn: &Turn, actor: ActorId) -> u32 {
    turn.stat(actor, "speed").unwrap_or(100) as u32
}
