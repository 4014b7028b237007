//! The heights of the tide, which are the game's difficulties. A win at one unlocks the next.

use shiver_sdk::prelude::*;

/// Each has the hardships of those before it too.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub enum Height {
    Neap,
    Spring,
    Storm,
    King,
}

impl Height {
    const ALL: [Self; 4] = [Self::Neap, Self::Spring, Self::Storm, Self::King];

    /// The height with this number, or the nearest that there is.
    pub fn numbered(number: i32) -> Self {
        Self::ALL[number.clamp(0, Self::King as i32) as usize]
    }

    pub fn of_run(cx: &Context) -> Self {
        Self::numbered(cx.flag("tide_height"))
    }

    pub fn name(self) -> &'static str {
        ["neap tide", "spring tide", "storm tide", "king tide"][self as usize]
    }

    pub fn hardship(self) -> &'static str {
        match self {
            Self::Neap => "The sea at its kindest. A win at any tide unlocks the next.",
            Self::Spring => "Every floor floods a third sooner.",
            Self::Storm => "Floors flood sooner, and their monsters hit harder.",
            Self::King => {
                "Floors flood sooner, and their monsters hit harder and come in greater numbers."
            }
        }
    }
}
