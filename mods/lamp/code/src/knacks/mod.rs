//! Knacks: what perks, gear and missiles do, as their data describes it. `data/knacks.toml` lists the
//! properties.
//!
//! Any moment in `moments` can have any result in `knack`, so a new perk or weapon seldom needs code.

mod feats;
mod knack;
mod moments;
mod passives;

pub use feats::{Feats, announce_feat};
pub use moments::{OnBlow, OnDodge, OnFeat, OnLanding, OnUse};
pub use passives::{Bask, Edge, Knit, Quiver};
