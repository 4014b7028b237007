//! Finding a way over what the player remembers.

use super::Knowledge;
use crate::world::Item;
use shiver_sdk::facts::Facts;
use shiver_sdk::geometry::can_step;
use shiver_sdk::{Action, ActorId, Dir, Grid, Pos, Stance};
use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// What a cell adds to a way if it is unsafe or would start an encounter, and if someone who will
/// not move stands on it.
const RISK: u32 = 2_000;
const BYSTANDER: u32 = 5_000;

/// A way's cost, its first step and where it ends, ordered so. As one number, it is quick to queue.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Lead(u64);

impl Lead {
    fn new(cost: u32, first: Option<Dir>, end: Pos) -> Self {
        let first = first.map_or(0, |dir| dir as u64 + 1);
        Self(u64::from(cost) << 32 | first << 28 | (end.y as u64) << 14 | end.x as u64)
    }

    fn parts(self) -> (u32, Option<Dir>, Pos) {
        let first = (self.0 as usize >> 28 & 15).checked_sub(1).map(|n| Dir::ALL[n]);
        let end = Pos::new(self.0 as i32 & 0x3fff, self.0 as i32 >> 14 & 0x3fff);
        ((self.0 >> 32) as u32, first, end)
    }
}

impl Knowledge<'_> {
    /// What `pos` would cost to enter as it is remembered, with the price of any risk.
    pub fn cost(&self, pos: Pos) -> Option<u32> {
        let terrain = self.world.here.remembered_terrain(pos)?;
        let is_risky = terrain.def.encounter.is_some() || self.danger(pos).is_some();
        Some(terrain.cost(self.gait)? + if is_risky { RISK } else { 0 })
    }

    /// The first step of the cheapest remembered way to the nearest of `goals`.
    pub fn step_toward(&self, goals: &[Pos]) -> Option<Dir> {
        let is_needed = !goals.is_empty() && !goals.contains(&self.world.player().pos);
        is_needed.then(|| self.step_to_nearest(|pos| goals.contains(&pos)))?
    }

    /// The first step towards the nearest cell from which something unseen could be seen.
    pub fn step_to_unseen(&self) -> Option<Dir> {
        self.step_to_nearest(|pos| self.is_frontier(pos))
    }

    /// Picks up what is worth gathering, or steps towards that or the unseen, whichever is nearer.
    pub fn explore(&self) -> Option<Action> {
        let wanted = self.items(self.world.bounds()).filter(|(_, item)| self.is_wanted(item));
        let wanted: Vec<_> = wanted.filter(|&(pos, _)| self.danger(pos).is_none()).collect();
        if let Some((_, item)) = wanted.iter().find(|(pos, _)| *pos == self.world.player().pos) {
            return Some(Action::PickUp(item.id));
        }
        let is_goal = |pos| wanted.iter().any(|(at, _)| *at == pos) || self.is_frontier(pos);
        self.step_to_nearest(is_goal).map(Action::Move)
    }

    /// Whether exploring picks `item` up. One of each thing to wear is enough.
    pub fn is_wanted(&self, item: &Item) -> bool {
        let (world, player) = (self.world, self.world.player());
        let is_spare =
            || item.def.slot.is_some() && world.carried(player).any(|it| it.kind == item.kind);
        item.def.gather && world.can_carry_more(player) && !is_spare()
    }

    /// Whether someone who is not to be fought or passed stands on `pos`. One who is there to be talked
    /// to is remembered with the cell, or the best way would change each time that they left sight.
    fn has_bystander(&self, pos: Pos) -> bool {
        let Some(actor) = self.world.actor_at(pos).and_then(|id| self.world.actor(id)) else {
            return false;
        };
        let is_known =
            (actor.def.encounter.is_some() && !actor.hidden) || self.actor_at(pos).is_some();
        is_known && self.world.stance(ActorId::PLAYER, actor.id) == Stance::Neutral
    }

    fn is_frontier(&self, pos: Pos) -> bool {
        let is_unseen = |pos| self.world.here.remembered.get(pos) == Some(&None);
        Dir::STRAIGHT.iter().any(|&dir| is_unseen(pos + dir))
            && self.cost(pos).is_some()
            && !self.has_bystander(pos)
    }

    /// Dijkstra's search, outward from the player, so it reads no more of the level than it must.
    /// A diagonal costs a trifle more, which keeps ways straight.
    fn step_to_nearest(&self, is_goal: impl Fn(Pos) -> bool) -> Option<Dir> {
        let (world, from) = (self.world, self.world.player().pos);
        let is_open =
            |pos| world.here.remembered_terrain(pos).is_some_and(|it| it.cost(self.gait).is_some());
        let mut best = Grid::filled(world.bounds(), u32::MAX);
        let mut open = BinaryHeap::from([Reverse(Lead::new(0, None, from))]);
        best[from] = 0;
        while let Some((so_far, first, pos)) = open.pop().map(|it| it.0.parts()) {
            if first.is_some() && is_goal(pos) {
                return first;
            }
            let directions = if so_far == best[pos] { world.steps().directions() } else { &[] };
            for &dir in directions {
                let next = pos + dir;
                if best.get(next).is_none_or(|&known| known <= so_far + 100) {
                    continue;
                }
                // A swimmer or a flier can be struck on a cell that cannot be entered.
                let stance = self.actor_at(next).map(|it| world.stance(ActorId::PLAYER, it.id));
                let is_prey = || stance == Some(Stance::Enemy) && is_goal(next);
                let Some(cost) = self.cost(next).or_else(|| is_prey().then_some(100)) else {
                    continue;
                };
                let detour = if self.has_bystander(next) { BYSTANDER } else { 0 };
                let total = so_far.saturating_add(cost + detour + u32::from(dir.is_diagonal()));
                if total < best[next] && can_step(pos, dir, is_open) {
                    best[next] = total;
                    open.push(Reverse(Lead::new(total, first.or(Some(dir)), next)));
                }
            }
        }
        None
    }
}
