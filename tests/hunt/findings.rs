//! What a hunt makes of each sort of bug. The mods' code is written here, and runs natively.

use crate::rig::{Folder, Stage, assert_has};
use shiver::unstable::game::Library;
use shiver::unstable::lab::hunt::{Finding, Hunt, HuntReport};
use shiver::unstable::lab::{RunPlan, Scenario};
use shiver_sdk::prelude::*;
use std::time::Duration;

/// A game of one room, which is quick to play.
const GAME: &str = "
    setting.fixed.default = false
    game.tiny = { extends = 'core:basic', levels = ['room'] }
";
const ROOM: &str = "level.room.map = '@...'\n";

fn is_fixed(cx: &Context) -> bool {
    cx.setting("fixed").is_true()
}

/// Has two bugs, and the words of each differ from one time to the next.
#[derive(Default, Serialize, Deserialize)]
struct Clumsy;

impl Monster for Clumsy {
    fn on_monster_turn(&mut self, turn: &mut Turn) -> Action {
        let Some(enemy) = turn.nearest_enemy().filter(|_| !is_fixed(turn)) else {
            return Action::Wait;
        };
        match turn.pos().distance(enemy.pos) {
            1 => panic!("too near to {} (src/lib.rs:7)", enemy.kind),
            3 => turn.heal(enemy.id, -enemy.hp),
            _ => {}
        }
        Action::Wait
    }
}

/// A wrapper that opens doors which are not there.
#[derive(Default, Serialize, Deserialize)]
struct Fussy;

impl Monster for Fussy {
    fn on_monster_turn(&mut self, turn: &mut Turn) -> Action {
        let advice = turn.ask_wrapped();
        let is_hurt = turn.me().hp < turn.me().max_hp;
        if is_hurt && !is_fixed(turn) { Action::Close(Dir::North) } else { advice }
    }
}

/// Remembers every turn, or once it is fixed only the last two hundred.
#[derive(Default, Serialize, Deserialize)]
struct Diary {
    turns: Vec<u32>,
}

impl Behaviour for Diary {
    const TOPICS: &[Topic] = &[Topic::TurnEnd];

    fn on_turn_end(&mut self, cx: &mut Context) {
        self.turns.push(cx.turn_number());
        if self.turns.len() > 200 && is_fixed(cx) {
            self.turns.remove(0);
        }
    }
}

/// Goes wrong only on a real level, and only after it has counted some turns there.
#[derive(Default, Serialize, Deserialize)]
struct Fuse {
    turns: u32,
}

impl Behaviour for Fuse {
    const TOPICS: &[Topic] = &[Topic::TurnEnd];

    fn on_turn_end(&mut self, cx: &mut Context) {
        self.turns += u32::from(cx.level().id.is("room"));
        assert!(self.turns != 30 || is_fixed(cx), "bang");
    }
}

#[derive(Default)]
struct Quake;

impl Generator for Quake {
    fn on_generate_level(&mut self, level: &mut Level) {
        assert!(level.setting("fixed").is_true(), "the roof falls in");
        level.set_start(Pos::new(1, 1));
    }
}

shiver_sdk::export!(Clumsy, Fussy, Diary, Fuse, Quake);

fn library(data: &str) -> Library {
    Stage::of(shiver_parts(), &format!("{data}\n{GAME}")).library().unwrap()
}

fn hunt(folder: &Folder, data: &str, seeds: &str, is_fixed: bool) -> HuntReport {
    let hunt = Hunt {
        mods_under_test: &["test".into()],
        scenario: None,
        game: Some("tiny"),
        settings: settings(is_fixed),
        profile: Default::default(),
        seeds: &seeds.parse().unwrap(),
        time: Duration::from_secs(3600),
        jobs: Some(1),
        out: &folder.path("out"),
    };
    let report = hunt.run(library(data), &|| Ok(library(data)), &|_| {}).unwrap();
    assert!(report.error.is_none(), "{}", report.error.unwrap());
    report
}

fn settings(is_fixed: bool) -> shiver::unstable::content::Settings {
    [("test:fixed".into(), shiver::unstable::content::Scalar::Flag(is_fixed))].into()
}

/// Checks that the scenario of `finding` fails until the mod is fixed, and returns its text.
#[track_caller]
fn check_regression_test(finding: &Finding, data: &str) -> String {
    let scenario = Scenario::read(&finding.scenario).unwrap();
    let text = std::fs::read_to_string(&finding.scenario).unwrap();
    assert!(scenario.can_fail());
    let library = library(data);
    for is_fixed in [false, true] {
        let plan = RunPlan {
            scenario: Some(&scenario),
            settings: settings(is_fixed),
            ..RunPlan::default()
        };
        let mut game = plan.open(&library, None, None).unwrap();
        assert_eq!(plan.play(&mut game, &library, |_| {}).unwrap().is_empty(), is_fixed, "{text}");
    }
    text
}

#[test]
fn each_distinct_fault_is_reported_once_on_the_smallest_map() {
    let folder = Folder::new();
    let data = format!("{ROOM}monster.oaf = {{ glyph = 'o', hp = 5, brain = 'clumsy' }}");
    let report = hunt(&folder, &data, "0..1", false);

    let mut found = Vec::new();
    for finding in &report.findings {
        check_regression_test(finding, &data);
        let size = finding.size.unwrap();
        found.push((finding.cause, size.turns, size.actors, size.width * size.height));
    }
    assert_eq!(found, [("panic", 1, 2, 2), ("reply", 1, 2, 4)]);
    assert_eq!(folder.path("out").read_dir().unwrap().count(), 2);
    let unreached: Vec<&str> = report.unreached.iter().map(|thing| &*thing.id).collect();
    assert_eq!(unreached, ["test:diary", "test:fuse", "test:fussy", "test:quake"]);
}

#[test]
fn refusals_are_blamed_on_the_brain_that_chose_the_action() {
    let data = format!("{ROOM}wrapper.fussy = {{ brain = 'fussy', kinds = ['core:skeleton'] }}");
    let folder = Folder::new();
    let report = hunt(&folder, &data, "0..1", false);
    let [finding] = &report.findings[..] else { panic!("{:#?}", report.findings) };
    assert_eq!((&*finding.mod_id, &*finding.part, finding.cause), ("test", "fussy", "refused"));
    assert_has(&finding.detail, &["`core:skeleton`", "10 turns in a row", "`close`"]);
    assert_has(&check_regression_test(finding, &data), &["refusals = [0, 9]", "wait 10 times"]);
}

#[test]
fn state_that_grows_is_found_and_state_that_levels_off_is_not() {
    let folder = Folder::new();
    let data = format!("behaviours = ['diary']\n{ROOM}");
    let report = hunt(&folder, &data, "0..1", false);
    let finding = report.findings.iter().find(|finding| finding.mod_id == "test").unwrap();
    assert_eq!((&*finding.part, finding.cause), ("diary", "growing"));
    assert_has(&check_regression_test(finding, &data), &["stored = { \"test\" = [0, "]);
    assert_eq!(finding.size.unwrap().actors, 1);

    assert!(
        hunt(&folder, &data, "0..1", true).findings.iter().all(|finding| finding.mod_id != "test")
    );
}

#[test]
fn what_no_map_can_show_starts_from_a_recording() {
    let folder = Folder::new();
    let data = format!("behaviours = ['fuse']\n{ROOM}");
    let report = hunt(&folder, &data, "0..2", false);
    let finding = report.findings.iter().find(|finding| finding.mod_id == "test").unwrap();
    assert!(finding.size.is_none());
    assert_has(&check_regression_test(finding, &data), &["from = \"moment.journal\"", "turn = 29"]);
}

#[test]
fn a_game_that_cannot_start_is_a_finding() {
    let folder = Folder::new();
    let data = "level.room = { generator = 'quake', width = 3, height = 3, fill = 'core:floor' }";
    let report = hunt(&folder, data, "0..1", false);
    let finding = report.findings.iter().find(|finding| finding.mod_id == "test").unwrap();
    assert_has(&check_regression_test(finding, data), &["the roof falls in", "travel test:room"]);
}
