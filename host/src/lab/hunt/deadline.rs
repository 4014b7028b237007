//! When a hunt's time is up.

use crate::patience::interrupt;
use std::time::Instant;

/// Whether `deadline` has come. An interrupt brings every deadline forward to now.
pub fn is_past(deadline: Instant) -> bool {
    Instant::now() >= deadline || interrupt::has_come()
}
