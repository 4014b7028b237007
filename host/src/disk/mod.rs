//! Everything that Shiver reads from or writes to the file system as a matter of course.

mod bundled;
mod home;
mod journal_names;
mod locked_file;
mod mods;
mod open_save;
mod profile;
mod read;
mod recordings;
mod saves;
mod settings;
mod syncing;
mod write;

pub use bundled::{bundled_ids, bundled_mods, is_bundled, names_for_users};
pub use home::Home;
pub use journal_names::unused_journal_path;
pub use mods::{
    author_of_pack, find_mod_folder, load_content, read_mod, read_required_style_sheet, read_theme,
    read_with_bundled,
};
pub use profile::{ProfileFile, read_profile};
pub use read::{entries, files_under, read_bytes, read_source, read_text};
pub use recordings::Disk;
pub use saves::{SaveFile, Saves, mark_as_played, read_saved_run};
pub use settings::{read_preferences, read_settings, write_setting};
pub use write::{
    remove_abandoned_files, sync_folders_above, unwritable, write_atomically, write_atomically_as,
};
