//! The island: a coast made of noise, with the lighthouse a short walk from the boat.

use super::plan::{Plan, Sort, noise};
use shiver_sdk::geometry::{Steps, find_path};
use shiver_sdk::prelude::*;

const SAND: Sort = Sort::Open("sand");
const GRASS: Sort = Sort::Open("core:grass");
const SEA: Sort = Sort::Barrier("sea");
const TOWER: [&str; 5] = [" ##### ", "##...##", "+..>..#", "##...##", " ##### "];

#[derive(Default)]
pub struct Island;

impl Generator for Island {
    fn on_generate_level(&mut self, level: &mut Level) {
        let (bounds, dice) = (level.bounds(), level.dice());
        let mut plan = land(bounds, dice);
        let stairs = bounds.centre().offset(-dice.roll(4..=10), dice.roll(-3..=3));
        Rect::around(stairs, 4)
            .cells()
            .filter(|&pos| stairs.within(pos, 5))
            .for_each(|pos| plan.0[pos] = GRASS);
        for (pos, mark) in
            Rect::new(stairs.x - 3, stairs.y - 2, 7, 5).cells().zip(TOWER.concat().chars())
        {
            plan.0[pos] = match mark {
                '#' => Sort::Barrier("lighthouse"),
                '+' => Sort::Open("core:door"),
                '>' => Sort::Open("core:stairs_down"),
                '.' => Sort::Open("core:floor"),
                _ => continue,
            };
        }
        plan.keep_reachable(stairs, Sort::Barrier("crag"));
        // A beach to the west, from which the tower is on the same screen.
        let mut beaches = plan.cells_of(SAND);
        beaches.retain(|pos| pos.neighbours().iter().any(|&near| plan.0.get(near) == Some(&SEA)));
        let Some(start) = beaches
            .into_iter()
            .min_by_key(|pos| (pos.x - stairs.x + 17).abs() + 2 * (pos.y - stairs.y).abs())
        else {
            return;
        };
        let mud = noise(bounds, 2, dice);
        let cost = |pos| plan.is_open(pos).then(|| 100 + 5 * mud[pos] as u32);
        let track = find_path(bounds, start, stairs, Steps::FOUR_WAY, cost);
        for pos in track.map(|path| path.cells).unwrap_or_default() {
            if [SAND, GRASS].contains(&plan.0[pos]) {
                plan.0[pos] = Sort::Open("track");
            }
        }
        plan.paint(level);
        level.set_start(start);
    }
}

fn land(bounds: Rect, dice: &Dice) -> Plan {
    let (hills, bumps, woods, centre) =
        (noise(bounds, 5, dice), noise(bounds, 2, dice), noise(bounds, 3, dice), bounds.centre());
    Plan(Grid::from_fn(bounds, |pos| {
        let (x, y) = ((pos.x - centre.x) * 100 / centre.x, (pos.y - centre.y) * 100 / centre.y);
        match 45 + hills[pos] / 2 + bumps[pos] / 5 - (x * x + y * y) / 70 {
            ..-22 => Sort::Barrier("deep_sea"),
            -22..8 => SEA,
            8..28 => SAND,
            70.. if bumps[pos] > 72 => Sort::Barrier("crag"),
            40.. if woods[pos] > 60 && dice.chance(45) => Sort::Barrier("tree"),
            _ => GRASS,
        }
    }))
}
