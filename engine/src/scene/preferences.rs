//! What the settings file says about the interface: keys, hints and the mouse.

use super::bindings::{Rebinding, built_in_names};
use super::keys::Key;
use crate::content::{Definitions, Names, Node, Reading};
use crate::diagnostic::{Diagnostic, Error, Result, Source, suggest};
use serde::Deserialize;
use std::sync::Arc;

/// What both presets share: `wasd` and `qezc` are left free for commands.
const VI_MOVES: &str = "north k 8 Up; east l 6 Right; south j 2 Down; west h 4 Left; north_east u 9 PageUp; south_east n 3 PageDown; south_west b 1 End; north_west y 7 Home";

#[derive(Debug, Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Preset {
    Crawl,
    Brogue,
}

impl Preset {
    fn rebinding(self) -> Rebinding {
        let own = match self {
            Self::Crawl => "wait . s; rest 5; look x; throw F f; abilities a; close C; exit S",
            Self::Brogue => {
                "wait z . 5; rest Z; explore x; abilities a; history M; mods m; close c; exit S"
            }
        };
        let each = VI_MOVES.split("; ").chain(own.split("; ")).filter_map(|it| it.split_once(' '));
        each.map(|(name, keys)| (name.into(), keys.split(' ').filter_map(Key::named).collect()))
            .collect()
    }
}

#[derive(Debug, Clone)]
pub struct Preferences {
    pub rebinding: Rebinding,
    pub hints: bool,
    pub mouse: bool,
}

impl Default for Preferences {
    fn default() -> Self {
        Self { rebinding: Vec::new(), hints: true, mouse: true }
    }
}

impl Preferences {
    /// Reads them from the settings file.
    pub fn parse(source: &Arc<Source>, defs: &Definitions, names: &Names) -> Result<Self> {
        let root = Node::parse(source)?;
        let reading = Reading::new(names);
        let flag = |key| root.get(key).and_then(|node| reading.read(node)).unwrap_or(true);
        let (hints, mouse, mut own) = (flag("hints"), flag("mouse"), Rebinding::new());
        let preset = root.get("preset").and_then(|node| reading.read(node)).map(Preset::rebinding);
        let table = root
            .get("keys")
            .and_then(|it| reading.ok(it.expect_table("`[keys]`, with `explore = \"o\"` below")));
        for (name, value) in table.unwrap_or_default() {
            let keys = keys_in(value, &own, &reading);
            own.extend(reading.ok(command_named(name, defs, names)).map(|name| (name, keys)));
        }
        let rebinding = [preset.unwrap_or_default(), own].concat();
        Error::check(reading.finish().0).map(|()| Self { rebinding, hints, mouse })
    }
}

/// The full name of a command. One of a mod that is not loaded is let through, and does nothing.
fn command_named(node: &Node, defs: &Definitions, names: &Names) -> Result<String, Diagnostic> {
    let name = node.text();
    if built_in_names().any(|known| known == name)
        || name.split_once(':').is_some_and(|(owner, _)| !defs.has_mod(owner))
    {
        return Ok(name.into());
    }
    names.resolve("command", "", name).map(|id| id.to_string()).map_err(|_| {
        let known: Vec<&str> = built_in_names().collect();
        let known = known.into_iter().chain(defs.commands.iter().map(|(id, _)| &**id));
        Diagnostic::error(format!("unknown command `{name}`"))
            .at(&node.place)
            .hint(suggest(name, known))
    })
}

/// The key or the list of keys in `value`. None of them may be `taken`.
fn keys_in(value: &Node, taken: &Rebinding, reading: &Reading) -> Vec<Key> {
    let is_list = value.place.text().starts_with('[');
    let read = |node: &Node| {
        let name: String = reading.read(node)?;
        let problem = match Key::named(&name)
            .map(|key| (key, taken.iter().find(|(_, keys)| keys.contains(&key))))
        {
            Some((key, None)) => return Some(key),
            Some((_, Some((other, _)))) => {
                Diagnostic::error(format!("the key `{name}` is already given to `{other}`"))
                    .hint("give one of the two another")
            }
            None => Diagnostic::error(format!("unknown key `{name}`"))
                .hint(format!("use one character, or one of {}", Key::names().join(", "))),
        };
        reading.ok(Err(problem.at(&node.place)))
    };
    if is_list { value.items() } else { std::slice::from_ref(value) }
        .iter()
        .filter_map(read)
        .collect()
}
