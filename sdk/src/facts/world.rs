//! The trait through which perception and queries read a world.

use super::{DistanceMapCache, Gait, Light};
use crate::geometry::Steps;
use crate::{
    Action, Actor, ActorId, Category, Definition, Id, Item, ItemId, LevelInfo, Noise, Overrides,
    Pos, Rect, Refusal, Scope, Stance, Subject, Text, Tile, Value,
};

/// Gives read access to the current level of a world. Dormant things, and things on other levels,
/// are absent from it.
pub trait Facts {
    /// The level's cells.
    fn bounds(&self) -> Rect;
    /// The level's id, depth and size.
    fn level(&self) -> LevelInfo;
    /// The directions in which the game allows a step, and what each costs.
    fn steps(&self) -> Steps;
    /// Whether `pos` blocks sight. Every cell outside the map does.
    fn opaque(&self, pos: Pos) -> bool;
    /// Whether `pos` stops what is thrown. Every cell outside the map does.
    fn solid(&self, pos: Pos) -> bool;
    /// Whether `pos` is a door that must be opened before it is entered.
    fn closed(&self, pos: Pos) -> bool;
    /// What `pos` costs to enter, if it can be entered. A closed door counts as enterable.
    fn cost(&self, pos: Pos, gait: Gait) -> Option<u32>;
    /// The kind of tile at `pos`, and its tags.
    fn terrain(&self, pos: Pos) -> Option<(&Id, &[Id])>;
    /// Describes the terrain at `pos`, with its cost for `gait`.
    fn tile(&self, pos: Pos, gait: Gait) -> Option<Tile>;
    /// The distance maps that were worked out since the terrain last changed.
    fn distance_map_cache(&self) -> &DistanceMapCache;
    /// Whether only what is lit can be seen on the level.
    fn is_dark(&self) -> bool;
    /// Every light that reaches `area`, and perhaps others, in any order.
    fn lights_near(&self, area: Rect) -> Vec<Light>;
    /// Whether a query may be told how lit `pos` is.
    fn knows_light_at(&self, _pos: Pos) -> bool {
        true
    }

    /// Who stands at `pos`.
    fn actor_at(&self, pos: Pos) -> Option<ActorId>;
    /// The actors inside `area`, in any order.
    fn actors_in(&self, area: Rect) -> Vec<(ActorId, Pos)>;
    /// Those of them that are enemies of `actor`.
    fn enemies_in(&self, area: Rect, actor: ActorId) -> Vec<(ActorId, Pos)> {
        let mut found = self.actors_in(area);
        found.retain(|&(other, _)| self.stance(actor, other) == Stance::Enemy);
        found
    }
    /// Where `actor` stands.
    fn position(&self, actor: ActorId) -> Option<Pos>;
    /// Describes `actor`, with its stance towards `viewer`.
    fn describe_actor(&self, actor: ActorId, viewer: ActorId) -> Option<Actor>;
    /// How two actors stand to each other.
    fn stance(&self, a: ActorId, b: ActorId) -> Stance;
    /// Whether `actor` is hidden from those who are not its allies.
    fn hidden(&self, actor: ActorId) -> bool;
    /// How `actor` moves.
    fn gait(&self, actor: ActorId) -> Gait;
    /// A stat of `actor`, with its modifiers.
    fn stat_of(&self, actor: ActorId, stat: &str) -> Option<i32>;
    /// What `actor` has heard since it last acted.
    fn noises_heard(&self, actor: ActorId) -> Vec<Noise>;
    /// What `actor` last did, and why that was refused if it was.
    fn last_action(&self, actor: ActorId) -> (Action, Option<Refusal>);

    /// The items on the floor inside `area`, in any order.
    fn items_in(&self, area: Rect) -> Vec<(ItemId, Pos)>;
    /// Describes an item, whether it is on the floor or carried.
    fn describe_item(&self, item: ItemId) -> Option<Item>;
    /// What `actor` carries, oldest first.
    fn inventory(&self, actor: ActorId) -> Vec<ItemId>;
    /// What is laid over `subject`, in which a kind has its full id.
    fn overrides(&self, subject: &Subject) -> Overrides;
    /// What the player calls `subject`, in which a kind has its full id.
    fn name_of(&self, subject: &Subject) -> Option<Text>;

    /// The full id that `name` means inside the mod `owner`, or a sentence on why there is none.
    fn resolve(&self, category: Category, owner: &str, name: &Id) -> Result<Id, String>;
    /// A definition, by its full id.
    fn definition(&self, category: Category, id: &Id) -> Option<Definition>;
    /// The ids of a category, sorted; with `tag`, only of those that have it.
    fn definitions(&self, category: Category, tag: Option<&Id>) -> Vec<Id>;
    /// The state that the mod `owner` stored under `name` in `scope`.
    fn state(&self, owner: &str, scope: Scope, name: &Id) -> Option<&[u8]>;
    /// A flag, by its full id; 0 if it was never set.
    fn flag(&self, flag: &Id) -> i32;
    /// A setting, by its full id, or a sentence on why there is none.
    fn setting(&self, setting: &Id) -> Result<Value, String>;
}
