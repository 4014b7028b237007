//! `--verify` lists the decisions that changed, and no others.

use crate::rig::{Folder, Stage, assert_has};
use serde_json::json;
use shiver::unstable::disk::Disk;
use shiver::unstable::journal::Recording;
use shiver::unstable::replay::verify::{Findings, Verifier};

/// A build of one mod with every kind of hook. It may differ from the recorded one in its
/// inner brain, its wrapper, all its other hooks, or the type of what it remembers.
macro_rules! build {
    ($name:ident: $inner:expr, $outer:expr, $others:expr, $memory:ty) => {
        mod $name {
            use shiver_sdk::prelude::*;

            #[derive(Default, Serialize, Deserialize)]
            struct Inner {
                #[serde(skip_serializing_if = "Option::is_none")]
                extra: Option<$memory>,
            }

            impl Monster for Inner {
                fn on_monster_turn(&mut self, turn: &mut Turn) -> Action {
                    turn.store(Scope::Mod, "scratch", &self.extra.get_or_insert_default().clone());
                    let is_changed = $inner && (turn.turn_number(), turn.me().id.0) == (2, 3);
                    if is_changed { Action::Wait } else { turn.ask("core:hunter") }
                }
            }

            #[derive(Default, Serialize, Deserialize)]
            struct Outer;

            impl Monster for Outer {
                fn on_monster_turn(&mut self, turn: &mut Turn) -> Action {
                    let action = turn.ask_wrapped();
                    if $outer && turn.turn_number() == 3 { Action::Wait } else { action }
                }
            }

            #[derive(Default, Serialize, Deserialize)]
            struct All;

            impl Behaviour for All {
                const TOPICS: &[Topic] = &[
                    Topic::TurnEnd,
                    Topic::Arrived,
                    Topic::Action,
                    Topic::Effect,
                    Topic::Use,
                    Topic::Field,
                    Topic::Death,
                ];

                fn on_turn_end(&mut self, cx: &mut Context) {
                    cx.set_flag("roll", cx.dice().roll(0..=9999) + $others);
                }

                fn on_event(&mut self, cx: &mut Context, _: &Event) {
                    cx.set_field("fog", [Pos::new(0, 0)], 9 + $others);
                    cx.start_encounter("tale");
                }

                fn before_action(
                    &mut self,
                    _: &mut Context,
                    _: ActorId,
                    action: &mut Action,
                ) -> Verdict {
                    if matches!(action, Action::Drop(_)) && $others == 0 {
                        Verdict::refuse("No.")
                    } else {
                        Verdict::Allow
                    }
                }

                fn before_effect(&mut self, cx: &mut Context, _: &mut Effect) -> Verdict {
                    cx.set_flag("seen", cx.dice().roll(0..=9999) + $others);
                    Verdict::Allow
                }

                fn on_use(&mut self, cx: &mut Context, usage: &Usage) -> Verdict {
                    cx.heal(usage.user, $others);
                    let victim = cx.spawn(Spawn::new("it", Pos::new(1, 0)));
                    cx.strike(usage.user, victim, 99, None);
                    Verdict::Allow
                }

                fn before_death(&mut self, cx: &mut Context, _: &Death) -> Verdict {
                    cx.set_flag("dying", $others);
                    Verdict::Allow
                }

                fn on_field_turn(&mut self, _: &mut Context, field: &mut Field) {
                    field.set(Pos::new(0, 0), field.at(Pos::new(0, 0)) - 1 + $others);
                }
            }

            #[derive(Default)]
            struct Hall;

            impl Generator for Hall {
                fn on_generate_level(&mut self, level: &mut Level) {
                    level.set_start(Pos::new(0, 0));
                    level.place_item(Pos::new(level.dice().roll(1..=5) + $others, 0), "charm");
                    for x in 7..9 {
                        level.spawn(Spawn::new("it", Pos::new(x, 0)));
                    }
                    level.spawn(Spawn::new("sleeper", Pos::new(0, 1)));
                }
            }

            #[derive(Default, Serialize, Deserialize)]
            struct Tale;

            impl Encounter for Tale {
                type Choice = ();

                fn is_available(&self, _: &Context) -> bool {
                    $others == 0
                }

                fn on_start(&mut self, _: &mut Context) -> Step<()> {
                    Step::new(format!("{}", $others)).option((), "")
                }

                fn on_choice(&mut self, cx: &mut Context, (): ()) -> Step<()> {
                    Step::end(format!("{}", cx.dice().roll(0..=9999) + $others))
                }
            }

            struct Law;

            impl Rules for Law {
                const TOPICS: &[Topic] =
                    &[Topic::AttackTable, Topic::ActionTime, Topic::NoticeChance, Topic::Kill];

                fn attack_table(_: &Context, attack: &Attack) -> AttackTable {
                    AttackTable::new().row(1, AttackRow::hit(attack.amount + $others))
                }

                fn action_time(_: &Context, _: &Effort) -> u32 {
                    Effort::ORDINARY_TICKS + $others
                }

                fn notice_chance(_: &Context, _: &Notice) -> i32 {
                    $others
                }

                fn on_kill(cx: &Context, _: &Death) {
                    cx.set_flag("killed", $others);
                }
            }

            shiver_sdk::export!(Inner, Outer, All, Hall, Tale, Law);
        }
    };
}

build!(recorded: false, false, 0, u32);
build!(other_memory: false, false, 0, u64);
build!(other_inner: true, false, 0, u32);
build!(other_outer: false, true, 0, u32);
build!(other_hooks: false, false, 1, u32);

const DATA: &str = "behaviours = ['all']
    game.it = { extends = 'core:basic', levels = ['hall'], rules = 'law' }
    monster.sleeper = { glyph = 'z', hp = 1, brain = 'core:idle', asleep = true }
    level.hall = { generator = 'hall', width = 9, height = 2, fill = 'core:floor' }
    monster.it = { glyph = 'm', hp = 9, brain = 'inner' }
    wrapper.all.brain = 'outer'
    field.fog.behaviours = ['all']
    item.charm = { glyph = '(', verb = 'rub', behaviours = ['all'] }
    encounter.tale.code = 'tale'
    patch.monster.'core:player'.items = ['charm']";

fn judged_by(stage: Stage) -> Findings {
    let folder = Folder::new();
    let recorder = Stage::of(recorded::shiver_parts(), DATA).saving_to(&folder.path("a"));
    assert_eq!(recorder.game(Some("it"), None).unwrap().press("1iadiau...").faults(), [""; 0]);
    let mut recording = Recording::open(&Disk, &folder.path("a"), None).unwrap();
    Verifier::of(&stage.library().unwrap()).verify(&mut recording).unwrap()
}

fn changes(stage: Stage) -> Vec<String> {
    let changed = judged_by(stage).changed.into_iter();
    changed
        .map(|change| {
            format!(
                "{} {} {}: {} → {}",
                change.turn,
                change.part,
                change.actor.unwrap(),
                change.was,
                change.now
            )
        })
        .collect()
}

#[test]
fn the_same_build_and_a_new_layout_of_memory_change_nothing() {
    assert_eq!(changes(Stage::of(recorded::shiver_parts(), DATA)), [""; 0]);
    assert_eq!(changes(Stage::of(other_memory::shiver_parts(), DATA)), [""; 0]);
}

#[test]
fn a_change_is_laid_at_neither_the_wrapper_nor_the_next_monster_nor_later_turns() {
    let inner = ["2 test:inner #3: The it #3 chose to move west. → The it #3 chose to wait."];
    assert_eq!(changes(Stage::of(other_inner::shiver_parts(), DATA)), inner);
    let outer = [2, 3].map(|id| {
        let was = format!("The it #{id} chose to move west. It thought “hunting”.");
        format!("3 test:outer #{id}: {was} → The it #{id} chose to wait.")
    });
    assert_eq!(changes(Stage::of(other_outer::shiver_parts(), DATA)), outer);
}

#[test]
fn every_kind_of_hook_is_judged() {
    let changed = judged_by(Stage::of(other_hooks::shiver_parts(), DATA)).changed;
    let hooks: std::collections::BTreeSet<&str> =
        changed.iter().map(|change| &*change.hook).collect();
    let mut expected = shiver_sdk::abi::Occasion::HOOKS.to_vec();
    expected.retain(|hook| {
        !["on_monster_turn", "on_migrate", "on_look"].contains(hook) && !hook.starts_with("on_bot")
    });
    assert_eq!(hooks, expected.into_iter().collect());
}

#[test]
fn a_monster_is_judged_with_the_brain_that_its_definition_now_names() {
    let stage = Stage::of(
        recorded::shiver_parts(),
        &DATA.replace("brain = 'inner'", "brain = 'core:idle'"),
    );
    let was = "The it #2 chose to move west. It thought “hunting”.";
    assert_eq!(changes(stage)[0], format!("1 test:outer #2: {was} → The it #2 chose to wait."));
}

const SKELETON: &str = "turns = 9\nmap = '@......s'\nlegend.s = 'skeleton'";
const DIM: &str = "patch.monster.'core:skeleton'.sight = 5";

fn changed_turns(folder: &Folder, flags: &str) -> (i32, Vec<u64>) {
    let output = folder.shiver(&format!("replay {flags} --verify --json"));
    let report: serde_json::Value = serde_json::from_str(&output.stdout).expect(&output.stderr);
    (
        output.status,
        report["changed"]
            .as_array()
            .unwrap()
            .iter()
            .map(|change| change["turn"].as_u64().unwrap())
            .collect(),
    )
}

#[test]
fn current_definitions_one_turn_a_folder_and_two_builds() {
    let folder = Folder::new();
    folder.write("s.toml", SKELETON).with_mod("dim", DIM).with_mod("plain", "");
    folder.write("plain/mod.toml", "id = 'dim'\nversion = '0.2.0'");
    folder.json("run s.toml --save all/a.journal");
    folder.json("run s.toml --mod dim --save all/more/b.journal");
    assert_eq!(changed_turns(&folder, "all/a.journal"), (0, vec![]));
    assert_eq!(changed_turns(&folder, "all/a.journal --mod dim"), (1, vec![1]));
    assert_eq!(changed_turns(&folder, "all/a.journal --mod dim --turn 1"), (1, vec![1]));
    assert_eq!(changed_turns(&folder, "all/a.journal --mod dim --turn 2"), (0, vec![]));
    assert_eq!(changed_turns(&folder, "all --mod dim"), (1, vec![1]));
    folder.refuses("replay all --verify", &["`dim`", "--mod"]);
    assert_eq!(
        changed_turns(&folder, "all --only decisions"),
        (0, vec![]),
        "an absent mod's patch stands as recorded"
    );
    assert_eq!(changed_turns(&folder, "all/a.journal --mod dim --against dim"), (0, vec![]));
    assert_eq!(
        changed_turns(&folder, "all/more --mod dim --against plain"),
        (1, (1..=9).collect())
    );
    let told = folder.shiver("replay all/a.journal --verify --mod dim").stdout;
    assert_has(
        &told,
        &[
            "turn 1: core:skeleton #2",
            "was: The skeleton #2 chose to wait and say",
            "now: The skeleton #2 chose to wait. It thought “keeping",
            "@......s",
            "core:skeleton: 1 of 9",
        ],
    );
}

#[test]
fn with_nothing_to_judge_it_is_bad_input() {
    let folder = Folder::new();
    folder.with_mod("m", "monster.it = { glyph = 'm', hp = 1, brain = 'it' }");
    folder.write("m/mod.wasm", crate::sandbox::module(crate::sandbox::WAITING));
    folder
        .write("s.toml", "map = '@m'\nlegend.m = 'it'")
        .json("run s.toml --mod m --turns 3 --save a");
    folder.refuses("replay a --verify", &["nothing could be judged", "`m`", "--mod"]);
    assert_eq!(
        folder.json("replay a --verify --mod m")["judged"],
        json!({"m:it": {"decisions": 3, "changed": 0}})
    );
    folder.refuses("replay m --verify", &["no .journal file"]);
}

#[test]
fn every_bundled_game_verifies_over_bot_runs() {
    let folder = Folder::new();
    let library = Stage::default().library().unwrap();
    let games = library.content.defs.games.iter().filter(|(_, game)| !game.levels.is_empty());
    assert!(games.clone().count() >= 3);
    for ((game, _), seed) in games.flat_map(|game| [game; 12].into_iter().zip(0..)) {
        let save = folder.path(&format!("{}-{seed}", game.name()));
        let mut run = Stage::default().saving_to(&save).game(Some(game), Some(seed)).unwrap();
        run.play_with_bot(["brawler", "brawler", "random"][seed as usize % 3], 200);
        let mut recording = Recording::open(&Disk, &save, None).unwrap();
        let findings = Verifier::of(&library).verify(&mut recording).unwrap();
        assert!(
            !findings.has_changes() && findings.not_judged.is_empty(),
            "{game} {seed}: {findings:?}"
        );
        assert_eq!(findings.commands_with_other_rules + findings.commands_not_judged, 0);
        assert!(findings.judged.len() >= 2 && run.faults().is_empty());
    }
}

#[test]
fn a_captured_turn_passes_by_itself_and_fails_when_the_mod_changes() {
    let folder = Folder::new();
    folder
        .write("s.toml", SKELETON)
        .with_mod("still", "patch.monster.'core:skeleton'.brain = 'core:idle'");
    let whole = folder.json("run s.toml --keys .d.d --save a");
    folder.json("capture a --turn 4 --out case");
    folder.refuses("capture a --turn 3 --out case", &["scenario.toml exists"]);
    folder.refuses("capture a --turn 5 --out other", &["has no turn 5"]);
    std::fs::remove_file(folder.path("a")).unwrap();
    assert_eq!(folder.json("run case/scenario.toml"), whole);
    let failed = folder.shiver("run case/scenario.toml --mod still");
    assert_eq!(failed.status, 1);
    assert_has(&failed.stderr, &["`core:skeleton` #2: expected its position", "..@..s"]);
}
