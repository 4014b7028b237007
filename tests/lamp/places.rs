//! Variants, side branches, and the price of fleeing.

use super::check;
use crate::rig::{Run, Stage};
use shiver_sdk::{Action, Pos, Way};
use std::collections::BTreeSet;

/// A run that has done what `before` lists, and has then gone to `level`.
fn arrive(seed: u32, before: &str, level: &str) -> Run {
    check(&format!(
        "seed = {seed}\ncommands = [{before} 'travel {level}']\nexpect = [{{ level = '{level}' }}]"
    ))
}

#[test]
fn a_zone_keeps_one_variant_and_only_its_monsters() {
    let mut variants = BTreeSet::new();
    for seed in 0..6 {
        let mut of_seed = BTreeSet::new();
        for level in ["forge_7", "forge_8"] {
            let run = arrive(seed, "", level);
            let variant = run.world().player().statuses.keys().next().unwrap().name().to_owned();
            let has = |kind| !run.actors_of_kind(kind).is_empty();
            assert!(!has("lamp:stranger"));
            assert_eq!(
                has("lamp:riveter") || has("lamp:bellows") || has("lamp:automaton"),
                variant == "engine_room"
            );
            of_seed.insert(variant);
        }
        assert_eq!(of_seed.len(), 1);
        variants.append(&mut of_seed);
    }
    assert!(variants.len() >= 2);
}

#[test]
fn a_seed_gives_the_same_monsters_however_it_is_played() {
    let monsters = |before| -> Vec<(String, Pos)> {
        let run = arrive(3, before, "caves_5");
        run.world().here.actors.values().map(|actor| (actor.kind.to_string(), actor.pos)).collect()
    };
    assert_eq!(monsters(""), monsters("'wait 3 times', 'travel cellar_2',"));
}

#[test]
fn a_hatch_states_its_danger_and_prize_and_its_branch_leads_back() {
    for branch in ["magazine", "chapel", "hulk"] {
        let mut run = Stage::default()
            .open(&format!("game = 'lamp'\nmap = '@4'\nlegend.4.tile = '{branch}_hatch'"));
        let text = run.press("d").0.summary().encounter.unwrap().text;
        assert!(text.contains("Danger: ") && text.contains("Prize: "), "{text}");
        assert_eq!(run.choose(&format!("enter_lamp_{branch}")).world().here.id.name(), branch);
        assert_eq!(run.press("<").world().here.id.name(), "caves_4");
    }
}

#[test]
fn a_hunter_follows_up_the_stairs_and_the_rest_heal() {
    let data = "patch.game.'lamp:lamp'.levels = ['top', 'bottom']
        level.top.map = '@>..'
        level.bottom.map = '<B.......f'
        level.bottom.legend = { B = 'lamp:brute', f = { monster = 'lamp:mutineer', hp = 1, brain = 'core:idle' } }";
    let mut run = Stage::default().with_data("m", data).game(None, None).unwrap();
    assert_eq!(run.press("d>").actors_of_kind("lamp:mutineer")[0].hp, 1);
    run.act(Action::Stairs(Way::Up));
    assert_eq!((run.world().here.id.name(), run.actors_of_kind("lamp:brute").len()), ("top", 1));
    run.act(Action::Stairs(Way::Down));
    assert!(run.actors_of_kind("lamp:mutineer")[0].hp > 10);
}
