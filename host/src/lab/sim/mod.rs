//! Plays many seeds on many threads, and adds up the results.
//!
//! Each run depends on its seed alone, and the totals depend on the runs alone. So neither the
//! number of threads nor the way that a range of seeds is split can change a result.

mod parallel;
mod rate;
mod seed_result;
mod sweep;
mod totals;

pub use rate::Rate;
pub use sweep::{PreparedSweep, Sweep};
pub use totals::{SweepDifference, SweepTotals};
