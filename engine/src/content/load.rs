//! Takes a set of mods through each step from their files to checked definitions.

use super::checks::{LoadableDef, check_list_lengths};
use super::def_reader::DefReader;
use super::files::{Code, ModFiles};
use super::layers::{DefKey, Layers, Warnings};
use super::manifest::{ParsedMod, ReferenceKeys};
use super::mod_summary::ModSummary;
use super::order::sort_into_load_order;
use super::read::{DataReader, PartUse, ReadReport};
use super::registry::{DefTable, Definitions, ModInfo, VisitTable};
use super::renamed_mods::follow_renames;
use super::subfolders::load_or_skip_subfolders;
use super::tree::TomlNode;
use super::written::WrittenTables;
use crate::diagnostic::{Diagnostic, Error, Location, Result};
use shiver_sdk::Id;
use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;

/// Everything that a set of mods offers.
#[derive(Debug, Clone, Default)]
pub struct Content {
    pub defs: Definitions,
    pub modules: Vec<Module>,
    /// The places where data names a part of a mod's code.
    pub parts: Vec<PartUse>,
    pub default_game: Option<Id>,
    /// The game whose rules a scenario has unless it names one.
    pub scenario_game: Option<Id>,
    pub arena_game: Option<Id>,
    pub warnings: Vec<Diagnostic>,
    /// Each definition's table, so that later warnings about it can have a location.
    pub written: WrittenTables,
    /// The mods' style sheets for the browser, in load order.
    pub themes: Vec<Arc<str>>,
    /// What each mod says about itself, in load order.
    pub summaries: Vec<ModSummary>,
    /// The mods that load only without the subfolders of their data. Each has a warning.
    pub mods_without_subfolders: Vec<Id>,
}

/// A mod's code.
#[derive(Debug, Clone)]
pub struct Module {
    pub owner: Id,
    pub code: Code,
    /// The SHA-256 of the code, in hex.
    pub hash: Id,
    /// Where the mod's id is written.
    pub location: Location,
    /// A shared library that the platform is to run in place of the code, with no sandbox.
    pub native_library: Option<PathBuf>,
    /// See [`ModFiles::is_extra`].
    pub is_extra: bool,
}

/// Loads mods together. A later one replaces an earlier one that has the same id.
pub fn load(files: Vec<ModFiles>) -> Result<Content> {
    load_then(files, Ok)
}

/// Loads mods like [`load`], and gives them to `finish`, whose errors count as the mods' own.
pub fn load_then<T>(files: Vec<ModFiles>, finish: impl Fn(Content) -> Result<T>) -> Result<T> {
    load_or_skip_subfolders(files, |files, skipped| {
        let mut mods = parse_mods(files)?;
        let rename_warnings = follow_renames(&mut mods)?;
        let mut content = load_in_order(sort_into_load_order(mods)?)?;
        content.warnings.extend(rename_warnings);
        for subfolders in skipped {
            content.warnings.push(subfolders.warning());
            content.mods_without_subfolders.push(subfolders.mod_id.clone());
        }
        finish(content)
    })
}

fn load_in_order(mods: Vec<ParsedMod>) -> Result<Content> {
    let mut content = Content::default();

    let mut warnings = Warnings::default();
    let mut layers = Layers::collect(&mods, &mut warnings);
    let reader = DataReader::new(&layers.names);
    for problem in std::mem::take(&mut layers.problems) {
        reader.report(problem);
    }

    let mut def_reader = DefReader::new(&layers, &reader, &mut warnings);
    content.defs.visit_tables(&mut def_reader);
    let nodes = def_reader.into_nodes();

    // Visiting borrows the tables mutably while the checks read all of them, so a copy is visited.
    let mut checker = DefChecker { defs: &content.defs, nodes: &nodes, reader: &reader };
    content.defs.clone().visit_tables(&mut checker);
    let has_code = |id: &str| mods.iter().any(|parsed| *parsed.id == *id && parsed.code.is_some());
    reader.check_flags(has_code);

    for parsed in mods {
        add_mod(&mut content, parsed, &reader);
    }
    content.written = WrittenTables::new(nodes);
    content.warnings = warnings.into_vec();

    let ReadReport { problems, parts } = reader.finish();
    Error::check(problems)?;
    content.parts = parts;
    Ok(content)
}

fn parse_mods(files: Vec<ModFiles>) -> Result<BTreeMap<Id, ParsedMod>> {
    let mut mods = BTreeMap::new();
    let mut problems = Vec::new();
    for mod_files in files {
        match ParsedMod::parse(mod_files) {
            Ok(parsed) => _ = mods.insert(parsed.id.clone(), parsed),
            Err(error) => problems.extend(error.problems),
        }
    }
    Error::check(problems)?;
    Ok(mods)
}

/// Adds what a mod has besides definitions. The games that it names replace those of earlier mods.
fn add_mod(content: &mut Content, parsed: ParsedMod, reader: &DataReader) {
    reader.ok_or_report(check_list_lengths(&parsed.references));
    let references: ReferenceKeys = reader.read(&parsed.references).unwrap_or_default();
    if let Some(game) = references.default_game {
        content.default_game = Some(game.0);
    }
    if let Some(game) = references.scenario_game {
        content.scenario_game = Some(game.0);
    }
    if let Some(game) = references.arena_game {
        content.arena_game = Some(game.0);
    }

    let mut module_hash = Id::default();
    if let Some(code) = parsed.code {
        module_hash = code.hash();
        content.modules.push(Module {
            native_library: None,
            is_extra: parsed.is_extra,
            owner: parsed.id.clone(),
            code,
            hash: module_hash.clone(),
            location: parsed.id_location,
        });
    }
    if let Some(theme) = parsed.theme {
        content.themes.push(theme);
    }

    content.summaries.push(parsed.summary);
    content.defs.mods.push(ModInfo {
        id: parsed.id,
        version: parsed.version.to_string().into(),
        was: parsed.was,
        module: module_hash,
        state_version: parsed.state_version,
        behaviours: references.behaviours,
        absent: false,
        is_extra: parsed.is_extra,
    });
}

/// Reports the first problem of each definition in the tables that it visits.
struct DefChecker<'a> {
    defs: &'a Definitions,
    nodes: &'a BTreeMap<DefKey, TomlNode>,
    reader: &'a DataReader<'a>,
}

impl<T: LoadableDef> VisitTable<T> for DefChecker<'_> {
    fn visit(&mut self, table: &mut DefTable<T>) {
        for (id, def) in table.iter() {
            let node = &self.nodes[&DefKey { table: T::TABLE, id: id.clone() }];
            if let Err(problem) = check_list_lengths(node) {
                self.reader.report(problem);
            } else if let Err(problem) = def.check(id, node, self.defs) {
                self.reader.report(problem);
            }
        }
    }
}
