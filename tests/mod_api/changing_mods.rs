//! A run that goes on with a mod missing, changed or added.

use crate::rig::{Folder, Run, Stage, assert_has};
use shiver::unstable::disk::Disk;
use shiver::unstable::journal::Recording;
use shiver_sdk::prelude::*;

const DATA: &str = "monster.it = { glyph = 'm', hp = 9, brain = 'counter' }
    tile.moss = { glyph = ',' }
    item.charm = { glyph = '(', modifiers.attack = 5 }";
const SCENARIO: &str = "map = '@m,'\nlegend = { m = 'it', ',' = 'moss' }\nplayer.items = ['charm']";

/// A build of the mod, whose one brain counts its turns and thinks aloud.
macro_rules! build {
    ($name:ident { $($field:ident: $type:ty),* } |$me:ident| $count:expr; $($more:ident)*) => {
        mod $name {
            use super::*;

            #[derive(Debug, Default, Serialize, Deserialize)]
            pub struct Counter {
                $(pub $field: $type),*
            }

            impl Monster for Counter {
                fn on_monster_turn(&mut self, turn: &mut Turn) -> Action {
                    let $me = self;
                    $count;
                    turn.think(format!("{:?}", $me));
                    Action::Wait
                }
            }

            shiver_sdk::export!(Counter $(, $more)*);
        }
    };
}

build!(first { turns: u32 } |me| me.turns += 1;);
build!(wider { turns: u32, mood: Option<i32> } |me| me.turns += 1;);
build!(reshaped { turns: String } |me| me.turns.push('|'););
build!(migrating { turns: String } |me| me.turns.push('|'); Upgrade);

/// Version 1 counts double, and version 2 keeps a tally.
#[derive(Default)]
struct Upgrade;

impl Migration for Upgrade {
    fn on_migrate(&mut self, old: &mut OldState) -> Result<(), String> {
        match old.version() {
            0 => old.convert(|counter: first::Counter| first::Counter { turns: counter.turns * 2 }),
            1 => old.convert(|counter: first::Counter| reshaped::Counter {
                turns: "|".repeat(counter.turns as usize),
            }),
            _ => Err("nobody wrote this step".into()),
        }
    }
}

/// A save in which the first build has counted to 2.
fn begun() -> Folder {
    let folder = Folder::new();
    Stage::of(first::shiver_parts(), DATA).saving_to(&folder.path("a")).open(SCENARIO).press("..");
    folder
}

fn resume(folder: &Folder, stage: Stage) -> Run {
    stage.saving_to(&folder.path("a")).resume()
}

fn next_thought(run: &mut Run) -> String {
    run.press(".").actors_of_kind("test:it")[0].thought.as_ref().unwrap().text.to_string()
}

fn at_version(version: u32) -> String {
    format!("state_version = {version}\n{DATA}")
}

#[test]
fn a_missing_mods_things_lie_dormant_and_come_back_with_it() {
    let folder = begun();
    let attack = |run: &Run| run.world().stat(run.world().player(), "attack");
    let mut run = resume(&folder, Stage::default());
    assert_has(&run.0.warnings()[0].to_string(), &["the mod `test` is not loaded"]);
    assert_eq!((run.0.summary().actors.len(), attack(&run)), (0, Some(2)));
    assert_eq!(run.press("dda").world().player().pos.x, 1, "over the moss, to the monster's cell");
    drop(run);

    let mut run = resume(&folder, Stage::of(first::shiver_parts(), DATA));
    assert_eq!((run.0.warnings().len(), attack(&run)), (1, Some(7)));
    assert_has(run.0.warnings()[0].message(), &["`test` is back"]);
    assert_eq!(run.actors_of_kind("test:it")[0].pos.distance(Pos::new(1, 0)), 1);
    assert_eq!(next_thought(&mut run), "Counter { turns: 3 }");
    assert_eq!(
        Recording::open(&Disk, &folder.path("a"), None).unwrap().world.digest(),
        run.world().digest()
    );
}

#[test]
fn without_the_games_own_mod_a_run_replays_but_does_not_go_on() {
    let folder = Folder::new();
    folder
        .with_mod("m", "game.it = { extends = 'core:basic', levels = ['a'] }\nlevel.a.map = '@.'");
    let played = folder.json("run --mod m --game it --keys d --save a");
    let before = folder.read("a");
    folder.refuses("run --save a", &["cannot go on", "--mod"]);
    assert_eq!((folder.json("replay a"), folder.read("a")), (played, before));
}

#[test]
fn changed_definitions_apply_from_then_on_and_the_past_replays_as_it_was() {
    let folder = Folder::new();
    folder.with_mod("m", "patch.monster.'classic:enemy'.attack = 4");
    folder.write("s.toml", "game = 'classic'\nmap = '@e'\nlegend.e = 'enemy'");
    let before = folder.json("run s.toml --turns 1 --save a");
    let after = folder.json("run --mod m --turns 1 --save a");
    assert_eq!([&before["player"]["hp"], &after["player"]["hp"]], [9, 5]);
    assert_eq!((folder.json("replay a --turn 1"), folder.json("replay a")), (before, after));
}

#[test]
fn a_new_field_needs_no_migration() {
    let folder = begun();
    let mut run = resume(&folder, Stage::of(wider::shiver_parts(), DATA));
    assert_eq!(next_thought(&mut run), "Counter { turns: 3, mood: None }");
}

#[test]
fn state_is_migrated_once_through_every_version_that_was_skipped() {
    let folder = begun();
    let stage = Stage::of(migrating::shiver_parts(), &at_version(2));
    assert_eq!(next_thought(&mut resume(&folder, stage.clone())), r#"Counter { turns: "|||||" }"#);
    assert_eq!(next_thought(&mut resume(&folder, stage)), r#"Counter { turns: "||||||" }"#);
}

#[test]
fn state_that_cannot_be_migrated_is_reported_and_kept() {
    let cases = [
        (Stage::of(reshaped::shiver_parts(), &at_version(1)), "exports no Migration"),
        (Stage::of(migrating::shiver_parts(), &at_version(3)), "version 2: nobody wrote this step"),
    ];
    for (stage, why) in cases {
        let folder = begun();
        let mut run = resume(&folder, stage);
        assert_has(&run.0.warnings()[0].to_string(), &["the mod `test` cannot be used", why]);
        assert!(run.press(".").actors_of_kind("test:it").is_empty());
        drop(run);
        let mut run = resume(&folder, Stage::of(migrating::shiver_parts(), &at_version(2)));
        assert_eq!(next_thought(&mut run), r#"Counter { turns: "|||||" }"#);
    }
}

#[test]
fn an_older_build_does_not_read_newer_state() {
    let folder = begun();
    resume(&folder, Stage::of(migrating::shiver_parts(), &at_version(2)));
    let run = resume(&folder, Stage::of(first::shiver_parts(), DATA));
    assert_has(&run.0.warnings()[0].to_string(), &["at version 2, and this build reads 0"]);
}

#[test]
fn a_change_of_shape_with_no_new_version_is_a_fault_that_says_what_to_do() {
    let folder = begun();
    let mut run = resume(&folder, Stage::of(reshaped::shiver_parts(), DATA));
    assert_has(&run.press(".").faults()[0], &["does not fit", "raise `state_version`"]);
    drop(run);
    let mut run = resume(&folder, Stage::of(first::shiver_parts(), DATA));
    assert_eq!(next_thought(&mut run), "Counter { turns: 3 }");
}

#[test]
fn a_renamed_mods_state_is_migrated_or_else_kept_for_the_old_one() {
    let renamed = |version: u32| {
        let data = format!("was = ['test']\n{}", at_version(version));
        Stage::default().with_code("tally", migrating::shiver_parts(), &data)
    };
    let folder = begun();
    let run = resume(&folder, renamed(3));
    assert_has(&run.0.warnings()[0].to_string(), &["the mod `tally` cannot be used", "it (1)"]);
    drop(run);
    let mut run = resume(&folder, Stage::of(first::shiver_parts(), DATA));
    assert_eq!(next_thought(&mut run), "Counter { turns: 3 }");
    drop(run);

    let mut run = resume(&folder, renamed(2));
    let thought = run.press(".").actors_of_kind("tally:it")[0].thought.clone().unwrap();
    assert_eq!(&*thought.text, r#"Counter { turns: "|||||||" }"#);
}
