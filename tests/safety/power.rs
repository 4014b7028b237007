//! When a save is forced onto the disk, which is what survives a power cut.

use crate::rig::{Folder, Stage, assert_has};
use shiver::{Action, Dir, Way};
use std::cell::Cell;
use std::ffi::c_int;

thread_local! {
    /// How long the last file that this thread synced was.
    static SYNCED: Cell<u64> = const { Cell::new(0) };
    /// The error with which syncing fails on this thread, if it does.
    static SYNC_ERROR: Cell<Option<c_int>> = const { Cell::new(None) };
}

unsafe extern "C" {
    safe fn fsync(file: c_int) -> c_int;
    safe fn __errno_location() -> *mut c_int;
}

/// Takes the place of the C library's in this program, to take note of it or make it fail.
// SAFETY: it has that one's signature, and does all that it does.
#[unsafe(no_mangle)]
extern "C" fn fdatasync(file: c_int) -> c_int {
    if let Some(error) = SYNC_ERROR.get() {
        // SAFETY: the C library gives each thread a valid place for its `errno`.
        unsafe { __errno_location().write(error) };
        return -1;
    }
    SYNCED.set(std::fs::metadata(format!("/proc/self/fd/{file}")).map_or(0, |about| about.len()));
    fsync(file)
}

#[test]
fn at_the_start_a_change_of_level_the_end_and_an_exit_but_not_every_turn() {
    let folder = Folder::new();
    let data = "level.one.map = '@>'\nlevel.two.map = '<@>'
        patch.game.'lamp:lamp'.levels = ['one', 'two']";
    let stage = Stage::default().with_data("m", data).saving_to(&folder.path("a"));
    let is_safe = || SYNCED.get() == folder.read("a").len() as u64;
    let east = Action::Move(Dir::East);
    let down = Action::Stairs(Way::Down);

    let mut run = stage.game(None, Some(1)).unwrap();
    assert!(is_safe());
    for (action, expected) in [(&east, false), (&down, true), (&east, false)] {
        assert_eq!((run.act(action.clone()), is_safe()), (None, expected), "{action:?}");
    }
    drop(run);
    assert!(is_safe());
    let mut run = stage.resume();
    assert_eq!((run.act(east), run.act(down)), (None, None));
    assert!(run.world().is_over() && is_safe());
}

#[test]
fn a_file_that_replaces_another_is_synced_whole() {
    let folder = Folder::new();
    let id = "m:it".into();
    let value = shiver::unstable::content::Scalar::Number(1);
    let defs = shiver::unstable::content::Definitions::default();
    let context = shiver::unstable::content::SettingsContext {
        defs: &defs,
        names: defs.names(),
        is_of_unloaded_mod: &|_, _| false,
    };
    shiver::unstable::disk::write_setting(&folder.path("settings.toml"), &context, &id, &value)
        .unwrap();
    assert_eq!(SYNCED.get(), folder.read("settings.toml").len() as u64);
}

#[test]
fn a_file_system_that_cannot_sync_gives_one_warning_and_one_that_fails_to_is_an_error() {
    const EIO: c_int = 5;
    const EINVAL: c_int = 22;
    const ENOSYS: c_int = 38;
    const EOPNOTSUPP: c_int = 95;

    let folder = Folder::new();
    let data = "level.one.map = '@>'\nlevel.two.map = '<@>'
        patch.game.'lamp:lamp'.levels = ['one', 'two']";
    let stage = Stage::default().with_data("m", data);
    for error in [EINVAL, ENOSYS, EOPNOTSUPP] {
        SYNC_ERROR.set(Some(error));
        let mut run = stage.clone().saving_to(&folder.path(&error.to_string())).resume();
        run.press("d>").0.bookmark("a report").unwrap();
        let [warning] = run.0.warnings() else { panic!("{:?}", run.0.warnings()) };
        assert_has(warning.message(), &["cannot force a file onto the disk"]);
        assert_eq!(folder.json(&format!("replay {error}"))["level"], "m:two");
        shiver::unstable::disk::write_atomically(&folder.path("report"), b"").unwrap();
    }

    SYNC_ERROR.set(Some(EIO));
    let failure = stage.saving_to(&folder.path("a")).game(None, None).err();
    SYNC_ERROR.set(None);
    assert_has(&failure.unwrap().to_string(), &["cannot save to"]);
}
