//! Modules put together from set replies, which cost their hooks no fuel to make.

use crate::rig::Folder;
use shiver_sdk::abi::Reply;
use shiver_sdk::wire::{Wire, encode};
use shiver_sdk::{Effect, Text};

/// Where this first stands in a reply, each call has other letters.
pub const FRESH: &str = "XXXXXXXX";
/// Its parts are all called `it`.
pub const MONSTER: &str = "monster.it = { glyph = 'm', hp = 5, brain = 'it' }";

#[derive(Default)]
pub struct Module {
    items: String,
    data: Vec<u8>,
}

pub fn asking(effects: Vec<Effect>) -> Reply {
    Reply { effects, ..Reply::default() }
}

pub fn letters(count: usize) -> Text {
    "a".repeat(count).into()
}

impl Module {
    /// Puts `bytes` in its memory, and returns where they are.
    pub fn keep(&mut self, bytes: &[u8]) -> usize {
        self.data.extend(bytes);
        self.data.len() - bytes.len()
    }

    /// The instructions that put `query` to the host.
    pub fn query(&mut self, query: &impl Wire) -> String {
        let bytes = encode(query);
        let at = self.keep(&bytes);
        let length = bytes.len();
        format!("(drop (call $query (i32.const {at}) (i32.const {length})))")
    }

    pub fn item(mut self, item: &str) -> Self {
        self.items += item;
        self
    }

    /// Adds a hook that runs `body`, which has the local `$n`, and replies nothing.
    pub fn running(self, hook: &str, body: &str) -> Self {
        self.item(&format!(
            "(func (export {hook:?}) (param $view i32) (param i32) (result i64) (local $n i32)
                {body} i64.const 0)"
        ))
    }

    pub fn replying(self, hook: &str, reply: &Reply) -> Self {
        self.replying_bytes(hook, &encode(reply))
    }

    pub fn replying_bytes(mut self, hook: &str, bytes: &[u8]) -> Self {
        let at = self.keep(bytes);
        let fresh = bytes.windows(FRESH.len()).position(|window| window == FRESH.as_bytes());
        // These bytes of the view are its dice.
        let refresh = fresh.map(|offset| {
            format!(
                "(i64.store (i32.const {}) (i64.add (i64.const 0x6161616161616161)
                    (i64.and (i64.load offset=9 (local.get $view)) (i64.const 0x0f0f0f0f0f0f0f0f))))",
                at + offset
            )
        });
        let place = at << 32 | bytes.len();
        self.running(hook, &format!("{} (return (i64.const {place}))", refresh.unwrap_or_default()))
    }

    pub fn bytes(&self) -> Vec<u8> {
        let escaped = self.data.escape_ascii().to_string();
        let escaped: Vec<_> =
            escaped.split(r"\\").map(|piece| piece.replace(r"\x", r"\")).collect();
        let text = format!(
            r#"(module
                (import "shiver" "query" (func $query (param i32 i32) (result i32)))
                (import "shiver" "log" (func $log (param i32 i32)))
                (import "shiver" "panic" (func $panic (param i32 i32)))
                (memory (export "memory") 64)
                (func (export "shiver_abi") (result i32) i32.const 1)
                (func (export "shiver_buffer") (param i32) (result i32) i32.const 0x200000)
                (data (i32.const 0) "{}") {})"#,
            escaped.join(r"\\"),
            self.items
        );
        wat::parse_str(text).unwrap()
    }

    /// Makes it the code of the mod `m`, which has a [`MONSTER`] and `data`.
    pub fn install(&self, folder: &Folder, data: &str) {
        folder.with_mod("m", &format!("{MONSTER}\n{data}")).write("m/mod.wasm", self.bytes());
    }
}
