//! Where the server is: a port on this machine, and the token without which it answers nothing.

use crate::content::{SizeLimit, hex};
use crate::diagnostic::Diagnostic;
use crate::disk::read_text;
use sha2::{Digest, Sha256};
use std::io::Write;
use std::net::{Ipv4Addr, TcpListener};
use std::path::Path;
use std::{fmt, io};

const TOKEN_BYTES: usize = 16;
const MAX_FILE_SIZE: SizeLimit = SizeLimit { mebibytes: 1, subject: "an address" };
/// Binding to this port asks the system for any free one.
const ANY_PORT: u16 = 0;

#[derive(Clone, PartialEq)]
pub struct ServerAddress {
    port: u16,
    token: String,
}

impl ServerAddress {
    /// Listens on `port`, or on any free one. If the `previous` server left a page waiting, this
    /// one takes its address where it can, so that the page finds it.
    pub fn bind(
        port: Option<u16>,
        previous: Option<Self>,
    ) -> Result<(Self, TcpListener), Diagnostic> {
        if let Some(previous) = previous
            && port.is_none_or(|port| port == previous.port)
            && let Ok(listener) = listen_locally(previous.port)
        {
            return Ok((previous, listener));
        }
        let wanted_port = port.unwrap_or(ANY_PORT);
        let cannot_listen = |error: io::Error| {
            Diagnostic::error(format!("cannot listen on port {wanted_port}: {error}"))
                .hint("name another with --port, or leave that out for any free one")
        };
        let listener = listen_locally(wanted_port).map_err(cannot_listen)?;
        let port = listener.local_addr().map_err(cannot_listen)?.port();
        Ok((Self { port, token: random_token()? }, listener))
    }

    /// Reads the address that was saved at `path`, if that file holds one.
    pub fn load(path: &Path) -> Option<Self> {
        let text = read_text(path, MAX_FILE_SIZE).ok()?;
        let (port, token) = text.trim().split_once(' ')?;
        let port = port.parse().ok()?;
        let is_token =
            token.len() == 2 * TOKEN_BYTES && token.bytes().all(|byte| byte.is_ascii_hexdigit());
        if !is_token || port == ANY_PORT {
            return None;
        }
        Some(Self { port, token: token.into() })
    }

    /// Writes the address to `path`, as a file that only its owner can read.
    pub fn save(&self, path: &Path) -> io::Result<()> {
        let folder = path.parent().unwrap_or(path);
        std::fs::create_dir_all(folder)?;
        let mut file = tempfile::NamedTempFile::new_in(folder)?;
        writeln!(file, "{} {}", self.port, self.token)?;
        file.persist(path)?;
        Ok(())
    }

    /// The values of the `Host` header that mean this server.
    pub fn hosts(&self) -> [String; 2] {
        [self.host(Ipv4Addr::LOCALHOST), self.host("localhost")]
    }

    /// Compares hashes, so that the time it takes tells nothing of the token.
    pub fn has_token(&self, token: &str) -> bool {
        Sha256::digest(token) == Sha256::digest(&self.token)
    }

    /// Adds the port to `name`, unless it is HTTP's default, which a browser leaves out.
    fn host(&self, name: impl fmt::Display) -> String {
        if self.port == 80 { name.to_string() } else { format!("{name}:{}", self.port) }
    }
}

impl fmt::Display for ServerAddress {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "http://{}/{}/", self.host(Ipv4Addr::LOCALHOST), self.token)
    }
}

fn listen_locally(port: u16) -> io::Result<TcpListener> {
    TcpListener::bind((Ipv4Addr::LOCALHOST, port))
}

fn random_token() -> Result<String, Diagnostic> {
    let mut bytes = [0; TOKEN_BYTES];
    getrandom::fill(&mut bytes)
        .map_err(|error| Diagnostic::error(format!("cannot make a token: {error}")))?;
    Ok(hex(&bytes))
}
