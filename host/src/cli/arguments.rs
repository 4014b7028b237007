//! The subcommands and their flags.
//!
//! The doc comments here are the text of `--help`, and the name of a positional field is shown
//! there too.

use crate::lab::SeedRange;
use crate::mod_selection::ModSelection;
use crate::replay::verify::Compared;
use clap::{Args, Parser, Subcommand, ValueEnum};
use std::path::PathBuf;

/// A moddable roguelike. With no command, it plays.
#[derive(Parser)]
#[command(version, args_conflicts_with_subcommands = true)]
#[command(after_help = "Exit status: 0 done, 1 a check failed, 2 bad input.\n\
    SHIVER_HOME, if set, is the folder for saves, installed mods, settings and the cache.")]
pub struct CliArgs {
    #[command(subcommand)]
    pub command: Option<CliCommand>,
    #[command(flatten)]
    pub play: PlayArgs,
}

#[derive(Subcommand)]
pub enum CliCommand {
    /// Play in the terminal, going on with the game's current run if there is one
    Play(PlayArgs),
    /// Play in a browser, with the same saves
    Serve(ServeArgs),
    /// Write a game as one HTML file that anyone can play, with no server
    Export(ExportArgs),
    /// Play without a terminal, and print how the run stands
    Run(RunArgs),
    /// Watch a recorded run, or with --verify see what the mods would now make different in it
    Replay(ReplayArgs),
    /// Make a scenario of one turn of a recorded run
    Capture(CaptureArgs),
    /// Play many seeds, and report on them
    Sim(SimArgs),
    /// Look for bugs in mods, and write a small scenario that shows each
    Hunt(HuntArgs),
    /// Set monsters against monsters
    Arena(ArenaArgs),
    /// List encounters, play one, or see its odds, for a made-up player
    #[command(subcommand)]
    Encounter(EncounterSubcommand),
    /// Make, build, check, test, share and install mods
    Mod(ModArgs),
    /// List the classes that a theme for the browser can style, or those that one has missed
    Theme(ThemeArgs),
    /// Print completions for a shell
    Completions { shell: clap_complete::Shell },
}

#[derive(Args)]
pub struct LoadArgs {
    /// Load the mod in this folder or pack, in place of any other of its id; repeatable
    #[arg(long = "mod", value_name = "PATH")]
    pub folders: Vec<PathBuf>,
    /// Give a mod's setting a value; repeatable
    #[arg(long = "set", value_name = "ID=VALUE")]
    settings: Vec<String>,
    /// Build each Rust --mod as a shared library and run that, with NO SANDBOX, for a debugger
    #[arg(long, requires = "folders")]
    native: bool,
}

impl LoadArgs {
    pub fn selection(&self) -> ModSelection {
        ModSelection {
            paths: self.folders.clone(),
            setting_flags: self.settings.clone(),
            is_native: self.native,
        }
    }
}

/// Which run, with which mods.
#[derive(Args)]
pub struct WhichRunArgs {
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
    pub mods: LoadArgs,
}

#[derive(Args)]
pub struct PlayArgs {
    #[command(flatten)]
    pub run: WhichRunArgs,
    /// Start on this scenario's map
    #[arg(long, value_name = "FILE")]
    pub scenario: Option<PathBuf>,
    /// Start a new run; the old one's recording is kept
    #[arg(long)]
    pub new: bool,
    /// Play the seed that everyone has today
    #[arg(long, conflicts_with = "seed")]
    pub daily: bool,
    /// Send the terminal nothing but ASCII
    #[arg(long)]
    pub ascii: bool,
    /// Build and reload each --mod whenever one of its files is saved
    #[arg(long)]
    pub watch: bool,
}

#[derive(Args)]
#[command(mut_arg("ascii", |ascii| ascii.hide(true)))]
pub struct ServeArgs {
    #[command(flatten)]
    pub play: PlayArgs,
    /// The port to listen on, at 127.0.0.1 [default: any that is free]
    #[arg(long, value_name = "N")]
    pub port: Option<u16>,
    /// A folder with theme.css and its pictures, in place of your usual one
    #[arg(long, value_name = "DIR")]
    pub theme: Option<PathBuf>,
}

#[derive(Args)]
pub struct ExportArgs {
    /// Offer only this game
    #[arg(long, value_name = "ID")]
    pub game: Option<String>,
    /// A folder with theme.css and its pictures, to lay over the mods' themes
    #[arg(long, value_name = "DIR")]
    pub theme: Option<PathBuf>,
    /// The page to write
    #[arg(long, value_name = "FILE.html")]
    pub out: PathBuf,
    #[command(flatten)]
    pub mods: LoadArgs,
    /// Print what was written as JSON
    #[arg(long)]
    pub json: bool,
}

#[derive(Args)]
pub struct ThemeArgs {
    /// The folder of the theme to check
    pub dir: Option<PathBuf>,
    /// List only the things of this mod; repeatable
    #[arg(long, value_name = "ID")]
    pub of: Vec<String>,
    /// Load the mod in this folder or pack too; repeatable
    #[arg(long = "mod", value_name = "PATH")]
    pub mods: Vec<PathBuf>,
    /// Print one JSON object
    #[arg(long)]
    pub json: bool,
}

#[derive(Args)]
pub struct RunArgs {
    /// A scenario file, in place of the game's first level
    pub scenario: Option<PathBuf>,
    #[command(flatten)]
    pub run: WhichRunArgs,
    /// Play N more turns [default: until the keys run out; otherwise 1000, or for a bot 20000]
    #[arg(long, value_name = "N")]
    pub turns: Option<u32>,
    /// The characters that a player would type; when they run out, the player waits
    #[arg(long, allow_hyphen_values = true)]
    pub keys: Option<String>,
    /// Let a bot play: idle, random, brawler, or a mod's
    #[arg(long, value_name = "NAME", conflicts_with = "keys")]
    pub bot: Option<String>,
    /// Start from the profile in this file, and write to it what the mods keep
    #[arg(long, value_name = "FILE")]
    pub profile: Option<PathBuf>,
    /// Report each mod's and each part's fuel, and its worst call
    #[arg(long)]
    pub fuel: bool,
    /// Print the summary as JSON
    #[arg(long)]
    pub json: bool,
}

#[derive(Args)]
pub struct OnlyArgs {
    /// Compare only this in a recording, and not the outcomes too
    #[arg(long, value_enum, value_name = "WHAT")]
    only: Option<OnlyCompared>,
}

#[derive(Clone, Copy, ValueEnum)]
enum OnlyCompared {
    Decisions,
}

impl OnlyArgs {
    pub fn compared(&self) -> Compared {
        match self.only {
            Some(OnlyCompared::Decisions) => Compared::OnlyDecisions,
            None => Compared::DecisionsAndOutcomes,
        }
    }
}

#[derive(Args)]
#[command(mut_arg("only", |only| only.requires("verify")))]
pub struct ReplayArgs {
    /// A save, or with --verify a folder of them
    pub file: PathBuf,
    /// Show the state after turn N, or verify only that turn
    #[arg(long, value_name = "N")]
    pub turn: Option<u32>,
    /// Run the mods on each recorded situation, and list the decisions and outcomes that differ
    #[arg(long)]
    pub verify: bool,
    #[command(flatten)]
    pub only: OnlyArgs,
    /// Compare with this other build of a mod, and not with the recording
    #[arg(long, value_name = "PATH", requires = "verify")]
    pub against: Option<PathBuf>,
    /// Print the run as a page of text to share, and do not open the viewer
    #[arg(long, conflicts_with_all = ["verify", "html", "json"])]
    pub account: bool,
    /// Send the terminal nothing but ASCII
    #[arg(long)]
    pub ascii: bool,
    /// Write the run to OUT as one page for any browser, and do not open the viewer
    #[arg(long, value_name = "OUT")]
    pub html: Option<PathBuf>,
    /// A folder with theme.css and its pictures, for that page
    #[arg(long, value_name = "DIR", requires = "html")]
    pub theme: Option<PathBuf>,
    #[command(flatten)]
    pub mods: LoadArgs,
    /// Print JSON, and do not open the viewer
    #[arg(long)]
    pub json: bool,
}

#[derive(Args)]
pub struct CaptureArgs {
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
pub struct SimArgs {
    /// A scenario file, in place of the game's first level
    pub scenario: Option<PathBuf>,
    /// The game to play
    #[arg(long, value_name = "ID")]
    pub game: Option<String>,
    /// The seeds from A up to B, leaving out B
    #[arg(long, value_name = "A..B", required_unless_present = "merge")]
    pub seeds: Option<SeedRange>,
    /// Stop each run after N turns [default: as in `run`]
    #[arg(long, value_name = "N")]
    pub turns: Option<u32>,
    /// Who plays: idle, random, brawler, or a mod's [default: brawler, or a scenario's own keys]
    #[arg(long, value_name = "NAME")]
    pub bot: Option<String>,
    /// How many threads to use [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    pub jobs: Option<u16>,
    /// Start each run from the profile in this file, which is not changed
    #[arg(long, value_name = "FILE")]
    pub profile: Option<PathBuf>,
    /// Play the same seeds with this other build of a mod too, and report the difference
    #[arg(long, value_name = "PATH")]
    pub against: Option<PathBuf>,
    /// Report each mod's and each part's fuel, and its worst call
    #[arg(long)]
    pub fuel: bool,
    /// Play nothing, and report on these files from `sim --json` as one sweep
    #[arg(long, value_name = "FILE", num_args = 1.., conflicts_with_all = ["scenario", "game", "seeds", "turns", "bot", "profile", "against", "fuel"])]
    pub merge: Vec<PathBuf>,
    #[command(flatten)]
    pub mods: LoadArgs,
    /// Print JSON
    #[arg(long)]
    pub json: bool,
}

#[derive(Args)]
pub struct HuntArgs {
    /// A scenario file, in place of the whole game
    pub scenario: Option<PathBuf>,
    /// The game to play [default: the mods' own games, or else the default game]
    #[arg(long, value_name = "ID")]
    pub game: Option<String>,
    /// The seeds from A up to B, leaving out B
    #[arg(long, value_name = "A..B", default_value = "0..1000000")]
    pub seeds: SeedRange,
    /// Stop after N seconds, even if there are seeds left
    #[arg(long, value_name = "N", default_value_t = 60, value_parser = clap::value_parser!(u32).range(1..=10_000_000))]
    pub seconds: u32,
    /// How many threads to use [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    pub jobs: Option<u16>,
    /// Start each run from the profile in this file, which is not changed
    #[arg(long, value_name = "FILE")]
    pub profile: Option<PathBuf>,
    /// The folder in which each finding gets a folder
    #[arg(long, value_name = "DIR")]
    pub out: PathBuf,
    #[command(flatten)]
    pub mods: LoadArgs,
    /// Print JSON
    #[arg(long)]
    pub json: bool,
}

#[derive(Args)]
pub struct ArenaArgs {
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
    pub mods: LoadArgs,
    /// Print JSON
    #[arg(long)]
    pub json: bool,
}

#[derive(Subcommand)]
pub enum EncounterSubcommand {
    /// List them all, or with --player those that the player could meet
    List(EncounterArgs),
    /// Start one, make the choices given, and print what happens
    Play(EncounterChoicesArgs),
    /// Print the chance of each result of each option: exact for data, sampled for code
    Odds {
        #[command(flatten)]
        encounter: EncounterChoicesArgs,
        /// How many seeds to try an encounter in code on
        #[arg(long, value_name = "N", default_value_t = 1000, value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
        samples: u32,
    },
}

#[derive(Args)]
pub struct EncounterArgs {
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
    pub mods: LoadArgs,
    /// Print JSON
    #[arg(long)]
    pub json: bool,
}

#[derive(Args)]
pub struct EncounterChoicesArgs {
    /// The encounter
    pub id: String,
    /// An option, by its id or number; repeat it for each step
    #[arg(long, value_name = "OPTION")]
    pub choose: Vec<String>,
    #[command(flatten)]
    pub common: EncounterArgs,
}

#[derive(Args)]
pub struct ModArgs {
    #[command(subcommand)]
    pub command: ModSubcommand,
    /// Print JSON
    #[arg(long, global = true)]
    pub json: bool,
}

#[derive(Subcommand)]
pub enum ModSubcommand {
    /// Start a mod in ./NAME, with a passing test
    New {
        name: PathBuf,
        #[arg(long, value_enum, default_value = "monster")]
        template: TemplateName,
    },
    /// Compile its code to mod.wasm
    Build(ModFolderArgs),
    /// Report all that is wrong with it, and give each monster and encounter a short trial
    Check(ModFolderArgs),
    /// Run the scenarios and verify the recordings under its tests/
    Test(ModTestArgs),
    /// Write it as one file, ./ID.shiver
    Pack(ModFolderArgs),
    /// Have `play` load these folders, packs or zips from now on: all of them, or none
    Install {
        #[arg(required = true, value_name = "PATH")]
        paths: Vec<PathBuf>,
    },
    /// Take out a mod that Shiver installed
    Remove { id: String },
    /// List the bundled and the installed mods
    List,
    /// Load an installed mod again
    Enable { id: String },
    /// Keep an installed mod, but stop loading it
    Disable { id: String },
}

#[derive(Clone, Copy, ValueEnum)]
pub enum TemplateName {
    /// A monster in Rust
    Monster,
    /// A monster in Lua, which needs no compiler
    Lua,
    /// A whole small game in Lua
    Game,
    /// An encounter in Rust
    Encounter,
    /// A monster that needs no compiler
    Data,
    /// A monster in C
    C,
}

#[derive(Args)]
pub struct ModFolderArgs {
    /// The mod's folder
    #[arg(default_value = ".")]
    pub path: PathBuf,
    /// Another mod to load with it; repeatable
    #[arg(long = "mod", value_name = "PATH")]
    pub others: Vec<PathBuf>,
}

#[derive(Args)]
pub struct ModTestArgs {
    #[command(flatten)]
    pub target: ModFolderArgs,
    /// Run only the tests that have this in their name
    #[arg(long, value_name = "TEXT")]
    pub filter: Option<String>,
    /// Record each recording that has changed again, from its commands
    #[arg(long)]
    pub bless: bool,
    /// Also write the results to FILE, in the JUnit format
    #[arg(long, value_name = "FILE")]
    pub junit: Option<PathBuf>,
    #[command(flatten)]
    pub only: OnlyArgs,
}
