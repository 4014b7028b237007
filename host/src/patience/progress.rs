//! Progress bars on standard error. They are drawn only if that is a terminal, and vanish when dropped.

use super::interrupt;
use crate::journal::Recording;
pub use indicatif::ProgressBar;
use indicatif::{MultiProgress, ProgressDrawTarget, ProgressFinish, ProgressStyle};
use std::sync::LazyLock;
use std::time::Duration;

/// How often a bar is drawn while it is not moving, so that its clock goes on.
const TICK: Duration = Duration::from_millis(250);

/// They start hidden, since a program that uses the library has not asked for any.
static BARS: LazyLock<MultiProgress> =
    LazyLock::new(|| MultiProgress::with_draw_target(ProgressDrawTarget::hidden()));

pub fn show_bars() {
    BARS.set_draw_target(ProgressDrawTarget::stderr());
}

pub fn hide_bars() {
    BARS.set_draw_target(ProgressDrawTarget::hidden());
}

/// A bar for work of `length` steps.
pub fn bar(length: u64, message: impl Into<String>) -> ProgressBar {
    start(ProgressBar::new(length), "{bar:30} {elapsed:>4}  {wide_msg}", message.into())
}

/// A line for work whose length is not known.
pub fn spinner(message: impl Into<String>) -> ProgressBar {
    start(ProgressBar::no_length(), "{elapsed:>4}  {wide_msg}", message.into())
}

/// Shows how much of `recording` has been read, and makes it end at an interrupt. The bar stays until
/// the recording loses its observer.
pub fn follow(recording: &mut Recording, verb: &str) {
    let bar = bar(1, format!("{verb} {}", recording.path().display()));
    recording.observer = Some(Box::new(move |steps_read, steps| {
        bar.set_length(steps as u64);
        bar.set_position(steps_read as u64);
        !interrupt::has_come()
    }));
}

fn start(bar: ProgressBar, template: &str, message: String) -> ProgressBar {
    let style = ProgressStyle::with_template(template).expect("the templates above are sound");
    let bar = BARS.add(bar.with_style(style).with_finish(ProgressFinish::AndClear));
    bar.set_message(message.replace(char::is_control, " "));
    if !bar.is_hidden() {
        bar.enable_steady_tick(TICK);
    }
    bar
}
