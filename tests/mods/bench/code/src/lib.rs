//! The brains that the benchmark times, in the sandbox and natively.

use shiver_sdk::prelude::*;

/// The side of the window that [`search`] covers.
pub const SIDE: usize = 17;
/// How far the window reaches from its middle.
const RADIUS: i32 = SIDE as i32 / 2;

/// The free step that leads most directly to `goal`.
pub fn greedy(from: Pos, goal: Pos, free: impl Iterator<Item = Dir>) -> Action {
    free.min_by_key(|&dir| (from + dir).distance_squared(goal)).map_or(Action::Wait, Action::Move)
}

/// A breadth-first search of the window from `goal`, and the first step of the way there from its
/// middle. The window's rim is never entered, so no neighbour is out of bounds.
pub fn search(open: &[bool], goal: usize) -> Action {
    let step = |cell: usize, dir: Dir| {
        let (dx, dy) = dir.delta();
        cell.wrapping_add_signed(dy as isize * SIDE as isize + dx as isize)
    };
    let mut distances = [u8::MAX; SIDE * SIDE];
    let mut queue = [0_u16; SIDE * SIDE];
    distances[goal] = 0;
    queue[0] = goal as u16;
    let mut head = 0;
    let mut tail = 1;
    while head < tail {
        let cell = usize::from(queue[head]);
        head += 1;
        if !(1..SIDE - 1).contains(&(cell % SIDE)) || !(1..SIDE - 1).contains(&(cell / SIDE)) {
            continue;
        }
        for next in Dir::ALL.map(|dir| step(cell, dir)) {
            if open[next] && distances[next] == u8::MAX {
                distances[next] = distances[cell] + 1;
                queue[tail] = next as u16;
                tail += 1;
            }
        }
    }
    let best = Dir::ALL.into_iter().min_by_key(|&dir| distances[step(SIDE * SIDE / 2, dir)]);
    best.map_or(Action::Wait, Action::Move)
}

/// The place of `pos` in the window around `centre`.
pub fn cell_of(centre: Pos, pos: Pos) -> usize {
    let row = pos.y - centre.y + RADIUS;
    let column = pos.x - centre.x + RADIUS;
    (row * SIDE as i32 + column) as usize
}

/// Steps straight at its prey, and asks the host nothing.
#[derive(Default, Serialize, Deserialize)]
struct Greedy;

impl Monster for Greedy {
    fn on_monster_turn(&mut self, turn: &mut Turn) -> Action {
        let Some(prey) = turn.enemies().next() else { return Action::Wait };
        greedy(turn.pos(), prey.pos, turn.free_directions())
    }
}

/// Asks the host for the terrain around it, and searches that for a way to its prey.
#[derive(Default, Serialize, Deserialize)]
struct Searcher;

impl Monster for Searcher {
    fn on_monster_turn(&mut self, turn: &mut Turn) -> Action {
        let Some(prey) = turn.enemies().next() else { return Action::Wait };
        let window = turn.passable(Rect::around(turn.pos(), RADIUS));
        search(window.values(), cell_of(turn.pos(), prey.pos))
    }
}

shiver_sdk::export!(Greedy, Searcher);
