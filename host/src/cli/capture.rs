//! `shiver capture` makes a scenario of one turn of a recording.

use super::arguments::CaptureArgs;
use super::output;
use super::status::CliStatus;
use crate::diagnostic::Result;
use crate::disk::read_mod;
use crate::lab::capture;
use serde_json::json;

pub fn run(args: &CaptureArgs) -> Result<CliStatus> {
    // A path that is not a mod is refused before anything is written.
    for path in &args.mods {
        read_mod(path)?;
    }
    let scenario = capture(&args.file, args.turn, &args.out, &args.mods)?;

    if args.json {
        output::print_json(&json!({ "scenario": scenario.to_string_lossy() }))?;
    } else {
        output::print(&format!("Edit its expectations, then: shiver run {}", scenario.display()))?;
    }
    Ok(CliStatus::Done)
}
