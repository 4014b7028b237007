//! A recording as one HTML file. `page/reels.js` reads what this writes.
//!
//! The file holds packets of deflated JSON: a programme of the whole run, and then its turns in
//! reels. A reel needs no other, and within it each turn says only what differs from the last.

use super::frame::{Looks, classes, numbers, spans};
use super::page::Page;
use crate::diagnostic::Diagnostic;
use crate::journal::Recording;
use crate::replay::verify::Change;
use crate::scene::{Cell, Figure, Line, Still, each_still};
use flate2::Compression;
use flate2::write::DeflateEncoder;
use serde_json::{Value, json};
use std::io::Write;
use std::sync::Arc;

const REEL_TURNS: usize = 250;
/// How many of the log's earlier lines a reel starts with.
const EARLIER_LINES: usize = 40;

pub struct Export<'a> {
    pub themes: &'a [Arc<str>],
    /// The turn to open at, in place of the last bookmark or the start.
    pub turn: Option<u32>,
    pub verified: Option<Verified<'a>>,
}

pub struct Verified<'a> {
    pub changes: &'a [Change],
    /// The verdict in a few lines.
    pub verdict: Vec<String>,
}

impl Export<'_> {
    /// The page, and why it stops short if the recording is damaged.
    pub fn html(&self, recording: &mut Recording) -> (String, Option<Diagnostic>) {
        let (mut packets, mut reel) = (vec![Vec::new()], Reel::default());
        let (mut turns, mut marks) = (Vec::new(), Vec::new());
        let damage = each_still(recording, |still| {
            if reel.stills.len() == REEL_TURNS {
                packets.push(reel.cut());
            }
            for (kind, actor, words) in &still.happened.landmarks {
                marks.push(
                    json!({ "at": turns.len(), "kind": kind, "actor": actor, "words": words }),
                );
            }
            turns.push(still.place.turn);
            reel.add(still);
        });
        packets.push(reel.cut());

        let place_of = |turn| {
            turns.partition_point(|&earlier| earlier < turn).min(turns.len().saturating_sub(1))
        };
        for change in self.verified.iter().flat_map(|verified| verified.changes) {
            let who = change.actor.map(|actor| format!(" {actor}")).unwrap_or_default();
            marks.push(json!({
                "at": place_of(change.turn),
                "kind": "change",
                "actor": change.actor,
                "words": format!("{}{who}, in {} of {}", change.kind, change.hook, change.part),
                "was": change.was,
                "now": change.now,
            }));
        }
        let (world, bookmark) = (&recording.world, recording.bookmarks().last());
        let mut notes = self.verified.as_ref().map(|it| it.verdict.clone()).unwrap_or_default();
        notes.extend(damage.is_err().then(|| "The recording cannot be read any further.".into()));
        packets[0] = deflated(&json!({
            "game": world.game.about.name,
            "seed": world.seed.to_string(),
            "notes": notes,
            "themes": self.themes,
            "firstTurn": turns.first(),
            "length": turns.len(),
            "reelLength": REEL_TURNS,
            "start": place_of(self.turn.or(bookmark.map(|it| it.turn)).unwrap_or(0)),
            "marks": marks,
        }));
        (Page::replay(&packets).html, damage.err())
    }
}

#[derive(Default)]
struct Reel {
    looks: Looks,
    stills: Vec<Value>,
    earlier: Vec<Line>,
    log: Vec<Line>,
    /// The lists as the last turn left them. A cell that is seen just as it is, is `None`.
    all: Vec<Cell>,
    seen: Vec<Option<Cell>>,
    sidebar: Vec<Line>,
    actors: Vec<Figure>,
}

impl Reel {
    fn add(&mut self, still: Still) {
        let (view, looks) = (numbers(still.all.bounds()), &mut self.looks);
        let seen = still.seen.into_values().into_iter().zip(still.all.values());
        let seen = seen.map(|(seen, all)| Some(seen).filter(|seen| seen != all)).collect();
        self.stills.push(json!({
            "classes": classes(&still.place),
            "view": view,
            "all": patch(&mut self.all, still.all.into_values(), |it| json!(looks.number(it))),
            "seen": patch(&mut self.seen, seen, |it| json!(it.as_ref().map(|it| looks.number(it)))),
            "sidebar": patch(&mut self.sidebar, still.sidebar, |line| json!(spans(line))),
            "actors": patch(&mut self.actors, still.actors, figure),
            "log": still.happened.log.iter().map(spans).collect::<Vec<_>>(),
            "decisions": still.happened.decisions,
        }));
        self.log.extend(still.happened.log);
    }

    /// Its packet. What is left is the start of the next reel.
    fn cut(&mut self) -> Vec<u8> {
        let Self { looks, stills, mut earlier, log, .. } = std::mem::take(self);
        let lines: Vec<_> = earlier.iter().map(spans).collect();
        earlier.extend(log);
        self.earlier = earlier.split_off(earlier.len().saturating_sub(EARLIER_LINES));
        deflated(&json!({ "looks": looks.list, "earlier": lines, "stills": stills }))
    }
}

fn figure(it: &Figure) -> Value {
    let marks: Vec<_> = it.marks.iter().map(|pos| [pos.x, pos.y]).collect();
    json!([it.id, it.name, [it.pos.x, it.pos.y], it.health, it.statuses, it.thought, marks])
}

/// Makes `old` into `new`, and says how: the new length, and then for each entry that changes, how
/// many are passed over before it and what it becomes.
fn patch<T: PartialEq>(
    old: &mut Vec<T>,
    new: Vec<T>,
    mut write: impl FnMut(&T) -> Value,
) -> Vec<Value> {
    let (mut patch, mut next) = (vec![json!(new.len())], 0);
    for (n, entry) in new.iter().enumerate().filter(|&(n, entry)| old.get(n) != Some(entry)) {
        patch.extend([json!(n - next), write(entry)]);
        next = n + 1;
    }
    *old = new;
    patch
}

fn deflated(value: &Value) -> Vec<u8> {
    let mut encoder = DeflateEncoder::new(Vec::new(), Compression::best());
    // Writing to memory does not fail.
    encoder
        .write_all(value.to_string().as_bytes())
        .and_then(|()| encoder.finish())
        .unwrap_or_default()
}
