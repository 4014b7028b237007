//! Why a recording cannot be read to its end, and how to tell the player.

use crate::diagnostic::Diagnostic;
use crate::world::WorldError;
use shiver_sdk::wire::Malformed;
use std::path::Path;

#[derive(Debug, Clone, Copy)]
pub enum Unreadable {
    /// The bytes are not what any Shiver wrote.
    Damaged(&'static str),
    /// The bytes may be sound, but this version does not know what they mean.
    TooNew(&'static str),
}

impl From<Malformed> for Unreadable {
    fn from(Malformed(reason): Malformed) -> Self {
        Self::Damaged(reason)
    }
}

impl From<WorldError> for Unreadable {
    fn from(WorldError(reason): WorldError) -> Self {
        Self::Damaged(reason)
    }
}

impl Unreadable {
    /// The error for a recording that stops making sense at the byte `offset`.
    pub fn report(self, path: &Path, offset: usize, last_whole_turn: Option<u32>) -> Diagnostic {
        let name = path.display();
        let message = match self {
            Self::Damaged(reason) => format!("{name} is damaged at byte {offset}: {reason}"),
            Self::TooNew(reason) => format!("{name} cannot be read past byte {offset}: {reason}"),
        };
        let mut hint = String::from("it was left as it is");
        if let Some(turn) = last_whole_turn {
            hint += &format!(
                "; `shiver replay {name} --turn {turn}` reads what comes before, and can play on from there"
            );
        }
        Diagnostic::error(message).hint(hint)
    }
}
