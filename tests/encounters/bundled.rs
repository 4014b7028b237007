//! The encounters of `lamp`.

use crate::rig::{Folder, Stage, assert_has};
use shiver::unstable::lab::encounters::{EncounterTester, parse_player_flag};
use shiver_sdk::Dice;
use std::collections::BTreeSet;

#[test]
fn every_one_can_be_played_to_an_end_at_random_with_no_fault() {
    let library = Stage::default().library().unwrap();
    let encounters = library.content.defs.encounters.iter().filter(|(id, _)| id.owner() == "lamp");
    // Menus need a profile or an item, and a hatch needs its tile. The tests under `lamp` play them.
    let is_menu = |tags: &[shiver_sdk::Id]| tags.iter().any(|tag| &**tag == "menu");
    let encounters =
        encounters.filter(|(id, def)| !is_menu(&def.about.tags) && id.name() != "hatch");
    assert!(encounters.clone().count() >= 25);
    assert!(encounters.clone().filter(|(_, def)| def.code.is_some()).count() >= 5);
    for (id, _) in encounters {
        let mut chosen = BTreeSet::new();
        for seed in 0..20 {
            let player =
                ["", "gold=40,depth=2,has(tonic)=1,has(cobble)=2,has(boathook)=1"][seed % 2];
            let opening = parse_player_flag(player, &library.content.defs).unwrap();
            let visitor = EncounterTester {
                library: &library,
                game: None,
                settings: Default::default(),
                opening,
            };
            let mut run = crate::rig::Run(visitor.open(Some(id), seed as u64).unwrap());
            let dice = Dice::new(seed as u64);
            while let Some(option) = dice.pick(&run.options()).map(|&id| id.to_owned()) {
                run.choose(&option);
                chosen.insert(option);
            }
            assert!(
                run.faults().is_empty() && run.world().encounters.choices < 60,
                "{id} {:?}",
                run.faults()
            );
        }
        assert!(chosen.len() >= 2, "{id} is no choice");
    }
}

#[test]
fn mod_check_finds_nothing_in_the_bundled_mods() {
    for name in ["core", "classic", "gauntlet", "lamp"] {
        assert_eq!(
            Folder::new().json(&format!("mod check repo:mods/{name}"))["problems"],
            serde_json::json!([])
        );
    }
}

#[test]
fn lamp_offers_the_core_encounters_at_most_once_and_classic_never() {
    let stage = Stage::default().with_data(
        "m",
        "patch.monster.'lamp:lamplighter' = { hp = 9999, attack = 99, gold = 999 }
        patch.pool.'lamp:wanderings'.encounters = ['core:beggar', 'core:growl']
        patch.game.'lamp:lamp'.encounters = [{ pool = 'lamp:wanderings', every = 20, once = true }]",
    );
    let times = |game, seed| {
        let mut run = stage.game(Some(game), Some(seed)).unwrap();
        let met = &run.play_with_bot("brawler", 900).world().encounters;
        [met.times_met("core:beggar"), met.times_met("core:growl")]
    };
    assert_eq!(times("lamp", 0), [1, 1]);
    assert_eq!(times("classic", 0), [0, 0]);
}

#[test]
fn the_pedlar_remembers_a_good_customer_and_a_rude_one() {
    let open =
        || Stage::default().open("map = '@p'\nlegend.p.monster = 'pedlar'\nplayer.gold = 99");
    let mut run = open();
    run.press("d").choose("ask_tonic").choose("buy").choose("leave").press("d");
    let greeting = run.0.summary().encounter.unwrap();
    assert_has(&format!("{greeting:?}"), &["best customer", "The oilskin coat, at 21 gold."]);
    assert_eq!((run.stat("gold"), run.options().contains(&"ask_tonic")), (85, false));

    let mut run = open();
    while let Some(option) = run.press("d").options().first().map(|&id| id.to_owned()) {
        run.choose(&option);
        while run.options().contains(&"haggle") {
            run.choose("haggle");
        }
    }
    assert_has(run.log().last().unwrap(), &["Not to you."]);
}

#[test]
fn the_gambler_pays_what_he_says() {
    let purses: BTreeSet<i32> = (0..30)
        .map(|seed| {
            let mut run = Stage::default()
                .open(&format!("seed = {seed}\nmap = '@'\nencounter = 'bones'\nplayer.gold = 15"));
            run.choose("bet_15").choose("roll").choose("stand").stat("gold")
        })
        .collect();
    assert_eq!(Vec::from_iter(purses), [0, 37]);
}

#[test]
fn the_wick_goes_down_three_floors() {
    let floors = (1..=3).map(|n| format!("level.f{n} = {{ depth = {n}, map = '''\n<l\n>.\n..\n..''', legend.l.monster = 'lamp:lampboy' }}\n"));
    let data = floors.collect::<String>() + "patch.game.'lamp:lamp'.levels = ['f1', 'f2', 'f3']";
    let mut run = Stage::default().with_data("m", &data).game(None, None).unwrap();
    let sight = run.stat("sight");
    assert_eq!(run.press("d").choose("accept").stat("sight"), sight - 2);
    assert!(run.press("d").options().is_empty(), "he has no more to ask on this floor");
    run.press("s>d").choose("tonic").press("s>d").choose("light");
    assert_eq!((run.stat("sight"), run.actors_of_kind("core:skeleton").len()), (sight + 2, 3));
    assert!(
        run.actors_of_kind("lamp:lampboy").is_empty()
            && run.world().carried(run.world().player()).all(|item| &*item.kind != "lamp:wick")
    );
}
