//! The limits on refusals and on state, and expectations that would pass for no good reason.

use crate::rig::{Folder, Stage, assert_has, files_in, repository};
use shiver::unstable::content::source_from_text;
use shiver::unstable::lab::Scenario;
use shiver_sdk::prelude::*;
use std::path::Path;

/// Walks west whatever is there, and remembers each turn.
#[derive(Default, Serialize, Deserialize)]
struct Mule {
    turns: Vec<u32>,
}

impl Monster for Mule {
    fn on_monster_turn(&mut self, turn: &mut Turn) -> Action {
        self.turns.push(turn.turn_number());
        Action::Move(Dir::West)
    }
}

/// As a tile it makes whoever stands on it stuck, and as that status it forbids every action.
#[derive(Default, Serialize, Deserialize)]
struct Glue;

impl Behaviour for Glue {
    const TOPICS: &[Topic] = &[Topic::Action];

    fn before_action(&mut self, cx: &mut Context, actor: ActorId, _: &mut Action) -> Verdict {
        cx.add_status(actor, "stuck", None);
        Verdict::refuse("It is stuck.")
    }
}

shiver_sdk::export!(Mule, Glue);

fn stage() -> Stage {
    Stage::of(
        shiver_parts(),
        "monster.mule = { glyph = 'm', hp = 9, brain = 'mule' }
        tile.glue = { glyph = '_', behaviours = ['glue'] }
        status.stuck.behaviours = ['glue']",
    )
}

#[test]
fn refusals_are_counted_in_a_row_and_state_in_bytes() {
    stage().check(
        "turns = 8
        map = '@#..m'
        legend.m = 'mule'
        expect = [
            { at = 0, stored = { test = 0 } },
            { at = 2, refusals = 0 },
            { at = 3, refusals = 1, stored = { test = 75 } },
            { refusals = 6, stored = { test = 80 } },
        ]",
    );
}

#[test]
fn a_monster_that_a_status_holds_is_not_counted_as_refused() {
    let run = stage().check(
        "turns = 8
        map = '@.._m'
        legend = { m = 'mule', _ = 'glue' }
        expect = [{ actor = 'mule', action = 'refused', refusals = 0 }]",
    );
    assert_eq!(run.actors_of_kind("test:mule")[0].pos.x, 3);
}

#[test]
fn a_captured_test_fails_once_its_monster_is_renamed() {
    let folder = Folder::new();
    let monster =
        |name| format!("monster.{name} = {{ glyph = 'g', hp = 9, brain = 'core:hunter' }}");
    folder.with_mod("crypt", &monster("ghoul"));
    folder.write("room.toml", "map = '@g'\nlegend.g = 'ghoul'");
    folder.json("run room.toml --mod crypt --turns 6 --save crypt/tests/fight.journal");
    folder.write(
        "crypt/tests/truce.toml",
        "from = 'fight.journal'\nturn = 4\nturns = 1
        expect = [{ actor = 'crypt:ghoul', action = 'attack', count = 0 }]",
    );

    folder.with_mod("crypt", &monster("ghast"));
    let output = folder.shiver("mod test crypt");
    assert_eq!(output.status, 1);
    assert_has(&(output.stdout + &output.stderr), &["no mod defines `crypt:ghoul`"]);
}

#[test]
fn every_condition_fails_on_an_id_that_no_loaded_mod_defines() {
    let folder = Folder::new();
    folder.with_mod(
        "gone",
        "monster.it = { glyph = 'g', hp = 9, brain = 'core:idle' }
        item.it.glyph = '!'
        tile.it.glyph = '_'
        status.it = {}
        field.it = {}
        faction.it = {}
        stat.it = {}
        level.it = { map = '@' }
        encounter.it = { text = 'Hm.', options = [{ id = 'go', text = 'Go.' }] }",
    );
    folder.write("room.toml", "map = '@'").json("run room.toml --mod gone --turns 2 --save a");

    let mut cases = Vec::new();
    for key in "actor status carries equipped faction tile item field encounter level".split(' ') {
        cases.push((format!("{key} = 'gone:it'"), "no mod defines `gone:it`"));
    }
    cases.extend([
        ("stats = { 'gone:it' = 5 }".into(), "no mod defines `gone:it`"),
        ("met = { 'gone:it' = 5 }".into(), "no mod defines `gone:it`"),
        ("stored = { gone = 5 }".into(), "no mod `gone` is loaded"),
        ("flags = { 'gone:it' = 5 }".into(), "the flag `gone:it` is no loaded mod's"),
    ]);
    let tables: Vec<String> =
        cases.iter().map(|(key, _)| format!("{{ never = true, {key} }}")).collect();
    folder.write("s.toml", format!("from = 'a'\nturns = 1\nexpect = [{}]", tables.join(",\n")));

    folder.json("run s.toml --mod gone");
    let output = folder.shiver("run s.toml --json");
    let summary: serde_json::Value = serde_json::from_str(&output.stdout).unwrap();
    let failed = summary["failed"].as_array().unwrap();
    assert_eq!((output.status, failed.len()), (1, cases.len()));
    for (failure, (_, words)) in failed.iter().zip(&cases) {
        assert_has(failure["detail"].as_str().unwrap(), &[words]);
    }

    folder.write(
        "s.toml",
        "map = '@'\nturns = 0\nexpect = [{ never = true, encounter = 'it', option = 'og' }]",
    );
    assert_has(&folder.shiver("run s.toml --mod gone").stderr, &["`gone:it` has no option `og`"]);
}

#[test]
fn a_condition_that_is_never_judged_is_warned_of() {
    let folder = Folder::new();
    for (table, words) in [
        ("never = true, actor = 'hound', action = 'attack'", "was ever there to be judged"),
        ("id = 7, hp = 3, count = 0", "was ever there to be judged"),
        ("count = 3, hp = 30", "this `count` is never judged"),
        ("cell = [1, 0], hp = 30", "this `cell` is never judged"),
        ("never = true, actor = 'hound'", ""),
        ("actor = 'skeleton', action = 'dig', count = 0", ""),
    ] {
        let map = "seeds = '0..3'\nturns = 1\nmap = '@..s'\nlegend.s = 'skeleton'";
        let output =
            folder.write("s.toml", format!("{map}\nexpect = [{{ {table} }}]")).shiver("run s.toml");
        assert_eq!(output.status, 0, "{table}");
        assert_eq!(
            output.stderr.matches("warning").count(),
            usize::from(!words.is_empty()),
            "{table}"
        );
        assert!(output.stderr.contains(words), "{table}: {}", output.stderr);
    }
}

fn parse(text: &str) -> Scenario {
    Scenario::parse(&source_from_text("s.toml", text), Path::new(".")).unwrap()
}

#[test]
fn a_scenario_knows_whether_it_can_fail() {
    let can_fail =
        |table: &str| parse(&format!("map = '@'\nturns = 5\nexpect = [{{ {table} }}]")).can_fail();
    for table in [
        "",
        "always = true",
        "message = ''",
        "at = 6, hp = 1",
        "hp = [0, 999999]",
        "faults = [-1, 2000000000]",
        "stats = {}, flags = {}, met = {}",
        "stats = { dig = [0, 1], gold = [0, 1000000] }",
        "flags = { 'a:b' = [-2000000000, 2000000000] }",
        "stored = { a = [0, 16777216] }",
        "cell = [0, 0]",
        "count = 3",
        "distance = 0",
        "id = 1",
        "actor = 'a', hp = 3, count = [0, 10000]",
        "id = 4, count = [0, 1]",
        "actor = 'a', hp = [5, 1], count = 0",
        "never = true, hp = [5, 1]",
        "never = true, outcome = 'dead', faults = -1",
    ] {
        assert!(!can_fail(table), "{table}");
    }
    for table in [
        "at = 5, hp = 1",
        "by = 9, hp = 1",
        "hp = [1, 999999]",
        "hp = [0, 500]",
        "faults = 0",
        "refusals = [0, 9]",
        "stored = { a = [0, 1000000] }",
        "flags = { 'a:b' = [0, 2000000000] }",
        "actor = 'a'",
        "actor = 'a', count = 0",
        "actor = 'a', hp = [0, 999999]",
        "id = 2",
        "cell = [0, 0], tile = 'a'",
        "never = true, hp = 5",
        "hp = 'a mistake'",
    ] {
        assert!(can_fail(table), "{table}");
    }

    assert!(!parse("map = '@'").can_fail());
    assert!(!parse("from = 'a'\nturn = 9\nexpect = [{ by = 8, hp = 1 }]").can_fail());
    assert!(parse("from = 'a'\nturns = 1\nexpect = [{ at = 80, hp = 1 }]").can_fail());
    assert!(parse("map = '@'\nexpect = [{ count = 1 }, { hp = 1 }]").can_fail());
}

#[test]
fn every_scenario_of_the_bundled_and_example_mods_can_fail() {
    let mut paths = files_in(&repository("mods"), "toml");
    paths.retain(|path| path.parent().unwrap().ends_with("tests"));
    assert!(paths.len() > 40);
    for path in paths {
        assert!(Scenario::read(&path).unwrap().can_fail(), "{}", path.display());
    }
}
