//! Checks the options of a page that an encounter in code has made.

use crate::content::EncounterDef;
use crate::rules::effects::{Checked, Checker, DISTANCE, check_count, check_range};
use crate::rules::legality::MAX_ANSWER_LENGTH;
use shiver_sdk::abi::Offer;
use shiver_sdk::{Category, Question};
use std::collections::BTreeSet;

const MAX_OPTION_BYTES: usize = 1024;
const MAX_ITEMS_IN_QUESTION: usize = 256;

pub fn check_options(checker: &Checker, options: &mut [Offer]) -> Checked {
    check_count("options in one step", options.len(), EncounterDef::MAX_OPTIONS)?;
    let mut ids = BTreeSet::new();
    for option in options {
        check_count("bytes in a choice", option.value.0.len(), MAX_OPTION_BYTES)?;
        if !ids.insert(option.id.clone()) {
            return Err(format!("two options of one step are both `{}`", option.id));
        }
        if let Some(kind) = &mut option.item {
            checker.resolve(Category::Item, kind)?;
        }
        if let Some(question) = &option.question {
            check_question(question)?;
        }
    }
    Ok(())
}

fn check_question(question: &Question) -> Checked {
    match question {
        Question::Item(among) => {
            check_count("items in a question", among.len(), MAX_ITEMS_IN_QUESTION)
        }
        Question::Cell(range) => check_range("a range", *range, DISTANCE),
        Question::Text(length) => check_range("a length", *length, 1..=MAX_ANSWER_LENGTH.into()),
        Question::Direction | Question::Number(..) => Ok(()),
        _ => Err("this host does not know that question".into()),
    }
}
