//! The menu of mods and their settings.

use super::menu::{Menu, MenuEntry};
use super::prompt::PromptKind;
use super::screen::{Intent, Screen};
use super::setting_scope::belongs_to_game;
use crate::content::{ModInfo, ModSummary, Scalar};
use crate::scene::session::{InstalledMod, InstalledState, Session, SessionRequest};
use crate::world::World;
use shiver_sdk::{Id, Text};

const TITLE: &str = "Mods and settings";
const PREFACE: &str = "A change takes effect at once, but levels that are already made stay.";
/// The most characters of one paragraph about a mod, so that the next has room too.
const MAX_PARAGRAPH_LENGTH: usize = 240;

/// Lists the installed mods, which can be switched, then this game's settings, then the run's other
/// mods, and last a way to read the `warnings` again.
pub fn mods_menu(world: &World, session: &dyn Session, warnings: Vec<String>) -> Menu<Intent> {
    let installed = session.installed_mods();
    let mut entries: Vec<_> = installed.iter().map(|listed| switch_entry(listed, world)).collect();
    for (id, def) in world.defs.settings.iter() {
        if belongs_to_game(id, world)
            && let Some(value) = world.defs.setting(id)
        {
            let details = paragraphs([def.about.description.to_string()]);
            entries.push(MenuEntry { details, ..setting_entry(id, value) });
        }
    }
    for info in &world.defs.mods {
        let mut copies = installed.iter().filter(|listed| *listed.id == *info.id);
        if !copies.any(|listed| info.absent || listed.state == InstalledState::On) {
            entries.push(other_mod_entry(info, session.loaded_mods()));
        }
    }
    if !warnings.is_empty() {
        let label = format!("Warnings ({})", warnings.len());
        let screen = Screen::Warnings { texts: warnings, scroll: 0 };
        entries.push(MenuEntry::new(label, Intent::Push(screen)));
    }
    Menu { preface: PREFACE.into(), ..Menu::lettered(TITLE, entries) }
}

/// The menu for keys that come from a script. It lists the settings of every game but the
/// extras, and then the mods, because scripts rely on the letters that this gives them.
pub fn scripted_mods_menu(world: &World) -> Intent {
    let mut entries = Vec::new();
    for (id, _) in world.defs.settings.iter() {
        let is_of_extra = id.owner() != world.game_id.owner() && world.defs.is_extra(id.owner());
        if !is_of_extra && let Some(value) = world.defs.setting(id) {
            entries.push(setting_entry(id, value));
        }
    }
    for info in &world.defs.mods {
        entries.push(other_mod_entry(info, &[]));
    }
    Intent::open_lettered_menu(TITLE, "There are no mods.", entries)
}

fn switch_entry(installed: &InstalledMod, world: &World) -> MenuEntry<Intent> {
    let InstalledMod { id, summary, state } = installed;
    let (state_name, reason) = match state {
        InstalledState::On if world.defs.has_mod(id) => ("on", ""),
        InstalledState::On => ("on, but not in this run", ""),
        InstalledState::Off => ("off", ""),
        InstalledState::LeftOut(reason) => ("left out", reason.as_str()),
        InstalledState::Overridden => ("replaced by --mod", ""),
        InstalledState::NeedsRestart { .. } => ("changed, and needs a restart", ""),
    };
    let mark = if state.is_enabled() { 'x' } else { ' ' };
    let label = match summary {
        Some(summary) => format!("[{mark}] {id} {}: {state_name}", summary.version),
        None => format!("[{mark}] {id}: {state_name}"),
    };
    let details = [reason.to_owned()].into_iter().chain(summary.iter().flat_map(describe));

    let request = SessionRequest::SetModEnabled { id: id.clone(), enabled: !state.is_enabled() };
    let entry = MenuEntry::new(Text::clipped(&label).to_string(), Intent::Session(request));
    MenuEntry { details: paragraphs(details), ..entry }
}

/// The entry of a mod that the run has or once had, and that cannot be switched.
fn other_mod_entry(info: &ModInfo, loaded: &[ModSummary]) -> MenuEntry<Intent> {
    let summary = loaded.iter().find(|summary| summary.answers_to(&info.id));
    let state_name = match summary {
        _ if !info.absent => "loaded",
        Some(_) => "not in this run",
        None => "missing",
    };
    let label = format!("    {} {}: {state_name}", info.id, info.version);
    let refusal = Intent::Notify("Only an installed mod can be switched.".into());
    let details = paragraphs(summary.into_iter().flat_map(describe));
    MenuEntry { details, ..MenuEntry::new(label, refusal) }
}

/// What a mod says about itself, with what matters most first.
fn describe(summary: &ModSummary) -> [String; 3] {
    let needs: Vec<String> =
        summary.needs.iter().map(|need| format!("{} {}", need.id, need.versions)).collect();
    let authors: Vec<&str> = summary.authors.iter().map(|author| &**author).collect();
    let credits = [labelled("By", &authors.join(", ")), labelled("Licence:", &summary.license)];
    [
        joined(&[&summary.name, &summary.description], ": "),
        labelled("Needs", &needs.join(", ")),
        joined(&[&credits[0], &credits[1], &summary.homepage], ". "),
    ]
}

fn labelled(label: &str, text: &str) -> String {
    if text.is_empty() { String::new() } else { format!("{label} {text}") }
}

/// Joins those of `parts` that are not empty.
fn joined(parts: &[&str], separator: &str) -> String {
    let parts: Vec<&str> = parts.iter().copied().filter(|part| !part.is_empty()).collect();
    parts.join(separator)
}

/// Gives each of `texts` that is not empty a line, and cuts the long ones short.
fn paragraphs(texts: impl IntoIterator<Item = String>) -> String {
    let mut lines = Vec::new();
    for text in texts {
        let mut line = Text::clipped(text.trim()).replace('\n', " ");
        if let Some((end, _)) = line.char_indices().nth(MAX_PARAGRAPH_LENGTH) {
            line.replace_range(end.., "…");
        }
        if !line.is_empty() {
            lines.push(line);
        }
    }
    lines.join("\n")
}

fn setting_entry(id: &Id, value: &Scalar) -> MenuEntry<Intent> {
    let intent = match value {
        Scalar::Flag(is_on) => {
            let value = Scalar::Flag(!is_on);
            Intent::Session(SessionRequest::ChangeSetting { id: id.clone(), value })
        }
        Scalar::Number(_) | Scalar::Text(_) => Intent::open_prompt(PromptKind::Setting(id.clone())),
    };
    MenuEntry::new(format!("{id} = {}", serde_json::json!(value)), intent)
}
