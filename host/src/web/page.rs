//! Puts the files in `page/` together as one HTML document, under a policy that lets it run its own
//! script and load nothing.

use base64::prelude::{BASE64_STANDARD, Engine};
use sha2::{Digest, Sha256};

macro_rules! files {
    ($($name:literal),*) => { &[$(include_str!(concat!("page/", $name))),*] };
}

const SHARED_STYLES: &[&str] = files!["base.css", "board.css"];
const SHARED_SCRIPTS: &[&str] = files!["dom.js", "board.js", "lines.js"];

pub struct Page {
    pub html: String,
    /// Its Content Security Policy.
    pub policy: String,
}

impl Page {
    /// The game, which may open a socket to one of `hosts`.
    pub fn live(hosts: &[String]) -> Self {
        let sockets: Vec<String> = hosts.iter().map(|host| format!("ws://{host}")).collect();
        let scripts = files!["keys.js", "link.js", "live.js"];
        Self::of(include_str!("page/live.html"), files!["live.css"], scripts, &sockets.join(" "))
    }

    /// The viewer, with `packets` in it. They are in base64, so no text of a mod's is ever markup.
    pub fn replay(packets: &[Vec<u8>]) -> Self {
        let packets: Vec<String> = packets.iter().map(|it| BASE64_STANDARD.encode(it)).collect();
        let body = format!(
            "{}<script id=\"packets\" type=\"text/plain\">{}</script>",
            include_str!("page/replay.html"),
            packets.join("\n")
        );
        let scripts = files!["reels.js", "timeline.js", "inspector.js", "replay.js"];
        Self::of(&body, files!["replay.css"], scripts, "'none'")
    }

    fn of(body: &str, styles: &[&str], scripts: &[&str], sockets: &str) -> Self {
        // In a layer, so that any rule of a theme wins.
        let style = format!("@layer default {{\n{}}}", joined(SHARED_STYLES, styles));
        let script = joined(SHARED_SCRIPTS, scripts);
        let hash = |text: &str| BASE64_STANDARD.encode(Sha256::digest(text));
        let policy = format!(
            "default-src 'none'; script-src 'sha256-{}'; style-src 'sha256-{}'; img-src data:; \
             font-src data:; connect-src {sockets}; base-uri 'none'; form-action 'none'; \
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

/// Files as one. Modules that are joined share a scope, so their imports are left out: each of
/// those has to be one line, and each file has to come after what it imports.
fn joined(shared: &[&str], own: &[&str]) -> String {
    let lines = shared.iter().chain(own).flat_map(|file| file.lines());
    lines.filter(|line| !line.starts_with("import ")).flat_map(|line| [line, "\n"]).collect()
}
