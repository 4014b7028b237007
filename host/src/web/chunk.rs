//! Encodes consecutive scenes of an exported replay as one chunk. `page/chunks.js` decodes it.
//!
//! A chunk can be read without any other. Within it, each scene says only what differs from the one
//! before.

use crate::browser::scene_json::{AppearanceTable, line_json, lines_json, page_classes, rect_json};
use crate::scene::{ActorDetails, Line, MapCell, TurnScene};
use serde_json::{Value, json};

pub const SCENES_PER_CHUNK: usize = 250;
/// How many of the log's earlier lines a chunk starts with.
const MAX_EARLIER_LINES: usize = 40;

#[derive(Default)]
pub struct ChunkEncoder {
    appearances: AppearanceTable,
    scenes: Vec<Value>,
    /// The end of the log as it was before this chunk.
    earlier_log: Vec<Line>,
    /// What this chunk's scenes have logged.
    log: Vec<Line>,
    previous: PreviousScene,
}

/// The lists as the last scene left them.
#[derive(Default)]
struct PreviousScene {
    /// The map with nothing hidden.
    all_cells: Vec<MapCell>,
    /// The map as the player knew it. A cell that is the same as in `all_cells` is `None`.
    seen_cells: Vec<Option<MapCell>>,
    sidebar: Vec<Line>,
    actors: Vec<ActorDetails>,
}

impl ChunkEncoder {
    pub fn is_full(&self) -> bool {
        self.scenes.len() == SCENES_PER_CHUNK
    }

    pub fn add_scene(&mut self, scene: TurnScene) {
        let view = rect_json(scene.whole_map.bounds());
        let all_cells = scene.whole_map.into_values();
        let seen_cells = without_matching(scene.known_map.into_values(), &all_cells);

        let previous = &mut self.previous;
        let appearances = &mut self.appearances;
        let all_patch =
            update_list(&mut previous.all_cells, all_cells, |cell| json!(appearances.intern(cell)));
        let seen_patch = update_list(&mut previous.seen_cells, seen_cells, |cell| match cell {
            Some(cell) => json!(appearances.intern(cell)),
            None => Value::Null,
        });
        let sidebar_patch =
            update_list(&mut previous.sidebar, scene.sidebar, |line| json!(line_json(line)));
        let actors_patch = update_list(&mut previous.actors, scene.actors, actor_json);

        self.scenes.push(json!({
            "classes": page_classes(&scene.area),
            "view": view,
            "all": all_patch,
            "seen": seen_patch,
            "sidebar": sidebar_patch,
            "actors": actors_patch,
            "log": lines_json(&scene.activity.log),
            "decisions": scene.activity.decisions,
            "results": scene.activity.results,
            "encounter": scene.encounter,
        }));
        self.log.extend(scene.activity.log);
    }

    /// Returns the chunk's JSON, and starts the next chunk with the end of the log.
    pub fn finish_chunk(&mut self) -> Value {
        let finished = std::mem::take(self);
        let chunk = json!({
            "looks": finished.appearances.entries,
            "earlier": lines_json(&finished.earlier_log),
            "stills": finished.scenes,
        });
        let mut log = finished.earlier_log;
        log.extend(finished.log);
        self.earlier_log = log.split_off(log.len().saturating_sub(MAX_EARLIER_LINES));
        chunk
    }
}

/// Puts `None` in place of each of the `seen` cells that is the same in `all`.
fn without_matching(seen: Vec<MapCell>, all: &[MapCell]) -> Vec<Option<MapCell>> {
    let pairs = seen.into_iter().zip(all);
    pairs.map(|(seen, actual)| if seen == *actual { None } else { Some(seen) }).collect()
}

fn actor_json(actor: &ActorDetails) -> Value {
    let pos = [actor.pos.x, actor.pos.y];
    let marks: Vec<_> = actor.marks.iter().map(|mark| [mark.x, mark.y]).collect();
    let health = [actor.hp, actor.max_hp];
    json!([actor.id, actor.name, pos, health, actor.statuses, actor.thought, marks])
}

/// Replaces `list` with `new`, and returns a patch that does the same. A patch holds the new length
/// and then, for each entry that changes, how many entries are skipped before it and its new value.
fn update_list<T: PartialEq>(
    list: &mut Vec<T>,
    new: Vec<T>,
    mut to_json: impl FnMut(&T) -> Value,
) -> Vec<Value> {
    let mut patch = vec![json!(new.len())];
    let mut skipped: usize = 0;
    for (index, entry) in new.iter().enumerate() {
        if list.get(index) == Some(entry) {
            skipped += 1;
        } else {
            patch.push(json!(skipped));
            patch.push(to_json(entry));
            skipped = 0;
        }
    }
    *list = new;
    patch
}
