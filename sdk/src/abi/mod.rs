//! The messages and calls that cross the sandbox's boundary.
//!
//! The host and the exported macros use this module. It is no part of the SDK's API.

mod audience;
mod description;
#[cfg(shiver_guest)]
pub mod guest;
#[cfg(shiver_guest)]
pub mod heap;
mod logging;
#[cfg(not(shiver_guest))]
pub mod native;
mod panic;
mod part;
mod probe;
mod query;
mod reply;
mod script;
mod version;
mod view;

pub use crate::vocabulary::effect::effect_fields;
pub use audience::Audience;
pub use description::{Description, PartInfo, Role};
pub use logging::log;
pub use part::{Part, describe, dispatch, occasions_of};
pub use probe::{
    IsBehaviour, IsBot, IsEncounter, IsGenerator, IsMigration, IsMonster, IsRules, Probe, probes,
};
pub use query::{Answer, Host, Query};
pub use reply::{Choice, Layout, Offer, Page, Reply, Thought};
pub use script::{ScriptFault, ScriptFrame};
pub use version::{ABI, API};
pub use view::{Brief, Occasion, Owner, Perception, View};
