//! The limits on what adds up over a turn or a run. These need a mod that can count, so they run in
//! a test's process, under the same cap.

use crate::rig::{Run, Stage, assert_has};
use crate::safety::confined::capped;
use crate::safety::module::{MONSTER, asking};
use crate::safety::sized;
use shiver_sdk::abi::{Occasion, PartInfo, Reply, Role, View};
use shiver_sdk::prelude::*;
use shiver_sdk::wire::Bytes;
use shiver_sdk::{Event, Topic};

/// A run with one monster, in which `reply` is its brain and a behaviour that hears signals.
fn start(data: &str, map: &str, reply: impl Fn(&View) -> Reply + 'static) -> Run {
    let signal = Event::signal(Signal::new("it")).topic();
    let part = |name: &str, role, topics: &[Topic]| PartInfo {
        name: name.into(),
        role,
        topics: topics.into(),
    };
    let parts = vec![part("it", Role::Brain, &[]), part("ear", Role::Behaviour, &[signal])];
    let data = format!("behaviours = ['ear']\n{MONSTER}\n{data}");
    let stage = Stage::default().with_hook("m", parts, &data, move |view, _| reply(&view));
    stage.open(&format!("legend.m = 'm:it'\nmap = '''\n{map}'''"))
}

/// Plays `before` turns, and then the one that meets the limit called `name`.
fn reach<'a>(run: &'a mut Run, before: usize, name: &str) -> &'a mut Run {
    assert_eq!(run.press(&".".repeat(before)).faults(), [""; 0]);
    let start = std::time::Instant::now();
    run.press(".");
    println!("limit {name:?}: met in a turn of {} ms", start.elapsed().as_millis());
    run
}

/// Checks that `limit` of what `effect` makes can be had, `each` a turn, and that one more cannot.
#[track_caller]
fn check(limit: u32, each: u32, words: &str, effect: fn(u32) -> Effect) {
    let turns = limit.div_ceil(each);
    let mut run = start("", "@.m", move |view| {
        let first = ((view.turn - 1) * each).min(limit);
        asking((first..(first + each).min(limit).max(first + 1)).map(effect).collect())
    });
    assert_has(&reach(&mut run, turns as usize, words).faults().concat(), &[words]);
}

#[test]
fn timers_flags_and_state() {
    capped(|| {
        check(10_000, 4_000, "10001 timers are over the limit of 10000", |_| {
            Effect::signal(Signal::new("it"), Some(1000))
        });
        check(10_000, 4_000, "10001 flags are over the limit of 10000", |n| {
            Effect::set_flag(format!("f{n}").into(), 1)
        });
        check(256, 15, "state for one mod are over the limit of 16777216", |n| {
            Effect::store(Scope::Mod, format!("s{n}").into(), Bytes(vec![1; 65_536 - 64]))
        });
    });
}

#[test]
fn state_that_is_replaced_or_forgotten_no_longer_counts() {
    capped(|| {
        let mut run = start("", "@.m", |view| {
            let store =
                |n: u32, size| Effect::store(Scope::Mod, format!("s{n}").into(), Bytes(size));
            let full = vec![view.turn as u8; 65_536];
            asking(vec![
                store(view.turn, full.clone()),
                store(view.turn - 1, vec![]),
                store(9999, full),
            ])
        });
        assert_eq!(run.press(&".".repeat(300)).faults(), [""; 0]);
        assert_eq!(run.world().stored.size_of_mod("m"), 2 * (65_536 + 64));
    });
}

#[test]
fn events_causing_events() {
    capped(|| {
        let faults = |depth: i32| {
            let mut run = start("", "@.m", move |view| {
                let so_far = match &view.occasion {
                    Occasion::Event(event) if let Event::Signal { signal, .. } = &**event => {
                        signal.value
                    }
                    _ => 0,
                };
                let signal = Effect::signal(Signal::new("it").value(so_far + 1), None);
                asking(if so_far < depth { vec![signal] } else { Vec::new() })
            });
            reach(&mut run, 0, "depth").faults().concat()
        };
        assert_eq!(faults(64), "");
        assert_has(&faults(65), &["cascade", "64 deep"]);
    });
}

#[test]
fn a_spawn_past_the_last_actor_never_appears() {
    capped(|| {
        let map = format!("@m{}", ".".repeat(126)) + &format!("\n{}", ".".repeat(128)).repeat(127);
        let mut run = start("", &map, |view| {
            let spawn = |n: u32| {
                let place = (view.turn * 4_000 + n) as i32;
                let mut spawn = Spawn::new("it", Pos::new(place % 128, place / 128));
                spawn.asleep = Some(true);
                Effect::spawn(ActorId(view.next_id + n), spawn.into())
            };
            asking((0..4_000).map(spawn).collect())
        });
        assert_eq!(reach(&mut run, 2, "actors").actors_of_kind("m:it").len(), 10_000);
        assert_eq!(run.faults(), [""; 0]);
    });
}

#[test]
fn a_turn_of_too_many_events_is_cut_short_and_says_so() {
    capped(|| {
        let map = format!("@{}", "m".repeat(99))
            + &format!("\n{}", "m".repeat(100)).repeat(sized(24, 99));
        let mut run =
            start("patch.monster.it = { speed = 10000, sight = 1 }", &map, |_| Reply::default());
        assert_has(
            &reach(&mut run, 0, "events").log().concat(),
            &["cut short at the limit of 400000 events"],
        );
        assert_eq!(run.world().turn, 1);
    });
}

#[test]
fn an_item_or_a_sort_of_cell_past_the_last_never_appears() {
    capped(|| {
        let mut run = start("", "@.m", |view| {
            let give = |n| {
                Effect::give(ItemId(view.next_id + n), "lamp:tonic".into(), Pos::new(9, 0).into())
            };
            asking((0..4_000).map(give).collect())
        });
        assert_eq!(reach(&mut run, 25, "items").world().here.items.len(), 100_000);
        assert_eq!(run.faults(), [""; 0]);

        let mut run = start("", "@.m", |view| {
            let paint = |n: u32| {
                let mut cell = Cell::of("core:floor");
                cell.glyph = char::from_u32('a' as u32 + view.turn);
                cell.cost = Some(100 + n as u16 % 800);
                cell.color = Some(format!("#00000{}", n / 800).into());
                Effect::set_tile(Pos::new(1, 0), cell.into())
            };
            asking((0..4_000).map(paint).collect())
        });
        assert_eq!(reach(&mut run, 16, "sorts of cell").world().here.palette.len(), 65_536);
        assert_eq!(run.faults(), [""; 0]);
    });
}

#[test]
fn encounters_that_wait_and_one_that_goes_round() {
    capped(|| {
        let options =
            "[{ id = 'a', text = 'a', results = [{ next = 'start' }] }, { id = 'b', text = 'b' }]";
        let define = |n| format!("encounter.e{n} = {{ text = 'a', options = {options} }}\n");
        let mut run = start(&(0..20).map(define).collect::<String>(), "@.m", |_| {
            asking((0..20).map(|n| Effect::start_encounter(format!("e{n}").into())).collect())
        });
        assert_eq!(run.press(".").world().encounters.waiting.len(), 15, "and one is open");
        let is_met = |run: &Run| run.world().encounters.times_met("m:e0") > 0;
        assert_eq!((1..999).find(|_| is_met(run.choose("a"))), Some(200));
    });
}
