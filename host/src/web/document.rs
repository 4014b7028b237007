//! Joins the files in `page/` into one HTML document, under a policy that lets it run its own
//! script and load nothing.

use base64::prelude::{BASE64_STANDARD, Engine};
use sha2::{Digest, Sha256};
use std::io::{self, Read};

/// The texts of the named files in `page/`.
macro_rules! page_files {
    ($($name:literal),*) => { &[$(include_str!(concat!("page/", $name))),*] };
}

const SHARED_STYLES: &[&str] = page_files!["base.css", "board.css"];
const SHARED_SCRIPTS: &[&str] = page_files!["dom.js", "badges.js", "board.js", "lines.js"];

const LIVE_STYLES: &[&str] = page_files!["live.css", "touch.css"];
const LIVE_SCRIPTS: &[&str] = page_files![
    "keys.js",
    "connection.js",
    "room.js",
    "notice.js",
    "prompt.js",
    "regions.js",
    "pointer.js",
    "live.js"
];

const REPLAY_STYLES: &[&str] = page_files!["replay.css", "cards.css", "timeline.css"];
const REPLAY_SCRIPTS: &[&str] =
    page_files!["chunks.js", "actors.js", "markers.js", "timeline.js", "cards.js", "replay.js"];

/// Every exported replay starts with the first of these, and soon has the others. They must not
/// change, or the pages of earlier releases would no longer be known.
const REPLAY_SIGNS: [&str; 4] = [
    "<!doctype html>",
    "<title>Shiver</title>",
    "<main id=\"replay\">",
    "<script id=\"packets\" type=\"text/plain\">",
];
/// This is many times the length of what comes before a replay's packets.
const MAX_BYTES_BEFORE_PACKETS: u64 = 256 << 10;

/// Whether `file` is a replay that any release of Shiver exported.
pub fn is_exported_replay(file: impl Read) -> io::Result<bool> {
    let mut start = Vec::new();
    file.take(MAX_BYTES_BEFORE_PACKETS).read_to_end(&mut start)?;
    let start = String::from_utf8_lossy(&start);
    Ok(start.starts_with(REPLAY_SIGNS[0]) && REPLAY_SIGNS.iter().all(|sign| start.contains(sign)))
}

pub struct HtmlDocument {
    pub html: String,
    /// Its Content Security Policy.
    pub policy: String,
}

impl HtmlDocument {
    /// The page for playing, which may open a socket to one of `hosts`.
    pub fn live(hosts: &[String]) -> Self {
        let sockets: Vec<String> = hosts.iter().map(|host| format!("ws://{host}")).collect();
        Self::new(include_str!("page/live.html"), LIVE_STYLES, LIVE_SCRIPTS, &sockets.join(" "))
    }

    /// The page for watching a replay, with `packets` in it. They are in base64, so that no text of
    /// a mod's is ever read as markup.
    pub fn replay(packets: &[Vec<u8>]) -> Self {
        let packets: Vec<String> =
            packets.iter().map(|packet| BASE64_STANDARD.encode(packet)).collect();
        let body = format!(
            "{}<script id=\"packets\" type=\"text/plain\">{}</script>",
            include_str!("page/replay.html"),
            packets.join("\n")
        );
        Self::new(&body, REPLAY_STYLES, REPLAY_SCRIPTS, "'none'")
    }

    /// `connect_sources` says what the page may connect to, in the policy's syntax.
    fn new(body: &str, styles: &[&str], scripts: &[&str], connect_sources: &str) -> Self {
        // The default style is in a layer, so that any rule of a theme wins over it.
        let style = format!("@layer default {{\n{}}}", join_files(SHARED_STYLES, styles));
        let script = join_files(SHARED_SCRIPTS, scripts);
        let hash = |text: &str| BASE64_STANDARD.encode(Sha256::digest(text));
        let policy = format!(
            "default-src 'none'; script-src 'sha256-{}'; style-src 'sha256-{}'; img-src data:; \
             font-src data:; connect-src {connect_sources}; base-uri 'none'; form-action 'none'; \
             require-trusted-types-for 'script'",
            hash(&script),
            hash(&style),
        );
        let html = format!(
            include_str!("page/document.html"),
            policy = policy,
            style = style,
            body = body,
            script = script,
        );
        Self { html, policy }
    }
}

/// Joins files into one text. JavaScript modules that are joined share a scope, so their imports
/// are left out. Each import has to be one line, and each file has to come after what it imports.
fn join_files(shared: &[&str], own: &[&str]) -> String {
    let mut joined = String::new();
    for file in shared.iter().chain(own) {
        for line in file.lines() {
            if !line.starts_with("import ") {
                joined.push_str(line);
                joined.push('\n');
            }
        }
    }
    joined
}
