//! Forces a file onto the disk, on the file systems that can.

use std::fs::File;
use std::io;

/// The errors by which a system says that it cannot sync, and for which Rust has no kind:
/// `ERROR_INVALID_FUNCTION` and `ERROR_NOT_SUPPORTED` on Windows, and `ENOTTY` and `ENOTSUP` on macOS.
const OTHER_UNSUPPORTED_CODES: &[i32] = if cfg!(windows) {
    &[1, 50]
} else if cfg!(target_os = "macos") {
    &[25, 45]
} else {
    &[]
};

/// Makes the bytes of `file` survive a power cut, and returns whether its file system can do that.
pub fn sync_if_supported(file: &File) -> io::Result<bool> {
    match file.sync_data() {
        Ok(()) => Ok(true),
        Err(error) if is_unsupported(&error) => Ok(false),
        Err(error) => Err(error),
    }
}

fn is_unsupported(error: &io::Error) -> bool {
    matches!(error.kind(), io::ErrorKind::Unsupported | io::ErrorKind::InvalidInput)
        || error.raw_os_error().is_some_and(|code| OTHER_UNSUPPORTED_CODES.contains(&code))
}
