//! Searches a map for the cheapest route to the nearest goal.

use crate::world::World;
use shiver_sdk::facts::Facts;
use shiver_sdk::geometry::{Steps, can_step};
use shiver_sdk::{Dir, Grid, Pos, Rect};
use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// The cost of a step onto plain floor. The search takes it that no step costs less.
pub const PLAIN_STEP_COST: u32 = 100;

/// The player's first step toward `goal` on the level as it really is, whether or not the player
/// has seen the way. The goal itself need not be a cell that the player could enter.
pub fn true_step_toward(world: &World, goal: Pos) -> Option<Dir> {
    let player = world.player();
    let cost = |pos| world.cost(pos, player.derived.gait);
    let search = RouteSearch {
        bounds: world.bounds(),
        steps: world.steps(),
        cost_to_enter: |pos| if pos == goal { Some(PLAIN_STEP_COST) } else { cost(pos) },
        is_open: |pos| cost(pos).is_some(),
        is_goal: |pos| pos == goal,
    };
    search.first_step_from(player.pos)
}

/// Dijkstra's search. It spreads outward from the start, so it reads no more of the map than it
/// must.
pub struct RouteSearch<Cost, IsOpen, IsGoal> {
    pub bounds: Rect,
    pub steps: Steps,
    /// What a cell costs to enter, or `None` if a route cannot use it.
    pub cost_to_enter: Cost,
    /// Whether a cell's terrain is open, which decides if a diagonal step can pass its corner.
    pub is_open: IsOpen,
    pub is_goal: IsGoal,
}

impl<Cost, IsOpen, IsGoal> RouteSearch<Cost, IsOpen, IsGoal>
where
    Cost: Fn(Pos) -> Option<u32>,
    IsOpen: Fn(Pos) -> bool,
    IsGoal: Fn(Pos) -> bool,
{
    /// The first step of the cheapest route from `start` to any goal but `start` itself.
    pub fn first_step_from(&self, start: Pos) -> Option<Dir> {
        let mut lowest_cost = Grid::filled(self.bounds, u32::MAX);
        lowest_cost[start] = 0;
        let empty_route = FoundRoute { cost: 0, first_step: None, end: start };
        let mut queue = BinaryHeap::from([Reverse(empty_route.pack())]);

        while let Some(Reverse(packed)) = queue.pop() {
            let route = FoundRoute::unpack(packed);
            if route.first_step.is_some() && (self.is_goal)(route.end) {
                return route.first_step;
            }
            // A cheaper route to this cell may have been found since this one was queued.
            if route.cost != lowest_cost[route.end] {
                continue;
            }

            for &dir in self.steps.directions() {
                let next = route.end + dir;
                // Working out a cell's cost is slow, so a cell that no step could improve is
                // skipped.
                let Some(&cost_to_beat) = lowest_cost.get(next) else { continue };
                if cost_to_beat <= route.cost + PLAIN_STEP_COST {
                    continue;
                }
                let Some(step_cost) = (self.cost_to_enter)(next) else {
                    // No route beats this, so the cell is never asked about again.
                    lowest_cost[next] = 0;
                    continue;
                };

                // A diagonal step costs a little more, which keeps routes straight.
                let cost = route.cost.saturating_add(step_cost + u32::from(dir.is_diagonal()));
                if cost < cost_to_beat && can_step(route.end, dir, &self.is_open) {
                    lowest_cost[next] = cost;
                    let first_step = route.first_step.or(Some(dir));
                    queue.push(Reverse(FoundRoute { cost, first_step, end: next }.pack()));
                }
            }
        }
        None
    }
}

/// A route from the start of a search.
struct FoundRoute {
    cost: u32,
    /// This is `None` only for the route that has not left the start.
    first_step: Option<Dir>,
    end: Pos,
}

const COST_SHIFT: u32 = 32;
const FIRST_STEP_SHIFT: u32 = 28;
const FIRST_STEP_MASK: u64 = 0xf;
const Y_SHIFT: u32 = 14;
const COORDINATE_MASK: u64 = 0x3fff;

impl FoundRoute {
    /// The route as one number, which is quick to queue. These numbers sort by cost, then by first
    /// step, and then by where the route ends, in reading order.
    fn pack(&self) -> u64 {
        let first_step = self.first_step.map_or(0, |dir| dir as u64 + 1);
        (u64::from(self.cost) << COST_SHIFT)
            | (first_step << FIRST_STEP_SHIFT)
            | ((self.end.y as u64) << Y_SHIFT)
            | self.end.x as u64
    }

    fn unpack(packed: u64) -> Self {
        let first_step = match (packed >> FIRST_STEP_SHIFT) & FIRST_STEP_MASK {
            0 => None,
            number => Some(Dir::ALL[number as usize - 1]),
        };
        let x = packed & COORDINATE_MASK;
        let y = (packed >> Y_SHIFT) & COORDINATE_MASK;
        Self { cost: (packed >> COST_SHIFT) as u32, first_step, end: Pos::new(x as i32, y as i32) }
    }
}
