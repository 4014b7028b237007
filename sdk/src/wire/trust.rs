//! Says whether this build may trust the bytes that it decodes.

/// Whether the SDK is built into a guest: for wasm32, and without the `host` feature.
///
/// A guest reads only the host's messages, so it spends no fuel on checking them. A program that
/// reads bytes from mods or from files must assert that this is false.
#[doc(hidden)]
pub const IS_GUEST: bool = cfg!(shiver_guest);
