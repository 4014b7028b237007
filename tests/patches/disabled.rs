//! A disabled thing appears by no route, and those that exist stay.

use super::loaded::{BEAST, load, load_error};
use crate::rig::{Folder, Run, Stage, assert_has};
use shiver::unstable::journal::Command;
use shiver::unstable::scene::{Key, KeyMap};
use shiver_sdk::prelude::*;

/// A patch that disables each of `things`, which are written like `monster.'mod:name'`.
fn disabling(things: &[&str]) -> String {
    things.iter().map(|thing| format!("patch.{thing}.disabled = true\n")).collect()
}

fn stage_without(things: &[&str], data: &str) -> Stage {
    Stage::default().with_data("m", data).with_data("off", &disabling(things))
}

fn count_items(run: &Run, kind: &str) -> usize {
    run.world().here.items.values().filter(|item| *item.kind == *kind).count()
}

fn count_tiles(run: &Run, kind: &str) -> usize {
    let level = &run.world().here;
    level.bounds().cells().filter(|&pos| *level.terrain(pos).unwrap().cell.tile == *kind).count()
}

/// A game whose one level gets a thing by each route that data has.
fn yard() -> String {
    let open_rows = format!("#{}#\n", ".".repeat(28)).repeat(12);
    format!(
        "game.it = {{ extends = 'core:basic', levels = ['yard'] }}
        item.bone.glyph = '-'
        tile.bog.glyph = '~'
        monster.rat = {{ {BEAST} }}
        monster.cat = {{ {BEAST}, items = ['bone'] }}
        monster.owl = {{ {BEAST} }}
        vault.den = {{ map = 'r-~o', legend = {{ r = 'rat', - = 'bone', '~' = 'bog', o = 'owl' }} }}
        spawns.beasts.entries = [{{ monster = 'rat' }}, {{ monster = 'cat', leader = 'rat' }}]
        spawns.things.entries = [{{ item = 'bone' }}, {{ tile = 'bog' }}]
        [level.yard]
        map = '''\n#@r-~{}#\n{open_rows}'''
        legend = {{ r = 'rat', - = 'bone', '~' = 'bog' }}
        vaults = [{{ vault = 'den' }}]
        spawns = [{{ table = 'beasts', count = 8 }}, {{ table = 'things', count = 8 }}]",
        ".".repeat(24)
    )
}

fn yard_without(things: &[&str]) -> Run {
    stage_without(things, &yard()).game(Some("it"), Some(1)).unwrap()
}

#[test]
fn maps_vaults_spawn_tables_and_starting_items_leave_it_out() {
    let counts = |run: &Run| {
        [run.actors_of_kind("m:rat").len(), count_items(run, "m:bone"), count_tiles(run, "m:bog")]
    };
    assert!(counts(&yard_without(&[])).iter().all(|&count| count > 2));

    let run = yard_without(&["monster.'m:rat'", "item.'m:bone'", "tile.'m:bog'"]);
    assert_eq!(counts(&run), [0, 0, 0]);
    // The rat's share of the draws goes to the cat, who comes without its leader.
    assert_eq!(run.actors_of_kind("m:cat").len(), 8);
    assert_eq!(run.actors_of_kind("m:owl").len(), 1);
}

#[test]
fn a_vault_or_a_spawn_table_is_not_used() {
    let run = yard_without(&["vault.'m:den'", "spawns.'m:beasts'"]);
    let counts = ["m:owl", "m:cat", "m:rat"].map(|kind| run.actors_of_kind(kind).len());
    assert_eq!(counts, [0, 0, 1]);
}

#[derive(Default, Serialize, Deserialize)]
struct Conjurer;

impl Monster for Conjurer {
    fn on_monster_turn(&mut self, turn: &mut Turn) -> Action {
        let me = turn.me().clone();
        turn.spawn(Spawn::new("core:skeleton", me.pos));
        turn.give(me.id, "lamp:tonic");
        turn.set_tile(Pos::new(1, 0), "core:grass");
        turn.set_field("core:smoke", [Pos::new(2, 0)], 9);
        turn.add_status(ActorId::PLAYER, "lamp:tough", None);
        turn.think(turn.definitions(Category::Status, Some("perk")).len().to_string());
        turn.transform(me.id, "lamp:eel");
        Action::Wait
    }
}

shiver_sdk::export!(Conjurer);

#[test]
fn code_that_asks_for_it_gets_nothing_and_is_not_at_fault() {
    let conjure = |things: &[&str]| {
        let data = "monster.it = { glyph = 'c', hp = 5, brain = 'conjurer' }";
        let stage = Stage::of(shiver_parts(), data);
        let mut run =
            stage.with_data("off", &disabling(things)).open("map = '@....c'\nlegend.c = 'it'");
        run.press(".");
        assert_eq!(run.faults(), [""; 0]);
        let counts = [
            run.actors_of_kind("core:skeleton").len(),
            count_items(&run, "lamp:tonic"),
            count_tiles(&run, "core:grass"),
            run.world().here.fields_at(Pos::new(2, 0)).count(),
            run.world().player().statuses.len(),
            run.actors_of_kind("lamp:eel").len(),
        ];
        (counts, run)
    };
    assert_eq!(conjure(&[]).0, [1; 6]);

    let (counts, run) = conjure(&[
        "monster.'core:skeleton'",
        "item.'lamp:tonic'",
        "tile.'core:grass'",
        "field.'core:smoke'",
        "status.'lamp:tough'",
        "monster.'lamp:eel'",
    ]);
    assert_eq!(counts, [0; 6]);
    let statuses = run.world().defs.statuses.iter();
    let perks = statuses.filter(|(_, status)| status.about.tags.contains(&"perk".into())).count();
    let thought = run.actors_of_kind("test:it")[0].thought.as_ref().unwrap();
    assert_eq!(*thought.text, (perks - 1).to_string());
}

#[test]
fn an_encounter_does_not_start_and_a_pool_is_not_drawn_from() {
    let data = format!(
        "game.it = {{ extends = 'core:basic', levels = ['road'], encounters = [{{ pool = 'all', every = 1 }}] }}
        pool.all.encounters = ['core:growl']
        level.road.map = '@{}'",
        ".".repeat(30)
    );
    let is_met = |things: &[&str]| {
        let mut run = stage_without(things, &data).game(Some("it"), Some(0)).unwrap();
        run.act(Action::Move(Dir::East));
        run.world().encounters.open.is_some()
    };
    assert!(is_met(&[]));
    assert!(!is_met(&["pool.'m:all'"]));
    assert!(!is_met(&["encounter.'core:growl'"]));
}

#[test]
fn a_command_a_meter_and_a_wrapper_are_switched_off() {
    let data = "wrapper.sloth.brain = 'core:idle'";
    let observe = |things: &[&str]| {
        let mut run = stage_without(things, data)
            .open("game = 'lamp'\nmap = '@...h'\nlegend.h = { monster = 'skeleton', brain = 'core:hunter' }");
        run.press(".");
        let world = run.world();
        [
            KeyMap::new(world, true, false, &[]).binding_of(Key::Char('p')).is_some(),
            world.defs.meters_of(&world.game_id).count() == 1,
            run.actors_of_kind("core:skeleton")[0].pos.x == 4,
        ]
    };
    assert_eq!(observe(&[]), [true; 3]);
    let things = ["command.'lamp:shove'", "meter.'lamp:progress'", "wrapper.'m:sloth'"];
    assert_eq!(observe(&things), [false; 3]);
}

#[test]
fn those_that_a_run_has_stay() {
    let folder = Folder::new();
    let save = folder.path("save");
    let before = stage_without(&[], &yard()).saving_to(&save).game(Some("it"), Some(1)).unwrap();
    let digest = before.0.summary().digest;
    drop(before);

    let things = ["monster.'m:rat'", "item.'m:bone'", "tile.'m:bog'"];
    let after = stage_without(&things, &yard()).saving_to(&save).resume();
    assert!(after.world().defs.monsters.is_disabled("m:rat"));
    assert_eq!(after.0.summary().digest, digest);
}

#[test]
fn the_console_says_why_it_makes_none() {
    let mut run = stage_without(&["monster.'core:skeleton'"], "").open("map = '@..'");
    let spawn = Effect::spawn(ActorId(0), Spawn::new("core:skeleton", Pos::new(2, 0)).into());
    let refusal = run.0.execute(Command::Conjure(spawn.into())).unwrap().refusal;
    assert_eq!(refusal, Some(Refusal::Forbidden("`core:skeleton` is disabled".into())));
}

#[test]
fn only_a_template_passes_it_on_and_a_later_patch_can_undo_it() {
    let data = "monster.variant.extends = 'core:skeleton'
        patch.monster.'core:skeleton'.disabled = true
        patch.status.'lamp:learnt'.disabled = true
        patch.status.'lamp:keen'.disabled = false";
    let defs = load(&[("m", data)]).defs;
    assert!(defs.monsters.is_disabled("core:skeleton") && !defs.monsters.is_disabled("m:variant"));
    assert!(defs.statuses.is_disabled("lamp:tough") && !defs.statuses.is_disabled("lamp:keen"));
}

#[test]
fn it_is_refused_where_it_could_mean_nothing() {
    for thing in ["level.'lamp:cellar_2'", "game.'lamp:lamp'", "slot.'core:hand'"] {
        let error = load_error(&[("m", &disabling(&[thing]))]);
        assert_has(&error, &["m/mod.toml:3", "can be disabled", "`KEY.remove"]);
    }
}

#[test]
fn a_scenario_or_the_arena_that_asks_for_one_is_told() {
    let folder = Folder::new();
    folder.with_mod("m", &disabling(&["monster.'core:skeleton'", "item.'lamp:net'"]));
    folder.write("s.toml", "map = '@s'\nlegend.s = 'core:skeleton'\nplayer.items = ['lamp:net']");
    let warnings = folder.shiver("run s.toml --mod m --turns 1").stderr;
    assert_has(&warnings, &["`core:skeleton` is disabled", "`lamp:net` is disabled"]);

    let arena = folder.shiver("arena skeleton␣vs␣brute --mod m");
    assert_eq!(arena.status, 2);
    assert_has(&arena.stderr, &["`core:skeleton` is disabled"]);
}
