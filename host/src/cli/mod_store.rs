//! `shiver mod install`, `remove`, `enable`, `disable` and `list`, which work on the installed mods.

use super::output;
use crate::content::ModSummary;
use crate::diagnostic::Result;
use crate::disk::{Home, bundled_mods, find_mod_folder};
use crate::workbench::{
    Installation, LoadState, ModStore, Removal, StoredMod, load_with_installed,
    unbuilt_code_warning,
};
use serde_json::{Value, json};
use std::path::PathBuf;

/// What a subcommand has to say, in both of the forms that can be asked for.
pub struct ModCommandOutput {
    pub json: Value,
    pub text: String,
}

fn mod_store() -> Result<ModStore> {
    Ok(ModStore::of(&Home::find()?))
}

pub fn install(paths: &[PathBuf]) -> Result<ModCommandOutput> {
    for warning in paths.iter().filter_map(|path| unbuilt_code_warning(&find_mod_folder(path))) {
        output::eprint(warning);
    }
    let Installation { ids, replaced_ids, disabled_ids, set_aside, warnings } =
        mod_store()?.install(paths)?;
    for warning in warnings {
        output::eprint(warning);
    }

    let mut lines = Vec::new();
    for id in &ids {
        lines.push(if disabled_ids.contains(id) {
            format!("`{id}` is installed. It stays off until `shiver mod enable {id}`.")
        } else {
            format!("`{id}` is installed.")
        });
    }
    for id in &replaced_ids {
        lines.push(format!("`{id}` is removed, since that is an earlier id."));
    }
    for path in &set_aside {
        lines.push(format!("The earlier pack is kept as {}", path.display()));
    }
    let json = json!({ "id": ids.first(), "ids": ids, "replaced": replaced_ids });
    Ok(ModCommandOutput { json, text: lines.join("\n") })
}

pub fn remove(id: &str) -> Result<ModCommandOutput> {
    let Removal { set_aside, remaining } = mod_store()?.remove(id)?;
    let mut text = format!("`{id}` is removed.");
    if let Some(path) = &set_aside {
        text += &format!(
            "\nShiver may not have put its pack there, so that is kept as {}",
            path.display()
        );
    }
    for path in &remaining {
        text += &format!("\nAnother copy, which Shiver did not make, stays in {}", path.display());
    }
    let kept = set_aside.map(|path| path.display().to_string());
    Ok(ModCommandOutput { json: json!({ "id": id, "kept": kept }), text })
}

pub fn set_enabled(id: &str, enabled: bool) -> Result<ModCommandOutput> {
    mod_store()?.set_enabled(id, enabled)?;
    let text = format!("`{id}` is {}.", if enabled { "enabled" } else { "disabled" });
    Ok(ModCommandOutput { json: json!({ "id": id }), text })
}

/// Lists the bundled mods, and then the installed ones as `shiver play` would load them.
pub fn list() -> Result<ModCommandOutput> {
    let mut installed = mod_store()?.installed()?;
    if installed.iter().any(StoredMod::is_loaded) {
        installed = load_with_installed(installed, &[], Home::find_cache().as_deref())?.installed;
    }

    let mut rows = Vec::new();
    let mut lines = Vec::new();
    for summary in bundled_mods().iter().filter_map(|files| ModSummary::read(&files.manifest)) {
        lines.push(list_line(&summary.id, Some(&summary), "bundled"));
        rows.push(json_row(&summary.id, Some(&summary), "bundled"));
    }
    for stored in &installed {
        let state = match stored.state {
            LoadState::Loaded | LoadState::Overridden => "enabled",
            LoadState::Disabled => "disabled",
            LoadState::LeftOut(_) => "left out",
        };
        let reason = stored.reason_left_out().map(|reason| reason.brief());
        let line = list_line(&stored.id, stored.summary.as_ref(), state);
        lines.push(match &reason {
            Some(reason) => format!("{line}: {reason}").replace('\n', " "),
            None => line,
        });

        let mut row = json_row(&stored.id, stored.summary.as_ref(), state);
        row["enabled"] = stored.is_enabled().into();
        row["path"] = stored.path.display().to_string().into();
        row["reason"] = reason.into();
        rows.push(row);
    }
    Ok(ModCommandOutput { json: rows.into(), text: lines.join("\n") })
}

fn list_line(id: &str, summary: Option<&ModSummary>, state: &str) -> String {
    let version = summary.map_or("broken".into(), |summary| summary.version.to_string());
    format!("{id:<20} {version:<10} {state}")
}

/// The row of a mod that is enabled and has no path, as a bundled one is.
fn json_row(id: &str, summary: Option<&ModSummary>, state: &str) -> Value {
    let mut row = json!({
        "id": id, "version": null, "enabled": true, "path": null, "state": state, "reason": null,
    });
    if let Some(summary) = summary {
        row["version"] = summary.version.to_string().into();
        row["description"] = json!(summary.description);
        row["authors"] = json!(summary.authors);
        row["license"] = json!(summary.license);
        row["homepage"] = json!(summary.homepage);
        row["needs"] = json!({});
        for need in &summary.needs {
            row["needs"][&*need.id] = need.versions.to_string().into();
        }
    }
    row
}
