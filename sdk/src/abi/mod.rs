//! What crosses the sandbox's boundary. The host uses this module; it is no part of the SDK's API.

#[cfg(target_arch = "wasm32")]
pub mod guest;
#[cfg(target_arch = "wasm32")]
pub mod heap;
#[cfg(not(target_arch = "wasm32"))]
pub mod native;
mod part;
mod query;
mod reply;
mod view;

pub use part::*;
pub use query::{Answer, Host, Query};
pub use reply::{Choice, Layout, Offer, Page, Reply, Thought};
pub use view::{Brief, Occasion, Owner, Perception, View};

/// What `shiver_abi` returns. It changes only if the calling convention does.
pub const ABI: i32 = 1;

/// The vocabulary's level. It rises when a release adds something that a module may rely on.
pub const API: u32 = 1;

/// A panic's message and place.
fn report(panic: &std::panic::PanicHookInfo) -> String {
    let message = panic.payload_as_str().unwrap_or("a panic with no message");
    panic.location().map_or(message.into(), |it| format!("{message} ({}:{})", it.file(), it.line()))
}

/// Sends one line of [`log!`](crate::log) to the host, or natively to standard error.
pub fn log(line: std::fmt::Arguments) {
    #[cfg(target_arch = "wasm32")]
    guest::log(&line.to_string());
    #[cfg(not(target_arch = "wasm32"))]
    native::log(&line.to_string());
}

/// Like `println!`, which prints nothing in the sandbox. `shiver run` shows the lines on standard
/// error; they are not recorded.
#[macro_export]
macro_rules! log {
    ($($argument:tt)*) => { $crate::abi::log(::std::format_args!($($argument)*)) };
}
