//! `shiver hunt`, and the parts of a scenario that its findings are written with.

mod buggy_mods;
mod commands;
mod expectations;
mod findings;
mod program;
