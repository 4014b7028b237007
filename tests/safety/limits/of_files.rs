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
    check(8 * MIB, &["8 MiB", "data file"], |it, n| {
        with_data(it.write("m/data/a.toml", padded("", n)), "")
    });
    check(8 * MIB, &["8 MiB", "scenario"], |it, n| with_scenario(it, &padded("map = '@'", n)));
    check_with(Some(8 * MIB - 99), 8 * MIB, &["16 MiB", "all of a mod's data"], |it, n| {
        it.write("m/data/a.toml", padded("", 8 * MIB)).write("m/data/b.toml", padded("", n));
        with_data(it, "")
    });
    check(1_000, &["1000 data files"], |it, n| {
        (0..n).for_each(|n| _ = it.write(&format!("m/data/{n}.toml"), ""));
        with_data(it, "")
    });
    check_with(Some(15 * MIB), 16 * MIB + 1, &["16 MiB", "theme"], |it, n| {
        with_data(it.write("m/theme/theme.css", format!("/*{}*/", " ".repeat(n - 4))), "")
    });
    check(32, &["brackets", "32 deep"], |it, n| {
        let sheet = format!("a {{ --b: {}{} }}", "(".repeat(n - 1), ")".repeat(n - 1));
        with_data(it.write("m/theme/theme.css", sheet), "")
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
        (1..files).for_each(|n| archive.start_file(format!("notes/{n}"), options).unwrap());
        archive.write_all(&vec![b'\n'; size]).unwrap();
        archive.finish().unwrap();
        "run --mod p --turns 1".into()
    };
    check(1_000, &["1000 files"], |it, n| pack(it, n, 0));
    check_with(Some(64 * MIB - 999), 64 * MIB, &["64 MiB", "a pack"], |it, n| pack(it, 2, n));
}

#[test]
fn modules() {
    let holding = |item: String| Module::default().item(&item).bytes();
    check(16 * MIB, &["16 MiB", "mod.wasm"], |it, n| {
        // A custom section with no name, whose length takes four bytes.
        let mut bytes = holding(String::new());
        let length = n - bytes.len() - 5;
        bytes.push(0);
        bytes.extend([0, 7, 14].map(|shift| (length >> shift) as u8 | 0x80));
        bytes.push((length >> 21) as u8);
        bytes.resize(n, 0);
        with_module(it, &bytes)
    });
    check_with(sized(None, Some(50_000)), 50_001, &["functions", "limit of 50000"], |it, n| {
        with_module(it, &holding("(func)".repeat(n - 2)))
    });
    check(MIB, &["bytes in one function", "limit of 1048576"], |it, n| {
        with_module(it, &holding(format!("(func {})", "nop ".repeat(n - 2))))
    });
    check(20_000, &["table elements", "limit of 20000"], |it, n| {
        with_module(it, &holding(format!("(table {n} funcref)")))
    });
    check(1, &["tables", "limit of 1"], |it, n| {
        with_module(it, &holding("(table 1 funcref)".repeat(n)))
    });
}

#[test]
fn definitions() {
    check(8192, &["a text", "8 KiB"], |it, n| {
        with_data(it, &format!("slot.it.description = '{}'", letters(n)))
    });
    check(128, &["128"], |it, n| with_data(it, &format!("slot.it.tags = ['{}']", letters(n))));
    check(16, &["`extends`", "16 deep"], |it, n| {
        let heirs = each(n, |n| format!("slot.s{}.extends = 's{n}'\n", n + 1));
        with_data(it, &format!("slot.s0 = {{}}\n{heirs}"))
    });
    let bundled = Stage::default().library().unwrap().content.defs.movements.iter().count();
    check(7, &["7 ways of moving"], |it, n| {
        with_data(it, &each(n - bundled, |n| format!("movement.m{n} = {{}}\n")))
    });
    check(64, &["`behaviours`", "limit of 64"], |it, n| {
        let names: Vec<_> = (0..n).map(|n| format!("b{n}")).collect();
        it.write("m/mod.wasm", Module::default().running("on_monster_turn", "").bytes());
        with_data(it, &format!("{MONSTER}\npatch.monster.it.behaviours = {names:?}"))
    });
}

#[test]
fn encounters() {
    let option = |id: usize, rest: &str| format!("{{ id = 'o{id}', text = 'a', {rest} }},");
    let encounter = |folder: &Folder, options: String, rest: &str| {
        with_data(folder, &format!("[encounter.it]\ntext = 'a'\noptions = [{options}]\n{rest}"))
    };
    let needing = |it: &Folder, prereq: String| {
        encounter(it, option(0, ""), &format!("prereq = '{prereq} > 0'"))
    };
    check(64, &["nested", "64 deep"], |it, n| {
        needing(it, format!("{}1{}", "(".repeat(n), ")".repeat(n)))
    });
    let rolling = |it: &Folder, dice: String| {
        encounter(it, option(0, &format!("results = [{{ effect = 'gold += {dice}' }}]")), "")
    };
    check(100, &["100d1000000"], |it, n| rolling(it, format!("{n}d6")));
    check(1_000_000, &["100d1000000"], |it, n| rolling(it, format!("1d{n}")));
    check(32, &["32 options"], |it, n| encounter(it, each(n, |n| option(n, "")), ""));
    check(1_000, &["1,000 steps"], |it, count| {
        let onward = |n: usize| match n + 1 < count {
            true => option(0, &format!("results = [{{ next = 's{}' }}]", n + 1)),
            false => option(0, ""),
        };
        let step = |n| format!("steps.s{n} = {{ text = 'a', options = [{}] }}\n", onward(n));
        encounter(it, onward(0), &each(count - 1, |n| step(n + 1)))
    });
}

#[test]
fn maps() {
    let map = |cells: String, width: usize| {
        let rows = cells.as_bytes().chunks(width).map(|row| str::from_utf8(row).unwrap());
        format!("map = '''\n{}'''", rows.map(|row| format!("{row:.<width$}\n")).collect::<String>())
    };
    check(1024, &["1024 × 1024"], |it, n| {
        with_scenario(it, &map(format!("@{}", ".".repeat(n * sized(2, n) - 1)), n))
    });
    check(1024, &["sight", "1024"], |it, n| {
        with_scenario(it, &format!("map = '@.'\nplayer.sight = {n}"))
    });
    check(10_000, &["10,000 actors"], |it, n| {
        let asleep = sized(true, false);
        let legend = format!("legend.s = {{ monster = 'core:skeleton', asleep = {asleep} }}");
        with_scenario(it, &format!("{legend}\n{}", map(format!("@{}", "s".repeat(n)), 128)))
    });
}

#[test]
fn arguments() {
    check(200, &["200 monsters"], |_, n| {
        format!("arena core:skeleton␣vs␣{n}␣core:skeleton --rounds 1")
    });
    check_with(Some(sized(10, 1_000_000)), 1_000_001, &["1000000 seeds"], |it, n| {
        it.write("s.toml", "map = '@s'\nlegend.s = 'core:skeleton'\nturns = 1");
        format!("sim s.toml --seeds 0..{n} --jobs 3")
    });
}
