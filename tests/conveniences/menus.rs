//! Items' letters, comparisons, cooldowns, odds and the end screen.

use super::at_the_keys::Player;
use super::stage;
use crate::rig::{Folder, Stage, assert_has};
use shiver_sdk::prelude::*;

const PACK: &str = "map = '@.'\nplayer = { hp = 5, max_hp = 30, items = ['apple', 'apple', 'club', 'dart', 'jar'] }";

#[test]
fn an_item_keeps_its_letter_in_every_menu_and_across_a_restart() {
    let folder = Folder::new();
    let stage = stage().saving_to(&folder.path("a"));
    let mut player = Player::new(&stage, PACK);
    player
        .press("t")
        .sees("c dart d jar")
        .press("\x1biau")
        .press("i")
        .sees("a apple b club c dart");
    player.press("aui").sees("b club c dart d jar").press("bd");
    drop(player);

    let run = stage.resume();
    let carried = run.world().carried(run.world().player());
    assert_eq!(carried.filter_map(|item| item.letter).collect::<String>(), "cd");
}

#[test]
fn a_script_has_the_letters_in_order() {
    let mut run = stage().open(PACK);
    assert_has(&run.press("tad\n").log().join(" "), &["You throw the dart"]);
}

#[test]
fn the_pack_and_a_shop_compare_gear_with_what_is_worn_in_plain_words() {
    let data = "encounter.stall = { text = 'Wares.', options = [{ id = 'buy', text = 'Buy.', item = 'props:mace' }] }";
    let scenario = "map = '@'\nplayer = { items = ['mace'], equipped = ['club'] }";
    let comparison =
        "Compared with your club: +2 damage, heals faster, +10% to hit, +1 damage at best.";
    let stage = stage().with_data("m", data);
    Player::new(&stage, &format!("{scenario}\nencounter = 'stall'")).sees(comparison);
    let mut player = Player::new(&stage, scenario);
    player
        .press("ib")
        .sees(comparison)
        .press("\x1ba")
        .sees("While equipped: +1 damage, -10% to hit.");
    assert!(!player.screen().contains("Compared"));
}

#[test]
fn the_sidebar_counts_down_any_ability() {
    let data = "ability.pray.cooldown = 9\nstatus.devout.abilities = ['pray']";
    let stage = Stage::default().with_data("m", data);
    Player::new(&stage, "map = '@'\nplayer.statuses = ['devout']").press("fa.").sees("pray in 8");
}

#[derive(Default, Serialize, Deserialize)]
struct Wild;

impl Behaviour for Wild {
    const TOPICS: &[Topic] = &[Topic::Dealing];

    fn before_effect(&mut self, cx: &mut Context, effect: &mut Effect) -> Verdict {
        if let Effect::Damage { amount, .. } = effect {
            *amount += cx.dice().roll(1..=6);
        }
        Verdict::Allow
    }
}

#[test]
fn look_shows_the_worst_blow_and_all_that_a_hooks_die_can_roll() {
    shiver_sdk::export!(Wild);
    let data = "status.wild.behaviours = ['wild']
        monster.ogre = { glyph = 'O', hp = 40, attack = 2, spread = 2, crit = 10, brain = 'core:idle' }";
    let scenario = "map = '@O'\nlegend.O = 'ogre'\nplayer = { attack = 1, spread = 0, crit = 0, statuses = ['wild'] }";
    let mut player = Player::new(&Stage::of(shiver_parts(), data), scenario);
    player.press("v").sees("about 85% to hit 2–7 damage").sees("2–8 damage 10% to do 8");
}

#[test]
fn the_end_screen_and_the_account_tell_the_build_the_kills_and_what_went_unused() {
    let data = "status.brave.perk = true
        monster.mouse = { glyph = 'm', plural = 'mice', hp = 1, asleep = true, alertness = 0, brain = 'core:idle' }";
    let scenario = "map = '''\nm@m\n.>.'''\nlegend.m = 'mouse'
        player = { items = ['apple', 'apple', 'dart'], equipped = ['club'], statuses = ['brave'], miss = 0 }";
    let folder = Folder::new();
    let stage = stage().with_data("m", data).saving_to(&folder.path("a"));
    let mut player = Player::new(&stage, scenario);
    while player.run.world().here.actors.len() > 1 {
        player.press("\t");
    }
    let told = ["Equipped: a club.", "Perks: brave.", "Never used: 2 apples.", "Kills: 2 mice."];
    assert_has(&player.press(">>").screen(), &told);
    assert_has(&folder.shiver("replay a --account").stdout, &told);
}

#[test]
fn a_thrown_item_comes_back_under_its_old_letter() {
    let mut player = Player::new(&stage(), PACK);
    player.press("iauiau").press("tcd\ndg").press("i").sees("b club c dart d jar");
}

#[test]
fn aiming_says_when_a_throw_will_not_reach() {
    let scenario = "map = '@..KK'\nlegend.K = 'dummy'\nplayer.items = ['dart']";
    let mut player = Player::new(&stage(), scenario);
    player.press("ta").sees("to hit").press("d").sees("Your throw will not reach it");
}

#[test]
#[cfg(unix)]
fn a_hint_that_two_things_share_is_shown_once() {
    let folder = Folder::new();
    folder.with_mod(
        "m",
        "item.one = { glyph = '*', hint = 'Rub it.' }\nitem.two = { extends = 'one' }
        patch.monster.'lamp:lamplighter'.items = ['one', 'two']",
    );
    let mut tty = crate::terminal::tty::Tty::start(&folder, "--seed 1 --mod m");
    tty.sees("Turn 0").press("....................xx").succeeds();
    let shown = String::from_utf8(folder.read("home/hints.txt")).unwrap();
    assert!(shown.contains("m:one") && !shown.contains("m:two"), "{shown}");
}
