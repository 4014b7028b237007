//! Articles, plurals and the names of stats, wherever a player reads them.

use super::at_the_keys::Player;
use crate::rig::Stage;

fn beside(keys_of_monster: &str) -> Player {
    let data = format!(
        "monster.it = {{ glyph = 'x', hp = 9, attack = 50, miss = 0, brain = 'core:hunter', {keys_of_monster} }}"
    );
    let scenario = "map = '@x'\nlegend.x = 'm:it'\nplayer.block = 0";
    Player::new(&Stage::default().with_data("m", &data), scenario)
}

#[test]
fn every_line_takes_a_names_article_from_one_place() {
    let cases = [
        ("name = 'unicorn'", "the unicorn", "The unicorn hits", "a unicorn"),
        ("name = 'hourglass'", "the hourglass", "The hourglass hits", "an hourglass"),
        ("name = 'The Warden'", "The Warden", "The Warden hits", "The Warden"),
        ("name = 'Kraken', article = 'the'", "the Kraken", "The Kraken hits", "the Kraken"),
        ("name = 'bees', article = 'plural'", "the bees", "The bees hit you", "some bees"),
        ("name = 'old Tom', article = 'none'", "old Tom", "Old Tom hits", "old Tom"),
    ];
    for (keys, seen, blow, killer) in cases {
        let mut player = beside(keys);
        player.press("o").sees(&format!("You see {seen}."));
        player.press(".").sees(blow).sees(&format!("killed by {killer}.")).sees("1 turn, 0 exp");
    }
}

#[test]
fn a_variant_does_not_inherit_the_grammar_of_its_base() {
    let data = "monster.bees = { glyph = 'b', hp = 1, brain = 'core:idle', article = 'plural', plural = 'swarms' }
        monster.queen.extends = 'bees'";
    let run = Stage::default().with_data("m", data).open("map = '@'");
    assert_eq!(run.world().defs.monsters.noun(&"m:queen".into()).counted(2), "2 queens");
}

#[test]
fn a_result_gives_stats_in_the_games_words() {
    let data = "patch.game.'core:basic'.stat_names.gold = 'pence'
        stat.luck = { more = 'luckier by {n}' }\nstat.tally.unlisted = true
        encounter.gift = { text = 'A gift.', options = [{ id = 'take', text = 'Take.', results = [
            { text = 'Yours.', effect = 'gold += 2; luck += 3; tally += 1; spread += 1' }] }] }";
    let mut player =
        Player::new(&Stage::default().with_data("m", data), "map = '@'\nencounter = 'gift'");
    player.press("1").sees("(luckier by 3, +1 damage at best, +2 pence)").sees("Pence 2");
}

#[test]
fn a_new_level_names_no_internal_stat() {
    let mut run = Stage::default().open("game = 'lamp'\nmap = '@'\nencounter = 'core:growl'");
    let log = run.choose("stand").log().join("\n");
    assert!(log.contains("+100 exp"), "{log}");
    assert!(["rank", "progress", "needed"].iter().all(|word| !log.contains(word)), "{log}");
}
