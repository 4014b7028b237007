//! The menu of mods and their settings.

use super::menu::MenuEntry;
use super::prompt::PromptKind;
use super::screen::Intent;
use crate::content::Scalar;
use crate::scene::session::{InstalledMod, SessionRequest};
use crate::world::World;
use shiver_sdk::Id;

/// Lists the installed mods, which can be switched, then the settings, then the run's other mods.
pub fn mods_menu(world: &World, installed_mods: &[InstalledMod]) -> Intent {
    let mut entries: Vec<_> = installed_mods.iter().map(switch_entry).collect();
    for (id, _) in world.defs.settings.iter() {
        if let Some(value) = world.defs.setting(id) {
            entries.push(setting_entry(id, value));
        }
    }
    for info in world.defs.mods.iter() {
        if installed_mods.iter().any(|installed| *installed.id == *info.id) {
            continue;
        }
        let state = if info.absent { ", missing" } else { "" };
        let label = format!("    {} {}{state}", info.id, info.version);
        let refusal = Intent::Notify("Only an installed mod can be switched.".into());
        entries.push(MenuEntry::new(label, refusal));
    }
    Intent::open_lettered_menu("Mods and settings", "There are no mods.", entries)
}

fn switch_entry(installed: &InstalledMod) -> MenuEntry<Intent> {
    let InstalledMod { id, enabled } = installed;
    let mark = if *enabled { 'x' } else { ' ' };
    let request = SessionRequest::SetModEnabled { id: id.clone(), enabled: !enabled };
    MenuEntry::new(format!("[{mark}] {id}"), Intent::Session(request))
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
