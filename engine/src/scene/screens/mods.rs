//! The screen of mods and their settings.

use super::{Asking, Intent, Menu, Prompt};
use crate::content::Scalar;
use crate::scene::InstalledMod;
use crate::scene::SessionRequest;
use crate::world::World;

/// The installed mods, each with whether it is enabled, then the run's other mods, then settings.
pub fn menu(world: &World, installed: &[InstalledMod]) -> Intent {
    let switches = installed.iter().map(|InstalledMod { id, enabled: is_on }| {
        (
            format!("[{}] {id}", if *is_on { 'x' } else { ' ' }),
            Intent::Session(SessionRequest::SetModEnabled { id: id.clone(), enabled: !is_on }),
        )
    });
    let others =
        world.defs.mods.iter().filter(|info| installed.iter().all(|other| *other.id != *info.id));
    let others = others.map(|info| {
        let state = if info.absent { ", missing" } else { "" };
        (
            format!("    {} {}{state}", info.id, info.version),
            Intent::Tell("Only an installed mod can be switched.".into()),
        )
    });
    let settings = world.defs.settings.iter().filter_map(|(id, _)| {
        let value = world.defs.setting(id)?;
        let intent = match value {
            Scalar::Flag(is_on) => Intent::Session(SessionRequest::ChangeSetting {
                id: id.clone(),
                value: Scalar::Flag(!is_on),
            }),
            _ => Prompt::open(Asking::Setting(id.clone())),
        };
        Some((format!("{id} = {}", serde_json::json!(value)), intent))
    });
    Menu::lettered(
        "Mods and settings",
        "There are no mods.",
        switches.chain(settings).chain(others),
    )
}
