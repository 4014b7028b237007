//! A scenario's `commands`.

use crate::rig::{Folder, assert_has};

#[test]
fn each_command_does_what_it_says() {
    let scenario = r##"
        game = "lamp"
        map = """
            @!+.
            #...
        """
        commands = [
            "set dig 1",
            "dig south",
            "move east",
            "pick_up cutlass",
            "equip cutlass",
            "unequip lamp:cutlass",
            "drop cutlass",
            "move east",
            "close east",
            "give net",
            "spawn core:skeleton at 0, 0",
            "status core:stunned 30 at skeleton",
            "throw net at 1,1",
            "attack west",
            "ability shove at skeleton",
            "set hp 5",
            "use tonic",
            "field core:smoke 9 at 3,1",
            "wait 2 times",
            "start core:beggar",
            "choose leave",
            "travel cellar_2",
            "stairs up",
        ]
        legend."!" = "lamp:cutlass"
        player.attack = 0
        expect = [
            { at = 1, cell = [0, 1], tile = "core:floor" },
            { at = 3, position = [1, 0], carries = "cutlass" },
            { at = 4, equipped = "cutlass" },
            { at = 5, action = "unequip" },
            { at = 6, cell = [1, 0], item = "cutlass" },
            { at = 7, tile = "core:open_door" },
            { at = 8, tile = "core:door" },
            { at = 9, action = "throw" },
            { at = 9, actor = "skeleton", position = [0, 0], status = "stunned" },
            { at = 10, action = "attack" },
            { at = 11, action = "ability" },
            { at = 12, action = "use" },
            { at = 13, field = "smoke", action = "wait" },
            { at = 15, level = "cellar_1", met = { beggar = 1 } },
        ]
    "##;
    let output = Folder::new().write("s.toml", scenario).shiver("run s.toml");
    assert_eq!((output.status, &*output.stderr), (0, ""), "{}", output.stdout);
}

#[test]
fn one_that_cannot_be_carried_out_is_passed_over_with_a_warning() {
    let folder = Folder::new();
    let commands =
        "['move west 3 times', 'use tonic', 'choose pay', 'move east', 'stairs down', 'wait']";
    folder.write("s.toml", format!("map = '@>'\ncommands = {commands}"));
    let output = folder.shiver("run s.toml");
    assert_eq!(output.status, 0);
    assert_has(&output.stdout, &["turn 2: won"]);
    assert_has(
        &output.stderr,
        &[
            "command 1, `move west 3 times`, was not carried out",
            "You can go no further that way.",
            "the player carries no `lamp:tonic`",
            "command 3, `choose pay`",
            "command 6, `wait`",
            "the run was over",
        ],
    );
    assert_eq!(output.stderr.matches("warning").count(), 4);
}

#[test]
fn a_save_goes_on_with_them_where_it_stopped() {
    let folder = Folder::new();
    folder.write("s.toml", "map = '@.....'\ncommands = ['move east 4 times', 'move west']");
    let whole = folder.json("run s.toml");
    assert_eq!(whole["player"]["x"], 3);
    folder.json("run s.toml --turns 2 --save part.journal");
    assert_eq!(folder.json("run --save part.journal")["digest"], whole["digest"]);
}

#[test]
fn a_mistake_is_refused_with_its_place() {
    let folder = Folder::new();
    for (line, words) in [
        ("mvoe east", "did you mean `move`"),
        ("", "unknown command"),
        ("move", "write it as `move DIRECTION`"),
        ("move eats", "did you mean `east`"),
        ("wait 3", "`N times`"),
        ("wait 0 times", "from 1 to 100000"),
        ("use tonik", "unknown item `tonik`"),
        ("use tonic east", "needs `at`"),
        ("throw tonic at 1,x", "`x` cannot stand here"),
        ("throw tonic at 1,2,3", "`2,3` cannot stand here"),
        ("attack", "needs one target"),
        ("attack nobody", "a target is `self`"),
    ] {
        folder.write("s.toml", format!("map = '@'\ncommands = [\n'wait',\n'{line}']"));
        folder.refuses("run s.toml", &["s.toml:4", words]);
    }
    folder.write("s.toml", "map = '@'\nkeys = 'd'\ncommands = ['wait']");
    folder.refuses("run s.toml", &["`keys` cannot go with `commands`"]);
}
