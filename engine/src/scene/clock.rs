//! The clock of a game that plays on by itself. It paces the display, and no rule ever reads it.

use crate::content::Scalar;
use crate::world::World;
use std::time::Duration;

/// How often the time of a tick can be halved.
const HALVINGS: u32 = 6;

#[derive(Default)]
pub struct Clock {
    pub is_paused: bool,
    halvings: u32,
}

impl Clock {
    pub fn speed_up(&mut self, by: i32) {
        self.halvings = self.halvings.saturating_add_signed(by).min(HALVINGS);
    }

    /// How many times faster than the game's setting it runs.
    pub fn speed(&self) -> u32 {
        1 << self.halvings
    }

    /// How long a turn is shown, if the game has a clock and that is running.
    pub fn tick(&self, world: &World) -> Option<Duration> {
        let &Scalar::Number(millis) = world.defs.setting(world.game.clock.as_ref()?)? else {
            return None;
        };
        let millis = (millis.max(0) as u64 >> self.halvings).max(10);
        (!self.is_paused && !world.is_over()).then(|| Duration::from_millis(millis))
    }
}
