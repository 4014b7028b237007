//! Turns the bytes of a file that someone has saved into text, within a limit on its size.

use crate::diagnostic::{Diagnostic, Source};
use encoding_rs::{DecoderResult, UTF_8, UTF_16BE, UTF_16LE};
use std::io::Read;
use std::path::Path;
use std::sync::Arc;

/// The most that a file may hold.
#[derive(Debug, Clone, Copy)]
pub struct SizeLimit {
    pub mebibytes: u64,
    /// What the limit is for, as an error names it: "a theme".
    pub subject: &'static str,
}

impl SizeLimit {
    pub const fn bytes(self) -> u64 {
        self.mebibytes << 20
    }

    /// Fails if `size` bytes are too many for what is at `path`.
    pub fn check(self, size: u64, path: &Path) -> Result<(), Diagnostic> {
        if size > self.bytes() {
            let Self { mebibytes, subject } = self;
            let path = path.display();
            let message = format!("{path} is over the limit of {mebibytes} MiB for {subject}");
            return Err(Diagnostic::error(message));
        }
        Ok(())
    }

    /// Reads all of `input`, but stops and fails as soon as it is over the limit. `size` is what
    /// it claims to hold, which saves growing the buffer.
    pub fn read(self, input: impl Read, size: u64, path: &Path) -> Result<Vec<u8>, Diagnostic> {
        let mut bytes = Vec::with_capacity(size.min(self.bytes()) as usize);
        let mut limited = input.take(self.bytes() + 1);
        limited.read_to_end(&mut bytes).map_err(|error| Diagnostic::io("read", path, &error))?;
        self.check(bytes.len() as u64, path)?;
        Ok(bytes)
    }
}

/// The text of a hand-written file, which may be in UTF-8 or UTF-16, with any line endings.
pub fn decode_source(path: &Path, bytes: &[u8]) -> Result<Arc<Source>, Diagnostic> {
    // The first release accepted UTF-16 with no byte order mark. A mark overrides this guess.
    let encoding = match bytes {
        [1..=255, 0, ..] => UTF_16LE,
        [0, 1..=255, ..] => UTF_16BE,
        _ => UTF_8,
    };
    let mut decoder = encoding.new_decoder();
    let capacity = decoder.max_utf8_buffer_length_without_replacement(bytes.len());
    let mut text = String::with_capacity(capacity.unwrap_or_default());
    let (result, _) = decoder.decode_to_string_without_replacement(bytes, &mut text, true);
    if result != DecoderResult::InputEmpty {
        let line = text.split('\n').count();
        let message = format!("{}:{line}: the text is neither UTF-8 nor UTF-16", path.display());
        return Err(Diagnostic::error(message).hint("save the file as UTF-8"));
    }
    Ok(source_from_text(&path.display().to_string(), &text))
}

/// `text` with plain line endings and no byte order mark, under the name that errors give it.
pub fn source_from_text(name: &str, text: &str) -> Arc<Source> {
    let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n");
    Arc::new(Source { name: name.into(), text })
}
