//! What outlasts a run.

use crate::rig::{Folder, Run, Stage, assert_has};
use shiver::unstable::disk::{Disk, ProfileFile};
use shiver::unstable::game::Request;
use shiver::unstable::journal::Recording;
use shiver::unstable::profile::ProfileSource;
use shiver::unstable::replay::verify::Verifier;
use shiver_sdk::prelude::*;
use std::rc::Rc;

const DATA: &str = "behaviours = ['diary']
    level.hall.map = '@..>'
    game.it = { extends = 'core:basic', levels = ['hall'] }";

parts! {
    // It says what the profile holds, and adds the column of each step to it.
    Diary: Behaviour {
        const TOPICS: &[Topic] = &[Topic::Arrived, Topic::Moved];

        fn on_event(&mut self, cx: &mut Context, event: &Event) {
            if let Event::Moved { to, .. } = event {
                cx.add_to_profile("steps", &to.x);
                cx.store(Scope::Profile, "last", &to.x);
            } else {
                let steps: Vec<i32> = cx.load(Scope::Profile, "steps");
                cx.say(format!("Read {steps:?} {}", cx.load::<i32>(Scope::Profile, "last")));
            }
        }
    }
    Negate: Migration {
        fn on_migrate(&mut self, old: &mut OldState) -> Result<(), String> {
            match old.name() {
                "last" => old.convert(|last: i32| -last),
                _ => Ok(()),
            }
        }
    }
}

fn stage() -> Stage {
    Stage::of(shiver_parts(), DATA)
}

/// Starts or resumes the run in `save`, with the folder's profile.
fn open(stage: &Stage, folder: &Folder, save: &str) -> Run {
    let request = Request {
        game: Some("it"),
        save: Some(&folder.path(save)),
        profile: ProfileSource::Stored(Rc::new(ProfileFile(folder.path("profile.json")))),
        ..Request::default()
    };
    Run(request.open(&stage.library().unwrap(), &Disk).unwrap())
}

fn read_by_new_run(stage: &Stage, folder: &Folder) -> String {
    _ = std::fs::remove_file(folder.path("new"));
    open(stage, folder, "new").log().concat()
}

#[test]
fn a_run_reads_what_the_last_one_wrote_and_is_verified_without_it() {
    let folder = Folder::new();
    open(&stage(), &folder, "a").press("dd");
    assert_eq!(open(&stage(), &folder, "b").press("d").log(), ["Read [1, 2] 2"]);

    std::fs::remove_file(folder.path("profile.json")).unwrap();
    let mut recording = Recording::open(&Disk, &folder.path("b"), None).unwrap();
    let findings = Verifier::of(&stage().library().unwrap()).verify(&mut recording).unwrap();
    assert!(!findings.has_changes() && findings.commands_with_other_rules == 0, "{findings:?}");
    assert!(!folder.path("profile.json").exists());
}

#[test]
fn runs_at_once_all_keep_what_they_add() {
    let folder = Folder::new();
    std::thread::scope(|scope| {
        for save in ["a", "b", "c"] {
            let folder = &folder;
            scope.spawn(move || _ = open(&stage(), folder, save).press(&"da".repeat(5)));
        }
    });
    let read = read_by_new_run(&stage(), &folder);
    assert_eq!((read.matches('1').count(), read.matches(',').count()), (15, 29), "{read}");
}

/// A kill can fall before or after the merge of any command, and the profile is replaced whole.
#[test]
fn whenever_a_run_was_killed_opening_it_merges_each_write_once() {
    let folder = Folder::new();
    let mut run = open(&stage(), &folder, "a");
    let mut profiles = vec![Vec::new()];
    for key in ["d", "d", "a"] {
        run.press(key);
        profiles.push(folder.read("profile.json"));
    }
    drop(run);
    for profile in profiles {
        folder.write("profile.json", profile);
        open(&stage(), &folder, "a");
        open(&stage(), &folder, "a");
        assert_eq!(read_by_new_run(&stage(), &folder), "Read [1, 2, 1] 1");
    }
}

#[test]
fn a_profile_migrates_and_outlasts_its_mod() {
    let folder = Folder::new();
    open(&stage(), &folder, "a").press("dd");
    let other = Stage::default().with_code("other", shiver_parts(), DATA);
    assert_eq!(open(&other, &folder, "b").press("d").log(), ["Read [] 0"]);

    let newer = Stage::of(shiver_parts(), &format!("state_version = 1\n{DATA}"));
    assert_eq!(read_by_new_run(&newer, &folder), "Read [1, 2] -2");
    open(&newer, &folder, "c").press("d");
    assert_has(
        &read_by_new_run(&stage(), &folder),
        &["starts without the profile of `test`", "Read [] 0"],
    );
    assert_eq!(read_by_new_run(&newer, &folder), "Read [1, 2, 1] 1");
}

#[test]
fn a_scenario_gives_a_profile_as_a_table_or_as_a_file() {
    stage().check(
        "map = '@.'\nkeys = 'd'\nprofile = { 'test:steps' = [7], 'test:last' = 7 }
        expect = [{ message = 'Read [7] 7', profile.'test:steps' = [7, 1] }]",
    );
    let path = crate::rig::repository("tests/frozen/profile.json");
    stage().check(&format!(
        "map = '@'\nprofile = {path:?}\nexpect = [{{ message = 'Read [1, 2] 2' }}]"
    ));
}

#[test]
fn a_damaged_profile_is_named_and_left_alone() {
    let folder = Folder::new();
    folder.write("p.json", "{ \"format\": 1, \"mods\": ");
    for line in ["run --turns 1", "sim --seeds 0..1", "hunt --out found"] {
        folder.refuses(&format!("{line} --profile p.json"), &["p.json is not a profile", "line 1"]);
    }
    folder.refuses("sim --seeds 0..1 --profile none.json", &["none.json"]);
    folder
        .write("s.toml", "map = '@'\nprofile.wins = 1")
        .refuses("run s.toml", &["`wins` needs its mod's name"]);
    assert_eq!(folder.read("p.json").len(), 23);
}
