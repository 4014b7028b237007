//! Many mods, many definitions and large fields.

use crate::rig::{Folder, Stage, files_in, repository};
use shiver_sdk::prelude::*;

#[test]
fn a_mod_is_compiled_once_and_then_loaded_only_if_it_is_called() {
    let folder = Folder::with_own_cache();
    let wolves = "--mod repo:tests/frozen/wolves";
    folder.write("s.toml", "map = '@..w'\nlegend.w = 'wolves:wolf'");
    let met = folder.json(&format!("run s.toml --turns 3 {wolves}"));

    let module = std::fs::read(repository("tests/frozen/wolves/mod.wasm")).unwrap();
    let hash = shiver::unstable::content::hex(&<sha2::Sha256 as sha2::Digest>::digest(module));
    let mut entries = files_in(&folder.path("home/cache"), "code");
    entries.retain(|path| path.to_string_lossy().contains(&hash));
    let [compiled] = &entries[..] else { panic!("{entries:?}") };
    std::fs::remove_file(compiled).unwrap();

    folder.json(&format!("run --game classic --turns 3 {wolves}"));
    assert!(!compiled.exists());
    assert_eq!(folder.json(&format!("run s.toml --turns 3 {wolves}")), met);
    assert!(compiled.exists());

    // If the machine will not load it when it is called, that is no fault of the mod's, and no turn.
    folder.json(&format!("run s.toml --turns 0 --save a {wolves}"));
    let line = format!("run s.toml --turns 3 --save a {wolves}");
    let refused = super::confined::run(&folder, "--fsize=1", &line).output;
    crate::rig::assert_has(&refused.stderr, &["cannot be given its memory"]);
    assert_eq!(folder.json(&line), met);
}

#[test]
fn a_save_grows_by_the_definitions_that_changed() {
    let folder = Folder::new();
    let many: String = (0..1000).map(|n| format!("item.i{n}.glyph = '*'\n")).collect();
    folder.with_mod("many", &many).with_mod("patch", "patch.monster.'core:skeleton'.hp = 9");
    folder.json("run --mod many --turns 1 --save a");
    let first_size = folder.read("a").len();
    for mods in ["--mod patch", "", "--mod patch"] {
        folder.json(&format!("run --mod many {mods} --turns 1 --save a"));
    }
    let growth = folder.read("a").len() - first_size;
    assert!(growth < 10_000, "{growth} bytes");
    let verified = folder.json("replay a --verify --turn 2 --mod patch");
    assert_eq!(verified["turn"], 2);
}

fn meadow(side: usize) -> String {
    let rows = vec![",".repeat(side); side - 1].join("\n");
    format!("map = '''\n@{}\n{rows}'''\nlegend.',' = 'core:grass'\n", ".".repeat(side - 1))
}

#[test]
fn a_large_fire_and_a_large_cloud_run_their_course() {
    for field in ["core:fire 3", "core:gas 255"] {
        let side = if field.contains("fire") { 150 } else { 30 };
        let run = Stage::default().check(&format!(
            "{}commands = ['field {field} at {middle},{middle}', 'wait 330 times']
            player.hp = 1000000\nexpect = [{{ faults = 0 }}]",
            meadow(side),
            middle = side / 2
        ));
        assert!(run.world().here.fields.values().all(|cells| cells.is_empty()), "{field}");
    }
}

/// Sets fire to every cell in the first turn.
#[derive(Default, Serialize, Deserialize)]
struct Arsonist;

impl Behaviour for Arsonist {
    const TOPICS: &[Topic] = &[Topic::TurnEnd];

    fn on_turn_end(&mut self, cx: &mut Context) {
        if cx.turn_number() == 1 {
            cx.set_field("core:fire", cx.level().bounds.cells(), 2);
        }
    }
}

shiver_sdk::export!(Arsonist);

#[test]
fn a_fire_too_large_for_its_behaviour_fades() {
    let stage = Stage::of(shiver_parts(), "behaviours = ['arsonist']");
    // The first is as large as a behaviour is called for, and the second is larger.
    for (side, is_burnt) in [(super::sized(110, 387), true), (388, false)] {
        let run = stage.check(&format!("{}turns = 3\nexpect = [{{ faults = 0 }}]", meadow(side)));
        assert!(run.world().here.fields.get("core:fire").is_none_or(|cells| cells.is_empty()));
        let tile = &run.world().here.terrain(Pos::new(5, 5)).unwrap().cell.tile;
        assert_eq!(&**tile == "core:ashes", is_burnt);
    }
}
