//! A mistake in an encounter is reported at load, at its exact characters.

use super::with_result;
use crate::rig::{Folder, Stage, assert_has};

/// The underlined characters of the first error, and what is said of them.
#[track_caller]
fn check(data: &str, underlined: &str, words: &[&str]) {
    let error =
        Stage::default().with_data("m", data).library().err().expect("it loads").to_string();
    let lines: Vec<&str> = error.lines().collect();
    let at = lines.iter().position(|line| line.contains(" ^")).unwrap();
    let marks = lines[at - 1].chars().zip(lines[at].chars()).filter(|&(_, mark)| mark == '^');
    assert_eq!(marks.map(|(c, _)| c).collect::<String>(), underlined, "{error}");
    assert_has(&error, words);
}

const GO: &str = "\n[[encounter.it.options]]\nid = 'go'\ntext = 'Go.'\n";

#[test]
fn misspelt_names() {
    let prereq = |text: &str| format!("[encounter.it]\ntext = ''\nprereq = {text}{GO}");
    check(&prereq("'hp > 0 && glod > 0'"), "glod", &["mod.toml:5:21", "did you mean `gold`?"]);
    check(&prereq("'dpeth > 1'"), "dpeth", &["did you mean `depth`?"]);
    check(&prereq("'has(lamp:tonik)'"), "lamp:tonik", &["unknown item", "`lamp:tonic`?"]);
    check(&prereq("'lamp:tonic > 0'"), "lamp:tonic", &["did you mean `has(lamp:tonic)`?"]);
    check(&prereq("\"\"\"\nhp > 0 \\\n  &&\\t\\u0068p < glod\"\"\""), "glod", &["mod.toml:7"]);
    let flags = format!("{}results = [{{ effect = 'flag(paid) = 1' }}]", prereq("'flag(piad)'"));
    check(&flags, "piad", &["nothing sets the flag `m:piad`", "did you mean `paid`?"]);
    check(&format!("[encounter.it]\ntext = \"\\\"é\\\" {{gld}}\"{GO}"), "gld", &["`gold`?"]);
    check("encounter.it.code = 'lamp:bnoes'", "'lamp:bnoes'", &["did you mean `lamp:bones`?"]);
}

#[test]
fn bad_expressions() {
    let effect =
        |text: &str| format!("[encounter.it]\ntext = ''{GO}results = [{{ effect = '{text}' }}]");
    check(&effect("gold += * 2"), "*", &["expected a number or a name"]);
    check(&effect("gold++, exp++"), ",", &["expected `;`"]);
    check(&effect("flag(lamp:lit) = 1"), "lamp:lit", &["only its own flags"]);
    check(&effect("gold = 101d6"), "101d6", &["out of range"]);
    let deep = format!("effect = 'gold = {}1{}'", "(".repeat(65), ")".repeat(65));
    let error =
        Stage::default().with_data("m", &with_result(&deep)).library().err().unwrap().to_string();
    assert_has(&error, &["limit of 64"]);
}

#[test]
fn steps_that_lead_nowhere() {
    let step = |next: &str, rest: &str| {
        format!(
            "[encounter.it]\ntext = ''{GO}results = [{{ {next} }}]\n[encounter.it.steps.hall]\ntext = ''\n{rest}"
        )
    };
    let exit = "options = [{ id = 'out', text = '' }]";
    check(&step("next = 'hal'", exit), "hal", &["unknown step `hal`", "did you mean `hall`?"]);
    check(&step("next = 'hall'", ""), "hall", &["no options, so it leads nowhere"]);
    check(&step("", exit), "hall", &["no result leads to this step"]);
    let circle = "options = [{ id = 'on', text = '', results = [{ next = 'hall' }] }]";
    check(&step("next = 'hall'", circle), "hall", &["round in a circle"]);
    check(&format!("[encounter.it]\ntext = ''{GO}results = []"), "[]", &["leads nowhere"]);
    check(&format!("[encounter.it]\ntext = ''{GO}{GO}"), "'go'", &["has this id", "mod.toml:10"]);
}

#[test]
fn mod_check_warns_of_a_step_whose_every_option_can_be_unavailable() {
    let folder = Folder::new();
    let shop = |other: &str| {
        format!(
            "[encounter.it]\ntext = ''{GO}prereq = 'gold > 5'\n[[encounter.it.options]]\nid = 'no'\ntext = ''\nprereq = '{other}'"
        )
    };
    let output = folder.with_mod("m", &shop("gold < 5")).shiver("mod check m");
    assert_eq!(output.status, 1);
    assert_has(
        &output.stderr,
        &["every option of this step is unavailable with gold = 5", "mod.toml:3"],
    );
    assert_eq!(folder.with_mod("m", &shop("gold <= 5")).shiver("mod check m").status, 0);
    assert_eq!(folder.with_mod("m", &shop("glod")).shiver("mod check m").status, 1);
}
