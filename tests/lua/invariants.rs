//! A script cannot hide state, so a run is the same however it is stopped and resumed.

use super::{MONSTER, brain, folder_with};
use crate::rig::assert_has;

#[test]
fn self_lasts_and_upvalues_start_each_turn_as_the_top_level_left_them() {
    let script = "print('loading')
        local calls, seen = 10, {}
        local It = shiver.monster('it')
        It.turns, It.trail = 0, {}
        function It:on_monster_turn(turn)
            calls, seen[#seen + 1], string.hidden = calls + 1, true, (string.hidden or 0) + 1
            self.turns = self.turns + 1
            table.insert(self.trail, turn:pos())
            print(calls, #seen, string.hidden, self.turns, #self.trail)
        end";
    let stderr = folder_with(script, MONSTER).shiver("run s.toml --turns 3").stderr;
    assert_eq!(stderr.replace("[m:it] ", ""), "loading\n11 1 1 1 1\n11 1 1 2 2\n11 1 1 3 3\n");
}

#[test]
fn every_kind_of_value_comes_back_as_it_was_stored() {
    let body = "local kept = { 1, 2.5, -1 << 62, 'é', '\\255', false, {}, [turn:pos()] = turn:me().id, [9] = turn:me().group,
            area = turn:level().bounds, nested = { { x = 1, y = 2 } } }
        assert(not self.kept or shiver.show(self.kept) == shiver.show(kept), shiver.show(self.kept))
        assert(not self.kept or self.kept[turn:pos()] == turn:me().id and math.type(self.kept[1]) == 'integer')
        self.kept = kept";
    assert_eq!(
        folder_with(&brain(body), MONSTER).json("run s.toml --turns 2")["faults"],
        serde_json::json!([])
    );
}

const RESTLESS: &str = "self.visits = self.visits or {}
    self.visits['turn ' .. math.random(50)] = turn:pos()
    for name in pairs(self.visits) do turn:think(name) turn:set_flag('last', #name + math.random(9)) end
    -- Now and then the memory grows, and the instance cannot be used again.
    if math.random() < 0.1 then local _ = ('x'):rep(3000):rep(400) end
    return turn:wander()";

#[test]
fn no_hook_pays_for_the_garbage_of_a_crowd() {
    let litter = "for _ = 1, 600 do local _ = turn:me() end";
    let folder = folder_with(&brain(litter), MONSTER);
    let map = format!("@{}", "m".repeat(80));
    folder.write("s.toml", format!("mods = ['m']\nmap = '{map}'\nlegend.m = 'm:it'"));
    assert_eq!(folder.json("run s.toml --turns 1")["faults"], serde_json::json!([]));
}

#[test]
fn a_run_that_is_stopped_and_resumed_has_the_digest_of_an_unbroken_one() {
    let folder = folder_with(&brain(RESTLESS), MONSTER);
    folder.write("s.toml", "mods = ['m']\nmap = '@..m..m..m'\nlegend.m = 'm:it'");
    let unbroken = folder.json("run s.toml --turns 30");
    assert_eq!(unbroken["faults"], serde_json::json!([]));
    for _ in 0..2 {
        folder.json("run s.toml --turns 10 --save a");
    }
    assert_eq!(folder.json("run s.toml --turns 10 --save a"), unbroken);
    assert_ne!(folder.json("run s.toml --turns 30 --seed 1")["actors"], unbroken["actors"]);
    assert_eq!(folder.json("replay a --verify --mod m")["changed"], serde_json::json!([]));
}

#[test]
fn verifying_shows_a_change_to_what_a_script_remembers() {
    let folder = folder_with(&brain("self.home = turn:pos()"), MONSTER);
    folder.json("run s.toml --turns 1 --save a");
    let output = folder
        .write("m/scripts/main.lua", brain("self.home = turn:pos() + 'west'"))
        .shiver("replay a --verify --mod m");
    assert_eq!(output.status, 1);
    assert_has(&output.stdout, &["home: { @pos: [5, 0] }", "[4, 0]"]);
}

#[test]
fn each_mod_has_its_own_lua_and_its_own_faults() {
    let folder = folder_with(&format!("shared = 1\n{}", brain("error('broken')")), MONSTER);
    folder
        .with_mod("n", MONSTER)
        .write("n/scripts/main.lua", brain("assert(not shared) return turn:ask('core:hunter')"));
    folder
        .write("s.toml", "mods = ['m', 'n']\nmap = 'm@....n'\nlegend = { m = 'm:it', n = 'n:it' }");
    let summary = folder.json("run s.toml --turns 3");
    assert_eq!(summary["actors"][1]["x"], 3);
    assert!(summary["faults"].as_array().unwrap().iter().all(|fault| fault["mod"] == "m"));
}

#[test]
fn more_mods_than_there_are_instances_all_run() {
    let folder = folder_with(&brain(""), MONSTER);
    let mut line = "run s.toml --turns 3".to_owned();
    for number in 0..15 {
        let script = "local B = shiver.behaviour('b') function B:on_turn_end(cx) cx:change_stat(shiver.ActorId.PLAYER, 'gold', 1) end";
        folder
            .with_mod(&format!("n{number}"), "behaviours = ['b']")
            .write(&format!("n{number}/scripts/main.lua"), script);
        line += &format!(" --mod n{number}");
    }
    assert_eq!(folder.json(&line)["player"]["gold"], 45);
}
