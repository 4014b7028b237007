//! Encounters, and the pools from which a game draws them.

use super::*;
use crate::content::expr::{Condition, Effects, Template, Weight};
use crate::content::values::Coded;
use serde::{Deserialize, Serialize};
use shiver_sdk::Id;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct EncounterDef {
    pub prereq: Option<Condition>,
    pub once: bool,
    pub cooldown: Num<0, 1_000_000>,
    /// Its chance among the others of a pool.
    pub weight: Weight,
    /// The part that plays it, in place of the three below.
    pub code: Option<Ref<Coded>>,
    pub text: Template,
    pub options: Vec<OptionDef>,
    pub steps: BTreeMap<Id, StepDef>,
}

impl Default for EncounterDef {
    fn default() -> Self {
        let (prereq, once, cooldown, code, text, options, steps) = Default::default();
        Self { prereq, once, cooldown, weight: Weight::one(), code, text, options, steps }
    }
}

impl EncounterDef {
    /// The name of its own text and options, as a step.
    pub const START: &str = "start";
    /// The most options that one step has.
    pub const OPTIONS: usize = 32;

    pub fn step(&self, name: &str) -> Option<(&Template, &[OptionDef])> {
        match name {
            Self::START if self.code.is_none() => Some((&self.text, &self.options)),
            _ => self.steps.get(name).map(|step| (&step.text, &step.options[..])),
        }
    }

    /// The name of each of its steps, the first one first.
    pub fn step_names(&self) -> impl Iterator<Item = &str> + Clone {
        [Self::START].into_iter().chain(self.steps.keys().map(|name| &**name))
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct StepDef {
    pub text: Template,
    #[serde(default)]
    pub options: Vec<OptionDef>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct OptionDef {
    pub id: Id,
    pub text: Template,
    pub prereq: Option<Condition>,
    /// Why it is disabled while its `prereq` does not hold. With no reason it is hidden.
    pub unavailable: Option<Template>,
    #[serde(default = "nothing_happens")]
    pub results: Vec<ResultDef>,
}

fn nothing_happens() -> Vec<ResultDef> {
    vec![ResultDef::default()]
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct ResultDef {
    pub text: Template,
    pub effect: Effects,
    pub weight: Weight,
    pub next: Option<Id>,
    pub lethal: bool,
}

impl Default for ResultDef {
    fn default() -> Self {
        let (text, effect, next, lethal) = Default::default();
        Self { text, effect, weight: Weight::one(), next, lethal }
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct PoolDef {
    #[serde(default)]
    pub encounters: Vec<Ref<EncounterDef>>,
}

/// How a game draws from a pool.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct PoolRate {
    pub pool: Ref<PoolDef>,
    /// Once in so many steps that show the player something new, on average.
    pub every: Num<1, 1_000_000>,
    /// Whether it passes over those that have been met.
    #[serde(default)]
    pub once: bool,
}
