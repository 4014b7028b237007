//! The version numbers by which the host decides whether it can run a module.

/// The version of the calling convention, which the export `shiver_abi` returns. It changes only
/// if the calling convention does.
pub const ABI: i32 = 1;

/// The level of the vocabulary. It rises when a release adds something that a module may rely on.
pub const API: u32 = 2;
