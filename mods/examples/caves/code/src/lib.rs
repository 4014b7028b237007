//! A level generator. Shows drawing a level, the SDK's geometry, a setting, and a tile that acts.

use shiver_sdk::geometry::{DistanceMap, Steps};
use shiver_sdk::prelude::*;

#[derive(Default)]
struct Cave;

impl Generator for Cave {
    fn on_generate_level(&mut self, level: &mut Level) {
        let (bounds, openness) = (level.bounds(), level.setting("openness").number());
        let inside = |pos| bounds.grown(-1).contains(pos);
        let mut open = Grid::from_fn(bounds, |pos| inside(pos) && level.dice().chance(openness));
        for _ in 0..4 {
            open = Grid::from_fn(bounds, |pos| {
                let around = Rect::around(pos, 1).cells();
                inside(pos) && around.filter(|&near| open.get(near) == Some(&true)).count() >= 5
            });
        }

        // Only what can be reached from one cell is kept, and the stairs go at its two far ends.
        let spread = |from| {
            DistanceMap::toward(bounds, &[from], Steps::FOUR_WAY, |pos| open[pos].then_some(100))
        };
        let farthest = |map: &DistanceMap| bounds.cells().max_by_key(|&pos| map.at(pos));
        let cells: Vec<Pos> = bounds.cells().filter(|&pos| open[pos]).collect();
        let cave = level.dice().pick(&cells).map(|&pos| spread(pos)).unwrap_or_default();
        let reached: Vec<Pos> = cells.into_iter().filter(|&pos| cave.at(pos).is_some()).collect();
        // A level with no stairs is sent back by the host, which calls again with other dice.
        let Some(entry) = farthest(&cave).filter(|_| reached.len() > bounds.area() / 4) else {
            return;
        };
        level.paint(reached, "core:floor");
        level.paint(farthest(&spread(entry)), "core:stairs_down");
        level.set(entry, "core:stairs_up");
    }
}

/// Drops the player who steps on it into the grotto.
#[derive(Default, Serialize, Deserialize)]
struct Sinkhole;

impl Behaviour for Sinkhole {
    const TOPICS: &[Topic] = &[Topic::Moved];

    fn on_event(&mut self, cx: &mut Context, event: &Event) {
        if let Event::Moved { actor: ActorId::PLAYER, .. } = event {
            cx.say("The ground gives way!");
            cx.travel("grotto");
        }
    }
}

shiver_sdk::export!(Cave, Sinkhole);
