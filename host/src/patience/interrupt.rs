//! Ctrl-C as a request to stop soon, and to keep what has been done.

use signal_hook::consts::SIGINT;
use signal_hook::flag;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock};

static HAS_COME: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);

/// From now on, the first Ctrl-C only makes [`has_come`] true. The second ends the process.
pub fn catch() {
    // If either of these fails, Ctrl-C goes on ending the process at once.
    if flag::register_conditional_default(SIGINT, HAS_COME.clone()).is_ok() {
        _ = flag::register(SIGINT, HAS_COME.clone());
    }
}

pub fn has_come() -> bool {
    HAS_COME.load(Ordering::Relaxed)
}

/// Ends the process as Ctrl-C would have, so that a script which started it stops too.
pub fn pass_on() {
    _ = signal_hook::low_level::emulate_default_handler(SIGINT);
}
