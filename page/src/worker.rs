//! What the engine asks of the worker that it runs in. `js/worker.js` has the other side.

use serde::Serialize;
use std::time::Duration;

#[link(wasm_import_module = "worker")]
unsafe extern "C" {
    fn post(json: *const u8, json_len: usize, bytes: *const u8, bytes_len: usize);
    safe fn milliseconds_since_1970() -> f64;
    safe fn random_number() -> u32;
}

/// What the engine tells the page, besides what to draw. Some of these come with bytes.
#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Notice<'a> {
    /// The bytes replace all of this file from `offset` on.
    Write { path: &'a str, offset: u64 },
    /// The bytes are a file of this name, for the player to keep.
    Download(&'a str),
    /// Something that the player asked for could not be done.
    Refused(String),
    /// The game cannot go on.
    Failed(String),
    /// The player has left the game.
    Exited(()),
}

pub fn notify(notice: &Notice, bytes: &[u8]) {
    post_json(&serde_json::to_string(notice).expect("a notice can always be JSON"), bytes);
}

pub fn post_json(json: &str, bytes: &[u8]) {
    // SAFETY: the worker only copies these two slices.
    unsafe { post(json.as_ptr(), json.len(), bytes.as_ptr(), bytes.len()) }
}

/// The time since 1970.
pub fn date() -> Duration {
    Duration::from_millis(milliseconds_since_1970() as u64)
}

pub fn random() -> u64 {
    (u64::from(random_number()) << 32) | u64::from(random_number())
}
