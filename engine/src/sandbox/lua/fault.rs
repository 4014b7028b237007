//! Says where in its scripts a mod failed.

use crate::content::{Scripts, pasted_text_hint};
use crate::diagnostic::{Diagnostic, Location, Source};
use crate::rules::CallFailure;
use crate::sandbox::guest::Guest;
use crate::sandbox::limits::MAX_START_FUEL;
use crate::sandbox::runtime::RunnableModule;
use crate::world::Cause;
use shiver_sdk::Text;
use shiver_sdk::abi::ScriptFault;
use std::sync::Arc;

/// Asks the interpreter about the call that has just ended with `failure`. This is the only time that an
/// instance is entered after a fault, and it runs no script.
fn ask_about(failure: &mut CallFailure, guest: &mut Guest<impl RunnableModule>) -> ScriptFault {
    let fault: ScriptFault = guest.ask("shiver_lua_fault", MAX_START_FUEL).unwrap_or_default();
    if !fault.message.is_empty() {
        failure.cause = if fault.is_stack_overflow { Cause::Stack } else { Cause::Panic };
        failure.detail = fault.message.to_string();
    }
    fault
}

/// `failure` with the script's own message, its line, and a traceback.
pub fn explain_with_traceback(
    mut failure: CallFailure,
    guest: &mut Guest<impl RunnableModule>,
) -> CallFailure {
    let fault = ask_about(&mut failure, guest);
    if let Some(place) = &fault.place {
        failure.detail = format!("{}:{}: {}", place.file, place.line, failure.detail);
    }
    if !fault.hint.is_empty() {
        failure.detail += &format!("; {}", fault.hint);
    }
    let frames = fault
        .frames
        .iter()
        .map(|frame| format!("{} ({}:{})", frame.function, frame.file, frame.line));
    failure.backtrace = frames.map(|line| Text::clipped(&line)).collect();
    failure.backtrace.dedup();
    failure
}

/// The error for scripts whose loading has ended with `failure`.
pub fn load_error(
    mut failure: CallFailure,
    guest: &mut Guest<impl RunnableModule>,
    scripts: &Scripts,
) -> Diagnostic {
    let fault = ask_about(&mut failure, guest);
    let mut error = Diagnostic::error(failure.detail).hint(&*fault.hint);
    if let Some(place) = fault.place
        && let Some(source) = scripts.get(&*place.file)
    {
        let location = locate(source, place.line, &fault.word);
        if let Some(hint) = pasted_text_hint(&location).filter(|_| fault.hint.is_empty()) {
            error = error.hint(hint);
        }
        error = error.at(&location);
    }
    error
}

/// Where `word` is on the line `number`, or else all of that line.
fn locate(source: &Arc<Source>, number: u32, word: &str) -> Location {
    let text = source.text.trim_end();
    let mut start = 0;
    let mut line = "";
    // Lua blames the end of a file on the line after its last.
    for next in text.split_inclusive('\n').take(number as usize) {
        start += line.len();
        line = next;
    }
    let (offset, length) = match line.rfind(word).filter(|_| !word.is_empty()) {
        Some(offset) => (offset, word.len()),
        None => (line.len() - line.trim_start().len(), line.trim().len()),
    };
    Location { source: source.clone(), span: start + offset..start + offset + length }
}
