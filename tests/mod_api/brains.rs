//! Brains that ask and wrap other brains.

use crate::rig::{Stage, assert_has};
use shiver_sdk::prelude::*;

/// Counts its turns, and says so.
#[derive(Default, Serialize, Deserialize)]
struct Inner(i32);

impl Monster for Inner {
    fn on_monster_turn(&mut self, turn: &mut Turn) -> Action {
        self.0 += 1;
        turn.say(format!("Inner {}", self.0));
        turn.think("westward");
        turn.mark(Pos::new(0, 0));
        Action::Move(Dir::West)
    }
}

/// Counts in tens, and lets the wrapped brain decide only every other turn.
#[derive(Default, Serialize, Deserialize)]
struct Outer(i32);

impl Monster for Outer {
    fn on_monster_turn(&mut self, turn: &mut Turn) -> Action {
        self.0 += 10;
        turn.say(format!("Outer {}", self.0));
        if self.0 % 20 == 0 { Action::Wait } else { turn.ask_wrapped() }
    }
}

shiver_sdk::export!(Inner, Outer);

const WRAPPED: &str = "monster.it = { glyph = 'm', hp = 1, brain = 'inner', tags = ['slow'] }
    wrapper.slow = { brain = 'outer', tagged = ['slow'] }";

#[test]
fn a_wrapper_and_the_brain_that_it_wraps_each_have_a_memory() {
    let run = Stage::of(shiver_parts(), WRAPPED).check(
        "map = '@....m.s'\nturns = 3\nlegend = { m = 'it', s = { monster = 'hound', brain = 'core:idle' } }
        expect = [{ actor = 'it', position = [3, 0], thought = 'westward' }]",
    );
    assert_eq!(run.log(), ["Inner 1", "Outer 10", "Outer 20", "Inner 2", "Outer 30"]);
    assert_eq!(run.actors_of_kind("test:it")[0].thought.as_ref().unwrap().marks, [Pos::new(0, 0)]);
}

#[test]
fn the_wrapper_of_the_mod_that_loads_later_is_outermost() {
    parts! {
        Contrary: Monster {
            fn on_monster_turn(&mut self, turn: &mut Turn) -> Action {
                if turn.ask_wrapped() == Action::Wait { Action::Move(Dir::East) } else { Action::Wait }
            }
        }
    }
    let wrapper = "wrapper.it = { brain = 'contrary', kinds = ['test:it'] }";
    Stage::of(self::shiver_parts(), WRAPPED).with_code("z", shiver_parts(), wrapper).check(
        "map = '@.m.'\nturns = 2\nlegend.m = 'it'
        expect = [{ at = 1, actor = 'it', position = [2, 0] }, { at = 2, actor = 'it', position = [3, 0] }]",
    );
}

#[test]
fn a_brain_can_amend_a_sandboxed_one() {
    thinking!("", |turn| match turn.ask("core:hunter") {
        Action::Attack(_) => Action::Move(Dir::East),
        step => step,
    })
    .check(
        "map = '@..m'\nturns = 3\nlegend.m = 'it'
        expect = [{ at = 2, actor = 'it', distance = 1 }, { at = 3, actor = 'it', distance = 2 }]",
    );
}

#[test]
fn a_brain_that_asks_itself_faults() {
    let mut run = thinking!("", |turn| turn.ask("it")).open("map = '@.m'\nlegend.m = 'it'");
    assert_has(&run.press(".").faults()[0], &["`test:it` is asked while it waits"]);
}

#[test]
fn when_the_asker_faults_its_advisers_work_is_discarded_too() {
    let stage = thinking!("", |turn| panic!("after {:?}", turn.ask("core:skeleton")));
    let mut run = stage.open("map = '@.m'\nlegend.m = 'it'");
    assert_eq!(run.press(".").faults(), ["panic: after Wait"]);
    assert!(!run.log().concat().contains("shivers") && run.world().stored.is_empty());
}
