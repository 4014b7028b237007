//! Finds the layers of each definition: what it extends, its own table, and its patches.

use super::identity::{check_patchable, is_template, warn_unless_template_is_flag};
use super::merge::{LayerMerger, MergedDef, empty_table};
use super::renames::{Renames, WAS_KEY};
use super::spellings::TableKeys;
use super::warnings::Warnings;
use crate::content::defs::InheritanceKeys;
use crate::content::keys::keys_of;
use crate::content::manifest::{PATCH_KEY, ParsedMod};
use crate::content::name_rules::check_name;
use crate::content::read::KnownIds;
use crate::content::registry::Definitions;
use crate::content::tree::TomlNode;
use crate::diagnostic::{Diagnostic, suggest};
use shiver_sdk::Id;
use std::collections::{BTreeMap, BTreeSet};

const MAX_EXTENDS_DEPTH: usize = 16;

/// Identifies one definition among those of all tables.
#[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct DefKey {
    pub table: &'static str,
    pub id: Id,
}

/// One `[table.name]` in a file, whether it is a definition or a patch.
struct WrittenDef<'a> {
    table: &'static str,
    name: &'a TomlNode,
    body: &'a TomlNode,
}

/// The two places in a file where tables of definitions can be.
#[derive(Clone, Copy, PartialEq)]
enum FileSection {
    TopLevel,
    Patches,
}

/// The layers of every definition in a set of mods.
pub struct Layers<'m> {
    /// Each definition's own table, followed by its patches in load order.
    stacks: BTreeMap<DefKey, Vec<&'m TomlNode>>,
    /// The ids that can be extended or patched, which include those of templates.
    names_with_templates: KnownIds,
    /// The ids that can be referred to.
    pub names: KnownIds,
    pub problems: Vec<Diagnostic>,
}

impl<'m> Layers<'m> {
    pub fn collect(mods: &'m [ParsedMod], warnings: &mut Warnings) -> Self {
        let names = names_of_mods(mods);
        let mut layers = Self {
            stacks: BTreeMap::new(),
            names_with_templates: names.clone(),
            names,
            problems: Vec::new(),
        };

        for file in mods.iter().flat_map(|parsed| &parsed.data) {
            for definition in layers.find_defs(file, FileSection::TopLevel) {
                if let Err(problem) = layers.add_definition(&definition) {
                    layers.problems.push(problem);
                }
            }
        }

        layers.add_earlier_ids(warnings);

        // Patches come after all definitions, so a mod can also patch one that loads later.
        for file in mods.iter().flat_map(|parsed| &parsed.data) {
            let Some(patches) = file.get(PATCH_KEY) else { continue };
            for patch in layers.find_defs(patches, FileSection::Patches) {
                if let Err(problem) = layers.add_patch(&patch) {
                    layers.problems.push(problem);
                }
            }
        }
        layers
    }

    /// Each `[table.name]` directly under `parent`.
    fn find_defs<'a>(&mut self, parent: &'a TomlNode, section: FileSection) -> Vec<WrittenDef<'a>> {
        let mut found = Vec::new();
        let mut unknown_tables = Vec::new();
        // If `parent` is not a table, the hint takes `monster` as its example.
        for (key, group) in self.entries_or_report(parent, section, "monster") {
            let Some(&table) = Definitions::TABLES.iter().find(|&&table| table == key.text())
            else {
                unknown_tables.push(key);
                continue;
            };
            for (name, body) in self.entries_or_report(group, section, table) {
                if body.is_table() {
                    found.push(WrittenDef { table, name, body });
                } else {
                    self.entries_or_report(body, section, table);
                }
            }
        }

        // The keys at the top level of a file were checked when its mod was parsed.
        if section == FileSection::Patches {
            for key in unknown_tables {
                let problem = Diagnostic::error(format!("unknown table `{}`", key.text()));
                let hint = suggest(key.text(), Definitions::TABLES.iter().copied());
                self.problems.push(problem.at(&key.location).hint(hint));
            }
        }
        found
    }

    /// The entries of `node`. If it is not a table, the problem shows how to write one of `table`.
    fn entries_or_report<'a>(
        &mut self,
        node: &'a TomlNode,
        section: FileSection,
        table: &str,
    ) -> &'a [(TomlNode, TomlNode)] {
        let prefix = match section {
            FileSection::TopLevel => "",
            FileSection::Patches => "patch.",
        };
        match node.expect_table(&format!("`[{prefix}{table}.NAME]`, with its keys below")) {
            Ok(entries) => entries,
            Err(problem) => {
                self.problems.push(problem);
                &[]
            }
        }
    }

    fn add_definition(&mut self, definition: &WrittenDef<'m>) -> Result<(), Diagnostic> {
        let &WrittenDef { table, name, body } = definition;
        let bare = check_name(name.text(), &format!("the name of a {table}"), &name.location)?;
        // Only a built-in id has no mod before it.
        if self.names_with_templates.candidates(table, &name.owner, &bare).contains(&bare) {
            let problem = Diagnostic::error(format!("the {table} `{bare}` is built in"));
            return Err(problem.at(&name.location).hint("choose another name"));
        }

        let id = bare.within(&name.owner);
        if let [first, ..] = self.stack(table, &id) {
            return Err(Diagnostic::error(format!("the {table} `{id}` is defined twice"))
                .at(&name.location)
                .hint("rename or remove one")
                .also_at(&first.location, "first here"));
        }

        self.names_with_templates.add(table, id.clone());
        if !is_template(body) {
            self.names.add(table, id.clone());
        }
        self.stacks.insert(DefKey { table, id }, vec![body]);
        Ok(())
    }

    /// Lets every mod name a definition by the ids that it lists under `was`.
    fn add_earlier_ids(&mut self, warnings: &mut Warnings) {
        let mut tables: BTreeMap<&'static str, Renames> = BTreeMap::new();
        for (DefKey { table, id }, stack) in &self.stacks {
            let renames = tables.entry(table).or_insert_with(|| Renames::new(table));
            if let Err(problem) = renames.add(id, stack[0], &self.names_with_templates, warnings) {
                self.problems.push(problem);
            }
        }
        for (table, renames) in tables {
            for (earlier, claim) in renames.claims {
                if self.names.contains(table, &claim.id) {
                    self.names.add_earlier_id(table, earlier.clone(), claim.id.clone());
                }
                self.names_with_templates.add_earlier_id(table, earlier, claim.id);
            }
        }
    }

    fn add_patch(&mut self, patch: &WrittenDef<'m>) -> Result<(), Diagnostic> {
        let &WrittenDef { table, name, body } = patch;
        if self.names.is_of_missing_optional_mod(name) {
            return Ok(());
        }

        let found = self.names_with_templates.resolve(table, &name.owner, name.text());
        let id = found.map_err(|problem| problem.at(&name.location))?;
        let Some(stack) = self.stacks.get_mut(&DefKey { table, id: id.clone() }) else {
            let message = format!("the {table} `{id}` is built in, and cannot be patched");
            return Err(Diagnostic::error(message)
                .at(&name.location)
                .hint("patch the monsters or the game that use it"));
        };
        check_patchable(body, stack[0])?;
        stack.push(body);
        Ok(())
    }

    /// The layers of one definition. A built-in or unknown one has none.
    fn stack(&self, table: &'static str, id: &Id) -> &[&'m TomlNode] {
        let stack = self.stacks.get(&DefKey { table, id: id.clone() });
        stack.map(Vec::as_slice).unwrap_or_default()
    }

    /// Whether a mod defines `id` in `table`, even if only as a template.
    pub fn defines(&self, table: &str, id: &Id) -> bool {
        self.names_with_templates.contains(table, id)
    }

    /// The ids that mods define in `table`, apart from templates.
    pub fn defined_ids(&self, table: &'static str) -> impl Iterator<Item = &Id> {
        self.names.ids(table).filter(|id| !id.owner().is_empty())
    }

    /// The table of one definition, with all of its layers merged.
    pub fn merged(
        &self,
        keys: &TableKeys,
        id: &Id,
        warnings: &mut Warnings,
    ) -> Result<MergedDef, Diagnostic> {
        self.merge_stack(keys, id, &mut Vec::new(), warnings)
    }

    /// A checksum of what each mod wrote of a definition that can be merged, and of those that it
    /// extends. It is empty if one mod wrote it all.
    pub fn contributions(&self, table: &'static str, id: &Id) -> BTreeMap<Id, u32> {
        let mut all_layers: Vec<&TomlNode> = Vec::new();
        let mut next = Some(id.clone());
        while let Some(id) = next {
            let stack = self.stack(table, &id);
            all_layers.extend(stack);
            let extends = stack.iter().rev().find_map(|layer| layer.get("extends"));
            let names = &self.names_with_templates;
            next = extends.and_then(|base| names.resolve(table, &base.owner, base.text()).ok());
        }
        if all_layers.iter().all(|layer| *layer.owner == *id.owner()) {
            return BTreeMap::new();
        }

        let mut hashers: BTreeMap<Id, crc32fast::Hasher> = BTreeMap::new();
        for layer in all_layers {
            hashers.entry(layer.owner.clone()).or_default().update(layer.canonical().as_bytes());
        }
        hashers.into_iter().map(|(author, hasher)| (author, hasher.finalize())).collect()
    }

    /// `heirs` is the chain of definitions whose `extends` led to this one.
    fn merge_stack(
        &self,
        keys: &TableKeys,
        id: &Id,
        heirs: &mut Vec<Id>,
        warnings: &mut Warnings,
    ) -> Result<MergedDef, Diagnostic> {
        let stack = self.stack(keys.table, id);
        let Some(own_table) = stack.first() else {
            let problem = Diagnostic::error(format!("`{id}` is built in"));
            return Err(problem.hint("extend a mod's definition"));
        };
        for layer in stack {
            warn_unless_template_is_flag(layer, warnings);
        }

        let mut base = MergedDef { table: empty_table(own_table), removers: BTreeSet::new() };
        if let Some(extends) = stack.iter().rev().find_map(|layer| layer.get("extends")) {
            heirs.push(id.clone());
            let inherited = self.inherit(keys, extends, heirs, warnings);
            let inherited = inherited.map_err(|problem| problem.at(&extends.location))?;
            base.table.value = inherited.table.value;
            base.removers = inherited.removers;
        }

        let mut merged = LayerMerger::new(id, keys, &self.names, warnings).merge(base, stack)?;
        merged.table.split_off(|key| keys_of::<InheritanceKeys>().contains(&key));
        Ok(merged)
    }

    /// What a definition inherits from the one that its `extends` names.
    fn inherit(
        &self,
        keys: &TableKeys,
        extends: &TomlNode,
        heirs: &mut Vec<Id>,
        warnings: &mut Warnings,
    ) -> Result<MergedDef, Diagnostic> {
        let base = self.names_with_templates.resolve(keys.table, &extends.owner, extends.text())?;
        if heirs.contains(&base) || heirs.len() > MAX_EXTENDS_DEPTH {
            let chain: Vec<&str> = heirs.iter().chain([&base]).map(|id| &**id).collect();
            let chain = chain.join(" → ");
            let message = format!("`extends` goes round or over {MAX_EXTENDS_DEPTH} deep: {chain}");
            return Err(Diagnostic::error(message).hint("extend something else"));
        }
        let mut inherited = self.merge_stack(keys, &base, heirs, warnings)?;

        // A variant with its base's name or earlier ids could not be told from it.
        inherited.table.split_off(|key| ["name", "article", "plural", WAS_KEY].contains(&key));
        // A mod can disable a thing and offer a variant in its place. A template is no thing, so
        // there the key is meant for its heirs.
        if self.names.contains(keys.table, &base) {
            inherited.table.split_off(|key| key == "disabled");
        }
        Ok(inherited)
    }
}

/// What is known of `mods` before any definition is read.
fn names_of_mods(mods: &[ParsedMod]) -> KnownIds {
    let mut names = KnownIds::new(mods.iter().map(|parsed| parsed.id.clone()));
    for parsed in mods {
        for earlier in &parsed.was {
            names.add_earlier_mod(earlier.clone(), parsed.id.clone());
        }
        for dependency in &parsed.dependencies {
            if dependency.is_optional {
                names.add_optional_use(parsed.id.clone(), dependency.id.clone());
            }
        }
    }
    names
}
