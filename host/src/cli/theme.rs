//! `shiver theme` lists what a theme can style, or what one has missed.

use super::arguments::ThemeArgs;
use super::output;
use super::status::CliStatus;
use crate::diagnostic::{Diagnostic, Result, suggest};
use crate::disk::{load_content, read_required_style_sheet};
use crate::web::{STATE_CLASSES, StyledThing, ThemeCoverage};
use serde_json::json;

pub fn run(args: &ThemeArgs) -> Result<CliStatus> {
    let defs = load_content(&args.mods)?.defs;
    if let Some(id) = args.of.iter().find(|id| !defs.has_mod(id)) {
        let hint = suggest(id, defs.mods.iter().map(|info| &*info.id));
        return Err(Diagnostic::error(format!("no mod `{id}` is loaded")).hint(hint).into());
    }
    let style_sheet = args.dir.as_deref().map(read_required_style_sheet).transpose()?;
    let coverage = ThemeCoverage::new(&defs, style_sheet.as_deref().unwrap_or_default());

    let is_wanted = |thing: &&StyledThing| {
        args.of.is_empty() || args.of.iter().any(|id| id == thing.id.owner())
    };
    let things: Vec<&StyledThing> = coverage.things.iter().filter(is_wanted).collect();
    let mut missed = things.clone();
    missed.retain(|thing| style_sheet.is_some() && coverage.misses(thing));
    let unknown = coverage.unknown_classes();

    if args.json {
        output::print_json(&json!({
            "things": things, "states": STATE_CLASSES, "missed": missed, "unknown": unknown,
        }))?;
    } else if style_sheet.is_none() {
        print_things(&things)?;
        output::print(&format!("\nA cell can also have: .{}", STATE_CLASSES.join(" .")))?;
    } else {
        if missed.is_empty() {
            output::print("The theme has missed no tile, field, item or monster.")?;
        } else {
            output::print("The theme has missed these, which keep their glyphs:")?;
            print_things(&missed)?;
        }
        if !unknown.is_empty() {
            output::print(&format!("\nNo loaded mod has these classes: .{}", unknown.join(" .")))?;
        }
    }
    Ok(CliStatus::Done)
}

fn print_things(things: &[&StyledThing]) -> Result<()> {
    let width = things.iter().map(|thing| thing.id.len()).max().unwrap_or(0);
    for StyledThing { table, id, classes, .. } in things {
        output::print(&format!("{table:<8} {:<width$}  .{}", &**id, classes.join(" .")))?;
    }
    Ok(())
}
