//! What outlasts a run, in the profile: scores, the bestiary, and the kits and tides that they unlock.

mod bestiary;
mod heights;
mod logbook;
mod scores;
mod setting_out;

pub use bestiary::Bestiary;
pub use heights::Height;
pub use logbook::Logbook;
pub use scores::Scores;
pub use setting_out::SettingOut;
