//! Tiles, and the fields that lie over them.

use super::abilities::MovementDef;
use super::defaults::yes;
use super::encounters::EncounterDef;
use crate::content::keys::keys_of;
use crate::content::values::{Behaviours, Color, Glyph, Num, Ref, Shine};
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Deserialize, Serialize};
use shiver_sdk::Way;
use std::collections::BTreeMap;

/// The time that it takes to enter a cell, where 100 is an ordinary step.
pub type MoveCost = Num<100, 1000>;

/// A tile is what a cell is made of, such as a floor, a wall or a door.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct TileDef {
    /// This character stands for the tile on the map.
    pub glyph: Glyph,
    /// This is the colour of the glyph, as a name or as `#rrggbb`.
    #[serde(default)]
    pub color: Color,
    /// This is the colour behind the glyph.
    pub background: Option<Color>,
    /// This says whether an actor can walk into the tile. The default is `true`.
    #[serde(default = "yes")]
    pub walkable: bool,
    /// This says whether the tile blocks sight.
    #[serde(default)]
    pub opaque: bool,
    /// On a dark level, the tile lights the cells within this distance.
    #[serde(default)]
    pub shine: Shine,
    /// This says whether an actor can dig through the tile.
    #[serde(default)]
    pub diggable: bool,
    /// If this is `true`, automatic travel goes around the tile, and the game asks before the
    /// player steps into it.
    #[serde(default)]
    pub hazard: bool,
    /// This is the time that it takes to walk into the tile, from 100 to 1000. The default is 100,
    /// which is an ordinary step.
    #[serde(default)]
    pub cost: MoveCost,
    /// This gives the cost for each other way of moving that can enter the tile.
    #[serde(default)]
    pub costs: BTreeMap<Ref<MovementDef>, MoveCost>,
    /// The tile becomes this one when it is opened, as a door is.
    pub opens_to: Option<Ref<TileDef>>,
    /// The tile becomes this one when it is closed.
    pub closes_to: Option<Ref<TileDef>>,
    /// This names the tile that digging leaves. The default is the game's `ground`.
    pub digs_to: Option<Ref<TileDef>>,
    /// If the tile is a stairway, this says which way it leads.
    #[schemars(schema_with = "way_schema")]
    pub stairs: Option<Way>,
    /// This encounter starts when the player enters the tile.
    pub encounter: Option<Ref<EncounterDef>>,
    /// These behaviours are called for whatever concerns the cell or the actor on it.
    #[serde(default)]
    pub behaviours: Behaviours,
}

/// `Way` belongs to the SDK, so it cannot derive a schema here.
fn way_schema(_: &mut SchemaGenerator) -> Schema {
    json_schema!({ "enum": keys_of::<Way>() })
}

/// A field lies over cells with some intensity, as fire and smoke do.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct FieldDef {
    /// This character stands for the field on the map. A field without one only tints the cell.
    pub glyph: Option<Glyph>,
    /// This is the colour of the field, as a name or as `#rrggbb`.
    pub color: Color,
    /// The field blocks sight where its intensity is at least this number.
    pub opaque_at: Option<Num<1, 255>>,
    /// The field's colour lights the cells up to this distance from it, which is at most 4.
    pub glow: Num<0, 4>,
    /// On a dark level, each cell of the field lights the cells within this distance.
    pub shine: Shine,
    /// If this is `true`, automatic travel goes around the field, and the game asks before the
    /// player steps into it.
    pub hazard: bool,
    /// These behaviours update the field once a turn.
    pub behaviours: Behaviours,
}
