//! Writes a recording as one HTML file. `page/chunks.js` reads what this writes.
//!
//! The file holds packets of deflated JSON. The first is an overview of the whole run, and each of
//! the others is a chunk of its turns.

use super::chunk::{ChunkEncoder, TURNS_PER_CHUNK};
use super::document::HtmlDocument;
use crate::diagnostic::Diagnostic;
use crate::journal::Recording;
use crate::replay::verify::{ChangedDecision, ChangedOutcome};
use crate::scene::{Landmark, paint_each_turn};
use flate2::Compression;
use flate2::write::DeflateEncoder;
use serde_json::{Value, json};
use std::io::Write;
use std::sync::Arc;

/// What goes into an exported replay besides the recording.
pub struct HtmlExport<'a> {
    pub themes: &'a [Arc<str>],
    /// The turn to open at, in place of the last bookmark or the start.
    pub start_turn: Option<u32>,
    pub verify_results: Option<VerifyResults<'a>>,
}

/// What verifying the recording found, for the page to show.
pub struct VerifyResults<'a> {
    pub changes: &'a [ChangedDecision],
    pub outcomes: &'a [ChangedOutcome],
    /// The verdict in a few lines.
    pub verdict: Vec<String>,
}

pub struct ExportedPage {
    pub html: String,
    /// Why the page stops short, if the recording is damaged.
    pub damage: Option<Diagnostic>,
}

impl HtmlExport<'_> {
    pub fn html(&self, recording: &mut Recording) -> ExportedPage {
        let turns = EncodedTurns::read(recording);
        let mut packets = vec![deflate(&self.overview(recording, &turns))];
        packets.extend(turns.chunks);
        ExportedPage { html: HtmlDocument::replay(&packets).html, damage: turns.damage }
    }

    fn overview(&self, recording: &Recording, turns: &EncodedTurns) -> Value {
        let mut marks = turns.marks.clone();
        let mut notes = Vec::new();
        if let Some(results) = &self.verify_results {
            for change in results.changes {
                marks.push(change_mark(change, turns.index_of(change.turn)));
            }
            notes.extend_from_slice(&results.verdict);
        }
        if turns.damage.is_some() {
            notes.push("The recording cannot be read any further.".into());
        }
        let bookmarked_turn = recording.bookmarks().last().map(|bookmark| bookmark.turn);
        let start_turn = self.start_turn.or(bookmarked_turn).unwrap_or(0);
        json!({
            "game": recording.world.game.about.name,
            "seed": recording.world.seed.to_string(),
            "notes": notes,
            "themes": self.themes,
            "firstTurn": turns.numbers.first(),
            "length": turns.numbers.len(),
            "reelLength": TURNS_PER_CHUNK,
            "start": turns.index_of(start_turn),
            "marks": marks,
        })
    }
}

/// All the turns of a recording that can be read.
struct EncodedTurns {
    /// The deflated chunks.
    chunks: Vec<Vec<u8>>,
    /// The number of each turn, in order.
    numbers: Vec<u32>,
    /// The marks for the timeline, such as deaths and faults.
    marks: Vec<Value>,
    /// Why the turns stop short, if they do.
    damage: Option<Diagnostic>,
}

impl EncodedTurns {
    fn read(recording: &mut Recording) -> Self {
        let mut encoder = ChunkEncoder::default();
        let mut chunks = Vec::new();
        let mut numbers = Vec::new();
        let mut marks = Vec::new();
        let outcome = paint_each_turn(recording, |scene| {
            if encoder.is_full() {
                chunks.push(deflate(&encoder.finish_chunk()));
            }
            let index = numbers.len();
            for Landmark { kind, actor, text } in &scene.activity.landmarks {
                marks.push(json!({ "at": index, "kind": kind, "actor": actor, "words": text }));
            }
            numbers.push(scene.area.turn);
            encoder.add_turn(scene);
        });
        chunks.push(deflate(&encoder.finish_chunk()));
        Self { chunks, numbers, marks, damage: outcome.err() }
    }

    /// The index of the first turn that is not before `turn`, or else of the last turn.
    fn index_of(&self, turn: u32) -> usize {
        let index = self.numbers.partition_point(|&number| number < turn);
        index.min(self.numbers.len().saturating_sub(1))
    }
}

/// The timeline's mark for a decision that came out differently when it was verified.
fn change_mark(change: &ChangedDecision, index: usize) -> Value {
    let who = change.actor.map(|actor| format!(" {actor}")).unwrap_or_default();
    json!({
        "at": index,
        "kind": "change",
        "actor": change.actor,
        "words": format!("{}{who}, in {} of {}", change.kind, change.hook, change.part),
        "was": change.was,
        "now": change.now,
    })
}

fn deflate(value: &Value) -> Vec<u8> {
    let mut encoder = DeflateEncoder::new(Vec::new(), Compression::best());
    // Writing to memory does not fail.
    _ = encoder.write_all(value.to_string().as_bytes());
    encoder.finish().unwrap_or_default()
}
