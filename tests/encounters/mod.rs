//! Encounters, in data and in code.

mod bundled;
mod coded;
mod mistakes;
mod tools;
mod triggers;
mod written;

use crate::rig::{Run, Stage};

/// A mod whose encounter `it` has one option, `go`, with this one result.
fn with_result(result: &str) -> String {
    format!(
        "encounter.it = {{ text = 'Well?', options = [{{ id = 'go', text = 'Go.', results = [{{ {result} }}] }}] }}\n"
    )
}

/// The player, as `rest` of a scenario has it, facing the encounter `it` of `data`.
fn facing(data: &str, rest: &str) -> Run {
    Stage::default().with_data("m", data).open(&format!("map = '@...'\nencounter = 'm:it'\n{rest}"))
}
