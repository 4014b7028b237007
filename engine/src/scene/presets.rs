//! Ready-made sets of keys for players who are used to another game.

use super::key_map::Rebinding;
use super::keys::Key::{self, Arrow, Char};
use serde::Deserialize;
use shiver_sdk::Dir;

#[derive(Debug, Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Preset {
    Crawl,
    Brogue,
}

struct PresetBinding {
    command: &'static str,
    keys: &'static [Key],
}

/// Both presets move with these, which leaves `wasd` and `qezc` free for commands.
const VI_MOVES: &[PresetBinding] = &[
    PresetBinding { command: "north", keys: &[Char('k'), Char('8'), Arrow(Dir::North)] },
    PresetBinding { command: "east", keys: &[Char('l'), Char('6'), Arrow(Dir::East)] },
    PresetBinding { command: "south", keys: &[Char('j'), Char('2'), Arrow(Dir::South)] },
    PresetBinding { command: "west", keys: &[Char('h'), Char('4'), Arrow(Dir::West)] },
    PresetBinding { command: "north_east", keys: &[Char('u'), Char('9'), Arrow(Dir::NorthEast)] },
    PresetBinding { command: "south_east", keys: &[Char('n'), Char('3'), Arrow(Dir::SouthEast)] },
    PresetBinding { command: "south_west", keys: &[Char('b'), Char('1'), Arrow(Dir::SouthWest)] },
    PresetBinding { command: "north_west", keys: &[Char('y'), Char('7'), Arrow(Dir::NorthWest)] },
];

const CRAWL: &[PresetBinding] = &[
    PresetBinding { command: "wait", keys: &[Char('.'), Char('s')] },
    PresetBinding { command: "rest", keys: &[Char('5')] },
    PresetBinding { command: "look", keys: &[Char('x')] },
    PresetBinding { command: "throw", keys: &[Char('F'), Char('f')] },
    PresetBinding { command: "abilities", keys: &[Char('a')] },
    PresetBinding { command: "close", keys: &[Char('C')] },
    PresetBinding { command: "exit", keys: &[Char('S')] },
];

const BROGUE: &[PresetBinding] = &[
    PresetBinding { command: "wait", keys: &[Char('z'), Char('.'), Char('5')] },
    PresetBinding { command: "rest", keys: &[Char('Z')] },
    PresetBinding { command: "explore", keys: &[Char('x')] },
    PresetBinding { command: "abilities", keys: &[Char('a')] },
    PresetBinding { command: "history", keys: &[Char('M')] },
    PresetBinding { command: "mods", keys: &[Char('m')] },
    PresetBinding { command: "close", keys: &[Char('c')] },
    PresetBinding { command: "exit", keys: &[Char('S')] },
];

impl Preset {
    pub fn rebindings(self) -> Vec<Rebinding> {
        let commands = match self {
            Self::Crawl => CRAWL,
            Self::Brogue => BROGUE,
        };
        VI_MOVES
            .iter()
            .chain(commands)
            .map(|binding| Rebinding { command: binding.command.into(), keys: binding.keys.into() })
            .collect()
    }
}
