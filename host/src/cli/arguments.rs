//! The command line.

use super::loading::Mods;
use super::workbench::Mod;
use crate::lab::Seeds;
use clap::{Args, Parser, Subcommand};
use std::path::PathBuf;

/// A moddable roguelike. With no command, it plays.
#[derive(Parser)]
#[command(version, args_conflicts_with_subcommands = true)]
#[command(after_help = "Exit status: 0 done, 1 a check failed, 2 bad input.\n\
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
    /// Play in a browser, with the same saves
    Serve(Serve),
    /// Play without a terminal, and print how the run stands
    Run(Run),
    /// Watch a recorded run, or with --verify see which of its decisions the mods now make otherwise
    Replay(Replay),
    /// Make a scenario of one turn of a recorded run
    Capture(Capture),
    /// Play many seeds, and report on them
    Sim(Sim),
    /// Set monsters against monsters
    Arena(Arena),
    /// List encounters, play one, or see its odds, for a made-up player
    #[command(subcommand)]
    Encounter(Encounter),
    /// Make, build, check, test, share and install mods
    Mod(Mod),
    /// Print completions for a shell
    Completions { shell: clap_complete::Shell },
}

/// Which run, with which mods.
#[derive(Args)]
pub struct Choice {
    /// The game to play
    #[arg(long, value_name = "ID")]
    pub game: Option<String>,
    /// Any number from 0 to 2^64 - 1 [default: random in `play` and `serve`, 0 in `run`]
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// Continue the run in FILE, or start it there
    #[arg(long, value_name = "FILE")]
    pub save: Option<PathBuf>,
    #[command(flatten)]
    pub mods: Mods,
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
    /// Build and reload each --mod whenever one of its files is saved
    #[arg(long)]
    pub watch: bool,
}

#[derive(Args)]
pub struct Serve {
    #[command(flatten)]
    pub play: Play,
    /// The port to listen on, at 127.0.0.1 [default: any that is free]
    #[arg(long, value_name = "N")]
    pub port: Option<u16>,
    /// A folder with theme.css and its pictures, in place of your usual one
    #[arg(long, value_name = "DIR")]
    pub theme: Option<PathBuf>,
}

#[derive(Args)]
pub struct Run {
    /// A scenario file, in place of the game's first level
    pub scenario: Option<PathBuf>,
    #[command(flatten)]
    pub choice: Choice,
    /// Play N more turns [default: until the keys run out; otherwise 1000, or for a bot 20000]
    #[arg(long, value_name = "N")]
    pub turns: Option<u32>,
    /// The characters that a player would type; when they run out, the player waits
    #[arg(long, allow_hyphen_values = true)]
    pub keys: Option<String>,
    /// Let a bot play: idle, random, brawler, or a mod's
    #[arg(long, value_name = "NAME", conflicts_with = "keys")]
    pub bot: Option<String>,
    /// Print the summary as JSON
    #[arg(long)]
    pub json: bool,
}

#[derive(Args)]
pub struct Replay {
    /// A save, or with --verify a folder of them
    pub file: PathBuf,
    /// Show the state after turn N, or verify only that turn
    #[arg(long, value_name = "N")]
    pub turn: Option<u32>,
    /// Run the mods on each recorded situation, and list the decisions that differ
    #[arg(long)]
    pub verify: bool,
    /// Compare with this other build of a mod, and not with the recording
    #[arg(long, value_name = "PATH", requires = "verify")]
    pub against: Option<PathBuf>,
    /// Write the run to OUT as one page for any browser, and do not open the viewer
    #[arg(long, value_name = "OUT")]
    pub html: Option<PathBuf>,
    /// A folder with theme.css and its pictures, for that page
    #[arg(long, value_name = "DIR", requires = "html")]
    pub theme: Option<PathBuf>,
    #[command(flatten)]
    pub mods: Mods,
    /// Print JSON, and do not open the viewer
    #[arg(long)]
    pub json: bool,
}

#[derive(Args)]
pub struct Capture {
    /// A save
    pub file: PathBuf,
    /// The turn that the scenario plays again
    #[arg(long, value_name = "N")]
    pub turn: u32,
    /// The folder to write it into
    #[arg(long, value_name = "DIR")]
    pub out: PathBuf,
    /// A mod for the scenario to load; repeatable
    #[arg(long = "mod", value_name = "PATH")]
    pub mods: Vec<PathBuf>,
    /// Print JSON
    #[arg(long)]
    pub json: bool,
}

#[derive(Args)]
pub struct Sim {
    /// A scenario file, in place of the game's first level
    pub scenario: Option<PathBuf>,
    /// The game to play
    #[arg(long, value_name = "ID")]
    pub game: Option<String>,
    /// The seeds from A up to B, leaving out B
    #[arg(long, value_name = "A..B", required_unless_present = "merge")]
    pub seeds: Option<Seeds>,
    /// Stop each run after N turns [default: as in `run`]
    #[arg(long, value_name = "N")]
    pub turns: Option<u32>,
    /// Who plays: idle, random, brawler, or a mod's [default: brawler, or a scenario's own keys]
    #[arg(long, value_name = "NAME")]
    pub bot: Option<String>,
    /// How many threads to use [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    pub jobs: Option<u16>,
    /// Play the same seeds with this other build of a mod too, and report the difference
    #[arg(long, value_name = "PATH")]
    pub against: Option<PathBuf>,
    /// Play nothing, and report on these files from `sim --json` as one sweep
    #[arg(long, value_name = "FILE", num_args = 1.., conflicts_with_all = ["scenario", "game", "seeds", "turns", "bot", "against"])]
    pub merge: Vec<PathBuf>,
    #[command(flatten)]
    pub mods: Mods,
    /// Print JSON
    #[arg(long)]
    pub json: bool,
}

#[derive(Args)]
pub struct Arena {
    /// Who fights, as in "brute + skeleton vs 3 hound"
    pub bout: String,
    /// How many rounds to play
    #[arg(long, value_name = "N", default_value_t = 100, value_parser = clap::value_parser!(u32).range(1..))]
    pub rounds: u32,
    /// Watch one round
    #[arg(long, conflicts_with_all = ["rounds", "json"])]
    pub watch: bool,
    /// The first round's seed
    #[arg(long, value_name = "N", default_value_t = 0)]
    pub seed: u64,
    #[command(flatten)]
    pub mods: Mods,
    /// Print JSON
    #[arg(long)]
    pub json: bool,
}

#[derive(Subcommand)]
pub enum Encounter {
    /// List them all, or with --player those that the player could meet
    List(Visitor),
    /// Start one, make the choices given, and print what happens
    Play(Visit),
    /// Print the chance of each result of each option: exact for data, sampled for code
    Odds {
        #[command(flatten)]
        visit: Visit,
        /// How many seeds to try an encounter in code on
        #[arg(long, value_name = "N", default_value_t = 1000, value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
        samples: u32,
    },
}

#[derive(Args)]
pub struct Visitor {
    /// The player, as in gold=0,hp=10,depth=2,has(tonic)=1,flag(mod:name)=1
    #[arg(long, value_name = "VALUES")]
    pub player: Option<String>,
    /// The game whose rules and player to start from [default: those of a scenario]
    #[arg(long, value_name = "ID")]
    pub game: Option<String>,
    /// Any number from 0 to 2^64 - 1
    #[arg(long, value_name = "N", default_value_t = 0)]
    pub seed: u64,
    #[command(flatten)]
    pub mods: Mods,
    /// Print JSON
    #[arg(long)]
    pub json: bool,
}

#[derive(Args)]
pub struct Visit {
    /// The encounter
    pub id: String,
    /// An option, by its id or number; repeat it for each step
    #[arg(long, value_name = "OPTION")]
    pub choose: Vec<String>,
    #[command(flatten)]
    pub visitor: Visitor,
}
