//! The modder's tools, on a mod in Lua.

use super::{MONSTER, brain, folder_with};
use crate::rig::{Folder, assert_has};

#[test]
fn a_new_mod_is_checked_tested_packed_and_installed_with_no_compiler() {
    let folder = Folder::new();
    folder.json("mod new ghoul --template lua");
    assert_has(
        &String::from_utf8_lossy(&folder.read("ghoul/.shiver/lua/shiver.lua")),
        &["function Turn:nearest_enemy() end"],
    );
    assert_eq!(folder.json("mod check ghoul"), serde_json::json!({ "problems": [], "notes": [] }));
    assert_eq!(folder.json("mod test ghoul")["passed"], 1);
    folder.json("mod pack ghoul");
    let from_folder = folder.json("run ghoul/tests/chase.toml");
    assert_eq!(folder.json("run ghoul/tests/chase.toml --mod ghoul.shiver"), from_folder);
    folder.json("mod install ghoul.shiver");
}

#[test]
fn scripts_are_read_as_people_save_them() {
    let folder = folder_with(&brain("return turn:wander()"), MONSTER);
    let clean = folder.json("run s.toml --turns 5");
    let windows = format!("\u{feff}{}", brain("return turn:wander()").replace('\n', "\r\n"));
    std::fs::remove_dir_all(folder.path("m/scripts")).unwrap();
    assert_eq!(folder.write("m/Scripts/Main.LUA", windows).json("run s.toml --turns 5"), clean);
    folder
        .write("m/mod.wasm", "")
        .refuses("run s.toml", &["has both mod.wasm and Scripts/Main.LUA"]);
}

#[test]
fn check_reports_what_would_have_no_effect() {
    let folder =
        folder_with(&brain("if turn:me().kind == 'it' then return turn:wander() end"), MONSTER);
    let output = folder.write("m/scripts/pack/spare.lua", "return 1").shiver("mod check m");
    assert_eq!(output.status, 1);
    assert_has(
        &output.stderr,
        &["nothing requires this script", "require(\"pack.spare\")", ".kind:is(\"it\")"],
    );
}

#[test]
fn a_hunt_finds_a_bug_and_names_its_line() {
    let folder =
        folder_with(&brain("return turn:attack_or_approach(turn:nearest_enemy())"), MONSTER);
    let output = folder.shiver("hunt --mod m --seeds 0..1 --out found");
    assert_eq!(output.status, 1);
    assert_has(
        &output.stdout,
        &["scripts/main.lua:3", "must be an `Actor`, but is nil", "shrunk to"],
    );
}

#[test]
fn a_player_with_no_lua_mod_never_compiles_the_interpreter() {
    let folder = Folder::with_own_cache();
    folder.json("run --turns 0");
    let modules = crate::rig::files_in(&crate::rig::repository("mods"), "wasm");
    let bundled =
        modules.iter().filter(|path| !path.starts_with(crate::rig::repository("mods/examples")));
    assert_eq!(crate::rig::files_in(&folder.path("home/cache"), "code").len(), bundled.count());
}

#[cfg(unix)]
mod in_a_terminal {
    use super::*;
    use crate::terminal::tty::Tty;

    #[test]
    fn an_edit_is_live_with_nothing_on_the_path() {
        let mut folder = Folder::new();
        folder.variables.push(("PATH", ""));
        folder.json("mod new ghoul --template lua");
        let mut tty = Tty::start(&folder, "--watch --scenario ghoul/tests/chase.toml");
        tty.sees("Turn 0").press(".").sees("stalking");
        let script = String::from_utf8(folder.read("ghoul/scripts/main.lua")).unwrap();
        folder.write("ghoul/scripts/main.lua", script.replace("if prey then", "if prey"));
        tty.sees("The game goes on as it was").sees("'then' expected").press(" .").sees("Turn 2");
        folder.write(
            "ghoul/scripts/main.lua",
            script.replace("think(\"stalking\")", "think('slavering') print(self)"),
        );
        tty.sees("Reloaded").press("~.").sees("slavering").sees("last_seen");
    }

    #[test]
    fn the_console_works_out_lua_and_changes_nothing() {
        let folder = Folder::new();
        folder.write("s.toml", "map = '@..s'\nlegend.s = 'skeleton'");
        let mut tty = Tty::start(&folder, "--scenario s.toml --save a");
        tty.sees("Turn 0").press("`");
        let before = folder.read("a").len();
        for (expression, answer) in [
            ("cx:omniscient():actor_at(player.pos:offset(3, 0)).hp * 111", "777"),
            ("cx:damage(player, 9)", "can only ask"),
            ("player.hpp", "│ an `Actor` has no field or method `hpp`; did you mean `hp`?"),
        ] {
            let line = format!("lua {expression}");
            tty.press(&line).press("\r").sees(answer);
            // The console still holds the line, so that a slip can be put right.
            tty.press(" ").sees("EXPRESSION").press(&"\x7f".repeat(line.len()));
        }
        assert_eq!(folder.read("a").len(), before);
    }
}

#[test]
#[cfg(unix)]
fn a_fault_shows_its_place_and_cause_while_a_scenario_is_played() {
    let folder = super::folder_with(&super::brain("turn:nearest_enemey()"), super::MONSTER);
    let mut tty = crate::terminal::tty::Tty::start(&folder, "--scenario s.toml");
    tty.sees("x exit").press(".").sees("scripts/main.lua:3").sees("nearest_enemey");
}
