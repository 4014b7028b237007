//! Who follows by the stairs, and commands that open a menu.

use super::at_the_keys::Player;
use super::stage;
use crate::rig::{Folder, Stage, assert_has};

/// Who is on the lower floor once the player has gone down from beside a monster with these `keys`.
fn followers(keys: &str, status: Option<&str>) -> usize {
    let data = format!(
        "game.two = {{ extends = 'core:basic', levels = ['upper', 'lower'] }}
        level.upper = {{ map = '#>@x#', legend.x = 'it' }}\nlevel.lower.map = '#<...#'
        monster.it = {{ extends = 'props:dummy', {keys} }}"
    );
    let mut run = stage().with_data("m", &data).game(Some("two"), Some(0)).unwrap();
    if let Some(status) = status {
        let it = run.actors_of_kind("m:it")[0].id;
        let effect = shiver_sdk::Effect::add_status(it, status.into(), None);
        run.0.execute(shiver::unstable::journal::Command::Conjure(effect.into())).unwrap();
    }
    assert_eq!(run.press("a>").0.summary().level, "m:lower");
    run.actors_of_kind("m:it").len()
}

#[test]
fn allies_and_pursuers_follow_unless_they_cannot_move() {
    for keys in ["faction = 'player'", "pursues = true"] {
        assert_eq!(followers(keys, None), 1, "{keys}");
        assert_eq!(followers(keys, Some("core:rooted")), 0, "{keys}");
        assert_eq!(followers(keys, Some("core:stunned")), 0, "{keys}");
    }
    assert_eq!(followers("hp = 1", None), 0);
    assert_eq!(followers("pursues = true, asleep = true, alertness = 0", None), 0);
}

#[test]
fn a_command_opens_a_menu_in_no_time_and_the_run_verifies() {
    let data = "command.diary = { opens = 'diary', key = '*' }
        encounter.diary = { text = 'Dear diary.', once = true, options = [{ id = 'shut', text = 'Shut it.' }] }";
    let mut player = Player::new(&Stage::default().with_data("m", data), "map = '@'");
    player.press("*").sees("Shut it.").press("1*").sees("You cannot do that").is_on_turn(0);

    let folder = Folder::new();
    folder.with_mod("m", data).write("s.toml", "map = '@'");
    assert_eq!(folder.json("run s.toml --mod m --keys *1. --save a")["turn"], 1);
    assert_eq!(folder.shiver("replay a --verify --mod m").status, 0);

    folder.with_mod("m", "command.diary.key = '*'");
    assert_has(
        &folder.shiver("run --mod m").stderr,
        &["needs an `ability`, or an encounter that it `opens`"],
    );
}

#[test]
fn a_stationary_enemy_never_steps_and_stops_nobody_out_of_its_reach() {
    let data = "monster.post = { extends = 'props:killer', stationary = true }";
    let stage = stage().with_data("m", data);
    let scenario = "map = '!..@..p'\nlegend = { p = 'post', '!' = 'apple' }";
    let mut player = Player::new(&stage, scenario);
    player.press("o").is_at(0, 0);
    assert_eq!(player.run.actors_of_kind("m:post")[0].pos.x, 6);
    assert_eq!(followers("faction = 'player', stationary = true", None), 0);
}

#[test]
fn a_mark_underfoot_stops_a_rest() {
    let mut player = Player::new(&stage(), "map = '@'\nplayer = { hp = 5, max_hp = 30 }");
    let mark = shiver_sdk::Effect::threaten(vec![shiver::Pos::new(0, 0)], 3);
    player.run.0.execute(shiver::unstable::journal::Command::Conjure(mark.into())).unwrap();
    player.press("r").is_on_turn(0);
}
