//! `--verify` catches every change to an example mod that affects a recorded run, and no other.

use crate::rig::{Folder, cache_folder, repository, sized};
use shiver::unstable::disk::Disk;
use shiver::unstable::journal::Recording;
use shiver::unstable::lab::RunPlan;
use shiver::unstable::loader::load_library;
use shiver::unstable::replay::verify::Verifier;
use std::path::PathBuf;

/// One change to one example mod.
struct Mutant {
    example: &'static str,
    /// One of its scenarios, or else the flags of a run that the change affects.
    run: &'static str,
    old: &'static str,
    new: &'static str,
}

const fn mutant(
    example: &'static str,
    run: &'static str,
    old: &'static str,
    new: &'static str,
) -> Mutant {
    Mutant { example, run, old, new }
}

const LAMP: &str = "--game lamp --seed 1 --bot brawler --turns 400";

const IN_DATA: &[Mutant] = &[
    // Numbers.
    mutant("wolves", "the_call", "attack = 2", "attack = 3"),
    mutant("wolves", "the_call", "hp = 5", "hp = 6"),
    mutant("wolves", "the_call", "attack = 2", "attack = 2\nsight = 3"),
    mutant("wolves", "morale", "exp = 15", "exp = 16"),
    mutant("wolves", "morale", "speed = 125", "speed = 150"),
    mutant("thief", "steal_and_stash", "speed = 150", "speed = 140"),
    mutant("thief", "steal_and_stash", "capacity = 1", "capacity = 0"),
    mutant("necromancer", "raising", "mana = 1", "mana = 2"),
    mutant("necromancer", "raising", "cooldown = 2", "cooldown = 3"),
    mutant("necromancer", "raising", "range = 6", "range = 2"),
    mutant("necromancer", "second_phase", "exp = 40", "exp = 41"),
    mutant("necromancer", "second_phase", "corpse = false", "corpse = true"),
    mutant("hunger", "eating", "nutrition = 40", "nutrition = 41"),
    mutant("coward", "the_hurt_run", "default = 40", "default = 10"),
    mutant("caves", "into_the_grotto", "default = 56", "default = 60"),
    mutant("caves", "into_the_grotto", "count = 4", "count = 5"),
    mutant("pet", "she_fights", "attack = 2", "attack = 3"),
    mutant("cursed", "lifted", "verb = \"scatter\"", "verb = \"scatter\"\nconsumed = false"),
    // Patches.
    mutant("keen", LAMP, "crit = 50", "crit = 90"),
    mutant("keen", LAMP, "crit = 50", "color = 'red'"),
    mutant("rats", LAMP, "weight = 20", "weight = 200"),
    mutant("rats", LAMP, "group = [2, 4]", "group = [5, 6]"),
    mutant("hunger", LAMP, "weight = 25", "weight = 2500"),
    mutant(
        "caves",
        "into_the_grotto",
        "[tile.sinkhole]",
        "[patch.tile.'core:stairs_up']\nopaque = true\n[patch.monster.'core:player']\nsight = 2\n[tile.sinkhole]",
    ),
    // Behaviours and wrappers that come or go.
    mutant("wolves", "morale", "behaviours = [\"leader\"]", ""),
    mutant(
        "necromancer",
        "second_phase",
        "corpse = false",
        "corpse = false\nbehaviours = ['second_life']",
    ),
    mutant(
        "hunger",
        "starving",
        "[damage.hunger]",
        "[damage.hunger]\n[patch.monster.'core:player']\n'core:mending' = 1\nbehaviours.append = ['core:mend']",
    ),
    mutant("hunger", "starving", "behaviours = [\"appetite\"]", ""),
    mutant("pet", "taming", "behaviours = [\"bait\"]", ""),
    mutant(
        "coward",
        "the_hurt_run",
        "brain = \"coward\"",
        "brain = \"coward\"\ntagged = ['timid']",
    ),
];

const IN_CODE: &[Mutant] = &[
    // Conditions and numbers.
    mutant("coward", "the_hurt_run", "health_percent() >=", "health_percent() <"),
    mutant("hunger", "starving", "PLAYER, 2, \"hunger\"", "PLAYER, 3, \"hunger\""),
    mutant("wolves", "morale", "wolf.group == leader.group", "wolf.group != leader.group"),
    // A behaviour that listens for more.
    mutant(
        "hunger",
        "starving",
        "&[Topic::TurnEnd];",
        "&[Topic::TurnEnd, Topic::Damaged];
            fn on_event(&mut self, cx: &mut Context, _: &Event) { cx.set_flag(\"pangs\", 1); }",
    ),
    // Stored values that no recorded decision depends on.
    mutant("coward", "the_hurt_run", "self.has_panicked = true;", ""),
    mutant(
        "wolves",
        "the_call",
        "turn.store(me.group, \"quarry\", &quarry);",
        "turn.store(me.group, \"quarry\", &quarry.map(|_| me.pos));",
    ),
];

fn example_file(example: &str, name: &str) -> String {
    std::fs::read_to_string(repository(&format!("mods/examples/{example}/{name}"))).unwrap()
}

#[track_caller]
fn replaced_once(text: &str, old: &str, new: &str) -> String {
    assert!(text.contains(old), "`{old}` is no longer there");
    text.replacen(old, new, 1)
}

/// Copies the manifest and the module of `example` into the folder `name`.
fn copy_example(folder: &Folder, example: &str, name: &str) {
    folder.write(&format!("{name}/mod.toml"), example_file(example, "mod.toml"));
    let module = repository(&format!("mods/examples/{example}/mod.wasm"));
    if repository(&format!("mods/examples/{example}/code")).exists() {
        folder.write(&format!("{name}/mod.wasm"), std::fs::read(module).unwrap());
    }
}

/// Records the mutant's run with the example as it is, and checks it against the mod in `changed`.
fn check_is_caught(folder: &Folder, mutant: &Mutant, changed: &str) {
    let Mutant { example, run, old, new } = mutant;
    let label = format!("{example}: `{old}` to `{new}`");
    let flags = if run.starts_with("--") {
        run.to_string()
    } else {
        // The expectations are left out, since the change would fail them.
        let scenario = example_file(example, &format!("tests/{run}.toml"));
        let setup = scenario.split("[[expect]]").next().unwrap();
        folder.write("scenario.toml", setup.replace("mods = [\"..\"]", ""));
        "scenario.toml".into()
    };

    _ = std::fs::remove_file(folder.path("save"));
    let original = format!("--mod repo:mods/examples/{example}");
    let recorded = folder.json(&format!("run {flags} {original} --save save"));
    folder.json(&format!("replay save --verify {original}"));

    let played = folder.json(&format!("run {flags} --mod {changed}"));
    assert_ne!(played["digest"], recorded["digest"], "{label} does not affect the run");
    let verified = folder.shiver(&format!("replay save --verify --mod {changed}"));
    assert_eq!(verified.status, 1, "{label}\n{}{}", verified.stdout, verified.stderr);
}

#[test]
#[ignore = "needs `cargo xtask examples`"]
fn every_change_to_data_is_caught() {
    assert!(IN_DATA.len() >= 30);
    for mutant in IN_DATA {
        let folder = Folder::new();
        copy_example(&folder, mutant.example, "changed");
        let manifest = example_file(mutant.example, "mod.toml");
        folder.write("changed/mod.toml", replaced_once(&manifest, mutant.old, mutant.new));
        check_is_caught(&folder, mutant, "changed");
    }
}

#[test]
#[ignore = "needs the WebAssembly target"]
fn every_change_to_code_is_caught() {
    // One crate builds them all, so the SDK is compiled once.
    let folder = Folder::new();
    folder.json("mod new mutant");
    for mutant in IN_CODE {
        let code = example_file(mutant.example, "code/src/lib.rs");
        folder.write("mutant/code/src/lib.rs", replaced_once(&code, mutant.old, mutant.new));
        folder.write("mutant/mod.toml", example_file(mutant.example, "mod.toml"));
        folder.json("mod build mutant");
        check_is_caught(&folder, mutant, "mutant");
    }
}

const EXAMPLES: [&str; 10] = [
    "caves",
    "coward",
    "cursed",
    "hunger",
    "keen",
    "necromancer",
    "pet",
    "rats",
    "thief",
    "wolves",
];

/// Copies the examples with changes that cannot affect a run, and returns their folders.
fn harmlessly_changed(folder: &Folder) -> Vec<PathBuf> {
    let mut paths = Vec::new();
    for example in EXAMPLES {
        copy_example(folder, example, example);
        let mut manifest = example_file(example, "mod.toml");
        for (old, new) in [
            ("version = \"0.1.0\"", "# A comment.\nversion = \"0.1.1\""),
            ("description = \"", "description = \"Changed. "),
            ("name = \"", "name = \"big "),
            ("color = \"orange\"", "color = \"red\""),
            ("glyph = \"r\"", "glyph = \"R\""),
        ] {
            manifest = manifest.replace(old, new);
        }
        folder.write(&format!("{example}/mod.toml"), manifest);
        let unused = "monster.unused = { glyph = 'u', hp = 1, brain = 'core:hunter' }";
        folder.write(&format!("{example}/data/unused.toml"), unused);

        let module = format!("{example}/mod.wasm");
        if folder.path(&module).exists() {
            let custom_section = [0, 2, 1, b'x'];
            folder.write(&module, [&folder.read(&module)[..], &custom_section].concat());
        }
        paths.push(folder.path(example));
    }
    paths
}

#[test]
#[ignore = "needs `cargo xtask examples`"]
fn sampled_runs_show_nothing_with_no_change_or_with_harmless_ones() {
    let folder = Folder::new();
    let example_path = |name| repository(&format!("mods/examples/{name}"));
    let paths: Vec<PathBuf> = EXAMPLES.into_iter().map(example_path).collect();
    let original = load_library(&paths, Some(&cache_folder())).unwrap();
    let changed = load_library(&harmlessly_changed(&folder), Some(&cache_folder())).unwrap();

    for seed in 0..sized(16, 200) {
        let save = folder.path(&seed.to_string());
        let bot = if seed % 4 == 0 { "random" } else { "brawler" };
        let plan = RunPlan { bot: Some(bot), turns: Some(200), ..RunPlan::default() };
        let mut game = plan.open(&original, Some(seed), Some(&save)).unwrap();
        plan.play(&mut game, &original, |_| {}).unwrap();

        for library in [&original, &changed] {
            let mut recording = Recording::open(&Disk, &save, None).unwrap();
            let findings = Verifier::of(library).verify(&mut recording).unwrap();
            assert!(!findings.has_changes(), "seed {seed}: {findings:?}");
            assert!(findings.commands >= Some(game.world().turn.into()));
            assert_eq!(findings.commands_with_other_rules, 0, "seed {seed}");
        }
    }
}
