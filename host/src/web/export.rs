//! Writes a recording as one HTML file. `page/chunks.js` reads what this writes.
//!
//! The file holds packets of deflated JSON. The first is an overview of the whole run, and each of
//! the others is a chunk of its scenes.

use super::chunk::{ChunkEncoder, SCENES_PER_CHUNK};
use super::document::HtmlDocument;
use super::marks::{Mark, MarkKind};
use crate::diagnostic::Diagnostic;
use crate::journal::Recording;
use crate::replay::verify::{ChangedDecision, ChangedOutcome};
use crate::scene::{LandmarkKind, paint_each_turn};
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
        let scenes = EncodedScenes::read(recording);
        let mut packets = vec![deflate(&self.overview(recording, &scenes))];
        packets.extend(scenes.chunks);
        ExportedPage { html: HtmlDocument::replay(&packets).html, damage: scenes.damage }
    }

    fn overview(&self, recording: &Recording, scenes: &EncodedScenes) -> Value {
        let mut changes = Vec::new();
        let mut notes = Vec::new();
        if let Some(results) = &self.verify_results {
            for change in results.changes {
                changes.push(Mark::changed_decision(change, scenes.index_of(change.turn)));
            }
            for change in results.outcomes {
                changes.push(Mark::changed_outcome(change, scenes.index_of(change.turn)));
            }
            notes.extend_from_slice(&results.verdict);
        }
        if scenes.damage.is_some() {
            notes.push("The recording cannot be read any further.".into());
        }
        let mut marks: Vec<&Mark> = scenes.marks.iter().chain(&changes).collect();
        marks.sort_by_key(|mark| mark.at);

        let start = match self.start_turn {
            Some(turn) => scenes.index_of(turn),
            None => scenes.index_of_last_bookmark().unwrap_or(0),
        };
        json!({
            "game": recording.world.game.about.name,
            "seed": recording.world.seed.to_string(),
            "notes": notes,
            "themes": self.themes,
            "turns": scenes.turns,
            "reelLength": SCENES_PER_CHUNK,
            "start": start,
            "marks": marks,
        })
    }
}

/// All the scenes of a recording that can be read.
struct EncodedScenes {
    /// The deflated chunks.
    chunks: Vec<Vec<u8>>,
    /// The turn of each scene. A number is repeated for a scene that is between two turns.
    turns: Vec<u32>,
    /// The marks for the timeline, such as deaths and faults.
    marks: Vec<Mark>,
    /// Why the scenes stop short, if they do.
    damage: Option<Diagnostic>,
}

impl EncodedScenes {
    fn read(recording: &mut Recording) -> Self {
        let mut encoder = ChunkEncoder::default();
        let mut chunks = Vec::new();
        let mut turns = Vec::new();
        let mut marks = Vec::new();
        let outcome = paint_each_turn(recording, |scene| {
            if encoder.is_full() {
                chunks.push(deflate(&encoder.finish_chunk()));
            }
            for landmark in &scene.activity.landmarks {
                marks.push(Mark::landmark(landmark, turns.len()));
            }
            turns.push(scene.area.turn);
            encoder.add_scene(scene);
        });
        chunks.push(deflate(&encoder.finish_chunk()));
        Self { chunks, turns, marks, damage: outcome.err() }
    }

    /// The index of the first scene that is not before `turn`, or else of the last scene.
    fn index_of(&self, turn: u32) -> usize {
        let index = self.turns.partition_point(|&number| number < turn);
        index.min(self.turns.len().saturating_sub(1))
    }

    fn index_of_last_bookmark(&self) -> Option<usize> {
        let bookmark = MarkKind::Landmark(LandmarkKind::Bookmark);
        self.marks.iter().rfind(|mark| mark.kind == bookmark).map(|mark| mark.at)
    }
}

fn deflate(value: &Value) -> Vec<u8> {
    let mut encoder = DeflateEncoder::new(Vec::new(), Compression::best());
    // Writing to memory does not fail.
    _ = encoder.write_all(value.to_string().as_bytes());
    encoder.finish().unwrap_or_default()
}
