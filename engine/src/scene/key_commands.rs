//! The commands that a key can give on the map, with their names, labels and default keys.

use super::keys::Key::{self, Char};
use shiver_sdk::{Dir, Id, Way};

/// Something that a key does on the map.
#[derive(Debug, Clone, PartialEq)]
pub enum KeyCommand {
    Move(Dir),
    Run(Dir),
    Wait,
    Rest,
    Explore,
    Fight,
    Stairs(Way),
    PickUp,
    Inventory,
    Throw,
    Abilities,
    CloseDoor,
    Pause,
    Faster,
    Slower,
    Look,
    History,
    Menu,
    Help,
    Report,
    Mods,
    Title,
    Abandon,
    Console,
    Overlay,
    Redo,
    Exit,
    /// A mod's command, by its ability.
    Ability(Id),
    /// A mod's command, by the encounter that it opens.
    Encounter(Id),
}

/// Which runs have a command.
#[derive(Clone, Copy)]
pub enum Availability {
    Always,
    /// The player acts, and is not played by a brain.
    PlayerActs,
    /// The game plays on by a clock.
    HasClock,
    /// The run is of a whole game, not of a scenario.
    WholeGame,
    Debugging,
}

/// A command that no mod supplies, other than a move.
pub struct BuiltinCommand {
    /// Its name in the settings file, and in braces in a message.
    pub name: &'static str,
    pub keys: &'static [Key],
    /// What the help and the menu call it.
    pub label: &'static str,
    pub command: KeyCommand,
    pub availability: Availability,
}

/// The help and the menu list these in this order. If two have one key, the earlier gets it.
pub const BUILTIN_COMMANDS: &[BuiltinCommand] = &[
    BuiltinCommand {
        name: "wait",
        keys: &[Char('.'), Char('5')],
        label: "wait a turn",
        command: KeyCommand::Wait,
        availability: Availability::Always,
    },
    BuiltinCommand {
        name: "rest",
        keys: &[Char('r')],
        label: "rest until healed",
        command: KeyCommand::Rest,
        availability: Availability::PlayerActs,
    },
    BuiltinCommand {
        name: "explore",
        keys: &[Char('o')],
        label: "explore",
        command: KeyCommand::Explore,
        availability: Availability::PlayerActs,
    },
    BuiltinCommand {
        name: "fight",
        keys: &[Key::Tab],
        label: "fight the nearest enemy",
        command: KeyCommand::Fight,
        availability: Availability::PlayerActs,
    },
    BuiltinCommand {
        name: "down",
        keys: &[Char('>')],
        label: "go down, or to the stairs",
        command: KeyCommand::Stairs(Way::Down),
        availability: Availability::PlayerActs,
    },
    BuiltinCommand {
        name: "up",
        keys: &[Char('<')],
        label: "go up, or to the stairs",
        command: KeyCommand::Stairs(Way::Up),
        availability: Availability::PlayerActs,
    },
    BuiltinCommand {
        name: "pick_up",
        keys: &[Char('g'), Char(',')],
        label: "pick up",
        command: KeyCommand::PickUp,
        availability: Availability::PlayerActs,
    },
    BuiltinCommand {
        name: "inventory",
        keys: &[Char('i')],
        label: "inventory",
        command: KeyCommand::Inventory,
        availability: Availability::PlayerActs,
    },
    BuiltinCommand {
        name: "throw",
        keys: &[Char('t')],
        label: "throw",
        command: KeyCommand::Throw,
        availability: Availability::PlayerActs,
    },
    BuiltinCommand {
        name: "abilities",
        keys: &[Char('f')],
        label: "use an ability",
        command: KeyCommand::Abilities,
        availability: Availability::PlayerActs,
    },
    BuiltinCommand {
        name: "close",
        keys: &[Char('+')],
        label: "close a door",
        command: KeyCommand::CloseDoor,
        availability: Availability::PlayerActs,
    },
    BuiltinCommand {
        name: "pause",
        keys: &[Char(' ')],
        label: "pause, or go on",
        command: KeyCommand::Pause,
        availability: Availability::HasClock,
    },
    BuiltinCommand {
        name: "faster",
        keys: &[Char('+'), Char('=')],
        label: "speed the clock up",
        command: KeyCommand::Faster,
        availability: Availability::HasClock,
    },
    BuiltinCommand {
        name: "slower",
        keys: &[Char('-')],
        label: "slow the clock down",
        command: KeyCommand::Slower,
        availability: Availability::HasClock,
    },
    BuiltinCommand {
        name: "look",
        keys: &[Char('v')],
        label: "look",
        command: KeyCommand::Look,
        availability: Availability::Always,
    },
    BuiltinCommand {
        name: "history",
        keys: &[Char('m')],
        label: "message history",
        command: KeyCommand::History,
        availability: Availability::Always,
    },
    BuiltinCommand {
        name: "menu",
        keys: &[Key::Enter],
        label: "menu of commands",
        command: KeyCommand::Menu,
        availability: Availability::Always,
    },
    BuiltinCommand {
        name: "help",
        keys: &[Char('?')],
        label: "help",
        command: KeyCommand::Help,
        availability: Availability::Always,
    },
    BuiltinCommand {
        name: "mods",
        keys: &[Char('M')],
        label: "mods and settings",
        command: KeyCommand::Mods,
        availability: Availability::Always,
    },
    BuiltinCommand {
        name: "report",
        keys: &[Char('!')],
        label: "report a bug at this turn",
        command: KeyCommand::Report,
        availability: Availability::Always,
    },
    BuiltinCommand {
        name: "title",
        keys: &[Char('T')],
        label: "other games and past runs",
        command: KeyCommand::Title,
        availability: Availability::WholeGame,
    },
    BuiltinCommand {
        name: "abandon",
        keys: &[],
        label: "abandon this run",
        command: KeyCommand::Abandon,
        availability: Availability::WholeGame,
    },
    BuiltinCommand {
        name: "exit",
        keys: &[Char('x')],
        label: "exit; the run is saved",
        command: KeyCommand::Exit,
        availability: Availability::Always,
    },
    BuiltinCommand {
        name: "console",
        keys: &[Char('`')],
        label: "debug console",
        command: KeyCommand::Console,
        availability: Availability::Debugging,
    },
    BuiltinCommand {
        name: "overlay",
        keys: &[Char('~')],
        label: "debug overlay",
        command: KeyCommand::Overlay,
        availability: Availability::Debugging,
    },
    BuiltinCommand {
        name: "redo",
        keys: &[Char('\\')],
        label: "play the last turn again",
        command: KeyCommand::Redo,
        availability: Availability::Debugging,
    },
];

/// The name in the settings file of the move in `dir`.
pub fn move_name(dir: Dir) -> &'static str {
    match dir {
        Dir::North => "north",
        Dir::East => "east",
        Dir::South => "south",
        Dir::West => "west",
        Dir::NorthEast => "north_east",
        Dir::SouthEast => "south_east",
        Dir::SouthWest => "south_west",
        Dir::NorthWest => "north_west",
    }
}

/// The names of the commands that no mod supplies.
pub fn builtin_names() -> impl Iterator<Item = &'static str> {
    let moves = Dir::ALL.into_iter().map(move_name);
    moves.chain(BUILTIN_COMMANDS.iter().map(|builtin| builtin.name))
}
