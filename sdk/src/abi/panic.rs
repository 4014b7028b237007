//! Turns a mod's panic into the text that the host shows.

use std::panic::PanicHookInfo;

/// The panic's message, followed by its file and line if they are known.
pub(super) fn describe_panic(panic: &PanicHookInfo) -> String {
    let message = panic.payload_as_str().unwrap_or("a panic with no message");
    match panic.location() {
        Some(location) => format!("{message} ({}:{})", location.file(), location.line()),
        None => message.into(),
    }
}
