//! The clock of a game that plays on by itself. It paces the display, and no rule ever reads it.

use crate::content::Scalar;
use crate::world::World;
use std::time::Duration;

/// How many times the length of a tick can be halved.
const MAX_HALVINGS: u32 = 6;
const MIN_TICK_MILLIS: u64 = 10;

#[derive(Default)]
pub struct Clock {
    pub is_paused: bool,
    halvings: u32,
}

impl Clock {
    pub fn speed_up(&mut self) {
        self.halvings = (self.halvings + 1).min(MAX_HALVINGS);
    }

    pub fn slow_down(&mut self) {
        self.halvings = self.halvings.saturating_sub(1);
    }

    /// How many times faster than the game's setting it runs.
    pub fn speed(&self) -> u32 {
        1 << self.halvings
    }

    /// How long a turn is shown, if the game has a clock and that is running.
    pub fn tick_time(&self, world: &World) -> Option<Duration> {
        if self.is_paused || world.is_over() {
            return None;
        }
        let setting = world.game.clock.as_ref()?;
        let &Scalar::Number(millis) = world.defs.setting(setting)? else { return None };
        let millis = millis.max(0) as u64 >> self.halvings;
        Some(Duration::from_millis(millis.max(MIN_TICK_MILLIS)))
    }
}
