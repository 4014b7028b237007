//! Looks for bugs in mods, and shrinks each to a scenario that shows it.
//!
//! No module here uses one from a row above its own.
//!
//! | Module | Its job |
//! |---|---|
//! | `search` | Shares the seeds among threads, until the time is up |
//! | `hunter` | Plays one seed: a long run, and many small maps |
//! | `findings`, `reproduction` | Keeps each bug once, as files that show it |
//! | `shrink`, `edits`, `snapshot` | Makes a case smaller while it shows the same bug |
//! | `small_maps`, `layouts`, `seeker` | Invents awkward situations, and plays in them |
//! | `episode`, `watcher`, `symptom`, `calls` | Plays commands, and notices what goes wrong |
//! | `case`, `case_text` | A small map with its commands, and the scenario that it is written as |
//! | `coverage`, `sources`, `quarry` | What the mods under test have, and how much of that was reached |

mod calls;
mod case;
mod case_text;
mod coverage;
mod deadline;
mod edits;
mod episode;
mod findings;
mod hunter;
mod layouts;
mod quarry;
mod reproduction;
mod search;
mod seeker;
mod shrink;
mod small_maps;
mod snapshot;
mod sources;
mod symptom;
mod watcher;

pub use findings::Finding;
pub use quarry::Thing;
pub use search::{Hunt, HuntProgress, HuntReport};
