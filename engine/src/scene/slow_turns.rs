//! Notices when a key took the player seconds to get an answer to, and finds the mod to blame.

use crate::game::Played;
use shiver_sdk::Id;
use std::collections::BTreeMap;
use std::time::Duration;

const LONG_WAIT: Duration = Duration::from_secs(2);
/// A long wait for hundreds of turns, as when resting, is no mod's fault if each was quicker than this.
const SLOW_TURN: Duration = Duration::from_millis(100);

/// The work that the mods have done for one key.
#[derive(Default)]
pub struct KeyWork {
    commands: u32,
    fuel_by_mod: BTreeMap<Id, u64>,
}

impl KeyWork {
    pub fn add(&mut self, played: &Played) {
        self.commands += 1;
        for (spender, fuel) in &played.fuel {
            *self.fuel_by_mod.entry(spender.owner().into()).or_default() += fuel;
        }
    }

    /// What to tell a player who has waited for `time`, if that was long.
    pub fn complaint(&self, time: Duration) -> Option<String> {
        if time < LONG_WAIT || time < SLOW_TURN * self.commands {
            return None;
        }
        let (busiest, _) = self.fuel_by_mod.iter().max_by_key(|(_, fuel)| **fuel)?;
        Some(format!("That took {} seconds. The mod `{busiest}` was the busiest.", time.as_secs()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_busiest_mod_is_named_after_a_long_wait_for_few_turns() {
        let fuel = [("quick:rat".into(), 50), ("slow:ant".into(), 30), ("slow:bee".into(), 30)];
        let played = Played { fuel: fuel.into(), ..Played::default() };
        let mut work = KeyWork::default();
        work.add(&played);
        assert_eq!(work.complaint(Duration::from_secs(1)), None);
        let complaint = work.complaint(Duration::from_secs(3));
        assert_eq!(complaint.unwrap(), "That took 3 seconds. The mod `slow` was the busiest.");

        for _ in 0..300 {
            work.add(&played);
        }
        assert_eq!(work.complaint(Duration::from_secs(3)), None);
    }
}
