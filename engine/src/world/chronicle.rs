//! The story of a run so far, for the end screen and for the run's account.
//!
//! It follows from the events and no rule reads it, so the digest leaves it out. It holds names as
//! the player knew them at the time, and so outlasts any change of mods.

use shiver_sdk::{Text, record};

record! {
    pub struct Chronicle {
        pub milestones: Vec<Milestone>,
        pub kills: Vec<Kills>,
    }
}

record! {
    pub struct Milestone {
        pub turn: u32,
        pub text: Text,
    }
}

record! {
    /// The enemies of one name that have died.
    pub struct Kills {
        pub name: Text,
        pub count: u32,
        /// Such as "a rat" or "3 rats".
        pub phrase: Text,
    }
}
