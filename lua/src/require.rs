//! Runs the mod's scripts, each once.

use crate::call::{Call, Signature, give};
use crate::convert::ToLua;
use crate::failure::{Problem, RUNNING_HOOK};
use crate::ffi::{self, State};
use crate::stack::{REGISTRY, Slot, call_function, state};
use std::cell::RefCell;
use std::ffi::{CString, c_int, c_void};

const PIECE_BYTES: usize = 2048;

#[link(wasm_import_module = "shiver")]
unsafe extern "C" {
    /// Copies as much as fits of the script at `path`, from `offset` on, and returns how much that was.
    fn read_script(
        path: *const u8,
        path_length: usize,
        offset: usize,
        to: *mut u8,
        room: usize,
    ) -> usize;
}

thread_local! {
    /// The scripts whose top levels are running.
    static LOADING: RefCell<Vec<String>> = const { RefCell::new(Vec::new()) };
}

/// A script is read piece by piece, so that its text never takes room in the heap.
struct ScriptReader<'a> {
    path: &'a str,
    offset: usize,
    piece: [u8; PIECE_BYTES],
}

extern "C" fn read_piece(_: *mut State, reader: *mut c_void, length: *mut usize) -> *const u8 {
    // SAFETY: `run_script` gave Lua this reader, Lua gives room for the length, and the host writes
    // only within the piece.
    unsafe {
        let reader = &mut *reader.cast::<ScriptReader>();
        *length = read_script(
            reader.path.as_ptr(),
            reader.path.len(),
            reader.offset,
            reader.piece.as_mut_ptr(),
            PIECE_BYTES,
        );
        reader.offset += *length;
        reader.piece.as_ptr()
    }
}

/// Pushes what the script called `name` returns, and runs it if it has not run yet.
pub fn run_script(name: &str) -> Slot {
    let path = format!("scripts/{}.lua", name.replace('.', "/"));
    let earlier_result = REGISTRY.field(&path);
    if !earlier_result.is_nil() {
        return earlier_result;
    }
    if !RUNNING_HOOK.get().is_empty() {
        Problem::new(format!("`{name}` is first required in a hook"))
            .hint("require it at the top of the file, since scripts are run only once, as the mod loads")
            .fail();
    }
    if LOADING.with_borrow(|loading| loading.contains(&path)) {
        let chain = LOADING.take().join(", which requires ");
        Problem::new(format!("{chain}, which requires {path} again"))
            .hint("move what they share into another script")
            .fail();
    }

    LOADING.with_borrow_mut(|loading| loading.push(path.clone()));
    let mut reader = ScriptReader { path: &path, offset: 0, piece: [0; PIECE_BYTES] };
    let chunk_name = CString::new(format!("@{path}")).unwrap_or_default();
    // SAFETY: the reader outlives the call. The mode is text, so no bytecode is ever loaded.
    unsafe {
        ffi::lua_load(
            state(),
            read_piece,
            (&raw mut reader).cast(),
            chunk_name.as_ptr(),
            c"t".as_ptr(),
        )
    };
    let result = Slot::top();
    call_function(result);
    LOADING.with_borrow_mut(Vec::pop);

    REGISTRY
        .set_field(&path, || if result.is_nil() { true.push_value() } else { result.push_copy() });
    REGISTRY.field(&path)
}

pub extern "C" fn require(_: *mut State) -> c_int {
    let call = Call::begin(&Signature {
        class: "_G",
        name: "require",
        is_method: false,
        parameters: &["name"],
    });
    give(run_script(call.get(1)))
}
