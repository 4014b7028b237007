//! A mod's bot, which knows only what a player could.

use crate::rig::{Stage, assert_has};
use shiver::unstable::lab::{PlayLength, drive};
use shiver::unstable::player;
use shiver_sdk::prelude::*;

/// Steps west if it learns nothing of what lies behind the door, or of the hidden one.
struct Spy;

impl Bot for Spy {
    fn on_bot_turn(turn: &Turn) -> Action {
        let all = turn.omniscient();
        let beyond = Pos::new(5, 0);
        assert_eq!(all.actors(Find::all()).len(), 1);
        assert_eq!(
            (all.items(Find::all()), turn.tile(beyond), turn.flag("secret")),
            (vec![], None, 0)
        );
        assert_eq!(turn.tiles(Find::all()).len(), 4);
        for id in 2..9 {
            assert_eq!(
                (all.actor(ActorId(id)), all.item(ItemId(id)), turn.stat(ActorId(id), "hp")),
                (None, None, None)
            );
            assert_eq!(turn.could(Action::Attack(ActorId(id))), Err(Refusal::NoSuchActor));
        }
        assert_eq!(turn.explore(), Some(Action::Move(Dir::East)));
        Action::Move(Dir::West)
    }
}

struct Cheat;

impl Bot for Cheat {
    fn on_bot_turn(turn: &Turn) -> Action {
        turn.heal(ActorId::PLAYER, 1);
        Action::Wait
    }
}

shiver_sdk::export!(Spy, Cheat);

const MAP: &str = "map = '.@h+s!'\nflags.'test:secret' = 1
    legend = { s = 'core:skeleton', '!' = 'tonic', h = { monster = 'hound', hidden = true, brain = 'core:idle' } }";

#[test]
fn it_cannot_see_through_doors_or_find_the_hidden() {
    let mut run = Stage::of(shiver_parts(), "").open(MAP);
    assert_eq!(run.play_with_bot("spy", 1).world().player().pos, Pos::new(0, 0));
}

#[test]
fn one_that_requests_an_effect_is_an_error_and_changes_nothing() {
    let mut run = Stage::of(shiver_parts(), "").open(MAP);
    let mut bot = player::Bot::named("test:cheat", run.0.mods()).unwrap();
    let error = drive(&mut run.0, &mut bot, PlayLength::Turns(1), |_, _| {}).unwrap_err();
    assert_has(&error.to_string(), &["`test:cheat` failed on turn 1", "can request no effect"]);
    assert_eq!(run.world().turn, 0);
    assert_has(
        &player::Bot::named("tactican", run.0.mods()).unwrap_err().to_string(),
        &["did you mean `tactician`?"],
    );
}

#[test]
fn exploring_gathers_and_is_not_held_up_by_someone_who_stands_still() {
    let mut run = Stage::default().open("map = '@.!.p.*'\nlegend = { '!' = 'tonic', '*' = 'cobble', p = { monster = 'pedlar', item = 'cutlass' } }");
    assert_eq!(run.press("o").log(), ["You pick up the tonic."]);
    assert_eq!(run.press("o").log()[1], "You pick up the cutlass.");
}
