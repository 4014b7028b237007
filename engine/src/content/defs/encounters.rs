//! Encounters, and the pools from which a game draws them.

use super::items::ItemDef;
use super::screens::ConditionalText;
use crate::content::expr::{Condition, Effects, Template, Weight};
use crate::content::values::{CodedEncounter, Num, Ref};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use shiver_sdk::Id;
use std::collections::BTreeMap;

/// An encounter shows the player a text and asks for a choice among some options.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct EncounterDef {
    /// The encounter starts only if this expression is true.
    pub prereq: Option<Condition>,
    /// If this is `true`, the encounter happens at most once in a run.
    pub once: bool,
    /// The encounter does not happen again for this many turns.
    pub cooldown: Num<0, 1_000_000>,
    /// The chance of drawing the encounter from a pool is proportional to this number, which can be
    /// an expression without dice. The default is 1.
    pub weight: Weight,
    /// This names a part of the mod's code that plays the encounter, in place of `text`, `options`
    /// and `steps`.
    pub code: Option<Ref<CodedEncounter>>,
    /// This is the text of the first step. An expression in braces is replaced by its value.
    pub text: Template,
    /// Each of these follows the first step's text as a paragraph, if its condition holds.
    pub paragraphs: Vec<ConditionalText>,
    /// These are the options of the first step.
    pub options: Vec<OptionDef>,
    /// If the first step has these in place of `options`, one of them is drawn with no choice.
    pub results: Vec<ResultDef>,
    /// This defines further steps by name. A result leads to one with `next`.
    #[schemars(with = "BTreeMap<String, StepDef>")]
    pub steps: BTreeMap<Id, StepDef>,
}

impl Default for EncounterDef {
    fn default() -> Self {
        Self {
            prereq: None,
            once: false,
            cooldown: Num(0),
            weight: Weight::one(),
            code: None,
            text: Template::default(),
            paragraphs: Vec::new(),
            options: Vec::new(),
            results: Vec::new(),
            steps: BTreeMap::new(),
        }
    }
}

impl EncounterDef {
    /// The name of the first step, which is made of the encounter's own text and options.
    pub const FIRST_STEP: &str = "start";
    /// The most options that one step can have.
    pub const MAX_OPTIONS: usize = 10_000;

    /// The text and the options of the step called `name`.
    pub fn step(&self, name: &str) -> Option<BorrowedStep<'_>> {
        if name == Self::FIRST_STEP && self.code.is_none() {
            let Self { text, paragraphs, options, results, .. } = self;
            return Some(BorrowedStep { text, paragraphs, options, results });
        }
        let StepDef { text, paragraphs, options, results } = self.steps.get(name)?;
        Some(BorrowedStep { text, paragraphs, options, results })
    }

    /// The name of each of its steps, beginning with the first.
    pub fn step_names(&self) -> impl Iterator<Item = &str> + Clone {
        [Self::FIRST_STEP].into_iter().chain(self.steps.keys().map(|name| &**name))
    }
}

/// Any step of an encounter, including the first, which has no [`StepDef`] of its own.
pub struct BorrowedStep<'a> {
    pub text: &'a Template,
    pub paragraphs: &'a [ConditionalText],
    pub options: &'a [OptionDef],
    pub results: &'a [ResultDef],
}

impl<'a> BorrowedStep<'a> {
    /// Its own results, and those of all its options.
    pub fn all_results(&self) -> impl Iterator<Item = &'a ResultDef> + use<'a> {
        self.results.iter().chain(self.options.iter().flat_map(|option| &option.results))
    }
}

/// A step is one text of an encounter, with its options.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct StepDef {
    /// This is what the player reads. An expression in braces is replaced by its value.
    pub text: Template,
    /// Each of these follows the text as a paragraph, if its condition holds.
    #[serde(default)]
    pub paragraphs: Vec<ConditionalText>,
    /// The player chooses one of these options.
    #[serde(default)]
    pub options: Vec<OptionDef>,
    /// If the step has these in place of `options`, one of them is drawn with no choice.
    #[serde(default)]
    pub results: Vec<ResultDef>,
}

/// An option is one thing that the player can choose in a step.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct OptionDef {
    /// Scenarios and tools refer to the option by this name.
    #[schemars(with = "String")]
    pub id: Id,
    /// This is what the player reads. An expression in braces is replaced by its value.
    pub text: Template,
    /// This is shown while the option is selected. An expression in braces is replaced by its value.
    #[serde(default)]
    pub details: Template,
    /// This is shown beside the option, as in `"{5 * depth} gold"`. An `effect` must take it.
    #[serde(default)]
    pub price: Template,
    /// While the option is selected, this item is described and compared with what is worn. An
    /// `effect` must give it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub item: Option<Ref<ItemDef>>,
    /// If this is `true`, the option is not offered again in a run once it has been chosen.
    #[serde(default)]
    pub once: bool,
    /// The option is hidden unless this expression is true.
    pub prereq: Option<Condition>,
    /// If this is given, an option whose `prereq` is false is not hidden. It is shown disabled,
    /// with this text as the reason.
    pub unavailable: Option<Template>,
    /// One of these results is drawn at random. Without this key, choosing the option ends the
    /// encounter.
    #[serde(default = "nothing_happens")]
    pub results: Vec<ResultDef>,
}

fn nothing_happens() -> Vec<ResultDef> {
    vec![ResultDef::default()]
}

/// A result is one thing that can happen when an option is chosen.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct ResultDef {
    /// This tells the player what happened. Any values in it are worked out before the `effect` is
    /// applied.
    pub text: Template,
    /// This changes the player or the run, as in `gold -= 5; give(key)`.
    pub effect: Effects,
    /// The chance of the result is proportional to this number, which can be an expression without
    /// dice. The default is 1.
    pub weight: Weight,
    /// This names the step that follows. Without it, the encounter ends.
    #[schemars(with = "Option<String>")]
    pub next: Option<Id>,
    /// Unless this is `true`, the result leaves the player with at least 1 hit point.
    pub lethal: bool,
    /// If this is `true`, the choice that led to the result takes a turn, as waiting does.
    pub takes_turn: bool,
}

impl Default for ResultDef {
    fn default() -> Self {
        Self {
            text: Template::default(),
            effect: Effects::default(),
            weight: Weight::one(),
            next: None,
            lethal: false,
            takes_turn: false,
        }
    }
}

/// A pool is a list of encounters from which a game draws at random.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct PoolDef {
    /// These are the encounters that can be drawn.
    #[serde(default)]
    pub encounters: Vec<Ref<EncounterDef>>,
}

/// This says how often a game draws from a pool.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct PoolRate {
    /// This names the pool to draw from.
    pub pool: Ref<PoolDef>,
    /// On average, the game draws once in this many steps that show the player something new.
    pub every: Num<1, 1_000_000>,
    /// If this is `true`, the game passes over encounters that the player has already met.
    #[serde(default)]
    pub once: bool,
}
