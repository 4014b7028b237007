//! The four functions that a guest can call, and the limits on its growth.

use super::engine::{MEMORY_BYTES, REPLY_BYTES, TABLE_ELEMENTS};
use super::failure::Stop;
use crate::rules::QueryHandler;
use crate::world::Cause;
use shiver_sdk::Text;
use shiver_sdk::wire::{Wire, Writer, decode};
use std::ptr::NonNull;
use wasmtime::{Caller, Engine, Linker, Memory, ResourceLimiter, Result, Trap};

/// What any import costs, before the bytes that it moves.
const CALL_FUEL: u64 = 100;

/// What the host keeps beside one instance.
#[derive(Default)]
pub struct Session {
    pub memory: Option<Memory>,
    /// Set only while a hook runs. A store's data cannot borrow, hence the pointer.
    pub queries: Option<NonNull<dyn QueryHandler>>,
    pub logs: Vec<Text>,
    pub limits: Limits,
    answer: Vec<u8>,
}

#[derive(Default)]
pub struct Limits;

impl ResourceLimiter for Limits {
    fn memory_growing(&mut self, _: usize, desired: usize, _: Option<usize>) -> Result<bool> {
        if desired > MEMORY_BYTES {
            Stop::raise(Cause::Memory, "its memory grew past the limit of 64 MiB")?;
        }
        Ok(true)
    }

    fn table_growing(&mut self, _: usize, desired: usize, _: Option<usize>) -> Result<bool> {
        if desired > TABLE_ELEMENTS {
            Stop::raise(
                Cause::Memory,
                format!("its table grew past the limit of {TABLE_ELEMENTS} elements"),
            )?;
        }
        Ok(true)
    }
}

pub fn linker(engine: &Engine) -> Result<Linker<Session>> {
    let mut linker = Linker::new(engine);
    linker.func_wrap("shiver", "query", query)?;
    linker.func_wrap("shiver", "answer", answer)?;
    linker.func_wrap("shiver", "log", |mut caller: Caller<Session>, ptr: u32, len: u32| {
        let line = text(&mut caller, "log", ptr, len)?;
        let logs = &mut caller.data_mut().logs;
        logs.extend((logs.len() < super::LOG_LINES).then_some(line));
        Ok(())
    })?;
    linker.func_wrap("shiver", "panic", |mut caller: Caller<Session>, ptr: u32, len: u32| {
        let mut message = text(&mut caller, "panic", ptr, len)?.to_string();
        if message.contains("time not implemented") {
            message.push_str("; the sandbox has no clock, so count turns with `turn_number()`");
        }
        Stop::raise(Cause::Panic, message)
    })?;
    Ok(linker)
}

/// Host calls cost wasmtime no fuel, so each is charged here.
fn charge(caller: &mut Caller<Session>, fuel: u64) -> Result<()> {
    let left = caller.get_fuel()?.checked_sub(CALL_FUEL + fuel);
    caller.set_fuel(left.unwrap_or(0))?;
    left.map(|_| ()).ok_or_else(|| Trap::OutOfFuel.into())
}

/// The guest's bytes at `ptr`, and the session.
fn span<'a>(
    caller: &'a mut Caller<Session>,
    import: &str,
    ptr: u32,
    len: usize,
) -> Result<(&'a mut [u8], &'a mut Session)> {
    // A start function runs before the session knows the memory.
    let known = caller.data().memory;
    let memory = known
        .or_else(|| caller.get_export("memory")?.into_memory())
        .ok_or(Trap::MemoryOutOfBounds)?;
    let (bytes, session) = memory.data_and_store_mut(caller);
    match bytes.get_mut(ptr as usize..).and_then(|rest| rest.get_mut(..len)) {
        Some(bytes) => Ok((bytes, session)),
        None => Err(Stop(
            Cause::Trap,
            format!("it gave `{import}` {len} bytes at {ptr:#x}, outside its memory"),
        )
        .into()),
    }
}

fn text(caller: &mut Caller<Session>, import: &str, ptr: u32, len: u32) -> Result<Text> {
    let (bytes, _) = span(caller, import, ptr, len as usize)?;
    let text = Text::clipped(&String::from_utf8_lossy(&bytes[..bytes.len().min(2_000)]));
    charge(caller, text.len() as u64 * 4).map(|()| text)
}

fn query(mut caller: Caller<Session>, ptr: u32, len: u32) -> Result<u32> {
    let nonsense = |why: String| Stop(Cause::Reply, why);
    let (bytes, session) = span(&mut caller, "query", ptr, len as usize)?;
    if bytes.len() > REPLY_BYTES {
        return Err(nonsense(format!("a query of {len} bytes is over the limit of 1 MiB")).into());
    }
    let query =
        decode(bytes).map_err(|why| nonsense(format!("its query cannot be read: {why}")))?;
    let queries =
        session.queries.ok_or_else(|| nonsense("it made a query outside a hook".into()))?;
    // SAFETY: `Guest::call` sets the pointer from a reference that outlives the call, and clears
    // it before it returns.
    let (answer, fuel) = unsafe { queries.as_ref() }.answer(query);
    session.answer.clear();
    let mut out = Writer::new(std::mem::take(&mut session.answer));
    answer.map_err(nonsense)?.put(&mut out);
    session.answer = out.finish();
    let length = session.answer.len() as u32;
    charge(&mut caller, fuel + u64::from(len) * 4).map(|()| length)
}

fn answer(mut caller: Caller<Session>, ptr: u32) -> Result<()> {
    let length = caller.data().answer.len();
    charge(&mut caller, length as u64 / 4)?;
    let (bytes, session) = span(&mut caller, "answer", ptr, length)?;
    bytes.copy_from_slice(&session.answer);
    Ok(())
}
