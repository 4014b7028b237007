//! The world as far as the player has seen it, and the routes that the player knows through it.

use super::routes::{PLAIN_STEP_COST, RouteSearch};
use crate::content::DefInfo;
use crate::words::Noun;
use crate::world::{Actor, Item, Terrain, World};
use shiver_sdk::facts::{Facts, Gait, sees, sight_of};
use shiver_sdk::{ActorId, Dir, Grid, Pos, Rect, Stance, Way};
use std::collections::{BTreeMap, BTreeSet};

/// What a cell adds to the cost of a route if it is unsafe or would start an encounter.
const RISK_COST: u32 = 2_000;
/// What a cell adds to the cost of a route if someone who will not move stands on it.
const BYSTANDER_COST: u32 = 5_000;

pub struct Knowledge<'a> {
    pub world: &'a World,
    /// Whose knowledge it is. A recording can also be watched through a monster's eyes, or with
    /// `None` through everyone's. Those know all the terrain, and only the items that they see.
    observer: Option<ActorId>,
    /// Whether each cell is in sight.
    sight: Grid<bool>,
    pub(super) player_gait: Gait,
    /// The cells out of sight that had a hazardous field, or a bystander, when they were last seen.
    recalled_hazards: Option<&'a BTreeSet<Pos>>,
    recalled_bystanders: Option<&'a BTreeMap<Pos, ActorId>>,
}

impl<'a> Knowledge<'a> {
    /// What the player knows.
    pub fn of(world: &'a World) -> Self {
        Self::through(world, Some(ActorId::PLAYER))
    }

    /// What is known through the eyes of `observer`, or through everyone's if that is `None`.
    pub fn through(world: &'a World, observer: Option<ActorId>) -> Self {
        let sight = match observer {
            Some(ActorId::PLAYER) if world.is_opening() => Grid::default(),
            Some(actor) => sight_of(world, actor),
            None => Grid::filled(world.bounds(), true),
        };
        Self {
            world,
            observer,
            sight,
            player_gait: world.gait(ActorId::PLAYER),
            recalled_hazards: None,
            recalled_bystanders: None,
        }
    }

    pub(super) fn recalling(
        self,
        hazards: &'a BTreeSet<Pos>,
        bystanders: &'a BTreeMap<Pos, ActorId>,
    ) -> Self {
        Self { recalled_hazards: Some(hazards), recalled_bystanders: Some(bystanders), ..self }
    }

    pub fn is_from_player(&self) -> bool {
        self.observer == Some(ActorId::PLAYER)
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
        let id = self.world.actor_at(pos).filter(|_| self.sees(pos))?;
        let is_seen = self.observer.is_none_or(|observer| sees(self.world, observer, id));
        if is_seen { self.world.actor(id) } else { None }
    }

    /// The actors in sight other than the player, those nearest to the player first.
    pub fn actors(&self) -> Vec<&'a Actor> {
        let mut seen = Vec::new();
        for (id, pos) in self.world.actors_in(self.sight.bounds()) {
            if id != ActorId::PLAYER
                && let Some(actor) = self.actor_at(pos)
            {
                seen.push(actor);
            }
        }
        seen.sort_by_key(|actor| (self.world.player().pos.distance_squared(actor.pos), actor.id));
        seen
    }

    /// The player's enemies that are in sight, nearest first.
    pub fn enemies(&self) -> Vec<&'a Actor> {
        let mut seen = self.actors();
        seen.retain(|actor| self.stance_toward(actor) == Stance::Enemy);
        seen
    }

    /// The known items on the floor in `area`, in reading order. The player knows those that have
    /// been noticed, and any other observer those that are in sight.
    pub fn items(&self, area: Rect) -> impl Iterator<Item = (Pos, &'a Item)> {
        self.world.here.floor_items(area).filter_map(|(pos, id)| {
            let item = self.world.item(id)?;
            let is_known = if self.is_from_player() { item.noticed } else { self.sees(pos) };
            if is_known { Some((pos, item)) } else { None }
        })
    }

    /// The remembered stairs that lead `way`.
    pub fn stairs(&self, way: Way) -> Vec<Pos> {
        let level = &self.world.here;
        let has_such_stairs = |&pos: &Pos| {
            level.remembered_terrain(pos).is_some_and(|terrain| terrain.def.stairs == Some(way))
        };
        level.bounds().cells().filter(has_such_stairs).collect()
    }

    /// The remembered cells in `area` that have stairs or start an encounter, in reading order.
    pub fn landmarks(&self, area: Rect) -> Vec<(Pos, &'a Terrain)> {
        let mut landmarks = Vec::new();
        for pos in area.intersection(self.world.bounds()).cells() {
            if let Some(terrain) = self.world.here.remembered_terrain(pos)
                && (terrain.def.stairs.is_some() || terrain.def.encounter.is_some())
            {
                landmarks.push((pos, terrain));
            }
        }
        landmarks
    }

    /// What is known to make `pos` unsafe: an announced attack, or a hazard.
    pub fn danger(&self, pos: Pos) -> Option<Noun> {
        // Threats and fields come and go, so they are certain only while they are in sight.
        if self.sees(pos) {
            let level = &self.world.here;
            if self.world.is_threatened(pos) {
                return Some(Noun::new("coming blow"));
            }
            for (field, _) in level.fields_at(pos) {
                if let Some(def) = self.world.defs.fields.get(field)
                    && def.hazard
                    && !self.braves(&def.about)
                {
                    return Some(def.about.noun());
                }
            }
        }

        let terrain = self.terrain(pos)?;
        if terrain.def.hazard && !self.braves(&terrain.def.about) {
            Some(terrain.noun())
        } else {
            None
        }
    }

    /// Whether the player has a status that makes this hazard nothing to avoid.
    pub(super) fn braves(&self, hazard: &DefInfo) -> bool {
        let mut statuses = self.world.player().active_statuses(&self.world.defs);
        statuses.any(|(_, status)| status.braves.iter().any(|tag| hazard.tags.contains(tag)))
    }

    /// Whether `pos` is unsafe, or was when it was last seen.
    #[inline]
    pub(super) fn may_be_unsafe(&self, pos: Pos) -> bool {
        // Routes ask this of every cell, and nearly always there is nothing that it could be.
        let level = &self.world.here;
        let has_any_cause = !level.threats.is_empty()
            || !level.fields.is_empty()
            || self.terrain(pos).is_some_and(|terrain| terrain.def.hazard);
        (has_any_cause && self.danger(pos).is_some())
            || self.recalled_hazards.is_some_and(|cells| cells.contains(&pos))
    }

    /// What `pos` would cost the player to enter as it is remembered, with the cost of any risk.
    #[inline]
    pub fn cost(&self, pos: Pos) -> Option<u32> {
        let terrain = self.world.here.remembered_terrain(pos)?;
        let cost = terrain.cost(self.player_gait)?;
        let is_risky = terrain.def.encounter.is_some() || self.may_be_unsafe(pos);
        Some(if is_risky { cost + RISK_COST } else { cost })
    }

    /// The first step of the cheapest remembered route to the nearest of `goals`. There is none if
    /// the player already stands on one.
    pub fn step_toward(&self, goals: &[Pos]) -> Option<Dir> {
        if goals.is_empty() || goals.contains(&self.world.player().pos) {
            return None;
        }
        self.step_toward_nearest(|pos| goals.contains(&pos))
    }

    /// The first step of the cheapest remembered route to any other cell that `is_goal`.
    pub(super) fn step_toward_nearest(&self, is_goal: impl Fn(Pos) -> bool) -> Option<Dir> {
        let cost_to_enter = |pos| {
            let cost = match self.cost(pos) {
                Some(cost) => cost,
                // A swimmer or a flier can be struck on a cell that the player cannot enter.
                None if self.has_enemy(pos) && is_goal(pos) => PLAIN_STEP_COST,
                None => return None,
            };
            Some(if self.has_bystander(pos) { cost + BYSTANDER_COST } else { cost })
        };
        let is_open = |pos| {
            let terrain = self.world.here.remembered_terrain(pos);
            terrain.is_some_and(|terrain| terrain.cost(self.player_gait).is_some())
        };

        let search = RouteSearch {
            bounds: self.world.bounds(),
            steps: self.world.steps(),
            cost_to_enter,
            is_open,
            is_goal: &is_goal,
        };
        search.first_step_from(self.world.player().pos)
    }

    /// Whether someone who is not to be fought or passed is known to stand on `pos`.
    pub(super) fn has_bystander(&self, pos: Pos) -> bool {
        if self.recalled_bystanders.is_some_and(|cells| cells.contains_key(&pos)) {
            return true;
        }
        let Some(actor) = self.world.actor_at(pos).and_then(|id| self.world.actor(id)) else {
            return false;
        };
        // One who is there to be talked to is remembered with the cell. Otherwise the best route
        // would change each time that they left sight.
        let is_remembered = actor.def.encounter.is_some() && !actor.hidden;
        let is_known = is_remembered || self.actor_at(pos).is_some();
        is_known && self.stance_toward(actor) == Stance::Neutral
    }

    fn has_enemy(&self, pos: Pos) -> bool {
        self.actor_at(pos).is_some_and(|actor| self.stance_toward(actor) == Stance::Enemy)
    }

    pub(super) fn stance_toward(&self, actor: &Actor) -> Stance {
        self.world.stance(ActorId::PLAYER, actor.id)
    }
}
