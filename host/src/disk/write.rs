//! Writes files so that neither a crash nor a power cut leaves half of one.

use super::syncing::sync_if_supported;
use crate::diagnostic::Diagnostic;
use std::fs::File;
use std::io::{self, Write};
use std::path::Path;
use tempfile::NamedTempFile;

/// How many folders Shiver may have just made for one file: its home, `saves`, and the game's.
const MAX_NEW_FOLDERS: usize = 3;
/// A file has a name between these two until it is whole.
const TEMPORARY_PREFIX: &str = ".shiver-";
const TEMPORARY_SUFFIX: &str = ".tmp";
const MAX_LINKS_FOLLOWED: usize = 40;

/// Makes `bytes` the file at `path`, all at once or not at all.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> Result<(), Diagnostic> {
    write_atomically_as(path, bytes, path)
}

/// Writes like [`write_atomically`] a file that is on its way to `destination`, which errors name.
pub fn write_atomically_as(
    path: &Path,
    bytes: &[u8],
    destination: &Path,
) -> Result<(), Diagnostic> {
    write_then_rename(path, bytes).map_err(|error| unwritable("write", destination, &error))
}

/// Writes like [`write_atomically`], but to the file that `path` leads to if it is a link, and with
/// the permissions that the file had. This is for a file that the player owns, since a link in a
/// mod's folder could lead anywhere.
pub fn write_through_links(path: &Path, bytes: &[u8]) -> Result<(), Diagnostic> {
    let mut target = path.to_owned();
    for _ in 0..MAX_LINKS_FOLLOWED {
        let Ok(next) = target.read_link() else {
            let old_metadata = target.metadata();
            write_atomically(&target, bytes)?;
            if let Ok(metadata) = old_metadata {
                // Not every file system has permissions.
                _ = std::fs::set_permissions(&target, metadata.permissions());
            }
            return Ok(());
        };
        target = folder_of(&target).join(next);
    }
    Err(Diagnostic::error(format!("cannot write {}: its links go round", path.display())))
}

/// Deletes the files in `folder` that a Shiver was writing when it was killed. One that is still
/// being written is locked. Nothing depends on this, so failures are passed over.
pub fn remove_abandoned_files(folder: &Path) {
    for entry in folder.read_dir().into_iter().flatten().flatten() {
        let name = entry.file_name().to_string_lossy().into_owned();
        if name.starts_with(TEMPORARY_PREFIX)
            && name.ends_with(TEMPORARY_SUFFIX)
            && entry.file_type().is_ok_and(|file_type| file_type.is_file())
            && let Ok(file) = File::open(entry.path())
            && file.try_lock().is_ok()
        {
            _ = std::fs::remove_file(entry.path());
        }
    }
}

/// A new file in `folder`, which is locked so that it is not taken for an abandoned one.
fn locked_temporary_file(folder: &Path) -> io::Result<NamedTempFile> {
    let mut builder = tempfile::Builder::new();
    builder.prefix(TEMPORARY_PREFIX).suffix(TEMPORARY_SUFFIX);
    #[cfg(unix)]
    builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o666));
    loop {
        let file = builder.tempfile_in(folder)?;
        // Another Shiver may have deleted it before it was locked.
        if file.as_file().lock().is_err() || file.path().exists() {
            return Ok(file);
        }
    }
}

fn write_then_rename(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let folder = folder_of(path);
    std::fs::create_dir_all(folder)?;
    let mut file = locked_temporary_file(folder)?;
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
