//! Writes files so that neither a crash nor a power cut leaves half of one.

use super::syncing::sync_if_supported;
use crate::diagnostic::Diagnostic;
use std::fs::File;
use std::io::{self, Write};
use std::path::Path;

/// How many folders Shiver may have just made for one file: its home, `saves`, and the game's.
const MAX_NEW_FOLDERS: usize = 3;

/// Makes `bytes` the file at `path`, all at once or not at all.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> Result<(), Diagnostic> {
    write_then_rename(path, bytes).map_err(|error| unwritable("write", path, &error))
}

fn write_then_rename(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let folder = folder_of(path);
    std::fs::create_dir_all(folder)?;
    let builder = &mut tempfile::Builder::new();
    #[cfg(unix)]
    builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o666));
    let mut file = builder.tempfile_in(folder)?;
    file.as_file_mut().write_all(bytes)?;
    // Otherwise a power cut could keep the new name and lose both the old bytes and the new.
    sync_if_supported(file.as_file())?;
    file.persist(path)?;
    sync_folders_above(path);
    Ok(())
}

/// Makes the name of the file at `path` survive a power cut, and the names of the folders above it,
/// which may be just as new. Not every system can sync a folder, so a failure is passed over.
pub fn sync_folders_above(path: &Path) {
    for ancestor in path.ancestors().take(MAX_NEW_FOLDERS + 1) {
        if let Ok(folder) = File::open(folder_of(ancestor)) {
            _ = folder.sync_all();
        }
    }
}

/// The error for a file or folder that could not be made.
pub fn unwritable(verb: &str, path: &Path, error: &io::Error) -> Diagnostic {
    Diagnostic::io(verb, path, error).hint(
        "make that place writable, with room in it; SHIVER_HOME moves all that Shiver keeps by itself",
    )
}

fn folder_of(path: &Path) -> &Path {
    match path.parent() {
        Some(folder) if !folder.as_os_str().is_empty() => folder,
        _ => Path::new("."),
    }
}
