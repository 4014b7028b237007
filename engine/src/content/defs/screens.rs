//! What a game shows in its sidebar and on its end screen.

use crate::content::expr::{Condition, Template};
use crate::content::values::Color;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// This is a text that may be shown only some of the time.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct ConditionalText {
    /// This is what the player reads. An expression in braces is replaced by its value.
    pub text: Template,
    /// The text is left out unless this expression is true.
    pub when: Option<Condition>,
}

/// A row of the sidebar has either `show` or `text`.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct SidebarRow {
    /// This is one of the things that Shiver can show.
    pub show: Option<SidebarPart>,
    /// This is a text of the game's own. An expression in braces is replaced by its value.
    pub text: Option<Template>,
    /// This is the colour of the `text`, as a name or as `#rrggbb`.
    pub color: Option<Color>,
    /// The row is left out unless this expression is true.
    pub when: Option<Condition>,
}

/// Something that Shiver can show in the sidebar.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum SidebarPart {
    /// This is the level's name.
    Level,
    /// This is the turn, and the depth if that is above 0.
    Turn,
    /// This is a bar of the player's hit points.
    Health,
    /// This is a bar for each of the game's meters.
    Meters,
    /// This is the standard rules' `exp`, and `gold`.
    ExpAndGold,
    /// This lists what the player has equipped.
    Equipment,
    /// This lists the game's commands that have a cooldown.
    Cooldowns,
    /// This lists the player's statuses and perks.
    Statuses,
}

impl SidebarPart {
    /// The sidebar of a game that does not lay out its own.
    pub const USUAL: [Self; 8] = [
        Self::Level,
        Self::Turn,
        Self::Health,
        Self::Meters,
        Self::ExpAndGold,
        Self::Equipment,
        Self::Cooldowns,
        Self::Statuses,
    ];
}
