//! Opens an encounter for a made-up player, to play it or to work out its odds.

mod odds;
mod player_flag;
mod tester;

pub use odds::{EncounterOdds, find_odds};
pub use player_flag::parse_player_flag;
pub use tester::EncounterTester;
