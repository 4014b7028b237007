//! How records lie in the file.
//!
//! The file opens with [`MAGIC`] and a format number. Each record is its kind (1 byte), its length
//! (4), a CRC-32 of those five bytes (4), its body, and a CRC-32 of the body (4), all little-endian.

pub const MAGIC: &[u8; 8] = b"SHIVER\x1a\n";
pub const FORMAT: u32 = 1;
/// The magic and the format number.
pub const PREAMBLE: usize = 12;

/// The most bytes in a file, and the most distinct names and texts. Both are held in memory.
pub const BYTES: u64 = 1 << 30;
pub const NAMES: usize = 4_000_000;

pub const HEADER: u8 = 1;
pub const STEP: u8 = 2;
/// A record of this kind or above adds no facts, so a reader that does not know it skips it.
pub const SKIPPABLE: u8 = 128;
/// Its version and turn, then the world at the end of that turn, with names of its own.
pub const SNAPSHOT: u8 = 128;
pub const BOOKMARK: u8 = 129;

pub fn preamble() -> Vec<u8> {
    [&MAGIC[..], &FORMAT.to_le_bytes()].concat()
}

pub fn put(out: &mut Vec<u8>, kind: u8, body: &[u8]) {
    let start = out.len();
    out.push(kind);
    out.extend((body.len() as u32).to_le_bytes());
    out.extend(crc32fast::hash(&out[start..]).to_le_bytes());
    out.extend(body);
    out.extend(crc32fast::hash(body).to_le_bytes());
}

pub enum Next<'a> {
    Record {
        kind: u8,
        body: &'a [u8],
        rest: &'a [u8],
    },
    /// Nothing more, or only part of a record whose writing was cut short.
    End,
    Damaged(&'static str),
}

pub fn next(bytes: &[u8]) -> Next<'_> {
    let Some((&[ref head @ .., a, b, c, d], rest)) = bytes.split_first_chunk::<9>() else {
        return Next::End;
    };
    if crc32fast::hash(head) != u32::from_le_bytes([a, b, c, d]) {
        return if d == 0 && is_blank(rest) {
            Next::End
        } else {
            Next::Damaged("a record's length fails its checksum")
        };
    }
    let [kind, length @ ..] = *head;
    let whole = rest.split_at_checked(u32::from_le_bytes(length) as usize);
    match whole.and_then(|(body, rest)| Some((body, rest.split_first_chunk()?))) {
        None => Next::End,
        Some((body, (sum, rest))) if crc32fast::hash(body) == u32::from_le_bytes(*sum) => {
            Next::Record { kind, body, rest }
        }
        // One flipped byte must not pass for this, so it takes a whole checksum of zeros.
        Some((_, (sum, rest))) if is_blank(rest) && (is_blank(sum) || rest.len() >= sum.len()) => {
            Next::End
        }
        Some(_) => Next::Damaged("a record fails its checksum"),
    }
}

/// After a power cut a file can have its new length, and zeros where its last bytes should be.
fn is_blank(bytes: &[u8]) -> bool {
    bytes.iter().all(|&byte| byte == 0)
}
