//! Where the server is: a port on this machine, and the token without which it answers nothing.

use crate::content::hex;
use crate::diagnostic::Diagnostic;
use crate::disk::read_text;
use sha2::{Digest, Sha256};
use std::fmt;
use std::io::Write;
use std::net::{Ipv4Addr, TcpListener};
use std::path::Path;

const TOKEN_BYTES: usize = 16;

#[derive(Clone, PartialEq)]
pub struct Address {
    port: u16,
    token: String,
}

impl Address {
    /// Listens on `port`, or on any. If the `last` server left a page waiting, this one takes its
    /// address where it can, so that the page finds it.
    pub fn claim(port: Option<u16>, last: Option<Self>) -> Result<(Self, TcpListener), Diagnostic> {
        let bind = |port| TcpListener::bind((Ipv4Addr::LOCALHOST, port));
        if let Some(last) = last.filter(|last| port.is_none_or(|port| port == last.port))
            && let Ok(listener) = bind(last.port)
        {
            return Ok((last, listener));
        }
        let port = port.unwrap_or(0);
        let bound = bind(port).and_then(|listener| Ok((listener.local_addr()?.port(), listener)));
        let (port, listener) = bound.map_err(|error| {
            Diagnostic::error(format!("cannot listen on port {port}: {error}"))
                .hint("name another with --port, or leave that out for any free one")
        })?;
        let mut token = [0; TOKEN_BYTES];
        getrandom::fill(&mut token)
            .map_err(|error| Diagnostic::error(format!("cannot make a token: {error}")))?;
        Ok((Self { port, token: hex(&token) }, listener))
    }

    /// The one that is kept at `path`, if that holds one.
    pub fn recall(path: &Path) -> Option<Self> {
        let text =
            read_text(path, crate::content::SizeLimit { mebibytes: 1, subject: "an address" })
                .ok()?;
        let (port, token) = text.trim().split_once(' ')?;
        let is_token =
            token.len() == 2 * TOKEN_BYTES && token.bytes().all(|it| it.is_ascii_hexdigit());
        let port = port.parse().ok().filter(|&port| is_token && port > 0)?;
        Some(Self { port, token: token.into() })
    }

    /// Writes it to `path`, as a file that only its owner can read.
    pub fn keep(&self, path: &Path) -> std::io::Result<()> {
        let folder = path.parent().unwrap_or(path);
        std::fs::create_dir_all(folder)?;
        let mut file = tempfile::NamedTempFile::new_in(folder)?;
        writeln!(file, "{} {}", self.port, self.token)?;
        Ok(file.persist(path).map(drop)?)
    }

    /// The values of `Host` that mean this server.
    pub fn hosts(&self) -> [String; 2] {
        let port = if self.port == 80 { String::new() } else { format!(":{}", self.port) };
        [format!("{}{port}", Ipv4Addr::LOCALHOST), format!("localhost{port}")]
    }

    /// It compares hashes, so that the time it takes tells nothing of the token.
    pub fn has_token(&self, token: &str) -> bool {
        Sha256::digest(token) == Sha256::digest(&self.token)
    }
}

impl fmt::Display for Address {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "http://{}/{}/", self.hosts()[0], self.token)
    }
}
