//! The parts of the manual that are made from the SDK's source are up to date.

use super::*;

/// A table row for each method that requests an effect, with its doc comment.
fn effect_method_rows() -> String {
    let source = std::fs::read_to_string(repository("sdk/src/hooks/effects.rs")).unwrap();
    let (_, methods) = source.split_once("impl Context").unwrap();
    let mut rows = String::new();
    let mut comment = Vec::new();
    for line in methods.lines().map(str::trim) {
        if let Some(words) = line.strip_prefix("/// ") {
            comment.push(words);
            continue;
        }
        if line == "///" {
            continue;
        }
        if let Some(signature) = line.strip_prefix("pub fn ") {
            let name = signature.split(['(', '<']).next().unwrap();
            rows += &format!("| `{name}` | {} |\n", comment.join(" "));
        }
        comment.clear();
    }
    without_links(&rows)
}

/// A link of rustdoc's would lead nowhere in the manual, so only its words are kept.
fn without_links(text: &str) -> String {
    let mut plain = text.to_owned();
    while let Some((before, after)) = plain.split_once("`](") {
        let (start, words) = before.rsplit_once('[').unwrap();
        plain = format!("{start}{words}`{}", after.split_once(')').unwrap().1);
    }
    plain
}

#[test]
fn the_hooks_page_ends_with_every_method_that_requests_an_effect() {
    const HEADING: &str = "| Method | What it does |\n|---|---|\n";
    let page = std::fs::read_to_string(repository("docs/hooks.md")).unwrap().replace("\r\n", "\n");
    let (prose, _) = page.rsplit_once(HEADING).unwrap();
    let rows = effect_method_rows();
    assert!(rows.contains("| `damage` | Takes hit points"), "the methods have moved: {rows}");
    crate::rig::assert_snapshot("docs/hooks.md", &format!("{prose}{HEADING}{rows}"));
}

/// Each type that the SDK declares for the wire, with no comments.
fn wire_types() -> String {
    let mut types = String::new();
    for module in ["abi", "vocabulary"] {
        for path in files_in(&repository(&format!("sdk/src/{module}")), "rs") {
            let source = std::fs::read_to_string(path).unwrap();
            for from_macro in source.split("\ncrate::").skip(1) {
                let macro_call = from_macro.split("\n}").next().unwrap();
                types += &bare_declaration(macro_call);
            }
        }
    }
    types
}

/// The type in a call of one of the SDK's macros, with a line for each field or variant.
fn bare_declaration(macro_call: &str) -> String {
    let mut text = String::new();
    for line in macro_call.lines().skip(1) {
        let is_comment_or_attribute = line.trim().starts_with(['/', '#']);
        if is_comment_or_attribute || line.trim().starts_with("with fields in") {
            continue;
        }

        let unindented = &line[4.min(line.len())..];
        let mut line = unindented.replace("pub(crate) ", "").replace("pub ", "");
        if let Some((variant, _constructor)) = line.split_once(" as ") {
            line = format!("{variant} {{");
        }

        let is_inside_variant = line.starts_with("        ") || line.starts_with("    }");
        if is_inside_variant {
            text += &format!(" {}", line.trim());
        } else {
            text += &format!("\n{line}");
        }
    }
    text.replace(", }", " }")
}

#[test]
fn the_abi_page_has_every_type_as_it_is_and_a_true_example() {
    use shiver_sdk::abi::{Choice, Occasion, Reply};
    let page = std::fs::read_to_string(repository("docs/abi.md")).unwrap();
    let prose = page.split("```text").next().unwrap();
    crate::rig::assert_snapshot("docs/abi.md", &format!("{prose}```text{}\n```\n", wire_types()));
    assert!(Occasion::HOOKS.iter().all(|hook| prose.contains(hook)));
    let example = prose.lines().find(|line| line.starts_with("| `06`")).unwrap();
    let bytes: Vec<u8> =
        example.split('`').filter_map(|byte| u8::from_str_radix(byte, 16).ok()).collect();
    let west = Choice::Action(shiver::Action::Move(shiver::Dir::West));
    assert_eq!(
        shiver_sdk::wire::decode(&bytes),
        Ok(Reply { choice: Some(west), ..Reply::default() })
    );
}
