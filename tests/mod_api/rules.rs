//! A game's own rules for attacks, time, noticing and kills.

use super::PLAYER;
use crate::rig::{Folder, Stage, assert_has};
use shiver::unstable::disk::Disk;
use shiver::unstable::journal::Recording;
use shiver::unstable::replay::verify::Verifier;
use shiver_sdk::prelude::*;

const POST: &str =
    "map = '@p'\nlegend.p = { monster = 'skeleton', brain = 'core:idle', hp = 1000 }";

/// A stage on which scenarios have the rules in the braces.
macro_rules! ruled {
    ($body:tt) => {
        ruled!("", $body)
    };
    ($data:expr, $body:tt) => {{
        parts! { Law: Rules $body }
        Stage::of(shiver_parts(), &format!("patch.game.'core:basic'.rules = 'law'\n{}", $data))
    }};
}

fn with_die(sides: i32) -> Stage {
    ruled!(format!("setting.sides.default = {sides}"), {
        const TOPICS: &[Topic] = &[Topic::AttackTable];

        fn attack_table(cx: &Context, _: &Attack) -> AttackTable {
            let roll = Roll::dice(1, cx.setting("sides").number()) - 1;
            AttackTable::from_roll(&roll, |n| {
                if n == 0 { AttackRow::miss() } else { AttackRow::hit(n) }
            })
        }
    })
}

#[test]
fn the_odds_that_are_shown_are_those_that_are_drawn() {
    let mut run = with_die(4).open(POST);
    let post = run.actors_of_kind("core:skeleton")[0].id;
    let odds = run.0.odds(PLAYER, post);
    assert_eq!((odds.hit_percent(), odds.least, odds.most), (75, 1, 3));

    let mut times = [0_u32; 4];
    for _ in 0..400 {
        let before = run.world().actor(post).unwrap().hp;
        run.act(Action::Attack(post));
        times[(before - run.world().actor(post).unwrap().hp) as usize] += 1;
    }
    assert!(times.iter().all(|times| times.abs_diff(100) < 30), "{times:?}");
}

#[test]
fn rules_that_only_call_the_standard_ones_play_the_same_run() {
    let stage = ruled!({
        const TOPICS: &[Topic] =
            &[Topic::AttackTable, Topic::ActionTime, Topic::NoticeChance, Topic::Kill];
    });
    let scenario = "map = '@..s.s~s'\nlegend.s = { monster = 'skeleton', asleep = true }
        legend.'~' = 'shallows'\nplayer = { hp = 300, speed = 130 }";
    let play = |stage: &Stage| {
        let mut run = stage.open(scenario);
        run.play_with_bot("brawler", 80);
        (run.log(), run.stat("hp"), run.stat("exp"), run.faults())
    };
    let standard = play(&Stage::default());
    assert_eq!(play(&stage), standard);
    assert!(standard.2 > 0);
}

#[test]
fn a_fault_costs_one_attack_its_own_rules_and_is_reported() {
    let stage = ruled!({
        const TOPICS: &[Topic] = &[Topic::AttackTable];

        fn attack_table(cx: &Context, _: &Attack) -> AttackTable {
            assert!(cx.turn_number() != 2, "not now");
            AttackTable::new().row(1, AttackRow::hit(100))
        }
    });
    let run = stage.check(&format!(
        "{POST}\nkeys = 'ddd'\nplayer = {{ attack = 7, spread = 0, miss = 0, crit = 0 }}
        expect = [{{ actor = 'skeleton', hp = 793, faults = 1 }}]"
    ));
    assert_has(&run.faults()[0], &["panic: not now"]);
}

#[test]
fn a_rule_that_rolls_or_gives_an_empty_table_is_told_why_not() {
    let stage = ruled!({
        const TOPICS: &[Topic] = &[Topic::AttackTable];

        fn attack_table(cx: &Context, _: &Attack) -> AttackTable {
            match cx.turn_number() {
                1 => AttackTable::new().row(1, AttackRow::hit(cx.dice().roll(1..=6))),
                _ => AttackTable::new(),
            }
        }
    });
    let faults = stage.open(POST).press("dd").faults().join("\n");
    assert_has(&faults, &["cannot roll them: use a `Roll`", "weights add up to 0"]);
}

#[test]
fn a_throw_strikes_by_the_same_rule_with_the_rows_own_line_and_effects() {
    let stage = ruled!({
        const TOPICS: &[Topic] = &[Topic::AttackTable];

        fn attack_table(cx: &Context, attack: &Attack) -> AttackTable {
            assert_eq!(attack.source, DamageSource::Throw);
            let row = AttackRow::critical(2 * attack.amount).line("Bang: {n}!");
            AttackTable::new().row(1, row.then(cx, || cx.add_status(attack.target, "core:wet", 5)))
        }
    });
    stage.check(&format!(
        "{POST}\nplayer.items = ['harpoon']\ncommands = ['throw harpoon at east']
        expect = [{{ actor = 'skeleton', hp = 988, status = 'wet', message = 'Bang: 12!' }}]"
    ));
}

#[test]
fn rules_decide_time_noticing_and_what_a_kill_earns() {
    let stage = ruled!({
        const TOPICS: &[Topic] = &[Topic::ActionTime, Topic::NoticeChance, Topic::Kill];

        fn action_time(cx: &Context, effort: &Effort) -> u32 {
            let times = if matches!(effort.action, Action::Move(_)) && effort.actor != PLAYER {
                3
            } else {
                1
            };
            times * standard::action_time(cx, effort)
        }

        fn notice_chance(_: &Context, notice: &Notice) -> i32 {
            if notice.is_target_hidden { 100 } else { 0 }
        }

        fn on_kill(cx: &Context, death: &Death) {
            cx.change_stat(PLAYER, "gold", cx.stat(death.actor, "max_hp").unwrap());
        }
    });
    stage.check(
        "map = '@.......s'\nlegend.s = { monster = 'skeleton', brain = 'core:hunter' }\nturns = 9
        expect = [{ actor = 'skeleton', distance = 5 }]",
    );
    let run = stage.check(
        "map = '@.s.h'\nturns = 30\nlegend.s = { monster = 'skeleton', asleep = true }
        legend.h = { monster = 'skeleton', brain = 'core:idle', hidden = true }
        expect = [{ always = true, actor = 'skeleton', asleep = true }]",
    );
    assert!(run.world().here.actors.values().all(|actor| !actor.hidden));
    stage.check(
        "map = '@s'\nlegend.s = { monster = 'skeleton', brain = 'core:idle' }\nplayer.attack = 99
        keys = 'ddddd'\nexpect = [{ stats = { gold = 7, exp = 0 } }]",
    );
}

#[test]
fn data_alone_makes_an_action_slower() {
    let data =
        "stat.heft = { default = 100, max = 900 }\npatch.game.'core:basic'.time.step = 'heft'";
    Stage::default().with_data("m", data).check(
        "map = '.@.......s'\nlegend.s = { monster = 'skeleton', brain = 'core:hunter' }
        player.heft = 400\ncommands = ['move west', 'wait']
        expect = [{ actor = 'skeleton', position = [4, 0] }]",
    );
}

#[test]
fn verifying_sees_a_change_of_table_and_nothing_else() {
    let folder = Folder::new();
    with_die(4).saving_to(&folder.path("a")).open(POST).press("dddddd");
    let has_changes = |stage: Stage| {
        let mut recording = Recording::open(&Disk, &folder.path("a"), None).unwrap();
        Verifier::of(&stage.library().unwrap()).verify(&mut recording).unwrap().has_changes()
    };
    assert!(!has_changes(with_die(4)));
    assert!(has_changes(with_die(40)));
}

#[test]
fn the_engines_rules_name_no_combat_stat() {
    let stats = [
        "Attack",
        "Spread",
        "Miss",
        "Block",
        "Crit",
        "CritMultiplier",
        "Armour",
        "Alertness",
        "Exp",
    ];
    for path in crate::rig::files_in(&crate::rig::repository("engine/src/rules"), "rs") {
        let source = std::fs::read_to_string(&path).unwrap();
        for stat in stats {
            assert!(!source.contains(&format!("BuiltinStat::{stat}")), "{stat} in {path:?}");
            let by_name = format!("{:?}", stat.to_lowercase());
            let mut reads = source.lines().filter(|line| line.contains("stat"));
            assert!(!reads.any(|line| line.contains(&by_name)), "{stat} in {path:?}");
        }
    }
}
