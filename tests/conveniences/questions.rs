//! The questions that come before a rash action.

use super::at_the_keys::Player;
use super::{PROPS, stage};
use crate::rig::Stage;
use shiver::Outcome;
use shiver_sdk::prelude::*;

const POISONED: &str =
    "map = '#@...>'\nplayer = { hp = 3, max_hp = 30, statuses = ['poisoned'], items = ['dart'] }";

#[test]
fn a_held_key_never_kills() {
    for keys in ["rrrrrrrr", "........", "dddddddd", ">>>>>>>>", "..tad\n\n"] {
        assert_eq!(stage().open(POISONED).press(keys).world().player().hp, 1, "{keys:?}");
    }
}

#[test]
fn another_key_goes_on_and_asking_changes_nothing() {
    let mut player = Player::new(&stage(), POISONED);
    let before = player.press("..").run.0.summary();
    player.press(".").sees("Waiting will almost surely kill you. Go on? Press Enter if so.");
    assert_eq!(player.run.0.summary(), before);
    assert_eq!(player.press("\n").run.world().outcome, Outcome::Dead);
}

#[test]
fn what_only_might_kill_or_cannot_be_seen_raises_no_question() {
    let hurt = "player = { hp = 5, max_hp = 30, statuses = ['wet'], block = 0 }\nmap = '@K'";
    let sure = format!("{hurt}\nlegend.K = 'killer'");
    Player::new(&stage(), &sure).press(".").sees("will almost surely kill you").is_on_turn(0);

    let unsure = sure.replace("block = 0", "block = 30");
    let unseen = format!("{hurt}\nlegend.K = {{ monster = 'killer', hidden = true }}");
    for scenario in [unsure, unseen] {
        Player::new(&stage(), &scenario).press(".").is_on_turn(1);
    }
}

#[derive(Default, Serialize, Deserialize)]
struct Zap;

impl Behaviour for Zap {
    const TOPICS: &[Topic] = &[Topic::Use];

    fn on_use(&mut self, cx: &mut Context, usage: &Usage) -> Verdict {
        for &actor in &usage.actors {
            cx.damage(actor, 2);
        }
        Verdict::Allow
    }
}

#[test]
fn whatever_would_strike_a_friend_asks_first() {
    shiver_sdk::export!(Zap);
    let data = format!(
        "{PROPS}\nability.zap = {{ target = 'cell', shape = 'beam', range = 6, behaviours = ['zap'] }}
        command.zap = {{ ability = 'zap', key = '*' }}"
    );
    let stage = Stage::of(shiver_parts(), &data.replace("props:", "test:"));
    for (friend, keys) in [("friend", "ta\n"), ("hermit", "tb\n"), ("friend", "*\n")] {
        let scenario = format!(
            "map = '@f..d'\nlegend = {{ f = '{friend}', d = 'dummy' }}\nplayer.items = ['dart', 'jar']"
        );
        let mut player = Player::new(&stage, &scenario);
        player.press(keys).sees(&format!("That will strike the {friend}. Go on? Press y if so."));
        player.press("\n").is_on_turn(0).press("\x1b").press(keys).press("y").is_on_turn(1);
        assert_eq!(stage.open(&scenario).press(keys).world().turn, 0);
    }
}

#[test]
fn fight_asks_before_it_strikes_from_a_marked_cell() {
    let scenario = "map = '@d'\nlegend.d = 'dummy'";
    let mut player = Player::new(&stage(), scenario);
    let mark = Effect::threaten(vec![Pos::new(0, 0)], 3);
    player.run.0.execute(shiver::unstable::journal::Command::Conjure(mark.into())).unwrap();
    player.press("\t").sees("Attack anyway?").press("\t").is_on_turn(0).press("\t\n").is_on_turn(1);
    assert_eq!(player.run.press("\t").world().turn, 2, "a script is not asked");
}

#[test]
fn a_hazard_that_the_player_braves_raises_no_question() {
    let scenario = "game = 'lamp'\nmap = '@c'\nlegend.c = 'lamp:coals'";
    Player::new(&Stage::default(), scenario).press("d").sees("Step into the coals?").is_at(0, 0);
    let scenario = format!("{scenario}\nplayer.statuses = ['lamp:salamander']");
    Player::new(&Stage::default(), &scenario).press("d").is_at(1, 0);
}

#[test]
fn tab_asks_before_a_step_from_one_mark_to_another() {
    let script =
        "legend.B = { monster = 'lamp:pikeman', asleep = false }\ngame = 'lamp'\nmap = '@..B'";
    let mut player = Player::new(&Stage::default(), script);
    for _ in 0..4 {
        if player.screen().contains("about to fall where you stand") {
            break;
        }
        player.press(".");
    }
    player.press("\t").sees("A blow is about to fall there. Step there anyway?");
}

#[test]
fn an_urgent_status_asks_before_lingering_and_hurries_to_the_stairs() {
    let data = "status.doom = { description = 'The roof is falling.', urgent = true }";
    let stage = stage().with_data("m", data);
    let calm = "map = '#@.....>'\nplayer = { hp = 20, max_hp = 30, statuses = ['poisoned'] }";
    let urgent = calm.replace("'poisoned'", "'poisoned', 'doom'");
    let mut player = Player::new(&stage, &urgent);
    player.press("o").sees("The roof is falling. Explore anyway? Press Enter if so.");
    player.press("\x1br").sees("Rest anyway?").is_on_turn(0).press("\n").is_on_turn(1);
    player.press("r").is_on_turn(2).press(">").is_at(7, 0);
    Player::new(&stage, calm).press(">").is_at(2, 0);
    assert_eq!(stage.open(&urgent).press(">").world().turn, 1, "a script is not hurried");
}

#[test]
fn an_aimed_blow_counts_only_while_its_attacker_can_strike() {
    let cell = Pos::new(0, 0);
    let is_marked_after = |effects: &dyn Fn(ActorId, ActorId) -> Vec<Effect>| {
        let mut run = stage().open("map = '@dd'\nlegend.d = 'dummy'");
        let dummies = run.actors_of_kind("props:dummy");
        let (attacker, other) = (dummies[0].id, dummies[1].id);
        for effect in
            [vec![Effect::aim(attacker, vec![cell], 3)], effects(attacker, other)].concat()
        {
            run.0.execute(shiver::unstable::journal::Command::Conjure(effect.into())).unwrap();
        }
        run.world().is_threatened(cell)
    };
    let stun = |actor| Effect::add_status(actor, "core:stunned".into(), None);
    assert!(is_marked_after(&|_, other| vec![Effect::remove(other)]));
    assert!(!is_marked_after(&|attacker, _| vec![Effect::remove(attacker)]));
    assert!(!is_marked_after(&|attacker, _| vec![stun(attacker)]));
    assert!(!is_marked_after(&|attacker, _| vec![Effect::aim(attacker, Vec::new(), 0)]));
    assert!(is_marked_after(&|attacker, other| vec![
        Effect::aim(other, vec![cell], 3),
        stun(attacker)
    ]));
    assert!(is_marked_after(&|attacker, _| vec![Effect::threaten(vec![cell], 3), stun(attacker)]));
}

#[test]
fn a_question_too_long_for_its_line_is_shown_whole() {
    let reason = "The roof is falling, and so are the walls. ".repeat(3);
    let stage = stage()
        .with_data("m", &format!("status.doom = {{ description = '{reason}', urgent = true }}"));
    let mut player = Player::new(&stage, "map = '@'\nplayer.statuses = ['doom']");
    let screen = player.press("r").screen();
    assert_eq!(screen.matches("Press Enter if so.").count(), 2, "the line and a panel: {screen}");
}

#[test]
fn digging_from_a_marked_cell_asks_first() {
    let mut player = Player::new(&stage(), "map = '#@##.'\nplayer.dig = 1");
    let mark = Effect::threaten(vec![Pos::new(1, 0)], 3);
    player.run.0.execute(shiver::unstable::journal::Command::Conjure(mark.into())).unwrap();
    player.press("d").sees("Dig anyway?").is_on_turn(0).press("\n").is_on_turn(1);
}

#[test]
fn a_thing_whose_only_use_is_to_be_thrown_is_offered_for_throwing() {
    let scenario = "game = 'lamp'\nmap = '@'\nplayer.items = ['lamp:fire_flask', 'lamp:laudanum']";
    let mut player = Player::new(&Stage::default(), scenario);
    player.press("t").sees("fire flask").sees("laudanum");
}
