//! `shiver mod`.

use super::arguments::Mod;
use super::{Verdict, report};
use crate::diagnostic::Result;
use crate::home::Home;
use crate::workbench::check;
use serde_json::json;

pub fn run(command: &Mod) -> Result<Verdict> {
    let Mod::Check { path, others, json } = command;
    let problems = check(path, others, Home::find_cache().as_deref())?;
    match (json, problems.len()) {
        (true, _) => report::json(&json!({ "problems": problems }))?,
        (false, 0) => report::print(&format!("{}: no problems", path.display()))?,
        (false, _) => report::aside(crate::diagnostic::Error(problems.clone())),
    }
    Verdict::passed_if(problems.is_empty())
}
