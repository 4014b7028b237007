//! The command line.

use crate::content::{Definitions, Settings, set_from_flag};
use crate::diagnostic::Diagnostic;
use clap::{Args, Parser, Subcommand};
use std::path::PathBuf;

/// A moddable roguelike. With no command, it plays.
#[derive(Parser)]
#[command(version, args_conflicts_with_subcommands = true)]
#[command(after_help = "Exit status: 0 done, 1 an expectation failed, 2 bad input.\n\
    SHIVER_HOME, if set, is the folder for saves, installed mods, settings and the cache.")]
pub struct Arguments {
    #[command(subcommand)]
    pub command: Option<Command>,
    #[command(flatten)]
    pub play: Play,
}

#[derive(Subcommand)]
pub enum Command {
    /// Play in the terminal, going on with the game's current run if there is one
    Play(Play),
    /// Play without a terminal, and print how the run stands
    Run(Run),
    /// Print how a recorded run stands; no mod is needed
    Replay(Replay),
}

/// Which run, with which mods.
#[derive(Args)]
pub struct Choice {
    /// The game to play
    #[arg(long, value_name = "ID")]
    pub game: Option<String>,
    /// Any number from 0 to 2^64 - 1 [default: random in `play`, 0 in `run`]
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// Continue the run in FILE, or start it there
    #[arg(long, value_name = "FILE")]
    pub save: Option<PathBuf>,
    /// Load the mod in this folder, in place of any other of its id; repeatable
    #[arg(long = "mod", value_name = "PATH")]
    pub mods: Vec<PathBuf>,
    /// Give a mod's setting a value; repeatable
    #[arg(long = "set", value_name = "ID=VALUE")]
    settings: Vec<String>,
}

impl Choice {
    pub fn settings(&self, defs: &Definitions) -> Result<Settings, Diagnostic> {
        self.settings.iter().map(|flag| set_from_flag(flag, defs)).collect()
    }
}

#[derive(Args)]
pub struct Play {
    #[command(flatten)]
    pub choice: Choice,
    /// Start on this scenario's map
    #[arg(long, value_name = "FILE")]
    pub scenario: Option<PathBuf>,
    /// Start a new run; the old one's recording is kept
    #[arg(long)]
    pub new: bool,
}

#[derive(Args)]
pub struct Run {
    /// A scenario file, in place of the game's first level
    pub scenario: Option<PathBuf>,
    #[command(flatten)]
    pub choice: Choice,
    /// Play N more turns [default: until the keys run out; with no keys, 1000]
    #[arg(long, value_name = "N")]
    pub turns: Option<u32>,
    /// The characters that a player would type; when they run out, the player waits
    #[arg(long, allow_hyphen_values = true)]
    pub keys: Option<String>,
    /// Print the summary as JSON
    #[arg(long)]
    pub json: bool,
}

#[derive(Args)]
pub struct Replay {
    /// A save
    pub file: PathBuf,
    /// Stop after turn N
    #[arg(long, value_name = "N")]
    pub turn: Option<u32>,
    /// Print the summary as JSON
    #[arg(long)]
    pub json: bool,
}
