//! Merges each definition's table from its layers: what it extends, its own table, then each patch.

use super::defs::InheritanceKeys;
use super::keys::keys_of;
use super::manifest::{PATCH_KEY, ParsedMod};
use super::name_rules::check_name;
use super::read::KnownIds;
use super::registry::Definitions;
use super::tree::{TomlNode, TomlValue};
use crate::diagnostic::{Diagnostic, suggest};
use shiver_sdk::Id;
use std::collections::BTreeMap;

/// The one key of a table that adds to a list, as in `tags.append = ["wet"]`.
pub const APPEND_KEY: &str = "append";

const MAX_EXTENDS_DEPTH: usize = 16;
/// Conflicts are only warnings, so these two limits bound the time that is spent looking for them.
const MAX_PATCHES_COMPARED: usize = 64;
const MAX_KEYS_COMPARED: usize = 1000;

/// Identifies one definition among those of all tables.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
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
pub struct Layers {
    /// Each definition's own table, followed by its patches in load order.
    stacks: BTreeMap<DefKey, Vec<TomlNode>>,
    /// The ids that can be extended or patched, which include those of templates.
    names_with_templates: KnownIds,
    /// The ids that can be referred to.
    pub names: KnownIds,
    pub problems: Vec<Diagnostic>,
    /// A warning for each value that one patch sets and a later patch replaces.
    pub conflicts: Vec<Diagnostic>,
}

impl Layers {
    pub fn collect(mods: &[ParsedMod]) -> Self {
        let names = KnownIds::new(mods.iter().map(|parsed| parsed.id.clone()));
        let mut layers = Self {
            stacks: BTreeMap::new(),
            names_with_templates: names.clone(),
            names,
            problems: Vec::new(),
            conflicts: Vec::new(),
        };

        for file in mods.iter().flat_map(|parsed| &parsed.data) {
            for definition in layers.find_defs(file, FileSection::TopLevel) {
                if let Err(problem) = layers.add_definition(&definition) {
                    layers.problems.push(problem);
                }
            }
        }

        // Patches come after all definitions, so a mod can also patch one that loads later.
        for owner in mods {
            for patches in owner.data.iter().filter_map(|file| file.get(PATCH_KEY)) {
                for patch in layers.find_defs(patches, FileSection::Patches) {
                    if let Err(problem) = layers.add_patch(owner, &patch) {
                        layers.problems.push(problem);
                    }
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

    fn add_definition(&mut self, definition: &WrittenDef) -> Result<(), Diagnostic> {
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
        self.stacks.insert(DefKey { table, id }, vec![body.clone()]);
        Ok(())
    }

    fn add_patch(&mut self, owner: &ParsedMod, patch: &WrittenDef) -> Result<(), Diagnostic> {
        let &WrittenDef { table, name, body } = patch;
        let target = Id::from(name.text());
        if owner.optionally_uses(target.owner()) && !self.names.has_mod(target.owner()) {
            return Ok(());
        }

        let found = self.names_with_templates.resolve(table, &owner.id, &target);
        let id = found.map_err(|problem| problem.at(&name.location))?;
        let Some(stack) = self.stacks.get_mut(&DefKey { table, id: id.clone() }) else {
            let message = format!("the {table} `{id}` is built in, and cannot be patched");
            return Err(Diagnostic::error(message)
                .at(&name.location)
                .hint("patch the monsters or the game that use it"));
        };

        let earlier_patches = &stack[1..];
        for earlier in earlier_patches.iter().rev().take(MAX_PATCHES_COMPARED) {
            find_conflicts(earlier, body, &id, &mut self.conflicts);
        }
        stack.push(body.clone());
        Ok(())
    }

    /// The layers of one definition. A built-in or unknown one has none.
    fn stack(&self, table: &'static str, id: &Id) -> &[TomlNode] {
        let stack = self.stacks.get(&DefKey { table, id: id.clone() });
        stack.map(Vec::as_slice).unwrap_or_default()
    }

    /// The ids that mods define in `table`, apart from templates.
    pub fn defined_ids(&self, table: &'static str) -> impl Iterator<Item = &Id> {
        self.names.ids(table).filter(|id| !id.owner().is_empty())
    }

    /// The table of one definition, with all of its layers merged.
    pub fn merged(&self, table: &'static str, id: &Id) -> Result<TomlNode, Diagnostic> {
        self.merge_stack(table, id, &mut Vec::new())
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
        table: &'static str,
        id: &Id,
        heirs: &mut Vec<Id>,
    ) -> Result<TomlNode, Diagnostic> {
        let stack = self.stack(table, id);
        let Some(own_table) = stack.first() else {
            let problem = Diagnostic::error(format!("`{id}` is built in"));
            return Err(problem.hint("extend a mod's definition"));
        };

        let mut merged = own_table.with_value(TomlValue::Table(Vec::new()));
        if let Some(extends) = stack.iter().rev().find_map(|layer| layer.get("extends")) {
            heirs.push(id.clone());
            let base = self.merge_base(table, extends, heirs);
            merged.value = base.map_err(|problem| problem.at(&extends.location))?.value;
            // A variant that inherited its base's name could not be told from it.
            merged.split_off(|key| key == "name");
        }

        for layer in stack {
            merge_layer(&mut merged, layer)?;
        }
        merged.split_off(|key| keys_of::<InheritanceKeys>().contains(&key));
        Ok(merged)
    }

    /// The merged table of the definition that `extends` names.
    fn merge_base(
        &self,
        table: &'static str,
        extends: &TomlNode,
        heirs: &mut Vec<Id>,
    ) -> Result<TomlNode, Diagnostic> {
        let base = self.names_with_templates.resolve(table, &extends.owner, extends.text())?;
        if heirs.contains(&base) || heirs.len() > MAX_EXTENDS_DEPTH {
            let chain: Vec<&str> = heirs.iter().chain([&base]).map(|id| &**id).collect();
            let chain = chain.join(" → ");
            let message = format!("`extends` goes round or over {MAX_EXTENDS_DEPTH} deep: {chain}");
            return Err(Diagnostic::error(message).hint("extend something else"));
        }
        self.merge_stack(table, &base, heirs)
    }
}

fn is_template(body: &TomlNode) -> bool {
    body.get("template").is_some_and(|flag| matches!(flag.value, TomlValue::Flag(true)))
}

/// The list in `{ append = […] }`, if `value` is such a table.
fn list_to_append(value: &TomlNode) -> Option<&TomlNode> {
    let list = value.get(APPEND_KEY)?;
    let is_append = value.entries().len() == 1 && matches!(list.value, TomlValue::List(_));
    if is_append { Some(list) } else { None }
}

/// Lays the table `layer` over `base`. Tables merge by key, `append` adds to a list, and any other
/// value replaces the old one.
fn merge_layer(base: &mut TomlNode, layer: &TomlNode) -> Result<(), Diagnostic> {
    let TomlValue::Table(entries) = &mut base.value else { return Ok(()) };
    // A layer has each key only once, so the entries that it adds need not be searched.
    let inherited = entries.len();
    for (key, new) in layer.entries() {
        let existing = entries[..inherited].iter_mut().find(|(name, _)| name.text() == key.text());
        let Some((_, old)) = existing else {
            entries.push((key.clone(), list_to_append(new).unwrap_or(new).clone()));
            continue;
        };

        if let Some(list) = list_to_append(new) {
            let TomlValue::List(items) = &mut old.value else {
                let problem = Diagnostic::error(format!("`{}` is not a list", key.text()));
                return Err(problem.at(&key.location).hint("only a list can be appended to"));
            };
            items.extend_from_slice(list.items());
        } else if old.is_table() && new.is_table() {
            merge_layer(old, new)?;
        } else {
            *old = new.clone();
        }
    }
    Ok(())
}

/// Adds a warning for each value of the patch `earlier` that the patch `later` replaces. Appending
/// replaces nothing.
fn find_conflicts(earlier: &TomlNode, later: &TomlNode, id: &Id, conflicts: &mut Vec<Diagnostic>) {
    let replacements = later.entries().iter().filter(|(_, new)| list_to_append(new).is_none());
    for (key, new) in replacements.take(MAX_KEYS_COMPARED) {
        let key = key.text();
        let Some(old) = earlier.get(key) else { continue };
        if old.is_table() && new.is_table() {
            find_conflicts(old, new, id, conflicts);
            continue;
        }
        let message = format!("`{}` and `{}` both patch `{key}` of `{id}`", old.owner, new.owner);
        conflicts.push(
            Diagnostic::warning(message)
                .at(&new.location)
                .hint(format!("this one wins, since `{}` loads later", new.owner))
                .also_at(&old.location, "this one is lost"),
        );
    }
}
