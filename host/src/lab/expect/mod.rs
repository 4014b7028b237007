//! A scenario's `[[expect]]` tables: what must be true, and when.

mod conditions;

use crate::content::{Node, Num, Reading};
use crate::diagnostic::{Diagnostic, Location};
use crate::replay::sketch;
use crate::world::World;
use conditions::Conditions;
pub(super) use conditions::Verb;
use serde::Deserialize;

pub struct Expectation {
    when: When,
    conditions: Conditions,
    place: Location,
}

#[derive(Debug, Clone, Copy, PartialEq)]
enum When {
    AtTheEnd,
    At(u32),
    By(u32),
    Always,
    Never,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Timing {
    at: Option<Num<0, 2_000_000_000>>,
    by: Option<Num<0, 2_000_000_000>>,
    always: bool,
    never: bool,
}

const TIMING: [&str; 4] = ["at", "by", "always", "never"];

impl Expectation {
    pub(super) fn read_all(list: &Node, reading: &Reading) -> Vec<Self> {
        if !list.entries().is_empty() || !list.text().is_empty() {
            reading.report(
                Diagnostic::error("`expect` is a list of tables")
                    .at(&list.place)
                    .hint("write `[[expect]]`, with two brackets"),
            );
        }
        list.items().iter().filter_map(|node| Self::read(node.clone(), reading)).collect()
    }

    fn read(mut node: Node, reading: &Reading) -> Option<Self> {
        let Timing { at, by, always, never } =
            reading.read(&node.split_off(|key| TIMING.contains(&key)))?;
        let (conditions, leftovers) = reading.read_some::<Conditions>(&node);
        for (key, _) in &leftovers.entries {
            reading.unknown_field(key, leftovers.fields.iter().copied().chain(TIMING));
        }
        let times = [
            at.map(|it| When::At(it.0 as u32)),
            by.map(|it| When::By(it.0 as u32)),
            always.then_some(When::Always),
            never.then_some(When::Never),
        ];
        let mistake =
            |message: &str, hint: &str| Err(Diagnostic::error(message).at(&node.place).hint(hint));
        let when = match *times.into_iter().flatten().collect::<Vec<When>>() {
            _ if node.entries().is_empty() => {
                mistake("this expects nothing", "add a condition, such as `hp = 8`")
            }
            _ if node.get("message").is_some_and(|it| it.text().is_empty()) => {
                mistake("every message has an empty one in it", "give some of the words to expect")
            }
            [] => Ok(When::AtTheEnd),
            [when] => Ok(when),
            _ => mistake(
                "this has more than one time",
                "keep one of `at`, `by`, `always` and `never`",
            ),
        };
        Some(Self { when: reading.ok(when)?, conditions: conditions?, place: node.place })
    }
}

/// An expectation that did not hold.
#[derive(Debug, Clone, serde::Serialize)]
pub struct Failed {
    /// `file:line`.
    pub place: String,
    pub seed: String,
    pub turn: u32,
    /// What was expected, and what happened.
    pub detail: String,
    pub map: String,
}

/// Holds a run to its expectations, turn by turn.
pub struct Judge {
    open: Vec<Expectation>,
    failed: Vec<Failed>,
    /// The first turn whose messages and faults count.
    since: u32,
}

impl Judge {
    /// For a scenario that starts after `first_turn` of a recording, or at 0.
    pub fn new(expectations: Vec<Expectation>, first_turn: u32) -> Self {
        Self {
            open: expectations,
            failed: Vec::new(),
            since: first_turn + u32::from(first_turn > 0),
        }
    }

    /// Looks at the world as it is at the start, or after a turn.
    pub fn observe(&mut self, world: &World) {
        self.open.retain(|it| {
            let unmet = || it.conditions.unmet(world, world.turn, self.since);
            let (is_settled, failure) = match it.when {
                When::At(turn) | When::By(turn) if turn == world.turn => (true, unmet()),
                When::By(turn) => (turn > world.turn && unmet().is_none(), None),
                When::Always => (false, unmet()),
                When::Never => {
                    (false, unmet().is_none().then(|| "it was never to be so, and it is".into()))
                }
                When::At(_) | When::AtTheEnd => (false, None),
            };
            let stays_open = !is_settled && failure.is_none();
            self.failed.extend(failure.map(|detail| fail(it, world, detail)));
            stays_open
        });
    }

    /// What failed, once play has stopped.
    pub fn finish(mut self, world: &World) -> Vec<Failed> {
        for it in &self.open {
            let failure = match it.when {
                When::AtTheEnd => it.conditions.unmet(world, self.since, self.since),
                When::At(turn) => Some(format!("turn {turn} was not played")),
                When::By(turn) => Some(
                    it.conditions
                        .unmet(world, world.turn, self.since)
                        .unwrap_or(format!("turn {turn} was not played")),
                ),
                When::Always | When::Never => None,
            };
            self.failed.extend(failure.map(|detail| fail(it, world, detail)));
        }
        self.failed
    }
}

fn fail(expectation: &Expectation, world: &World, detail: String) -> Failed {
    let (place, seed) = (expectation.place.to_string(), world.seed.to_string());
    Failed { place, seed, turn: world.turn, detail, map: sketch(world) }
}
