//! `shiver mod`.

use super::loading::Mods;
use super::{Verdict, mod_test, report};
use crate::content::EXTENSION;
use crate::diagnostic::{Error, Result};
use crate::disk::{Home, read_mod, write_atomically};
use crate::workbench::{self, Listed, Shelf, Template, needs_building};
use clap::{Args, Subcommand, ValueEnum};
use serde_json::{Value, json};
use std::path::{Path, PathBuf};

#[derive(Args)]
pub struct Mod {
    #[command(subcommand)]
    task: Task,
    /// Print JSON
    #[arg(long, global = true)]
    json: bool,
}

#[derive(Subcommand)]
enum Task {
    /// Start a mod in ./NAME, with a passing test
    New {
        name: PathBuf,
        #[arg(long, value_enum, default_value = "monster")]
        template: Kind,
    },
    /// Compile its code to mod.wasm
    Build(Target),
    /// Report all that is wrong with it, and give each monster and encounter a short trial
    Check(Target),
    /// Run the scenarios and verify the recordings under its tests/
    Test(Target),
    /// Write it as one file, ./ID.shiver
    Pack(Target),
    /// Have `play` load a pack or a folder from now on
    Install { path: PathBuf },
    /// Delete an installed mod
    Remove { id: String },
    /// List the bundled and the installed mods
    List,
    /// Load an installed mod again
    Enable { id: String },
    /// Keep an installed mod, but stop loading it
    Disable { id: String },
}

#[derive(Clone, Copy, ValueEnum)]
enum Kind {
    /// A monster in Rust
    Monster,
    /// An encounter in Rust
    Encounter,
    /// A monster that needs no compiler
    Data,
    /// A monster in C
    C,
}

#[derive(Args)]
struct Target {
    /// The mod's folder
    #[arg(default_value = ".")]
    path: PathBuf,
    /// Another mod to load with it; repeatable
    #[arg(long = "mod", value_name = "PATH")]
    others: Vec<PathBuf>,
}

impl Target {
    /// It and the others, once it has been built if need be.
    fn built(&self) -> Result<Mods> {
        build_if_stale(&self.path)?;
        Ok(Mods::of(&[&self.others[..], std::slice::from_ref(&self.path)].concat()))
    }
}

fn build_if_stale(path: &Path) -> Result<()> {
    read_mod(path)?;
    Ok(if needs_building(path) { workbench::build(path, true) } else { Ok(()) }?)
}

pub fn run(Mod { task, json }: &Mod) -> Result<Verdict> {
    let shelf = || Home::find().map(|home| Shelf::of(&home));
    let about = |id: &str, what: &str| (json!({ "id": id }), format!("`{id}` is {what}."));
    let (value, text): (Value, String) = match task {
        Task::Check(target) => return check(target, *json),
        Task::Test(target) => return mod_test::run(&target.path, &target.built()?, *json),
        Task::New { name, template } => {
            let template = [Template::Monster, Template::Encounter, Template::Data, Template::C]
                [*template as usize];
            let (scenario, name) = (workbench::new(name, template)?, name.display());
            let next = format!(
                "Made {name}. To play with it, and see each edit as you save it:\n\n  shiver --watch --scenario {name}/{scenario}"
            );
            (json!({ "path": name.to_string() }), next)
        }
        Task::Build(Target { path, .. }) => {
            read_mod(path).and_then(|_| Ok(workbench::build(path, true)?))?;
            let module =
                workbench::Code::of(path).map(|_| path.join("mod.wasm").display().to_string());
            (
                json!({ "module": module }),
                module.map_or("It has no code to build.".into(), |it| format!("Built {it}")),
            )
        }
        Task::Pack(target) => {
            target.built()?.load([])?;
            let (id, bytes) = workbench::pack(&target.path)?;
            let name = format!("{id}.{EXTENSION}");
            write_atomically(Path::new(&name), &bytes)?;
            (
                json!({ "id": id, "path": name }),
                format!("Wrote {name}, {} KB", bytes.len().div_ceil(1000)),
            )
        }
        Task::Install { path } => about(&shelf()?.install(path)?, "installed"),
        Task::Remove { id } => shelf()?.remove(id).map(|()| about(id, "removed"))?,
        Task::Enable { id } => shelf()?.set_enabled(id, true).map(|()| about(id, "enabled"))?,
        Task::Disable { id } => shelf()?.set_enabled(id, false).map(|()| about(id, "disabled"))?,
        Task::List => {
            let all = shelf()?.all()?;
            (
                serde_json::to_value(&all).unwrap_or_default(),
                all.iter().map(row).collect::<Vec<_>>().join("\n"),
            )
        }
    };
    if *json { report::json(&value) } else { report::print(&shiver_sdk::Text::clipped(&text)) }?;
    Ok(Verdict::Done)
}

fn row(Listed { id, version, enabled, path }: &Listed) -> String {
    let state = match (path, enabled) {
        (None, _) => "bundled",
        (_, true) => "enabled",
        (_, false) => "disabled",
    };
    format!("{id:<20} {:<10} {state}", version.as_deref().unwrap_or("broken"))
}

fn check(Target { path, others }: &Target, is_json: bool) -> Result<Verdict> {
    let problems = workbench::check(path, others, Home::find_cache().as_deref())?;
    match (is_json, problems.len()) {
        (true, _) => report::json(&json!({ "problems": problems }))?,
        (false, 0) => report::print(&format!("{}: no problems", path.display()))?,
        (false, _) => report::aside(Error { problems: problems.clone() }),
    }
    Verdict::passed_if(problems.is_empty())
}
