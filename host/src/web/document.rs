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
/// The same for an exported game.
const GAME_SIGNS: [&str; 3] =
    ["<!doctype html>", "<title>Shiver</title>", "<script id=\"engine\" type=\"text/plain\">"];
/// This is many times the length of what comes before the last of the signs.
const MAX_BYTES_BEFORE_SIGNS: u64 = 256 << 10;

/// Whether `file` is a replay that any release of Shiver exported.
pub fn is_exported_replay(file: impl Read) -> io::Result<bool> {
    has_signs(file, &REPLAY_SIGNS)
}

/// Whether `file` is a game that any release of Shiver exported.
pub fn is_exported_game(file: impl Read) -> io::Result<bool> {
    has_signs(file, &GAME_SIGNS)
}

fn has_signs(file: impl Read, signs: &[&str]) -> io::Result<bool> {
    let mut start = Vec::new();
    file.take(MAX_BYTES_BEFORE_SIGNS).read_to_end(&mut start)?;
    let start = String::from_utf8_lossy(&start);
    Ok(start.starts_with(signs[0]) && signs.iter().all(|sign| start.contains(sign)))
}

/// What an exported game has that the served page has not.
pub struct GameParts<'a> {
    pub about: &'a [u8],
    pub engine: &'a [u8],
    pub bundle: &'a [u8],
    pub worker_script: &'a str,
    /// This takes the place of `page/connection.js`.
    pub connection_script: &'a str,
}

/// What a page may do besides running its own script.
enum Permission<'a> {
    Nothing,
    /// It may open a socket to these, which are in the policy's syntax.
    Connect(&'a str),
    /// It may run WebAssembly, in a worker that it makes.
    RunEngine,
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
        Self::new(
            include_str!("page/live.html"),
            LIVE_STYLES,
            LIVE_SCRIPTS,
            Permission::Connect(&sockets.join(" ")),
        )
    }

    /// The page for playing with no server. What it holds is in base64, as a replay's packets are.
    pub fn game(parts: &GameParts) -> Self {
        // A worker that a file on disk makes cannot be a module.
        let worker = join_files(&[], &[parts.worker_script]).replace("\nexport ", "\n");
        let mut body = String::from(include_str!("page/live.html"));
        for (id, bytes) in [
            ("about", parts.about),
            ("worker", worker.as_bytes()),
            ("engine", parts.engine),
            ("bundle", parts.bundle),
        ] {
            body += &format!(
                "<script id=\"{id}\" type=\"text/plain\">{}</script>",
                BASE64_STANDARD.encode(bytes)
            );
        }
        let own_or_shared = |&script| {
            if script == include_str!("page/connection.js") {
                parts.connection_script
            } else {
                script
            }
        };
        let scripts: Vec<&str> = LIVE_SCRIPTS.iter().map(own_or_shared).collect();
        let styles = [LIVE_STYLES, page_files!["export.css"]].concat();
        Self::new(&body, &styles, &scripts, Permission::RunEngine)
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
        Self::new(&body, REPLAY_STYLES, REPLAY_SCRIPTS, Permission::Nothing)
    }

    fn new(body: &str, styles: &[&str], scripts: &[&str], permission: Permission) -> Self {
        let (connect_sources, engine_sources) = match permission {
            Permission::Nothing => ("'none'", ""),
            Permission::Connect(sources) => (sources, ""),
            Permission::RunEngine => ("'none'", " 'wasm-unsafe-eval'; worker-src blob:"),
        };
        // The default style is in a layer, so that any rule of a theme wins over it.
        let style = format!("@layer default {{\n{}}}", join_files(SHARED_STYLES, styles));
        let script = join_files(SHARED_SCRIPTS, scripts);
        let hash = |text: &str| BASE64_STANDARD.encode(Sha256::digest(text));
        let policy = format!(
            "default-src 'none'; script-src 'sha256-{}'{engine_sources}; style-src 'sha256-{}'; img-src data:; \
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
