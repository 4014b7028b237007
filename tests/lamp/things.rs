//! Weapons, flasks, abilities, perks and the elements.

use super::check;
use crate::rig::Stage;
use shiver::{ActorId, Outcome};

const POST: &str = "legend.p = { monster = 'wrecker', brain = 'core:idle', hp = 99 }";
const SURE: &str = "player.miss = 0\nplayer.crit = 0\nplayer.spread = 0";

#[test]
fn there_are_over_sixty_items_and_each_can_be_found() {
    let defs = Stage::default().library().unwrap().content.defs;
    let spawned = defs
        .spawns
        .iter()
        .flat_map(|(_, table)| &table.entries)
        .filter_map(|entry| entry.item.as_ref());
    let spawned: std::collections::BTreeSet<&str> = spawned.map(|kind| kind.name()).collect();
    let others =
        defs.items.iter().filter(|(id, _)| id.owner() == "lamp" && !spawned.contains(id.name()));
    // Each of these is somebody's to begin with.
    let carried =
        ["bottle", "dagger", "lit_keg", "nans_shell", "nine_tails", "petrel_quill", "wick"];
    assert_eq!(others.map(|(id, _)| id.name()).collect::<Vec<_>>(), carried);
    assert!(spawned.len() > 60);
}

#[test]
fn look_shows_the_daggers_surprise() {
    let most = |asleep| {
        let scenario = format!(
            "game = 'lamp'\nmap = '@h'\nlegend.h = {{ monster = 'hound', asleep = {asleep} }}\n{SURE}"
        );
        let run = Stage::default().open(&scenario);
        run.0.odds(ActorId::PLAYER, run.actors_of_kind("lamp:hound")[0].id).most
    };
    assert_eq!((most(false), most(true)), (2, 6));
}

#[test]
fn the_spear_reaches_the_axe_sweeps_and_the_hammer_knocks_back() {
    let wield = |weapon: &str, map: &str, expected: &str| {
        check(&format!(
            "map = '{map}'\n{POST}\n{SURE}\nplayer.items = ['{weapon}']\nkeys = 'idedddddddddddd'\nexpect = [{expected}]"
        ));
    };
    wield("spear", "@.p", "{ position = [0, 0] }, { actor = 'wrecker', hp = [1, 95] }");
    wield("axe", "p@p", "{ actor = 'wrecker', hp = [1, 95], count = 2 }");
    wield("hammer", "@p......", "{ by = 13, actor = 'wrecker', distance = 2 }");
}

#[test]
fn a_shove_over_an_edge_kills_all_but_fliers_and_earns_the_experience() {
    for (tile, monster, left) in [
        ("chasm", "hound", 0),
        ("deep_water", "hound", 0),
        ("deep_water", "crab", 1),
        ("chasm", "puffer", 1),
    ] {
        let run = check(&format!(
            "map = '@m.~'\nlegend = {{ m = '{monster}', '~' = '{tile}' }}\nkeys = 'pd'
            expect = [{{ actor = '{monster}', count = {left} }}]"
        ));
        assert_eq!(run.stat("exp") > 0, left == 0);
    }
}

#[test]
fn a_dash_goes_three_cells_and_must_recover() {
    check("map = '@.........'\nkeys = ';d;'\nturns = 1\nexpect = [{ position = [3, 0] }]");
    let mut run = check("map = '@.#'\nkeys = ';d'\nexpect = [{ position = [1, 0] }]");
    assert!(run.act(shiver::Action::Ability("lamp:dash".into(), None)).is_some());
}

#[test]
fn fire_crosses_oil_and_grass_and_stops_at_water() {
    check(
        r#"map = '@..oooo~o'
        legend = { o = 'oil', '~' = 'shallows' }
        keys = "taddd\n"
        turns = 12
        expect = [
            { by = 4, cell = [6, 0], field = 'fire' },
            { cell = [6, 0], tile = 'ashes' },
            { cell = [8, 0], tile = 'oil' },
        ]"#,
    );
}

#[test]
fn water_puts_out_fire_and_the_wet_do_not_catch() {
    check(
        r#"map = '@~^'
        legend = { '~' = 'shallows', '^' = 'coals' }
        player.statuses = ['burning']
        keys = ".dd\n.."
        expect = [{ at = 1, hp = 28 }, { at = 2, status = 'wet' }, { position = [2, 0], hp = [28, 30] }]"#,
    );
}

#[test]
fn smoke_blocks_sight_until_it_thins() {
    let mut run = check(
        r#"map = '@......'
        player.items = ['smoke_pot']
        keys = "tbddd\n"
        expect = [{ field = 'smoke' }]"#,
    );
    assert!(run.0.summary().visible[0].ends_with('0'));
    assert_eq!(run.press("..........").0.summary().visible, ["1111111"]);
}

#[test]
fn each_thing_to_use_does_what_it_says() {
    let cases = [
        ("coffee", "idu", "{ stats.speed = 200 }"),
        ("waterskin", "idu", "{ status = 'wet' }"),
        ("caul", "idu", "{ status = 'shielded' }"),
        ("tonic", "ibu", "{ hp = 25 }"),
        ("flare", "idu\\n", "{ actor = 'wrecker', status = 'stunned' }"),
        ("pearl", "idud\\n", "{ position = [5, 0] }"),
        ("net", "tb\\n", "{ actor = 'wrecker', status = 'rooted' }"),
        ("bladder", "tb\\n", "{ actor = 'wrecker', status = 'poisoned' }"),
        ("oil_flask", "tb\\n", "{ cell = [2, 0], tile = 'oil' }"),
        ("pick", "a", "{ cell = [0, 0], tile = 'floor' }"),
    ];
    for (item, keys, expected) in cases {
        let map = if item == "pick" { "#@" } else { "@...p." };
        check(&format!(
            "map = '{map}'\n{POST}\nplayer = {{ items = ['{item}'], hp = 10, max_hp = 30 }}\nkeys = \"{keys}\"\nexpect = [{expected}]"
        ));
    }
}

#[test]
fn the_shielded_take_half_and_the_stunned_lose_their_turn() {
    let brute = "map = '.@B'\nlegend.B = 'brute'\nplayer.block = 0";
    check(&format!(
        "{brute}\nplayer.statuses = ['shielded']\nkeys = '..'\nexpect = [{{ hp = 25 }}]"
    ));
    check(&format!(
        "{brute}\nplayer.statuses = ['stunned']\nkeys = 'a'\nexpect = [{{ at = 1, position = [1, 0], message = 'You are stunned.' }}]"
    ));
}

#[test]
fn each_level_gained_offers_three_perks_that_the_player_lacks() {
    let mut run = check(&format!(
        "map = '@h'\nlegend.h = {{ monster = 'hound', hp = 1, asleep = true }}\nplayer.exp = 115\nkeys = 'd'
        {SURE}\nexpect = [{{ encounter = 'level_up', stats = {{ max_hp = 36, 'lamp:rank' = 3 }} }}]"
    ));
    let first = run.options()[0].to_owned();
    run.choose(&first);
    assert!(run.options().len() == 3 && !run.options().contains(&&*first));
    assert_eq!((run.press("1").options().len(), run.world().player().statuses.len()), (0, 2));
}

#[test]
fn a_floor_floods_after_fair_warning() {
    let data = "patch.game.'lamp:lamp'.levels = ['lamp:cellar_1']\npatch.level.'lamp:cellar_1' = { spawns = [], 'lamp:tide' = 150 }";
    let mut run = Stage::default().with_data("m", data).game(None, Some(1)).unwrap();
    assert!(!run.play_with_bot("idle", 49).log().concat().contains("flood"));
    assert!(run.play_with_bot("idle", 1).log().concat().contains("going to flood"));
    let counts_down_to =
        |run: &crate::rig::Run, status: &str| run.world().player().statuses[status];
    assert_eq!(counts_down_to(&run, "lamp:flood_warning"), Some(150));
    assert_eq!(counts_down_to(run.play_with_bot("idle", 100), "lamp:water_rising"), Some(210));
    assert_eq!(run.play_with_bot("idle", 59).stat("hp"), 30);
    let world = run.play_with_bot("idle", 30).world();
    assert_eq!(&*world.here.terrain(world.player().pos).unwrap().cell.tile, "core:shallows");
    assert_eq!(
        (world.outcome, &*world.last_words),
        (Outcome::Dead, "You were killed by drowning.")
    );
}
