//! How a module tells the host which parts it has.

use crate::{Id, Topic};

crate::choice! {
    /// Which of the SDK's traits a part implements.
    #[derive(Copy, Eq)]
    pub enum Role {
        /// [`Monster`](crate::Monster)
        1 => Brain,
        /// [`Behaviour`](crate::Behaviour)
        2 => Behaviour,
        /// [`Generator`](crate::Generator)
        3 => Generator,
        /// [`Migration`](crate::Migration)
        4 => Migration,
        /// [`Encounter`](crate::Encounter)
        5 => Encounter,
        /// [`Bot`](crate::Bot)
        6 => Bot,
        /// [`Rules`](crate::Rules)
        7 => Rules,
    }
}

crate::record! {
    /// What the optional export `shiver_describe` returns.
    pub struct Description {
        /// The [`API`](super::API) level that the module needs.
        pub api: u32,
        /// The parts that the module exports.
        pub parts: Vec<PartInfo>,
        /// Whether its brains can be given a [`Perception`](super::Perception) that `is_brief`.
        pub takes_brief_views: bool,
    }
}

crate::record! {
    /// Describes one part of a module.
    pub struct PartInfo {
        /// The part's name, without the `mod:` prefix.
        pub name: Id,
        /// The trait that the part implements.
        pub role: Role,
        /// The topics that the part listens for, if it is a behaviour or rules.
        pub topics: Vec<Topic>,
    }
}
