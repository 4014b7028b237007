//! How records lie in the file.
//!
//! The file opens with [`MAGIC`] and a format number. Each record is its kind (1 byte), its length
//! (4), a CRC-32 of those five bytes (4), its body, and a CRC-32 of the body (4), all
//! little-endian.

pub const MAGIC: &[u8; 8] = b"SHIVER\x1a\n";
pub const FORMAT: u32 = 1;
/// The length of the magic and the format number together.
pub const PREAMBLE_BYTES: usize = 12;
pub const BYTES_BEFORE_BODY: usize = 9;
pub const BYTES_AFTER_BODY: usize = 4;

/// A recording is held in memory whole, with its table of names and texts, so both have a limit.
pub const MAX_FILE_BYTES: u64 = 1 << 30;
pub const MAX_NAMES: usize = 4_000_000;

/// The kinds of record.
pub mod kind {
    pub const HEADER: u8 = 1;
    pub const STEP: u8 = 2;
    /// A record of this kind or above adds no facts, so a reader that does not know it skips it.
    pub const FIRST_SKIPPABLE: u8 = 128;
    pub const SNAPSHOT: u8 = 128;
    pub const BOOKMARK: u8 = 129;
}

pub fn preamble() -> Vec<u8> {
    [&MAGIC[..], &FORMAT.to_le_bytes()].concat()
}

/// Adds one record to `out`.
pub fn write_record(out: &mut Vec<u8>, kind: u8, body: &[u8]) {
    let start = out.len();
    out.push(kind);
    out.extend((body.len() as u32).to_le_bytes());
    out.extend(crc32fast::hash(&out[start..]).to_le_bytes());
    out.extend(body);
    out.extend(crc32fast::hash(body).to_le_bytes());
}

pub enum NextRecord<'a> {
    Whole {
        kind: u8,
        body: &'a [u8],
    },
    /// There is nothing more, or only part of a record whose writing was cut short.
    End,
    Damaged(&'static str),
}

/// Reads the record that `bytes` start with.
pub fn read_record(bytes: &[u8]) -> NextRecord<'_> {
    let Some((head, rest)) = bytes.split_first_chunk::<5>() else { return NextRecord::End };
    let Some((head_checksum, rest)) = rest.split_first_chunk::<4>() else { return NextRecord::End };
    if crc32fast::hash(head) != u32::from_le_bytes(*head_checksum) {
        if head_checksum.ends_with(&[0]) && is_zeros(rest) {
            return NextRecord::End;
        }
        return NextRecord::Damaged("a record's length fails its checksum");
    }

    let [kind, length @ ..] = *head;
    let length = u32::from_le_bytes(length) as usize;
    let Some((body, rest)) = rest.split_at_checked(length) else { return NextRecord::End };
    let Some((checksum, rest)) = rest.split_first_chunk::<4>() else { return NextRecord::End };
    if crc32fast::hash(body) == u32::from_le_bytes(*checksum) {
        return NextRecord::Whole { kind, body };
    }
    // One flipped byte must not pass for a power cut, so a cut needs a whole checksum's worth of
    // zeros.
    if is_zeros(rest) && (is_zeros(checksum) || rest.len() >= checksum.len()) {
        return NextRecord::End;
    }
    NextRecord::Damaged("a record fails its checksum")
}

/// After a power cut a file can have its new length, and zeros where its last bytes should be.
fn is_zeros(bytes: &[u8]) -> bool {
    bytes.iter().all(|&byte| byte == 0)
}
