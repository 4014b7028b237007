//! Crashes, hostile mods and bad input: nothing is lost, and nothing hangs.
//!
//! With `SHIVER_LONG` set, as by `cargo xtask long`, they take their full size. They print the times
//! that they measure, and never assert them.

mod compiling;
pub mod confined;
mod damage;
mod diary;
mod disk;
mod files;
mod floods;
mod hooks;
mod kills;
mod limits;
mod load;
mod module;
mod patience;
mod power;
mod processes;
mod recordings;
mod soak;
mod sync_tools;
mod terminal;

use crate::rig::{is_long, sized};

/// A fight that never ends, and is never the same two turns running.
const BRAWL: &str = "map = '''\n@s..e\n....e'''
    legend = { s = 'core:skeleton', e = 'classic:enemy' }
    player.hp = 1000000";
