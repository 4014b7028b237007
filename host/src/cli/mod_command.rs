//! `shiver mod` makes, builds, checks, tests, packs and installs mods.

use super::arguments::{ModArgs, ModFolderArgs, ModSubcommand, TemplateName};
use super::mod_store::{self, ModCommandOutput};
use super::status::CliStatus;
use super::{mod_test, output};
use crate::diagnostic::{Diagnostic, Error, Result};
use crate::disk::{Home, read_mod};
use crate::mod_selection::{ModSelection, build_if_needed};
use crate::workbench::{self, ModStore, PackedMod, Template, installed_dependencies};
use serde_json::json;
use shiver_sdk::Text;
use std::path::{Path, PathBuf};

pub fn run(args: &ModArgs) -> Result<CliStatus> {
    let result = match &args.command {
        ModSubcommand::Check(target) => return check(target, args.json),
        ModSubcommand::Test(test) => {
            build_target(&test.target)?;
            return mod_test::run(test, needed_installed_mods(&test.target), args.json);
        }
        ModSubcommand::New { name, template } => new(name, *template)?,
        ModSubcommand::Build(target) => build(&target.path)?,
        ModSubcommand::Pack(target) => pack(target)?,
        ModSubcommand::List => mod_store::list()?,
        ModSubcommand::Install { paths } => mod_store::install(paths)?,
        ModSubcommand::Remove { id } => mod_store::remove(id)?,
        ModSubcommand::Enable { id } => mod_store::set_enabled(id, true)?,
        ModSubcommand::Disable { id } => mod_store::set_enabled(id, false)?,
    };

    if args.json {
        output::print_json(&result.json)?;
    } else {
        for line in result.text.lines() {
            output::print(&Text::clipped(line))?;
        }
    }
    Ok(CliStatus::Done)
}

/// The installed mods that the target or a `--mod` needs.
fn needed_installed_mods(target: &ModFolderArgs) -> Vec<PathBuf> {
    // The tools also work where there is no home.
    let installed = Home::find().and_then(|home| ModStore::of(&home).installed());
    let named = [&target.others[..], std::slice::from_ref(&target.path)].concat();
    installed_dependencies(&installed.unwrap_or_default(), &named)
}

/// The mods that are loaded before the target.
fn other_mods(target: &ModFolderArgs) -> Vec<PathBuf> {
    [needed_installed_mods(target), target.others.clone()].concat()
}

fn build_target(target: &ModFolderArgs) -> Result<()> {
    // A path that is not a mod is refused before anything is built there.
    read_mod(&target.path)?;
    Ok(build_if_needed(&target.path)?)
}

fn new(folder: &Path, template: TemplateName) -> Result<ModCommandOutput> {
    let template = match template {
        TemplateName::Monster => Template::Monster,
        TemplateName::Encounter => Template::Encounter,
        TemplateName::Data => Template::Data,
        TemplateName::C => Template::C,
        TemplateName::Lua => Template::Lua,
        TemplateName::Game => Template::Game,
    };
    let scenario = workbench::create_mod(folder, template)?;

    let name = folder.display().to_string();
    let what_to_play = if template == Template::Game {
        format!("--mod {name} --game {}", folder.file_name().unwrap_or_default().display())
    } else {
        format!("--scenario {name}/{scenario}")
    };
    let text = format!(
        "Made {name}. To play with it, and see each edit as you save it:\n\n  shiver --watch {what_to_play}"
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
    build_target(target)?;
    // Only a mod that loads is packed.
    let selection = ModSelection::of(vec![target.path.clone()]);
    let library = selection.load(&other_mods(target), output::eprint)?;
    for warning in &library.content.warnings {
        output::eprint(warning);
    }
    let PackedMod { id, path, size } = workbench::write_pack(&target.path, &library.content)?;

    let file_name = path.display().to_string();
    Ok(ModCommandOutput {
        json: json!({ "id": id, "path": file_name }),
        text: format!("Wrote {file_name}, {} KB", size.div_ceil(1000)),
    })
}

fn check(target: &ModFolderArgs, is_json: bool) -> Result<CliStatus> {
    let findings =
        workbench::check(&target.path, &other_mods(target), Home::find_cache().as_deref())?;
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
