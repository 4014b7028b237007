//! `shiver mod` makes, builds, checks, tests, packs and installs mods.

use super::arguments::{ModArgs, ModFolderArgs, ModSubcommand, TemplateName};
use super::status::CliStatus;
use super::{mod_test, output};
use crate::content::PACK_EXTENSION;
use crate::diagnostic::{Diagnostic, Error, Result};
use crate::disk::{Home, read_mod, write_atomically};
use crate::mod_selection::{ModSelection, build_if_needed};
use crate::workbench::{self, ListedMod, ModStore, PackedMod, Template};
use serde_json::{Value, json};
use shiver_sdk::Text;
use std::path::{Path, PathBuf};

/// What a subcommand has to say, in both of the forms that can be asked for.
struct ModCommandOutput {
    json: Value,
    text: String,
}

pub fn run(args: &ModArgs) -> Result<CliStatus> {
    let result = match &args.command {
        ModSubcommand::Check(target) => return check(target, args.json),
        ModSubcommand::Test(test) => {
            return mod_test::run(test, build_and_list_mods(&test.target)?, args.json);
        }
        ModSubcommand::New { name, template } => new(name, *template)?,
        ModSubcommand::Build(target) => build(&target.path)?,
        ModSubcommand::Pack(target) => pack(target)?,
        ModSubcommand::List => list()?,
        ModSubcommand::Install { path } => {
            let id = mod_store()?.install(path)?;
            confirmation(&id, "installed")
        }
        ModSubcommand::Remove { id } => {
            mod_store()?.remove(id)?;
            confirmation(id, "removed")
        }
        ModSubcommand::Enable { id } => {
            mod_store()?.set_enabled(id, true)?;
            confirmation(id, "enabled")
        }
        ModSubcommand::Disable { id } => {
            mod_store()?.set_enabled(id, false)?;
            confirmation(id, "disabled")
        }
    };

    if args.json {
        output::print_json(&result.json)?;
    } else {
        output::print(&Text::clipped(&result.text))?;
    }
    Ok(CliStatus::Done)
}

fn mod_store() -> Result<ModStore> {
    Ok(ModStore::of(&Home::find()?))
}

fn confirmation(id: &str, new_state: &str) -> ModCommandOutput {
    ModCommandOutput { json: json!({ "id": id }), text: format!("`{id}` is {new_state}.") }
}

/// Builds the target if it needs that, and returns the mods to load, of which it is the last.
fn build_and_list_mods(target: &ModFolderArgs) -> Result<Vec<PathBuf>> {
    // A path that is not a mod is refused before anything is built there.
    read_mod(&target.path)?;
    build_if_needed(&target.path)?;

    let mut mods = target.others.clone();
    mods.push(target.path.clone());
    Ok(mods)
}

fn new(folder: &Path, template: TemplateName) -> Result<ModCommandOutput> {
    let template = match template {
        TemplateName::Monster => Template::Monster,
        TemplateName::Encounter => Template::Encounter,
        TemplateName::Data => Template::Data,
        TemplateName::C => Template::C,
    };
    let scenario = workbench::create_mod(folder, template)?;

    let name = folder.display().to_string();
    let text = format!(
        "Made {name}. To play with it, and see each edit as you save it:\n\n  shiver --watch --scenario {name}/{scenario}"
    );
    Ok(ModCommandOutput { json: json!({ "path": name }), text })
}

fn build(folder: &Path) -> Result<ModCommandOutput> {
    // A path that is not a mod is refused before anything is built there.
    read_mod(folder)?;
    workbench::build(folder, true)?;

    if workbench::CodeLanguage::of(folder).is_none() {
        let text = "It has no code to build.".into();
        return Ok(ModCommandOutput { json: json!({ "module": null }), text });
    }
    let module = folder.join("mod.wasm").display().to_string();
    Ok(ModCommandOutput { json: json!({ "module": module }), text: format!("Built {module}") })
}

fn pack(target: &ModFolderArgs) -> Result<ModCommandOutput> {
    // Only a mod that loads is packed.
    ModSelection::of(build_and_list_mods(target)?).load(&[], output::eprint)?;
    let PackedMod { id, bytes } = workbench::pack(&target.path)?;
    let file_name = format!("{id}.{PACK_EXTENSION}");
    write_atomically(Path::new(&file_name), &bytes)?;

    Ok(ModCommandOutput {
        json: json!({ "id": id, "path": file_name }),
        text: format!("Wrote {file_name}, {} KB", bytes.len().div_ceil(1000)),
    })
}

fn list() -> Result<ModCommandOutput> {
    let mods = mod_store()?.all()?;
    let lines: Vec<String> = mods.iter().map(list_line).collect();
    let json = serde_json::to_value(&mods).unwrap_or_default();
    Ok(ModCommandOutput { json, text: lines.join("\n") })
}

fn list_line(listed: &ListedMod) -> String {
    let version = listed.version.as_deref().unwrap_or("broken");
    let state = if listed.path.is_none() {
        "bundled"
    } else if listed.enabled {
        "enabled"
    } else {
        "disabled"
    };
    format!("{:<20} {version:<10} {state}", listed.id)
}

fn check(target: &ModFolderArgs, is_json: bool) -> Result<CliStatus> {
    let findings = workbench::check(&target.path, &target.others, Home::find_cache().as_deref())?;
    let (notes, problems): (Vec<_>, Vec<_>) = findings.into_iter().partition(Diagnostic::is_note);
    let status = CliStatus::passed_if(problems.is_empty());

    if is_json {
        output::print_json(&json!({ "problems": problems, "notes": notes }))?;
        return Ok(status);
    }
    if !notes.is_empty() {
        output::eprint(format!("{}\n", Error { problems: notes }));
    }
    if problems.is_empty() {
        output::print(&format!("{}: no problems", target.path.display()))?;
    } else {
        output::eprint(Error { problems });
    }
    Ok(status)
}
