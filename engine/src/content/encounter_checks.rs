//! Checks that an encounter's steps hang together: each can be reached, and can lead to an end.

use super::defs::{BorrowedStep, EncounterDef, ResultDef};
use super::expr::FormulaOp;
use super::name_rules::check_name;
use super::tree::{StepNode, TomlNode};
use crate::diagnostic::{Diagnostic, Location, suggest};
use std::collections::{BTreeMap, BTreeSet};

/// The most steps in one encounter, counting the first.
const MAX_STEPS: usize = 1_000;

/// A point that an encounter can come to.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Waypoint<'a> {
    Step(&'a str),
    End,
}

/// For each waypoint, the waypoints that are one result away from it.
type StepLinks<'a> = BTreeMap<Waypoint<'a>, Vec<Waypoint<'a>>>;

pub fn check_encounter(encounter: &EncounterDef, node: &TomlNode) -> Result<(), Diagnostic> {
    if encounter.code.is_some() {
        return check_has_no_steps(node);
    }

    if node.get("text").is_none() {
        return Err(Diagnostic::error("missing field `text`")
            .at(&node.location)
            .hint("add `text = …` to this table, or `code`"));
    }
    if encounter.steps.contains_key(EncounterDef::FIRST_STEP) {
        return Err(Diagnostic::error("`start` is the encounter's own text and options")
            .at(step_location(node, EncounterDef::FIRST_STEP))
            .hint("choose another name"));
    }
    if encounter.steps.len() + 1 > MAX_STEPS {
        return Err(Diagnostic::error("an encounter is over the limit of 1,000 steps")
            .at(&node.location)
            .hint("split it, and use `start(…)`"));
    }

    for name in encounter.step_names() {
        check_step(encounter, name, node)?;
    }
    check_paths(encounter, node)
}

/// Fails if the table of a coded encounter also has steps in data.
fn check_has_no_steps(node: &TomlNode) -> Result<(), Diagnostic> {
    for key in ["text", "paragraphs", "options", "results", "steps"] {
        if let Some(value) = node.get(key) {
            return Err(Diagnostic::error(format!("`{key}` cannot go with `code`"))
                .at(&value.location)
                .hint("the code gives the steps"));
        }
    }
    Ok(())
}

fn check_step(encounter: &EncounterDef, name: &str, node: &TomlNode) -> Result<(), Diagnostic> {
    let Some(BorrowedStep { options, results, .. }) = encounter.step(name) else { return Ok(()) };
    let StepNode { location, table } = node.encounter_step(name);
    if !results.is_empty() {
        if options.is_empty() {
            return check_results(encounter, results, "step", table);
        }
        return Err(Diagnostic::error("`results` cannot go with `options`")
            .at(table.location_of("results"))
            .hint("move them into an option"));
    }
    if options.is_empty() {
        return Err(Diagnostic::error("this step has no options, so it leads nowhere")
            .at(location)
            .hint("give it `options`, or `results` for a step with no choice"));
    }
    if options.len() > EncounterDef::MAX_OPTIONS {
        let limit = EncounterDef::MAX_OPTIONS;
        let message = format!("this step is over the limit of {limit} options");
        return Err(Diagnostic::error(message).at(location).hint("split it in two"));
    }

    let mut ids = BTreeSet::new();
    for (option, option_node) in options.iter().zip(table.items_of("options")) {
        let id_location = option_node.location_of("id");
        check_name(&option.id, "an option's id", id_location)?;
        if !ids.insert(&option.id) {
            return Err(Diagnostic::error("another option of this step has this id")
                .at(id_location)
                .hint("rename one"));
        }
        check_results(encounter, &option.results, "option", option_node)?;
    }
    Ok(())
}

/// Checks the `results` of `node`, which is the table of an option or of a step, as `what` says.
fn check_results(
    encounter: &EncounterDef,
    results: &[ResultDef],
    what: &str,
    node: &TomlNode,
) -> Result<(), Diagnostic> {
    if results.iter().all(|result| result.weight.ops() == [FormulaOp::Number(0)]) {
        return Err(Diagnostic::error(format!("this {what} leads nowhere"))
            .at(node.location_of("results"))
            .hint("give it a result with a weight above 0, or leave `results` out"));
    }

    for (result, result_node) in results.iter().zip(node.items_of("results")) {
        if let Some(next) = &result.next
            && encounter.step(next).is_none()
        {
            let next_node = result_node.get("next").unwrap_or(result_node);
            return Err(Diagnostic::error(format!("unknown step `{next}`"))
                .at(&next_node.location_within(0..next.len()))
                .hint(suggest(next, encounter.step_names())));
        }
    }
    Ok(())
}

/// Fails if some step cannot be reached from the first, or cannot lead to the end.
fn check_paths(encounter: &EncounterDef, node: &TomlNode) -> Result<(), Diagnostic> {
    let mut forwards = StepLinks::new();
    let mut backwards = StepLinks::new();
    for name in encounter.step_names() {
        let from = Waypoint::Step(name);
        for result in encounter.step(name).iter().flat_map(BorrowedStep::all_results) {
            let to = match &result.next {
                Some(next) => Waypoint::Step(next),
                None => Waypoint::End,
            };
            forwards.entry(from).or_default().push(to);
            backwards.entry(to).or_default().push(from);
        }
    }

    let reached = reachable_from(Waypoint::Step(EncounterDef::FIRST_STEP), &forwards);
    for name in encounter.step_names() {
        if !reached.contains(&Waypoint::Step(name)) {
            return Err(Diagnostic::error("no result leads to this step")
                .at(step_location(node, name))
                .hint(format!("give some result `next = \"{name}\"`")));
        }
    }

    let can_end = reachable_from(Waypoint::End, &backwards);
    let endless = encounter.step_names().filter(|name| !can_end.contains(&Waypoint::Step(name)));
    if let Some(name) = endless.last() {
        return Err(Diagnostic::error("this step leads nowhere but round in a circle")
            .at(step_location(node, name))
            .hint("give it a result with no `next`"));
    }
    Ok(())
}

fn reachable_from<'a>(start: Waypoint<'a>, links: &StepLinks<'a>) -> BTreeSet<Waypoint<'a>> {
    let mut reached = BTreeSet::from([start]);
    let mut to_visit = vec![start];
    while let Some(waypoint) = to_visit.pop() {
        for &next in links.get(&waypoint).into_iter().flatten() {
            if reached.insert(next) {
                to_visit.push(next);
            }
        }
    }
    reached
}

fn step_location<'a>(encounter_node: &'a TomlNode, step: &str) -> &'a Location {
    encounter_node.encounter_step(step).location
}
