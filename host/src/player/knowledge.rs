//! The world as far as the player has seen it.

use crate::world::{Actor, Item, Terrain, World};
use shiver_sdk::facts::{Facts, sees, sight_of};
use shiver_sdk::geometry::{DistanceMap, can_step};
use shiver_sdk::{ActorId, Dir, Grid, Pos, Rect, Stance, Way};

pub struct Knowledge<'a> {
    pub world: &'a World,
    /// Whose knowledge it is. A recording can also be watched through a monster's eyes, or with
    /// `None` through everyone's; they know all the terrain, and only the items that they see.
    eyes: Option<ActorId>,
    sight: Grid<bool>,
}

impl<'a> Knowledge<'a> {
    pub fn of(world: &'a World) -> Self {
        Self::through(world, Some(ActorId::PLAYER))
    }

    pub fn through(world: &'a World, eyes: Option<ActorId>) -> Self {
        let sight =
            eyes.map_or_else(|| Grid::filled(world.bounds(), true), |id| sight_of(world, id));
        Self { world, eyes, sight }
    }

    pub fn is_the_players(&self) -> bool {
        self.eyes == Some(ActorId::PLAYER)
    }

    pub fn terrain(&self, pos: Pos) -> Option<&'a Terrain> {
        let level = &self.world.here;
        if self.is_the_players() { level.remembered_terrain(pos) } else { level.terrain(pos) }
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
            |&(pos, item)| if self.is_the_players() { item.noticed } else { self.sees(pos) },
        )
    }

    /// The remembered stairs that lead `way`.
    pub fn stairs(&self, way: Way) -> Vec<Pos> {
        let level = &self.world.here;
        let leads =
            |&pos: &Pos| level.remembered_terrain(pos).is_some_and(|it| it.def.stairs == Some(way));
        level.bounds().cells().filter(leads).collect()
    }

    /// What `pos` would cost to enter as it is remembered. Cells that look unsafe, or that would
    /// start an encounter, cost far more.
    pub fn cost(&self, pos: Pos) -> Option<u32> {
        let terrain = self.world.here.remembered_terrain(pos)?;
        let cost = terrain.cost(self.world.player().derived.gait)?;
        Some(if terrain.def.encounter.is_some() || self.looks_unsafe(pos) {
            cost + 2_000
        } else {
            cost
        })
    }

    /// Whether `pos` is seen to be marked for an attack or covered by a field.
    pub fn looks_unsafe(&self, pos: Pos) -> bool {
        let level = &self.world.here;
        self.sees(pos)
            && (level.threats.contains_key(&pos) || level.fields_at(pos).next().is_some())
    }

    /// The first step of the cheapest remembered way to the nearest of `goals`.
    pub fn step_toward(&self, goals: &[Pos]) -> Option<Dir> {
        let (from, steps) = (self.world.player().pos, self.world.steps());
        let is_in_the_way = |pos| {
            self.actor_at(pos)
                .is_some_and(|it| self.world.stance(ActorId::PLAYER, it.id) == Stance::Neutral)
        };
        let cost =
            |pos| self.cost(pos).map(|cost| if is_in_the_way(pos) { cost + 5_000 } else { cost });
        let map = DistanceMap::toward(self.world.bounds(), goals, steps, cost);
        let total = |dir: Dir| Some(map.at(from + dir)?.saturating_add(cost(from + dir)?));
        let open = steps
            .directions()
            .iter()
            .filter(|&&dir| can_step(from, dir, |side| cost(side).is_some()));
        open.filter_map(|&dir| Some((total(dir)?, dir)))
            .min()
            .filter(|_| !goals.contains(&from))
            .map(|(_, dir)| dir)
    }

    /// The remembered cells from which something unseen could be seen.
    pub fn frontier(&self) -> Vec<Pos> {
        let level = &self.world.here;
        let is_unseen = |pos| level.remembered.get(pos) == Some(&None);
        let cells = level
            .bounds()
            .cells()
            .filter(|&pos| self.cost(pos).is_some() && pos != self.world.player().pos);
        cells.filter(|&pos| Dir::STRAIGHT.iter().any(|&dir| is_unseen(pos + dir))).collect()
    }
}
