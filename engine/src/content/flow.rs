//! Whether an encounter's steps hang together: each can be reached, and can lead to an end.

use super::checks::{Checks, require};
use super::expr::Op;
use super::manifest::check_name;
use super::{EncounterDef, Node, OptionDef};
use crate::diagnostic::{Diagnostic, Location, suggest};
use std::collections::{BTreeMap, BTreeSet};

const START: &str = EncounterDef::START;

impl Node {
    /// In an encounter's table, the place of a step's name and that step's table.
    pub fn step(&self, name: &str) -> (&Location, &Self) {
        let steps = self.get("steps").map_or(&[][..], Self::entries);
        let found = steps.iter().find(|(key, _)| key.text() == name);
        found.map_or((&self.place, self), |(key, step)| (&key.place, step))
    }

    fn list(&self, key: &str) -> &[Self] {
        self.get(key).map_or(&[][..], Self::items)
    }
}

pub(super) fn check(def: &EncounterDef, node: &Node) -> Checks {
    if def.code.is_some() {
        let Some(key) =
            ["text", "options", "steps"].into_iter().find(|key| node.get(key).is_some())
        else {
            return Ok(());
        };
        let message = format!("`{key}` cannot go with `code`");
        return require(false, node.place_of(key), &message, "the code gives the steps");
    }
    let hint = "add `text = …` to this table, or `code`";
    require(node.get("text").is_some(), &node.place, "missing field `text`", hint)?;
    let (message, hint) =
        ("`start` is the encounter's own text and options", "choose another name");
    require(!def.steps.contains_key(START), node.step(START).0, message, hint)?;
    let message = "an encounter is over the limit of 1,000 steps";
    require(def.steps.len() < 1_000, &node.place, message, "split it, and use `start(…)`")?;

    // `None` stands for the end.
    let mut links: Vec<(Option<&str>, Option<&str>)> = Vec::new();
    for name in def.step_names() {
        let options = def.step(name).map_or(&[][..], |(_, options)| options);
        check_step(def, options, node.step(name))?;
        let results = options.iter().flat_map(|option| &option.results);
        links.extend(results.map(|result| (Some(name), result.next.as_deref())));
    }
    let reached = spread(Some(START), links.iter().copied());
    let can_end = spread(None, links.iter().map(|&(from, to)| (to, from)));
    for name in def.step_names() {
        let (place, hint) = (node.step(name).0, format!("give some result `next = \"{name}\"`"));
        require(reached.contains(&Some(name)), place, "no result leads to this step", &hint)?;
    }
    let endless = def.step_names().filter(|&name| !can_end.contains(&Some(name))).last();
    endless.map_or(Ok(()), |name| {
        let hint = "give it a result with no `next`";
        require(false, node.step(name).0, "this step leads nowhere but round in a circle", hint)
    })
}

fn check_step(
    def: &EncounterDef,
    options: &[OptionDef],
    (place, step): (&Location, &Node),
) -> Checks {
    let hint = "give it `options`, or make its text a result's";
    require(!options.is_empty(), place, "this step has no options, so it leads nowhere", hint)?;
    let message = format!("this step is over the limit of {} options", EncounterDef::OPTIONS);
    require(options.len() <= EncounterDef::OPTIONS, place, &message, "split it in two")?;
    for (n, (option, node)) in options.iter().zip(step.list("options")).enumerate() {
        let id_place = node.place_of("id");
        check_name(&option.id, "an option's id", id_place)?;
        let is_first = options[..n].iter().all(|earlier| earlier.id != option.id);
        require(is_first, id_place, "another option of this step has this id", "rename one")?;
        let can_happen = option.results.iter().any(|result| result.weight.ops() != [Op::Number(0)]);
        let hint = "give it a result with a weight above 0, or leave `results` out";
        require(can_happen, node.place_of("results"), "this option leads nowhere", hint)?;
        for (result, node) in option.results.iter().zip(node.list("results")) {
            if let Some(next) = result.next.as_ref().filter(|next| def.step(next).is_none()) {
                let place = node.get("next").unwrap_or(node).place_within(0..next.len());
                let problem = Diagnostic::error(format!("unknown step `{next}`")).at(&place);
                return Err(problem.hint(suggest(next, def.step_names())));
            }
        }
    }
    Ok(())
}

/// All that `links` lead to from `start`.
fn spread<T: Ord + Copy>(start: T, links: impl Iterator<Item = (T, T)>) -> BTreeSet<T> {
    let mut onward: BTreeMap<T, Vec<T>> = BTreeMap::new();
    links.for_each(|(from, to)| onward.entry(from).or_default().push(to));
    let (mut reached, mut open) = (BTreeSet::from([start]), vec![start]);
    while let Some(at) = open.pop() {
        open.extend(onward.remove(&at).into_iter().flatten().filter(|&to| reached.insert(to)));
    }
    reached
}
