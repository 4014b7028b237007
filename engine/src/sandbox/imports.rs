//! The four host functions that a guest can call, and one more for the Lua interpreter. An error from
//! any of them ends the guest's call.

use super::limits::{Exceeded, MAX_LOG_LINES, MAX_MESSAGE_BYTES};
use super::runtime::GuestAccess;
use crate::diagnostic::suggest;
use crate::rules::{CallFailure, QueryResult};
use crate::world::Cause;
use shiver_sdk::Text;
use shiver_sdk::wire::{Wire, Writer, decode};

type Result<T> = std::result::Result<T, CallFailure>;

/// What any import costs, before the bytes that it moves.
const FUEL_PER_CALL: u64 = 100;
/// What each byte of a query or a text costs.
const FUEL_PER_BYTE_READ: u64 = 4;
/// How many bytes of an answer one unit of fuel pays for.
const ANSWER_BYTES_PER_FUEL: u64 = 4;
/// How much of a log line or a panic's message is read.
const MAX_TEXT_BYTES: usize = 2_000;

/// Answers the query at `ptr`, keeps the answer for [`answer`] to copy, and returns its length.
pub fn query(guest: &mut impl GuestAccess, ptr: u32, len: u32) -> Result<u32> {
    let bad_query = |detail: String| CallFailure::new(Cause::Reply, detail);
    let bytes = guest.read(ptr as usize, len as usize).ok_or_else(|| outside("query", ptr, len))?;
    if bytes.len() > MAX_MESSAGE_BYTES {
        return Err(bad_query(format!("a query of {len} bytes is over the limit of 1 MiB")));
    }
    let query =
        decode(&bytes).map_err(|why| bad_query(format!("its query cannot be read: {why}")))?;
    let state = guest.state();
    let Some(queries) = state.queries else {
        return Err(bad_query("it made a query outside a hook".into()));
    };
    // SAFETY: `Guest::call` sets the pointer from a reference that outlives the call, and clears
    // it before it returns.
    let QueryResult { answer, fuel } = unsafe { queries.as_ref() }.answer(query);
    state.answer.clear();
    let answer = answer.map_err(bad_query)?;
    let mut writer = Writer::new(std::mem::take(&mut state.answer));
    answer.put(&mut writer);
    state.answer = writer.finish();
    let answer_len = state.answer.len() as u32;
    charge_fuel(guest, fuel + u64::from(len) * FUEL_PER_BYTE_READ)?;
    Ok(answer_len)
}

/// Copies the answer to the last query into the guest's memory at `ptr`.
pub fn answer(guest: &mut impl GuestAccess, ptr: u32) -> Result<()> {
    let len = guest.state().answer.len() as u32;
    charge_fuel(guest, u64::from(len) / ANSWER_BYTES_PER_FUEL)?;
    let answer = std::mem::take(&mut guest.state().answer);
    let written = guest.write(ptr as usize, &answer);
    guest.state().answer = answer;
    written.ok_or_else(|| outside("answer", ptr, len))
}

/// Keeps a line for the mod's log. A line over the limit is dropped, but still costs its fuel.
pub fn log(guest: &mut impl GuestAccess, ptr: u32, len: u32) -> Result<()> {
    let line = read_text(guest, "log", ptr, len)?;
    let logs = &mut guest.state().logs;
    if logs.len() < MAX_LOG_LINES {
        logs.push(line);
    }
    Ok(())
}

/// Ends the call with the guest's own message.
pub fn panic(guest: &mut impl GuestAccess, ptr: u32, len: u32) -> Result<()> {
    let mut message = read_text(guest, "panic", ptr, len)?.to_string();
    // This is what Rust's standard library says when it is asked the time. A guest's panic has no
    // type, so its words are all there is to go by. They add a hint and do not change the cause.
    if message.contains("time not implemented") {
        message.push_str("; the sandbox has no clock, so count turns with `turn_number()`");
    }
    Err(CallFailure::new(Cause::Panic, message))
}

/// Copies up to `room` bytes of a script, from `offset` on, to `ptr`. Returns how many there were.
pub fn read_script(
    guest: &mut impl GuestAccess,
    path_ptr: u32,
    path_len: u32,
    offset: u32,
    ptr: u32,
    room: u32,
) -> Result<u32> {
    let path = read_text(guest, "read_script", path_ptr, path_len)?;
    let scripts = guest.state().scripts.clone().unwrap_or_default();
    let Some(source) = scripts.get(&*path) else {
        let name_of = |path: &str| {
            path.trim_start_matches("scripts/").trim_end_matches(".lua").replace('/', ".")
        };
        let names: Vec<String> = scripts.keys().map(|path| name_of(path)).collect();
        let hint = suggest(&name_of(&path), names.iter().map(String::as_str));
        return Err(CallFailure::new(Cause::Panic, format!("there is no {path}; {hint}")));
    };
    let rest = source.text.as_bytes().get(offset as usize..).unwrap_or_default();
    let piece = &rest[..rest.len().min(room as usize)];
    guest.write(ptr as usize, piece).ok_or_else(|| outside("read_script", ptr, room))?;
    Ok(piece.len() as u32)
}

/// Takes `fuel` and the cost of a call from the guest, since only its own code is metered.
fn charge_fuel(guest: &mut impl GuestAccess, fuel: u64) -> Result<()> {
    let fuel_left = guest.fuel().checked_sub(FUEL_PER_CALL + fuel);
    guest.set_fuel(fuel_left.unwrap_or(0));
    match fuel_left {
        Some(_) => Ok(()),
        None => Err(Exceeded::Fuel(guest.state().fuel_limit).into()),
    }
}

/// Reads the start of the text that the guest gave to `import`, and charges for it.
fn read_text(guest: &mut impl GuestAccess, import: &str, ptr: u32, len: u32) -> Result<Text> {
    let end = (ptr as usize).checked_add(len as usize);
    let is_inside = end.is_some_and(|end| guest.read(end, 0).is_some());
    let bytes = guest.read(ptr as usize, (len as usize).min(MAX_TEXT_BYTES)).filter(|_| is_inside);
    let text =
        Text::clipped(&String::from_utf8_lossy(&bytes.ok_or_else(|| outside(import, ptr, len))?));
    charge_fuel(guest, text.len() as u64 * FUEL_PER_BYTE_READ)?;
    Ok(text)
}

fn outside(import: &str, ptr: u32, len: u32) -> CallFailure {
    let detail = format!("it gave `{import}` {len} bytes at {ptr:#x}, outside its memory");
    CallFailure::new(Cause::Trap, detail)
}
