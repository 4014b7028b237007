//! The pedlar's stock and memory, and sea chests.

use super::check;
use crate::rig::{Run, Stage};
use std::collections::BTreeSet;

fn stock(seed: u32, depth: u32) -> String {
    let scenario =
        format!("game = 'lamp'\nmap = '@'\nseed = {seed}\ndepth = {depth}\nencounter = 'pedlar'");
    Stage::default().open(&scenario).options().join(" ")
}

#[test]
fn the_pedlars_stock_depends_on_the_seed_and_the_floor() {
    let stocks = BTreeSet::from([stock(0, 2), stock(0, 4), stock(0, 6), stock(1, 2), stock(2, 2)]);
    assert_eq!(stocks.len(), 5);
    assert!(stocks.iter().all(|stock| stock.starts_with("ask_tonic")));
    assert_eq!(stock(0, 1), "ask_tonic ask_oilskin ask_boathook ask_cutlass leave");
}

#[test]
fn a_pedlar_that_you_burnt_wants_amends() {
    let mut run = check(
        "map = '@..p'\nlegend.p.monster = 'pedlar'\nplayer = { gold = 30, statuses = ['wet'] }
        commands = ['throw fire_flask at pedlar', 'wait 3 times', 'move east 3 times']
        expect = [{ encounter = 'pedlar' }]",
    );
    assert_eq!(run.options(), ["amends", "leave"]);
    assert!(run.choose("amends").options().contains(&"ask_tonic"));
    assert_eq!(run.stat("gold"), 5);
}

#[test]
fn a_dead_pedlar_does_not_come_again() {
    for (first, pedlars) in [("wait", 1), ("throw cobble at pedlar", 0)] {
        check(&format!(
            "map = '@..p'\nlegend.p = {{ monster = 'pedlar', hp = 1 }}\nplayer.items = ['cobble']
            commands = ['{first}', 'travel cellar_2']
            expect = [{{ level = 'cellar_2' }}, {{ actor = 'pedlar', count = {pedlars} }}]"
        ));
    }
}

#[test]
fn a_sea_chest_offers_the_same_three_things_until_it_gives_one() {
    let mut run = Stage::default().open("game = 'lamp'\nmap = '@&'\nlegend.'&'.tile = 'sea_chest'");
    let offered = run.press("d").options().join(" ");
    assert_eq!(run.choose("leave").press("ad").options().join(" "), offered);
    assert_eq!(run.options().len(), 4);

    let carried = |run: &Run| run.world().carried(run.world().player()).count();
    let before = carried(&run);
    let first = run.options()[0].to_owned();
    assert!(run.choose(&first).press("ad").options().is_empty());
    assert_eq!(carried(&run), before + 1);
}

#[test]
fn a_pedlar_steps_out_of_the_way_of_harm_and_otherwise_stays() {
    for (ground, is_there) in [("coals", 0), ("plate", 1)] {
        check(&format!(
            "map = '''\n@..p.\n.....'''\nlegend.p = {{ monster = 'pedlar', tile = '{ground}' }}\ncommands = ['wait']
            expect = [{{ actor = 'pedlar', position = [3, 0], count = {is_there} }}]"
        ));
    }
}

#[test]
fn a_pedlar_never_stays_in_the_way() {
    for (map, ground, position) in [
        ("@.#>#\n..#p#", "coals", [3, 1]),
        ("@#>.\n.#p.", "coals", [3, 1]),
        ("@.#.#\n..#p#", "coals", [3, 1]),
        ("@.#\n..p\n..#", "core:stairs_down", [1, 1]),
    ] {
        check(&format!(
            "map = {map:?}\nlegend.p = {{ monster = 'pedlar', tile = '{ground}' }}\ncommands = ['wait']
            expect = [{{ actor = 'pedlar', position = {position:?} }}]"
        ));
    }
}
