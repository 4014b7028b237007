//! Every sort of hand-written file, as people's editors save it and wherever they keep it.

use crate::rig::Folder;
use crate::terminal::tty::Tty;

const FILES: [(&str, &str); 4] = [
    ("m/mod.toml", "id = 'm'\nversion = '1.0.0'\n[setting.size]\ndefault = 1\n"),
    (
        "m/data/a.toml",
        "[monster.it]\nname = 'bête'\nglyph = 'β'\nhp = 9\nbrain = 'core:hunter'
[level.it]\narrival = '''\nIt is\ndark.'''\nmap = '''\n#@..\n#.β>\n'''\nlegend.'β' = 'it'
[patch.game.'lamp:lamp']\nlevels = ['it']\n",
    ),
    ("s.toml", "mods = ['m']\nmap = '''\n#@..\n#..β\n'''\n[legend]\n'β' = 'it'\n"),
    ("home/settings.toml", "hints = false\n[keys]\nwait = 'p'\n[settings]\n'm:size' = 2\n"),
];

fn utf16(text: &str, unit: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(unit).collect()
}

const EDITORS: [fn(&str) -> Vec<u8>; 9] = [
    |text| format!("\u{feff}{text}").into(),
    |text| text.replace('\n', "\r\n").into(),
    |text| utf16(&format!("\u{feff}{}", text.replace('\n', "\r\n")), u16::to_le_bytes),
    |text| utf16(&format!("\u{feff}{text}"), u16::to_be_bytes),
    |text| utf16(text, u16::to_le_bytes),
    |text| text.replace("\n#", "\n    #").into(),
    |text| text.replace("\n#", "\n\t#").into(),
    |text| text.replace('\n', "  \n").replace("is  \n", "is\n").into(),
    |text| text.trim_end().into(),
];

/// The scenario, and the game as played in a terminal with the settings.
fn runs(editor: fn(&str) -> Vec<u8>) -> [serde_json::Value; 2] {
    let folder = Folder::new();
    for (name, text) in FILES {
        folder.write(name, editor(text));
    }
    let mut tty = Tty::start(&folder, "--mod m --seed 1 --save a");
    tty.sees("x exit").press("p").sees("Turn 1").press("xx").succeeds();
    [folder.json("run s.toml --turns 5"), folder.json("replay a")]
}

#[test]
fn each_editors_files_give_the_clean_files_runs() {
    let clean = runs(|text| text.into());
    assert!(clean.iter().all(|run| run["actors"][0]["kind"] == "m:it"));
    for editor in EDITORS {
        assert_eq!(runs(editor), clean);
    }
}

#[test]
fn paths_may_have_spaces_and_accents() {
    let folder = Folder::new();
    let place = "Mes Jeux/été (2)";
    for (name, text) in FILES {
        folder.write(name, text).write(&format!("{place}/{name}").replace("/a.", "/à b."), text);
    }
    let clean = folder.json("run s.toml --turns 5");
    let place = place.replace(' ', "␣");
    assert_eq!(folder.json(&format!("run {place}/s.toml --turns 5 --save {place}/ça␣va")), clean);
    assert_eq!(folder.json(&format!("replay {place}/ça␣va")), clean);
    folder.json(&format!("capture {place}/ça␣va --turn 5 --out {place}/là␣bas --mod {place}/m"));
    let captured = folder.json(&format!("run {place}/là␣bas/scenario.toml"));
    assert_eq!(captured["digest"], clean["digest"]);
}

#[test]
fn what_is_ambiguous_is_refused_with_its_cause() {
    let nameless = "slot.it.name = ''";
    Folder::new().with_mod("m", nameless).refuses("run --mod m", &["mod.toml:3", "name is empty"]);
    let cases: [(&[u8], &[&str]); 5] = [
        (b"map = '@'\n[[expect]]\nmessage = ''", &["s.toml:2", "some of the words"]),
        (b"map = '@'\n# b\xeate", &["s.toml:2", "neither UTF-8 nor UTF-16"]),
        (b"map = '''\n\t#@\n    #.'''", &["s.toml:", "indent"]),
        ("map = “@”".as_bytes(), &["s.toml:1", "straight quotes"]),
        ("map\u{a0}= '@'".as_bytes(), &["s.toml:1", "no-break space"]),
    ];
    for (text, words) in cases {
        Folder::new().write("s.toml", text).refuses("run s.toml", words);
    }
}
