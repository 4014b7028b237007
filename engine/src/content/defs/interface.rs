//! What a mod adds to the player's interface: meters and commands.

use super::abilities::AbilityDef;
use super::encounters::EncounterDef;
use super::games::GameDef;
use super::stats::StatDef;
use crate::content::values::{Color, Glyph, Ref};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use shiver_sdk::Id;

/// The games that something appears in. If none is listed, it appears in all of them.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(transparent)]
pub struct GameFilter(Vec<Ref<GameDef>>);

impl GameFilter {
    pub fn includes(&self, game: &Id) -> bool {
        self.0.is_empty() || self.0.iter().any(|listed| listed.0 == *game)
    }
}

/// A meter shows one of the player's stats as a bar in the sidebar.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct MeterDef {
    /// This is the stat to show.
    pub stat: Ref<StatDef>,
    /// This is the colour of the bar, as a name or as `#rrggbb`.
    #[serde(default)]
    pub color: Color,
    /// If this lists any games, the meter appears only in those.
    #[serde(default)]
    pub games: GameFilter,
}

impl MeterDef {
    /// The sidebar shows no more meters than this, so that it has room for the monsters.
    pub const MAX_SHOWN: usize = 6;
}

/// A command gives the player an ability or a menu, which appears in the menu and the help.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct CommandDef {
    /// The command uses this ability, and is aimed as the ability is.
    pub ability: Option<Ref<AbilityDef>>,
    /// In place of an ability, the command opens this encounter, which takes no turn.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub opens: Option<Ref<EncounterDef>>,
    /// The player presses this key to give the command.
    pub key: Option<Glyph>,
    /// If this lists any games, the command appears only in those.
    #[serde(default)]
    pub games: GameFilter,
}
