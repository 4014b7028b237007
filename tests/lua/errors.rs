//! Each mistake in a script says where it is, and what to do.

use super::{MONSTER, brain, fault_of, folder_with};
use crate::rig::assert_has;

#[test]
fn a_mistake_in_a_hook_is_a_fault_that_names_its_line() {
    for (body, words) in [
        (
            "turn:nearest_enemey()",
            "a `Turn` has no method `nearest_enemey`; did you mean `nearest_enemy`?",
        ),
        ("return turn:me().helth_percent", "did you mean `health_percent`?"),
        ("return turn:pos().z", "a position has no field or method `z`"),
        ("turn.think('x')", "call it with a colon"),
        (
            "turn:step_toward('east')",
            "in `Turn:step_toward(pos)`, `pos` must be a position, but is the string \"east\"",
        ),
        ("turn:step_toward(turn:me())", "give its `.pos`"),
        ("turn:heal(turn:me(), 5 / 2)", "`amount` must be a whole number, but is 2.5"),
        ("turn:wander(1)", "too many arguments"),
        ("return shiver.Action.move('wets')", "did you mean `west`?"),
        ("return shiver.Acton", "did you mean `Action`?"),
        ("return Action.wait()", "local Action = shiver.Action"),
        ("turn:spawn({ kind = 'it', pos = turn:pos(), aslep = true })", "did you mean `asleep`?"),
        ("turn:spawn({ kind = 'it' })", "needs the field `pos`"),
        ("return turn:me().id.pos", "is only an id"),
        ("return math.flor(1)", "did you mean `floor`?"),
        (
            "local prey = turn:seen(shiver.ActorId.PLAYER) and nil return prey.pos",
            "`prey` is nil here",
        ),
        ("os.time()", "the sandbox has no clock"),
        ("pcall(print)", "an error cannot be caught"),
        ("coroutine.wrap(print)", "a hook cannot be paused"),
        ("error('my own')", "my own"),
        ("error({ code = 1 })", "{ code = 1 }"),
        ("require('late')", "require it at the top of the file"),
        ("count = 1", "assigns the global `count`, which cannot last"),
        ("print = 1", "assigns the global `print`"),
        ("for _ in pairs({ [{}] = 1 }) do end", "its order could differ in a replay"),
        ("setmetatable({}, { __mode = 'k' })", "cannot have `__mode`"),
        ("shiver.Step.new(''):details('x')", "this goes after the option"),
    ] {
        let fault = fault_of(body);
        assert_eq!(fault["cause"], "panic", "{body}");
        assert_has(fault["detail"].as_str().unwrap(), &["scripts/main.lua:3: ", words]);
    }
}

#[test]
fn what_a_hook_leaves_behind_is_blamed_on_the_hook() {
    for (body, words) in [
        ("return 'west'", "what `on_monster_turn` returns must be an `Action`"),
        (
            "self.plans = { { go = print } }",
            "`self.plans[1].go` is a function, which cannot be stored",
        ),
        ("self.prey = turn:me()", "store its `id` or its `pos`"),
        ("self.me = {} self.me.me = self.me", "it holds itself"),
    ] {
        assert_has(fault_of(body)["detail"].as_str().unwrap(), &["scripts/main.lua:2: ", words]);
    }
}

#[test]
fn whatever_never_ends_is_a_typed_fault_with_a_traceback() {
    for (body, causes) in [
        ("while true do end", "fuel"),
        ("local function f() return 1 + f() end f()", "stack"),
        ("local function f() string.gsub('a', 'a', f) end f()", "stack"),
        (
            "local t = setmetatable({}, {}) getmetatable(t).__index = function() return t.x end return t.x",
            "stack",
        ),
        ("local s = 'x' while true do s = s .. s end", "fuel memory"),
        ("local t = {} while true do t[#t + 1] = t end", "fuel memory"),
        ("return ('x'):rep(1 << 28)", "memory"),
        ("return ('a'):rep(50):find(('a*'):rep(40) .. 'b')", "fuel"),
    ] {
        let folder = folder_with(&brain(body), MONSTER);
        let fault = &folder.json("run s.toml --turns 1")["faults"][0];
        assert!(causes.contains(fault["cause"].as_str().unwrap()), "{body}: {fault}");
        assert_has(
            &folder.shiver("run s.toml --turns 1").stderr,
            &["\n  in ", "(scripts/main.lua:"],
        );
    }
}

#[test]
fn a_traceback_goes_through_required_scripts() {
    let folder = folder_with(
        &format!("local flank = require('pack.flank')\n{}", brain("flank.go()")),
        MONSTER,
    );
    folder.write(
        "m/scripts/pack/flank.lua",
        "return { go = function()\n  for _ = 1, 1e9 do math.abs(1) end\nend }",
    );
    let stderr = folder.shiver("run s.toml --turns 1").stderr;
    assert_has(
        &stderr,
        &["in go (scripts/pack/flank.lua:2)\n  in on_monster_turn (scripts/main.lua:4)", "fuel"],
    );
}

#[test]
fn a_mistake_at_load_shows_the_file_the_line_and_the_source() {
    let it = "local It = shiver.monster('it')\n";
    let cases: [(String, &[&str]); 15] = [
        (
            brain("if turn then return end end end"),
            &["m/scripts/main.lua:3:", "3 | if turn then return end end end"],
        ),
        (
            format!("{it}function It:on_monster_trun() end"),
            &["main.lua:2:13", "did you mean `on_monster_turn`?"],
        ),
        (format!("{it}function It.on_monster_turn(turn) end"), &["main.lua:2:", "write a colon"]),
        (it.into(), &["main.lua:1:", "needs the hook `on_monster_turn`"]),
        (format!("{it}{it}"), &["main.lua:2:", "already a part called `it`"]),
        ("shiver.monstre('it')".into(), &["did you mean `monster`?"]),
        (brain("").replace("'it'", "'other'"), &["unknown brain", "shiver.monster(\"it\")"]),
        ("\u{a0}local n = 1".into(), &["main.lua:1:", "no-break space"]),
        ("local name = “it”".into(), &["main.lua:1:", "straight quotes"]),
        ("require('mian')".into(), &["main.lua:1:", "there is no scripts/mian.lua", "`main`"]),
        ("require('main')".into(), &["requires scripts/main.lua again"]),
        ("local n = math.random(6)".into(), &["has no dice here"]),
        (
            "local B = shiver.behaviour('b') B.TOPICS = { 'deid' } function B:on_event() end"
                .into(),
            &["did you mean `died`?"],
        ),
        ("\u{1b}Lua".into(), &["binary chunk"]),
        (format!("return {}", "(".repeat(9999)), &["too deep"]),
    ];
    for (script, words) in cases {
        folder_with(&script, MONSTER).refuses("run s.toml --turns 0", words);
    }
    folder_with("", "encounter.well.code = 'well'")
        .refuses("run --mod m --turns 0", &["`shiver.encounter(\"well\")`"]);
}

#[test]
fn a_top_level_that_never_ends_is_refused() {
    folder_with("print(1)\nwhile true do end", "")
        .refuses("run --mod m", &["fuel", "scripts/main.lua:"]);
}
