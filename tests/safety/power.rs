//! When a save is forced onto the disk, which is what survives a power cut.

use crate::rig::{Folder, Stage};
use shiver::{Action, Dir, Way};
use std::cell::Cell;
use std::ffi::c_int;

thread_local! {
    /// How long the last file that this thread synced was.
    static SYNCED: Cell<u64> = const { Cell::new(0) };
}

unsafe extern "C" {
    safe fn fsync(file: c_int) -> c_int;
}

/// Takes the place of the C library's in this program, to take note of it.
// SAFETY: it has that one's signature, and does all that it does.
#[unsafe(no_mangle)]
extern "C" fn fdatasync(file: c_int) -> c_int {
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
    shiver::unstable::disk::write_setting(&folder.path("settings.toml"), &id, &value).unwrap();
    assert_eq!(SYNCED.get(), folder.read("settings.toml").len() as u64);
}
