//! The world as far as the player has seen it.

use crate::world::{Actor, Item, Terrain, World};
use shiver_sdk::facts::{Facts, Gait, sees, sight_of};
use shiver_sdk::{ActorId, Grid, Pos, Rect, Stance, Way};

pub struct Knowledge<'a> {
    pub world: &'a World,
    /// Whose knowledge it is. A recording can also be watched through a monster's eyes, or with
    /// `None` through everyone's; they know all the terrain, and only the items that they see.
    eyes: Option<ActorId>,
    sight: Grid<bool>,
    /// How the player moves.
    pub(super) gait: Gait,
}

impl<'a> Knowledge<'a> {
    pub fn of(world: &'a World) -> Self {
        Self::through(world, Some(ActorId::PLAYER))
    }

    pub fn through(world: &'a World, eyes: Option<ActorId>) -> Self {
        let sight =
            eyes.map_or_else(|| Grid::filled(world.bounds(), true), |id| sight_of(world, id));
        Self { world, eyes, sight, gait: world.gait(ActorId::PLAYER) }
    }

    pub fn is_from_player(&self) -> bool {
        self.eyes == Some(ActorId::PLAYER)
    }

    pub fn terrain(&self, pos: Pos) -> Option<&'a Terrain> {
        let level = &self.world.here;
        if self.is_from_player() { level.remembered_terrain(pos) } else { level.terrain(pos) }
    }

    pub fn sees(&self, pos: Pos) -> bool {
        self.sight.get(pos) == Some(&true)
    }

    /// Whoever is seen at `pos`, the player included.
    pub fn actor_at(&self, pos: Pos) -> Option<&'a Actor> {
        let id = self
            .world
            .actor_at(pos)
            .filter(|&id| self.eyes.is_none_or(|eyes| sees(self.world, eyes, id)))?;
        self.world.actor(id)
    }

    /// The others in sight, nearest first.
    pub fn actors(&self) -> Vec<&'a Actor> {
        let near = self
            .world
            .actors_in(self.sight.bounds())
            .into_iter()
            .filter(|&(id, _)| id != ActorId::PLAYER);
        let mut seen: Vec<&Actor> = near.filter_map(|(_, pos)| self.actor_at(pos)).collect();
        seen.sort_by_key(|actor| (self.world.player().pos.distance_squared(actor.pos), actor.id));
        seen
    }

    pub fn enemies(&self) -> Vec<&'a Actor> {
        let mut seen = self.actors();
        seen.retain(|actor| self.world.stance(ActorId::PLAYER, actor.id) == Stance::Enemy);
        seen
    }

    /// The items that the player has noticed in `area`, in reading order.
    pub fn items(&self, area: Rect) -> impl Iterator<Item = (Pos, &'a Item)> {
        let world = self.world;
        let on_floor =
            world.here.floor_items(area).filter_map(|(pos, id)| Some((pos, world.item(id)?)));
        on_floor.filter(
            |&(pos, item)| if self.is_from_player() { item.noticed } else { self.sees(pos) },
        )
    }

    /// The remembered stairs that lead `way`.
    pub fn stairs(&self, way: Way) -> Vec<Pos> {
        let level = &self.world.here;
        let leads =
            |&pos: &Pos| level.remembered_terrain(pos).is_some_and(|it| it.def.stairs == Some(way));
        level.bounds().cells().filter(leads).collect()
    }

    /// The name of what is known to make `pos` unsafe: a hazard, or an announced attack.
    pub fn danger(&self, pos: Pos) -> Option<&'a str> {
        let (level, defs) = (&self.world.here, &self.world.defs);
        let tile = self.terrain(pos).filter(|it| it.def.hazard).map(|it| &**it.name());
        if !self.sees(pos) {
            return tile;
        }
        let mut fields = level.fields_at(pos).filter_map(|(id, _)| defs.fields.get(id));
        let field = fields.find(|def| def.hazard).map(|def| &*def.about.name);
        level.threats.contains_key(&pos).then_some("coming blow").or(field).or(tile)
    }
}
