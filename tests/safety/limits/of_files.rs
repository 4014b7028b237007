//! The limits on what is read at load.

use super::{check, check_with};
use crate::rig::{Folder, Stage};
use crate::safety::module::{MONSTER, Module, letters};
use crate::safety::sized;
use std::io::Write;

const MIB: usize = 1 << 20;

fn with_data(folder: &Folder, data: &str) -> String {
    folder.with_mod("m", data).write("s.toml", "map = '@'");
    "run s.toml --mod m --turns 1".into()
}

fn with_scenario(folder: &Folder, text: &str) -> String {
    folder.write("s.toml", text);
    "run s.toml --turns 1".into()
}

fn with_module(folder: &Folder, bytes: &[u8]) -> String {
    with_data(folder.write("m/mod.wasm", bytes), "")
}

/// `text` and a comment, `size` bytes in all.
fn padded(text: &str, size: usize) -> String {
    format!("{text}\n{}", "#".repeat(size - text.len() - 1))
}

fn each(count: usize, line: impl Fn(usize) -> String) -> String {
    (0..count).map(line).collect()
}

#[test]
fn sizes() {
    check(8 * MIB, &["8 MiB", "data file"], |folder, n| {
        with_data(folder.write("m/data/a.toml", padded("", n)), "")
    });
    check(8 * MIB, &["8 MiB", "scenario"], |folder, n| {
        with_scenario(folder, &padded("map = '@'", n))
    });
    check_with(Some(8 * MIB - 99), 8 * MIB, &["16 MiB", "all of a mod's data"], |folder, n| {
        folder.write("m/data/a.toml", padded("", 8 * MIB)).write("m/data/b.toml", padded("", n));
        with_data(folder, "")
    });
    check(1_000, &["1000 data files"], |folder, n| {
        for file in 0..n {
            folder.write(&format!("m/data/{file}.toml"), "");
        }
        with_data(folder, "")
    });
    check_with(Some(15 * MIB), 16 * MIB + 1, &["16 MiB", "theme"], |folder, n| {
        with_data(folder.write("m/theme/theme.css", format!("/*{}*/", " ".repeat(n - 4))), "")
    });
    check(32, &["brackets", "32 deep"], |folder, n| {
        let sheet = format!("a {{ --b: {}{} }}", "(".repeat(n - 1), ")".repeat(n - 1));
        with_data(folder.write("m/theme/theme.css", sheet), "")
    });
}

#[test]
fn a_scenario_is_held_to_the_limits_of_a_run() {
    check(100_000, &["100,000 items"], |folder, n| {
        let cells = format!("@{}{}", "!".repeat(n), ".".repeat(101_000 - 1 - n));
        let rows = each(101, |row| format!("{}\n", &cells[row * 1000..][..1000]));
        with_scenario(folder, &format!("legend.'!' = 'lamp:tonic'\nmap = '''\n{rows}'''"))
    });
    check(10_000, &["flags", "limit of 10,000"], |folder, n| {
        with_scenario(
            folder,
            &format!("map = '@'\n[flags]\n{}", each(n, |n| format!("'core:f{n}' = 1\n"))),
        )
    });
}

#[test]
fn packs() {
    let pack = |folder: &Folder, files: usize, size: usize| {
        let mut archive = zip::ZipWriter::new(std::fs::File::create(folder.path("p")).unwrap());
        let stored = zip::CompressionMethod::Stored;
        let options = zip::write::SimpleFileOptions::default().compression_method(stored);
        archive.start_file("mod.toml", options).unwrap();
        archive.write_all(b"id = 'm'\nversion = '1.0.0'").unwrap();
        for n in 1..files {
            archive.start_file(format!("notes/{n}"), options).unwrap();
        }
        archive.write_all(&vec![b'\n'; size]).unwrap();
        archive.finish().unwrap();
        "run --mod p --turns 1".into()
    };
    check(50_000, &["50000 files"], |folder, n| pack(folder, n, 0));
    check_with(Some(64 * MIB - 999), 64 * MIB, &["64 MiB", "a pack"], |folder, n| {
        pack(folder, 2, n)
    });
}

#[test]
fn modules() {
    let holding = |item: String| Module::default().item(&item).bytes();
    check(16 * MIB, &["16 MiB", "mod.wasm"], |folder, n| {
        // A custom section with no name, whose length takes four bytes.
        let mut bytes = holding(String::new());
        let length = n - bytes.len() - 5;
        bytes.push(0);
        bytes.extend([0, 7, 14].map(|shift| (length >> shift) as u8 | 0x80));
        bytes.push((length >> 21) as u8);
        bytes.resize(n, 0);
        with_module(folder, &bytes)
    });
    check_with(sized(None, Some(50_000)), 50_001, &["functions", "limit of 50000"], |folder, n| {
        with_module(folder, &holding("(func)".repeat(n - 2)))
    });
    check(MIB, &["bytes in one function", "limit of 1048576"], |folder, n| {
        with_module(folder, &holding(format!("(func {})", "nop ".repeat(n - 2))))
    });
    check(20_000, &["table elements", "limit of 20000"], |folder, n| {
        with_module(folder, &holding(format!("(table {n} funcref)")))
    });
    check(1, &["tables", "limit of 1"], |folder, n| {
        with_module(folder, &holding("(table 1 funcref)".repeat(n)))
    });
}

#[test]
fn definitions() {
    check(8192, &["a text", "8 KiB"], |folder, n| {
        with_data(folder, &format!("slot.it.description = '{}'", letters(n)))
    });
    check(128, &["128"], |folder, n| {
        with_data(folder, &format!("slot.it.tags = ['{}']", letters(n)))
    });
    check(16, &["`extends`", "16 deep"], |folder, n| {
        let heirs = each(n, |n| format!("slot.s{}.extends = 's{n}'\n", n + 1));
        with_data(folder, &format!("slot.s0 = {{}}\n{heirs}"))
    });
    let bundled = Stage::default().library().unwrap().content.defs.movements.iter().count();
    check(7, &["7 ways of moving"], |folder, n| {
        with_data(folder, &each(n - bundled, |n| format!("movement.m{n} = {{}}\n")))
    });
    check(64, &["`behaviours`", "limit of 64"], |folder, n| {
        let names: Vec<_> = (0..n).map(|n| format!("b{n}")).collect();
        folder.write("m/mod.wasm", Module::default().running("on_monster_turn", "").bytes());
        with_data(folder, &format!("{MONSTER}\npatch.monster.it.behaviours = {names:?}"))
    });
}

#[test]
fn encounters() {
    let option = |id: usize, rest: &str| format!("{{ id = 'o{id}', text = 'a', {rest} }},");
    let encounter = |folder: &Folder, options: String, rest: &str| {
        with_data(folder, &format!("[encounter.it]\ntext = 'a'\noptions = [{options}]\n{rest}"))
    };
    let needing = |folder: &Folder, prereq: String| {
        encounter(folder, option(0, ""), &format!("prereq = '{prereq} > 0'"))
    };
    check(64, &["nested", "64 deep"], |folder, n| {
        needing(folder, format!("{}1{}", "(".repeat(n), ")".repeat(n)))
    });
    let rolling = |folder: &Folder, dice: String| {
        encounter(folder, option(0, &format!("results = [{{ effect = 'gold += {dice}' }}]")), "")
    };
    check(100, &["100d1000000"], |folder, n| rolling(folder, format!("{n}d6")));
    check(1_000_000, &["100d1000000"], |folder, n| rolling(folder, format!("1d{n}")));
    check(10_000, &["10000 options"], |folder, n| {
        encounter(folder, each(n, |n| option(n, "")), "")
    });
    check(1_000, &["1,000 steps"], |folder, count| {
        let onward = |n: usize| {
            if n + 1 < count {
                option(0, &format!("results = [{{ next = 's{}' }}]", n + 1))
            } else {
                option(0, "")
            }
        };
        let step = |n| format!("steps.s{n} = {{ text = 'a', options = [{}] }}\n", onward(n));
        encounter(folder, onward(0), &each(count - 1, |n| step(n + 1)))
    });
}

#[test]
fn maps() {
    let map = |cells: String, width: usize| {
        let rows = cells.as_bytes().chunks(width).map(|row| str::from_utf8(row).unwrap());
        format!("map = '''\n{}'''", rows.map(|row| format!("{row:.<width$}\n")).collect::<String>())
    };
    check(1024, &["1024 × 1024"], |folder, n| {
        with_scenario(folder, &map(format!("@{}", ".".repeat(n * sized(2, n) - 1)), n))
    });
    check(1024, &["sight", "1024"], |folder, n| {
        with_scenario(folder, &format!("map = '@.'\nplayer.sight = {n}"))
    });
    check(10_000, &["10,000 actors"], |folder, n| {
        let asleep = sized(true, false);
        let legend = format!("legend.s = {{ monster = 'core:skeleton', asleep = {asleep} }}");
        with_scenario(folder, &format!("{legend}\n{}", map(format!("@{}", "s".repeat(n)), 128)))
    });
}

#[test]
fn arguments() {
    check(200, &["200 monsters"], |_, n| {
        format!("arena core:skeleton␣vs␣{n}␣core:skeleton --rounds 1")
    });
    check_with(Some(sized(10, 1_000_000)), 1_000_001, &["1000000 seeds"], |folder, n| {
        folder.write("s.toml", "map = '@s'\nlegend.s = 'core:skeleton'\nturns = 1");
        format!("sim s.toml --seeds 0..{n} --jobs 3")
    });
}
