//! Puts what verifying found into words. Changes that have one cause are shown once.

use crate::replay::verify::{ChangedDecision, ChangedOutcome, Findings};
use crate::word_diff::Comparison;
use std::collections::{BTreeMap, BTreeSet};
use unicode_width::UnicodeWidthStr;

const MAX_TURNS_LISTED: usize = 20;
const MAX_IDS_LISTED: usize = 5;

/// The changes in the recording called `file`, and then their totals.
pub fn report(file: &str, findings: &Findings) -> String {
    let mut lines = Vec::new();
    for group in groups_of(findings) {
        lines.extend(group.lines);
        if !group.later_turns.is_empty() {
            lines.push(format!("  The same happens on {}.", turn_list(&group.later_turns)));
        }
        lines.push(String::new());
    }
    lines.push(format!("{file}: {}", totals(findings).join("\n  ")));
    lines.join("\n")
}

/// Lines that say how much changed, and what was not judged.
pub fn totals(findings: &Findings) -> Vec<String> {
    let decisions: u64 = findings.judged.values().map(|tally| tally.decisions).sum();
    let mut headline = format!("{} of {decisions} decisions changed", findings.changed.len());
    if let Some(commands) = findings.commands {
        let changed = findings.outcomes.len() as u64;
        headline += &format!(", and {changed} of {} outcomes", commands.max(changed));
    }

    let mut lines = vec![headline];
    lines.extend(caveats(findings));
    for (kind, tally) in &findings.judged {
        if tally.changed > 0 {
            lines.push(format!("{kind}: {} of {}", tally.changed, tally.decisions));
        }
    }
    lines
}

/// One line for each way in which less than the whole recording was judged.
pub fn caveats(findings: &Findings) -> Vec<String> {
    let mut lines = Vec::new();
    if let Some(turn) = findings.only_turn {
        lines.push(format!("only turn {turn} was judged"));
    }
    if findings.commands.is_none() {
        lines.push("only decisions were judged, and not what came of them".into());
    }
    for (id, skipped) in &findings.not_judged {
        let count = skipped.decisions;
        lines.push(format!("not judged: {count} decisions of `{id}`, since {}", skipped.why));
    }
    for id in findings.mods_absent.iter().filter(|id| !findings.not_judged.contains_key(&***id)) {
        lines.push(format!("not judged: the data of `{id}`, since it is not loaded"));
    }
    if !findings.not_compared.is_empty() {
        let ids: Vec<String> = findings.not_compared.iter().map(|id| format!("`{id}`")).collect();
        lines.push(format!(
            "not judged: changes to {}, since a mod that is absent or updated wrote some of that",
            shortened(&ids, MAX_IDS_LISTED)
        ));
    }
    if findings.commands_not_judged > 0 {
        let count = findings.commands_not_judged;
        lines.push(format!("not judged: {count} commands, since they no longer fit the mods"));
    }
    if findings.commands_with_other_rules > 0 {
        let count = findings.commands_with_other_rules;
        lines.push(format!(
            "Shiver itself now plays {count} commands differently, which does not count as a change"
        ));
    }
    lines
}

/// The first change that has some cause, and the other turns that have it.
struct ChangeGroup {
    lines: Vec<String>,
    later_turns: BTreeSet<u32>,
    first_turn: u32,
}

/// Gathers changes under their causes.
#[derive(Default)]
struct ChangeGroups {
    groups: Vec<ChangeGroup>,
    /// The index of the group in which each cause was first shown.
    index_of_cause: BTreeMap<String, usize>,
}

impl ChangeGroups {
    /// Starts a group with `lines` if one of `causes` is new. Otherwise the turn joins the group of
    /// the first of them.
    fn add(&mut self, turn: u32, causes: &[String], lines: impl FnOnce() -> Vec<String>) {
        let is_known = |cause| self.index_of_cause.contains_key(cause);
        if let Some(first) = causes.first()
            && causes.iter().all(is_known)
        {
            let group = &mut self.groups[self.index_of_cause[first]];
            if turn != group.first_turn {
                group.later_turns.insert(turn);
            }
            return;
        }
        for cause in causes {
            self.index_of_cause.entry(cause.clone()).or_insert(self.groups.len());
        }
        let later_turns = BTreeSet::new();
        self.groups.push(ChangeGroup { lines: lines(), later_turns, first_turn: turn });
    }
}

/// The changes in the order of their turns. What came of a changed decision is shown with it.
fn groups_of(findings: &Findings) -> Vec<ChangeGroup> {
    let outcome_of_turn: BTreeMap<u32, &ChangedOutcome> =
        findings.outcomes.iter().map(|outcome| (outcome.turn, outcome)).collect();
    let mut groups = ChangeGroups::default();
    let mut explained_turns = BTreeSet::new();

    for change in &findings.changed {
        let is_first_of_turn = explained_turns.insert(change.turn);
        let outcome = outcome_of_turn.get(&change.turn).filter(|_| is_first_of_turn);
        let cause = format!("{} {} {}", change.kind, change.part, change.hook);
        groups.add(change.turn, &[cause], || decision_lines(change, outcome.copied()));
    }
    for outcome in &findings.outcomes {
        if !explained_turns.contains(&outcome.turn) {
            groups.add(outcome.turn, &outcome.causes, || outcome_lines(outcome));
        }
    }

    let mut groups = groups.groups;
    groups.sort_by_key(|group| group.first_turn);
    groups
}

fn decision_lines(change: &ChangedDecision, outcome: Option<&ChangedOutcome>) -> Vec<String> {
    let who = match change.actor {
        Some(actor) => format!("{} {actor}", change.kind),
        None => change.kind.to_string(),
    };
    let mut lines =
        vec![format!("turn {}: {who}, in {} of {}", change.turn, change.hook, change.part)];
    lines.extend(was_and_now(&change.was, &change.now));
    lines.extend(change.map.lines().map(|row| format!("    {row}")));
    if let Some(outcome) = outcome {
        lines.push("  The turn's outcome changed too:".into());
        lines.extend(was_and_now(&outcome.was, &outcome.now));
    }
    lines
}

fn outcome_lines(outcome: &ChangedOutcome) -> Vec<String> {
    let first_clause = |text: &'_ str| text.split("; ").next().unwrap_or_default().to_owned();
    let was = first_clause(&outcome.was);
    let now = first_clause(&outcome.now);

    let pieces = Comparison::new(&was, &now);
    let headline = match (&pieces.was[..], &pieces.now[..]) {
        // They differ in one place, such as a number, and not from their very start.
        ([start, old, _], [_, _, _]) if !start.is_empty() => format!("{now}, was {old}"),
        _ => "the outcome changed".into(),
    };
    let mut lines = vec![format!("turn {}: {headline}", outcome.turn)];
    lines.extend(was_and_now(&outcome.was, &outcome.now));
    lines
}

/// The two texts. Where one has anything in common with the other, the rest of it is underlined.
fn was_and_now(was: &str, now: &str) -> Vec<String> {
    let comparison = Comparison::new(was, now);
    let mut lines = Vec::new();
    for (label, pieces) in [("  was: ", comparison.was), ("  now: ", comparison.now)] {
        lines.push(format!("{label}{}", pieces.concat()));

        let mut underline = " ".repeat(label.len());
        for (piece, mark) in pieces.iter().zip([" ", "^"].into_iter().cycle()) {
            underline += &mark.repeat(piece.width());
        }
        let has_common_words = pieces.iter().step_by(2).any(|piece| !piece.is_empty());
        if has_common_words && underline.contains('^') {
            lines.push(underline.trim_end().into());
        }
    }
    lines
}

fn turn_list(turns: &BTreeSet<u32>) -> String {
    let numbers: Vec<String> = turns.iter().map(u32::to_string).collect();
    let noun = if numbers.len() == 1 { "turn" } else { "turns" };
    format!("{noun} {}", shortened(&numbers, MAX_TURNS_LISTED))
}

/// The first `max` of `items`, and how many more there are.
fn shortened(items: &[String], max: usize) -> String {
    if items.len() <= max {
        return items.join(", ");
    }
    format!("{} and {} more", items[..max].join(", "), items.len() - max)
}
