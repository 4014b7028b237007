//! The bundled games, and the rules that they stand on.

use crate::rig::{Stage, assert_has};
use shiver::unstable::content::BuiltinStat;
use shiver::{Action, ActorId, Dir, Outcome, Pos, Refusal};
use std::collections::BTreeSet;

#[test]
fn classic_starts_in_the_middle_of_a_field_that_is_all_in_view() {
    let mut run = Stage::default().game(Some("classic"), Some(1)).unwrap();
    let player = run.0.summary().player;
    let visible = run.0.summary().visible;
    assert_eq!((player.x, player.y, player.hp, player.max_hp), (15, 5, 10, 100));
    assert_eq!(visible, vec!["1".repeat(31); 11]);
    assert_eq!(run.act(Action::Move(Dir::NorthEast)), Some(Refusal::Blocked));
    assert_eq!([(); 6].map(|()| run.press(".").world().player().hp), [10, 10, 11, 11, 11, 12]);
}

#[test]
fn classic_sends_an_enemy_every_fifth_turn_until_six_are_alive() {
    let stage = Stage::default().with_data("m", "patch.monster.'classic:enemy'.attack = 0");
    let mut run = stage.game(Some("classic"), Some(1)).unwrap();
    let mut known = BTreeSet::new();
    for turn in 1..=100 {
        for enemy in run.press(".").actors_of_kind("classic:enemy") {
            if known.insert(enemy.id) {
                assert_eq!((turn % 5, enemy.pos, enemy.hp), (0, Pos::new(0, 5), 3));
            }
        }
    }
    assert_eq!(known.len(), 6);
}

#[test]
fn in_classic_every_attack_hits_for_one() {
    Stage::default().check(
        "game = 'classic'\nmap = '@e'\nlegend.e = 'enemy'\nkeys = 'ddd'\nturns = 20
        expect = [
            { at = 2, hp = 8 },
            { at = 2, actor = 'enemy', hp = 1 },
            { at = 3, stats.exp = 1 },
            { actor = 'enemy', count = 0 },
        ]",
    );
}

#[test]
fn in_the_gauntlet_the_orc_strikes_first_and_every_roll_is_shown() {
    let mut run = Stage::default().game(Some("gauntlet"), Some(1)).unwrap();
    assert_eq!(run.log().len(), 1, "nobody has struck before the first turn");
    let log = run.play_with_bot("idle", 1000).log();
    assert!(log[1].starts_with("The orc rolls") && log[2].starts_with("The hero rolls"), "{log:?}");
    let arrivals: Vec<_> = log.windows(2).filter(|lines| lines[0].contains("steps up")).collect();
    assert!(!arrivals.is_empty());
    for lines in arrivals {
        assert!(lines[1].starts_with("The orc rolls"));
    }
    assert_has(
        &log.concat(),
        &[": a miss.", "blocks.", "a low hit", "a high hit", "CRITICAL STRIKE", "Orc number 4"],
    );
    assert_eq!(
        (run.world().outcome, &*run.world().last_words),
        (Outcome::Dead, "The hero was killed by an orc.")
    );
    assert!(run.actors_of_kind("gauntlet:orc")[0].builtin_stat(BuiltinStat::MaxHp) > 14);
}

#[test]
fn one_line_changes_how_often_the_hero_strikes_critically() {
    let criticals = |patch: &str| {
        let mut run =
            Stage::default().with_data("m", patch).game(Some("gauntlet"), Some(1)).unwrap();
        let log = run.play_with_bot("idle", 20).log();
        log.iter().filter(|line| line.starts_with("The hero") && line.contains("CRITICAL")).count()
    };
    assert!(
        criticals("patch.monster.'gauntlet:hero'.crit = 0") == 0
            && criticals("patch.monster.'gauntlet:hero'.crit = 70") > 8
    );
}

#[test]
fn where_monsters_go_first_a_refused_action_is_still_free() {
    let data = "game.it = { extends = 'core:basic', first = 'monsters' }
        monster.m = { glyph = 'm', hp = 1, brain = 'core:hunter', miss = 0, crit = 0 }";
    let mut run = Stage::default()
        .with_data("m", data)
        .open("game = 'it'\nmap = '#@m'\nlegend.m = 'm'\nplayer = { block = 0, miss = 0 }");
    assert_eq!((run.act(Action::Move(Dir::West)), run.log().len()), (Some(Refusal::Blocked), 0));
    assert_eq!(run.press("d").log()[0], "The m hits you for 1.");
}

#[test]
fn speed_is_actions_per_hundred_turns() {
    for (speed, steps) in [(50, 6), (100, 12), (150, 18), (300, 36)] {
        let data = format!(
            "monster.it = {{ glyph = 'm', hp = 1, brain = 'core:hunter', speed = {speed} }}"
        );
        let scenario = format!("map = '@{}m'\nlegend.m = 'it'", ".".repeat(49));
        let mut run = Stage::default().with_data("m", &data).open(&scenario);
        assert_eq!(
            run.press(&".".repeat(12)).actors_of_kind("m:it")[0].pos.x,
            50 - steps,
            "speed {speed}"
        );
    }
}

#[test]
fn a_door_hides_what_is_behind_it_and_what_was_seen_is_remembered() {
    let mut run = Stage::default().open("map = '@+..'");
    assert_eq!(run.0.summary().visible, ["1100"]);
    assert_eq!(run.press("d").0.summary().visible, ["1111"]);
    assert_eq!(run.world().player().pos, Pos::new(0, 0), "opening takes the turn");
    assert_eq!(run.press("+").0.summary().visible, ["1100"]);
    assert!(run.world().here.remembered_terrain(Pos::new(3, 0)).is_some());
}

#[test]
fn a_diagonal_needs_both_cells_beside_it_walkable() {
    for (beside, refusal) in
        [('.', None), ('#', Some(Refusal::Blocked)), ('~', Some(Refusal::Blocked))]
    {
        let scenario = format!("map = '''\n@{beside}\n..'''\nlegend.'~' = 'deep_water'");
        assert_eq!(Stage::default().open(&scenario).act(Action::Move(Dir::SouthEast)), refusal);
    }
}

#[test]
fn attacks_fall_as_the_odds_say() {
    let data = "monster.post = { glyph = 'p', hp = 100000, brain = 'core:idle' }";
    let mut run = Stage::default().with_data("m", data).open("map = '@p'\nlegend.p = 'post'");
    let odds = run.0.odds(ActorId::PLAYER, ActorId(2));
    assert_eq!((odds.rolls, odds.hits, odds.least, odds.most), (101, 86, 2, 8));
    let log = run.press(&"d".repeat(2020)).log();
    for (words, rolls) in
        [("You miss", 10), ("blocks you", 5), ("critically for 8", 5), ("for 3.", 27)]
    {
        let count = log.iter().filter(|line| line.contains(words)).count();
        assert!(count.abs_diff(rolls * 20) < 50, "{words}: {count}");
    }
    assert_has(&log.concat(), &["You hit the post for 2.", "You hit the post for 4."]);
}

#[test]
fn the_hunter_never_faults_on_the_largest_map_or_in_a_crowd() {
    let data = "monster.it = { glyph = 'm', hp = 1, brain = 'core:hunter', sight = 1024 }";
    let mut rows = vec![".".repeat(1024); 1024];
    rows[0].replace_range(..1, "@");
    rows[1021..].fill("m".repeat(1024));
    let scenario = format!("map = '''\n{}'''\nlegend.m = 'it'", rows.join("\n"));
    let mut run = Stage::default().with_data("m", data).open(&scenario);
    assert_eq!(run.press(".").faults(), [""; 0]);
    assert!(
        run.actors_of_kind("m:it")[..1000].iter().all(|monster| monster.pos.y == 1020),
        "the front rank steps up"
    );
}
