//! The four host functions that a guest can call, and one more for the Lua interpreter.

use super::abort::abort_call;
use super::exports::REBUILD_HINT;
use super::limits::{MAX_LOG_LINES, MAX_MESSAGE_BYTES};
use super::state::GuestState;
use crate::diagnostic::{Diagnostic, suggest};
use crate::rules::QueryResult;
use crate::world::Cause;
use shiver_sdk::Text;
use shiver_sdk::wire::{Wire, Writer, decode};
use wasmtime::{Caller, Engine, InstancePre, Linker, Memory, Result, Trap};

/// What any import costs, before the bytes that it moves.
const FUEL_PER_CALL: u64 = 100;
/// What each byte of a query or a text costs.
const FUEL_PER_BYTE_READ: u64 = 4;
/// How many bytes of an answer one unit of fuel pays for.
const ANSWER_BYTES_PER_FUEL: u64 = 4;
/// How much of a log line or a panic's message is read.
const MAX_TEXT_BYTES: usize = 2_000;

pub fn new_linker(engine: &Engine) -> Result<Linker<GuestState>> {
    let mut linker = Linker::new(engine);
    linker.func_wrap("shiver", "query", query)?;
    linker.func_wrap("shiver", "answer", answer)?;
    linker.func_wrap("shiver", "log", log)?;
    linker.func_wrap("shiver", "panic", panic)?;
    // `inspect` refuses any mod that imports this.
    linker.func_wrap("shiver", "read_script", read_script)?;
    Ok(linker)
}

/// Resolves the imports of `compiled`. An error's message is worded to follow the module's name.
pub fn link(
    linker: &Linker<GuestState>,
    compiled: &wasmtime::Module,
) -> Result<InstancePre<GuestState>, Diagnostic> {
    // wasmtime keeps a memory's first state in a file of its own, and the system can refuse that.
    compiled.initialize_copy_on_write_image().map_err(|error| {
        Diagnostic::error(format!("cannot be given its memory: {error:#}"))
            .hint("the mod is not at fault: see whether `ulimit` caps the size or number of files")
    })?;
    linker.instantiate_pre(compiled).map_err(|error| {
        Diagnostic::error(format!("has an import of the wrong type: {error:#}")).hint(REBUILD_HINT)
    })
}

/// Answers the query at `ptr`, keeps the answer for [`answer`] to copy, and returns its length.
fn query(mut caller: Caller<GuestState>, ptr: u32, len: u32) -> Result<u32> {
    let (bytes, state) = guest_bytes(&mut caller, "query", ptr, len as usize)?;
    if bytes.len() > MAX_MESSAGE_BYTES {
        let detail = format!("a query of {len} bytes is over the limit of 1 MiB");
        return Err(abort_call(Cause::Reply, detail));
    }
    let query = decode(bytes)
        .map_err(|why| abort_call(Cause::Reply, format!("its query cannot be read: {why}")))?;
    let Some(queries) = state.queries else {
        return Err(abort_call(Cause::Reply, "it made a query outside a hook"));
    };
    // SAFETY: `Guest::call` sets the pointer from a reference that outlives the call, and clears
    // it before it returns.
    let QueryResult { answer, fuel } = unsafe { queries.as_ref() }.answer(query);
    state.answer.clear();
    let answer = answer.map_err(|why| abort_call(Cause::Reply, why))?;
    let mut writer = Writer::new(std::mem::take(&mut state.answer));
    answer.put(&mut writer);
    state.answer = writer.finish();
    let answer_len = state.answer.len() as u32;
    charge_fuel(&mut caller, fuel + u64::from(len) * FUEL_PER_BYTE_READ)?;
    Ok(answer_len)
}

/// Copies the answer to the last query into the guest's memory at `ptr`.
fn answer(mut caller: Caller<GuestState>, ptr: u32) -> Result<()> {
    let len = caller.data().answer.len();
    charge_fuel(&mut caller, len as u64 / ANSWER_BYTES_PER_FUEL)?;
    let (bytes, state) = guest_bytes(&mut caller, "answer", ptr, len)?;
    bytes.copy_from_slice(&state.answer);
    Ok(())
}

/// Keeps a line for the mod's log. A line over the limit is dropped, but still costs its fuel.
fn log(mut caller: Caller<GuestState>, ptr: u32, len: u32) -> Result<()> {
    let line = read_text(&mut caller, "log", ptr, len)?;
    let logs = &mut caller.data_mut().logs;
    if logs.len() < MAX_LOG_LINES {
        logs.push(line);
    }
    Ok(())
}

/// Ends the call with the guest's own message.
fn panic(mut caller: Caller<GuestState>, ptr: u32, len: u32) -> Result<()> {
    let mut message = read_text(&mut caller, "panic", ptr, len)?.to_string();
    // This is what Rust's standard library says when it is asked the time. A guest's panic has no
    // type, so its words are all there is to go by. They add a hint and do not change the cause.
    if message.contains("time not implemented") {
        message.push_str("; the sandbox has no clock, so count turns with `turn_number()`");
    }
    Err(abort_call(Cause::Panic, message))
}

/// Copies up to `room` bytes of a script, from `offset` on, to `ptr`. Returns how many there were.
fn read_script(
    mut caller: Caller<GuestState>,
    path_ptr: u32,
    path_len: u32,
    offset: u32,
    ptr: u32,
    room: u32,
) -> Result<u32> {
    let path = read_text(&mut caller, "read_script", path_ptr, path_len)?;
    let (bytes, state) = guest_bytes(&mut caller, "read_script", ptr, room as usize)?;
    let scripts = state.scripts.clone().unwrap_or_default();
    let Some(source) = scripts.get(&*path) else {
        let name_of = |path: &str| {
            path.trim_start_matches("scripts/").trim_end_matches(".lua").replace('/', ".")
        };
        let names: Vec<String> = scripts.keys().map(|path| name_of(path)).collect();
        let hint = suggest(&name_of(&path), names.iter().map(String::as_str));
        return Err(abort_call(Cause::Panic, format!("there is no {path}; {hint}")));
    };
    let rest = source.text.as_bytes().get(offset as usize..).unwrap_or_default();
    let count = rest.len().min(bytes.len());
    bytes[..count].copy_from_slice(&rest[..count]);
    Ok(count as u32)
}

/// Takes `fuel` and the cost of a call from the guest, since wasmtime does not count host code.
fn charge_fuel(caller: &mut Caller<GuestState>, fuel: u64) -> Result<()> {
    let Some(fuel_left) = caller.get_fuel()?.checked_sub(FUEL_PER_CALL + fuel) else {
        caller.set_fuel(0)?;
        return Err(Trap::OutOfFuel.into());
    };
    caller.set_fuel(fuel_left)
}

/// Reads the text that the guest gave to `import`, and charges for it.
fn read_text(caller: &mut Caller<GuestState>, import: &str, ptr: u32, len: u32) -> Result<Text> {
    let (bytes, _) = guest_bytes(caller, import, ptr, len as usize)?;
    let bytes = &bytes[..bytes.len().min(MAX_TEXT_BYTES)];
    let text = Text::clipped(&String::from_utf8_lossy(bytes));
    charge_fuel(caller, text.len() as u64 * FUEL_PER_BYTE_READ)?;
    Ok(text)
}

/// Borrows the bytes that the guest gave to `import`, and its state with them. It ends the call if
/// any of the bytes are outside the guest's memory.
fn guest_bytes<'a>(
    caller: &'a mut Caller<GuestState>,
    import: &str,
    ptr: u32,
    len: usize,
) -> Result<(&'a mut [u8], &'a mut GuestState)> {
    let memory = guest_memory(caller).ok_or(Trap::MemoryOutOfBounds)?;
    let (data, state) = memory.data_and_store_mut(caller);
    let Some(bytes) = data.get_mut(ptr as usize..).and_then(|rest| rest.get_mut(..len)) else {
        let detail = format!("it gave `{import}` {len} bytes at {ptr:#x}, outside its memory");
        return Err(abort_call(Cause::Trap, detail));
    };
    Ok((bytes, state))
}

fn guest_memory(caller: &mut Caller<GuestState>) -> Option<Memory> {
    if let Some(memory) = caller.data().memory {
        return Some(memory);
    }
    // A start function runs before the memory has been put in the state.
    caller.get_export("memory")?.into_memory()
}
