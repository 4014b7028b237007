//! What the effects of one reply add up to, for the limits on a mod.

use shiver_sdk::Id;
use std::collections::BTreeSet;

#[derive(Default)]
pub struct Costs {
    /// How much the host has to do, in units of one plain effect.
    pub work: usize,
    /// Whether the distance maps that the host caches must be made again.
    pub invalidates_maps: bool,
    /// The ids given to new actors and items.
    pub new_ids: Vec<u32>,
    /// The flags that are not set yet, and will be.
    pub new_flags: BTreeSet<Id>,
    pub new_timers: usize,
    /// By how many bytes the mod's stored state grows.
    pub state_growth: usize,
    /// How many of those bytes are in its profile.
    pub profile_growth: usize,
}
