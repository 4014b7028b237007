//! Builds each definition from its layers: what it extends, its own table, then every patch.

use super::manifest::{Mod, check_name};
use super::tree::{Node, Value};
use super::{Definitions, Names};
use crate::diagnostic::{Diagnostic, suggest};
use shiver_sdk::Id;
use std::collections::BTreeMap;

const EXTENDS_DEEP: usize = 16;

/// Each definition's own table followed by its patches, by table and id.
pub struct Layers {
    stacks: BTreeMap<(&'static str, Id), Vec<Node>>,
    /// Every id, with those of templates.
    everything: Names,
    /// The ids that can be referred to.
    pub names: Names,
    pub problems: Vec<Diagnostic>,
    pub conflicts: Vec<Diagnostic>,
}

impl Layers {
    pub fn collect(mods: &[Mod]) -> Self {
        let names = Names::new(mods.iter().map(|it| it.id.clone()));
        let (stacks, problems, conflicts) = Default::default();
        let mut layers = Self { stacks, everything: names.clone(), names, problems, conflicts };
        for file in mods.iter().flat_map(|it| &it.data) {
            for (table, name, node) in layers.tables_in(file, "") {
                let defined = layers.define(table, name, node);
                layers.problems.extend(defined.err());
            }
        }
        for owner in mods {
            for patches in owner.data.iter().filter_map(|file| file.get("patch")) {
                for (table, name, node) in layers.tables_in(patches, "patch.") {
                    let patched = layers.patch(owner, table, name, node);
                    layers.problems.extend(patched.err());
                }
            }
        }
        layers
    }

    /// Each `[table.name]` directly under `parent`.
    fn tables_in<'a>(
        &mut self,
        parent: &'a Node,
        prefix: &str,
    ) -> Vec<(&'static str, &'a Node, &'a Node)> {
        let (mut found, problems) = (Vec::new(), &mut self.problems);
        let mut entries = |node: &'a Node, table: &str| {
            let entries =
                node.expect_table(&format!("`[{prefix}{table}.NAME]`, with its keys below"));
            entries.map_err(|problem| problems.push(problem)).unwrap_or_default()
        };
        let mut unknown = Vec::new();
        for (key, group) in entries(parent, "monster") {
            let Some(&table) = Definitions::TABLES.iter().find(|table| **table == key.text())
            else {
                unknown.extend((!prefix.is_empty()).then_some(key));
                continue;
            };
            for (name, node) in entries(group, table) {
                entries(node, table);
                found.extend(matches!(node.value, Value::Table(_)).then_some((table, name, node)));
            }
        }
        self.problems.extend(unknown.into_iter().map(|key| {
            let hint = suggest(key.text(), Definitions::TABLES.iter().copied());
            Diagnostic::error(format!("unknown table `{}`", key.text())).at(&key.place).hint(hint)
        }));
        found
    }

    fn define(&mut self, table: &'static str, name: &Node, node: &Node) -> Result<(), Diagnostic> {
        let bare = check_name(name.text(), &format!("the name of a {table}"), &name.place)?;
        if self.everything.candidates(table, &name.owner, &bare).contains(&bare) {
            let problem = Diagnostic::error(format!("the {table} `{bare}` is built in"));
            return Err(problem.at(&name.place).hint("choose another name"));
        }
        let id = bare.within(&name.owner);
        if let Some([first, ..]) = self.stacks.get(&(table, id.clone())).map(Vec::as_slice) {
            let problem = Diagnostic::error(format!("the {table} `{id}` is defined twice"));
            return Err(problem
                .at(&name.place)
                .hint("rename or remove one")
                .also(&first.place, "first here"));
        }
        self.everything.add(table, id.clone());
        if !is_template(node) {
            self.names.add(table, id.clone());
        }
        self.stacks.insert((table, id), vec![node.clone()]);
        Ok(())
    }

    fn patch(
        &mut self,
        owner: &Mod,
        table: &'static str,
        name: &Node,
        node: &Node,
    ) -> Result<(), Diagnostic> {
        let target = Id::from(name.text());
        if owner.is_optional(target.owner()) && !self.names.has_mod(target.owner()) {
            return Ok(());
        }
        let id =
            self.everything.resolve(table, &owner.id, &target).map_err(|it| it.at(&name.place))?;
        let Some(stack) = self.stacks.get_mut(&(table, id.clone())) else {
            let problem =
                Diagnostic::error(format!("the {table} `{id}` is built in, and cannot be patched"));
            return Err(problem.at(&name.place).hint("patch the monsters or the game that use it"));
        };
        for earlier in stack.iter().skip(1).rev().take(64) {
            clashes(earlier, node, &id, &mut self.conflicts);
        }
        stack.push(node.clone());
        Ok(())
    }

    /// The finished table of each definition in `table`, templates aside.
    pub fn finished(
        &self,
        table: &'static str,
    ) -> impl Iterator<Item = (Id, Result<Node, Diagnostic>)> {
        let declared = self.names.ids(table).filter(|id| !id.owner().is_empty());
        declared.map(move |id| (id.clone(), self.flatten(table, id, &mut Vec::new())))
    }

    fn flatten(
        &self,
        table: &'static str,
        id: &Id,
        heirs: &mut Vec<Id>,
    ) -> Result<Node, Diagnostic> {
        let Some(stack @ [own, ..]) = self.stacks.get(&(table, id.clone())).map(Vec::as_slice)
        else {
            return Err(
                Diagnostic::error(format!("`{id}` is built in")).hint("extend a mod's definition")
            );
        };
        let mut whole = own.holding(Value::Table(Vec::new()));
        if let Some(base) = stack.iter().rev().find_map(|layer| layer.get("extends")) {
            let placed = |problem: Diagnostic| problem.at(&base.place);
            let base_id =
                self.everything.resolve(table, &base.owner, base.text()).map_err(placed)?;
            heirs.push(id.clone());
            if heirs.contains(&base_id) || heirs.len() > EXTENDS_DEEP {
                let chain: Vec<&str> = heirs.iter().chain([&base_id]).map(|id| &**id).collect();
                let message = format!(
                    "`extends` goes round or over {EXTENDS_DEEP} deep: {}",
                    chain.join(" → ")
                );
                return Err(placed(Diagnostic::error(message).hint("extend something else")));
            }
            whole.value = self.flatten(table, &base_id, heirs).map_err(placed)?.value;
            // A variant that inherited its base's name could not be told from it.
            whole.split_off(|key| key == "name");
        }
        stack.iter().try_for_each(|layer| merge(&mut whole, layer))?;
        whole.split_off(|key| key == "extends" || key == "template");
        Ok(whole)
    }
}

fn is_template(node: &Node) -> bool {
    node.get("template").is_some_and(|flag| matches!(flag.value, Value::Flag(true)))
}

/// The list in `key.append = […]`.
fn appended(node: &Node) -> Option<&Node> {
    node.get("append")
        .filter(|list| node.entries().len() == 1 && matches!(list.value, Value::List(_)))
}

/// Lays the table `layer` over `base`: tables merge by key, `append` adds to a list, and any other
/// value replaces the old one.
fn merge(base: &mut Node, layer: &Node) -> Result<(), Diagnostic> {
    let Value::Table(entries) = &mut base.value else { return Ok(()) };
    let inherited = entries.len();
    for (key, new) in layer.entries() {
        let old = entries[..inherited].iter_mut().find(|(old, _)| old.text() == key.text());
        let Some((_, old)) = old else {
            entries.push((key.clone(), appended(new).unwrap_or(new).clone()));
            continue;
        };
        match (&mut old.value, &new.value, appended(new)) {
            (Value::List(items), _, Some(more)) => items.extend_from_slice(more.items()),
            (_, _, Some(_)) => {
                let problem = Diagnostic::error(format!("`{}` is not a list", key.text()));
                return Err(problem.at(&key.place).hint("only a list can be appended to"));
            }
            (Value::Table(_), Value::Table(_), None) => merge(old, new)?,
            _ => *old = new.clone(),
        }
    }
    Ok(())
}

/// Reports each field that `later` takes from the patch `earlier`. Appending takes nothing.
fn clashes(earlier: &Node, later: &Node, id: &Id, found: &mut Vec<Diagnostic>) {
    for (key, new) in later.entries().iter().filter(|(_, new)| appended(new).is_none()).take(1000) {
        match (earlier.get(key.text()), &new.value) {
            (Some(old @ Node { value: Value::Table(_), .. }), Value::Table(_)) => {
                clashes(old, new, id, found)
            }
            (Some(old), _) => found.push(
                Diagnostic::warning(format!(
                    "`{}` and `{}` both patch `{}` of `{id}`",
                    old.owner,
                    new.owner,
                    key.text()
                ))
                .at(&new.place)
                .hint(format!("this one wins, since `{}` loads later", new.owner))
                .also(&old.place, "this one is lost"),
            ),
            (None, _) => {}
        }
    }
}
