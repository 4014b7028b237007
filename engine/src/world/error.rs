//! The error of an event or a snapshot that does not fit the world.

/// Why an event cannot have happened. If the event comes from a recording, that is damaged.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct WorldError(pub &'static str);
