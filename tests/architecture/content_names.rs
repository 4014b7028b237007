//! No string in the engine or the host names anything from a bundled mod.

use super::sources::{ENGINE, HOST, SourceFile, assert_no_violations, read_crate};
use super::tokens::TokenKind;
use crate::rig::Stage;
use shiver_sdk::Id;
use shiver_sdk::abi::Role;
use std::collections::BTreeSet;

/// Names that the runtime has for things of its own, and that a bundled mod happens to use too.
const BUILT_IN_NAMES: &[&str] = &[
    "against",  // The flag `--against`.
    "enemy",    // The hint that is shown when an enemy is first seen.
    "exp",      // A built-in stat.
    "field",    // A table of data, and a field of any table.
    "green",    // A colour.
    "lit",      // A condition in a scenario.
    "idle",     // A built-in bot.
    "items",    // A key of data and of JSON Schema, and the label of the inventory's key.
    "monsters", // A built-in faction.
    "player",   // A built-in faction, and a key of data.
    "strong",   // The CSS class of emphasised text.
    "turns",    // A flag, and a key of a scenario.
    "warning",  // The milder sort of diagnostic.
];

/// Names that are also plain English. Each may be part of a longer text, but never all of one.
const PLAIN_WORDS: &[&str] = &[
    "arena",       // The command `shiver arena`.
    "body",        // The body of an HTTP request.
    "chance",      // Any odds.
    "corpse",      // A monster's key `corpse`.
    "door",        // Any tile that opens.
    "edge",        // That of a vault.
    "fall",        // A source of damage, and the verb.
    "finger",      // What touches a screen.
    "floor",       // Where an item lies when nobody carries it.
    "gives",       // The verb.
    "leads",       // The verb.
    "light",       // A level's key `light`, and colours such as `light_red`.
    "marked",      // A cell that is about to be struck.
    "pack",        // A mod in one file, and what the player carries.
    "patches",     // Those of any mod.
    "render",      // A flag of cargo.
    "sides",       // Those of a bout.
    "pick",        // "Pick up".
    "pictures",    // Those of any theme.
    "tap",         // What a finger does.
    "tiles",       // Any tiles.
    "tick",        // The unit of an action's time.
    "says",        // The verb.
    "split",       // The verb.
    "stairs down", // Any tile that leads down.
    "stairs up",   // Any tile that leads up.
    "tree",        // The command `cargo tree`.
    "well",        // The adverb.
    "when",        // The conjunction.
];

/// A string that one module may hold.
struct AllowedString {
    module: &'static str,
    text: &'static str,
}

const ALLOWED_STRINGS: &[AllowedString] = &[
    // The mod with this id loads first, whatever it holds.
    AllowedString { module: "content", text: "core" },
    // Rust's own crate, in a backtrace.
    AllowedString { module: "sandbox", text: "core::" },
    // A flag of the C compiler.
    AllowedString { module: "workbench", text: "-Wall" },
    // The fields of a cell, in the message of a failed expectation.
    AllowedString { module: "lab", text: "the fields" },
    // The examples in the hints for a malformed bout and a malformed `--player`.
    AllowedString { module: "lab", text: "write it like \"brute + skeleton vs 3 hound\"" },
    AllowedString { module: "lab", text: "write it like `gold=0,depth=2,has(tonic)=1`" },
];

/// The words of `text` in lower case, with one space between them. So `deep_water`, `Deep water`
/// and `deep-water` are all the same.
fn words(text: &str) -> String {
    let words = text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    words.collect::<Vec<_>>().join(" ").to_lowercase()
}

/// `text` without the likes of `{door}`, which name a variable.
fn without_placeholders(text: &str) -> String {
    let mut kept = String::new();
    for (index, piece) in text.split('{').enumerate() {
        let after_name = piece.trim_start_matches(|c: char| c.is_alphanumeric() || c == '_');
        let is_placeholder = index > 0 && after_name.starts_with('}');
        kept.push(' ');
        kept.push_str(if is_placeholder { after_name } else { piece });
    }
    kept
}

/// The [`words`] of every bundled mod's id, and of the bare name and the display name of everything
/// that they define or export. A full id needs no entry, since it holds a mod's id.
fn content_names() -> BTreeSet<String> {
    let library = Stage::default().library().unwrap();
    let defs = &library.content.defs;
    let mut names: BTreeSet<String> = defs.mods.iter().map(|info| words(&info.id)).collect();

    // As JSON, each table is an object, so a new table is covered without being listed here.
    let json = serde_json::to_value(defs).unwrap();
    for table in json.as_object().unwrap().values().filter_map(|field| field.as_object()) {
        for (id, definition) in table {
            names.insert(words(Id::from(id.as_str()).name()));
            names.insert(words(definition["about"]["name"].as_str().unwrap()));
        }
    }
    for role in [Role::Brain, Role::Behaviour, Role::Generator, Role::Encounter, Role::Bot] {
        names.extend(library.mods.parts(role).iter().map(|part| words(part.name())));
    }
    names
}

/// Those of `names` that the string `literal` holds and has no excuse for.
fn names_in<'a>(literal: &str, names: &'a BTreeSet<String>) -> Vec<&'a str> {
    let text = words(&without_placeholders(literal));
    let padded = format!(" {text} ");
    let mut found = Vec::new();
    for name in names.iter().map(String::as_str) {
        if !text.contains(name) {
            continue;
        }
        let is_named =
            [format!(" {name} "), format!(" {name}s ")].iter().any(|form| padded.contains(form));
        let is_plain_english = PLAIN_WORDS.contains(&name) && text != name;
        if is_named && !is_plain_english && !BUILT_IN_NAMES.contains(&name) {
            found.push(name);
        }
    }
    found
}

fn violations(file: &SourceFile, names: &BTreeSet<String>) -> Vec<String> {
    let mut violations = Vec::new();
    for literal in file.tokens.iter().filter(|token| token.kind == TokenKind::String) {
        let is_allowed = ALLOWED_STRINGS.iter().any(|allowed| {
            file.top_module() == Some(allowed.module) && literal.text == allowed.text
        });
        if is_allowed {
            continue;
        }
        for name in names_in(&literal.text, names) {
            let place = format!("{}:{}", file.name, literal.line);
            violations.push(format!("{place}: {:?} names `{name}`", literal.text));
        }
    }
    violations
}

#[test]
fn the_engine_and_the_host_name_no_content() {
    let names = content_names();
    let mut found = Vec::new();
    for root in [ENGINE, HOST] {
        let files = read_crate(root);
        assert!(!files.is_empty(), "{root} has no sources");
        found.extend(files.iter().flat_map(|file| violations(file, &names)));
    }
    assert_no_violations(&found);
}

#[test]
fn each_way_of_naming_content_is_caught() {
    let names = content_names();
    let is_caught =
        |source: &str| !violations(&SourceFile::parse("content/a.rs", source), &names).is_empty();
    for source in [
        // A full id, also when its name is excused and its mod's id is allowed.
        r#"get("lamp:hound")"#,
        r#"get("core:player")"#,
        // A bare name, also when it is plain English.
        r#"id.name() == "skeleton""#,
        r#"id.name() == "deep_water""#,
        r#"id.name() == "door""#,
        // A display name.
        r#"title("The Drowned Lamp")"#,
        r#"say("You see a Heap of Coins.")"#,
        // Each mod's id.
        r#"owner == "classic""#,
        r#"owner == "gauntlet""#,
        r#"owner == "lamp""#,
        r#"format!("core:{name}")"#,
        // A format string, a plural, a word after an escape, a raw string and a byte string.
        r#"format!("{owner}:door")"#,
        r#"format!("{count} skeletons")"#,
        r#"say("Beware:\nskeleton")"#,
        r##"parse(r#"legend.s = "skeleton""#)"##,
        r#"find(b"skeleton")"#,
        // A status, an ability, an encounter, a way of moving, a level and a bot in a mod's code.
        r#"get("tipsy")"#,
        r#"get("dash")"#,
        r#"get("beggar")"#,
        r#"get("swim")"#,
        r#"get("cellar_1")"#,
        r#"get("tactician")"#,
        // Code that comes after the tests.
        r#"#[cfg(test)] mod tests {} const FIRST: &str = "orc";"#,
    ] {
        assert!(is_caught(source), "{source}");
    }
    for source in [
        r#"// "lamp:hound""#,
        r#"#[cfg(test)] mod tests { const IT: &str = "lamp:hound"; }"#,
        r#"format!("{skeleton} is a score")"#,
        r#"say("No door can be closed.")"#,
    ] {
        assert!(!is_caught(source), "{source}");
    }
}
