//! Every screen, and everything that a screen can ask of the stack.

use super::cursor::{Cursor, CursorPurpose};
use super::encounter::EncounterScreen;
use super::menu::{Menu, MenuEntry};
use super::prompt::{Prompt, PromptKind};
use crate::player::Goal;
use crate::rules::{check, explain};
use crate::scene::frame::ScreenKind;
use crate::scene::key_commands::KeyCommand;
use crate::scene::keys::Key;
use crate::scene::session::{RunChoice, SessionRequest};
use crate::world::World;
use shiver_sdk::{Action, ActorId, Effect, Id, Input, Refusal};

/// For how many ticks a game with a clock shows its introduction.
const INTRO_TICKS: u32 = 5;

/// A screen that lies over the map. A `scroll` is how many lines down its text is scrolled.
///
/// To add one, add a variant. The compiler then asks for an arm in each of the three methods below,
/// for what its keys do in `screens/input.rs`, for its panel in `paint/panels.rs`, and for its line
/// of keys in `paint/key_line.rs`. Open it with [`Intent::Push`]. Escape always closes it.
#[derive(Debug, Clone)]
pub enum Screen {
    Cursor(Cursor),
    Menu(Menu<Intent>),
    Help {
        scroll: usize,
    },
    /// The log, which starts at its end and scrolls up.
    History {
        lines_back: usize,
    },
    /// A question. Any key but `yes_key` declines.
    Confirm {
        question: String,
        yes_key: Key,
        on_yes: Box<Intent>,
    },
    Prompt(Prompt),
    Error {
        message: String,
        scroll: usize,
    },
    Warnings {
        texts: Vec<String>,
        scroll: usize,
    },
    Encounter(EncounterScreen),
    /// What came of an encounter that is over.
    EncounterResult {
        scroll: usize,
    },
    /// The text with which a game opens, which is the `scroll` of its definition.
    Intro {
        scroll: usize,
    },
    /// All that there is to say of what is under a cursor.
    Details {
        cursor: Cursor,
        scroll: usize,
    },
    /// The whole of a text that another screen has cut short.
    Text {
        title: String,
        text: String,
        scroll: usize,
    },
    /// The end of the run.
    End {
        scroll: usize,
    },
}

impl Screen {
    pub fn kind(&self) -> ScreenKind {
        match self {
            Self::Cursor(_) => ScreenKind::Cursor,
            Self::Menu(_) => ScreenKind::Menu,
            Self::History { .. } => ScreenKind::History,
            Self::Confirm { .. } => ScreenKind::Question,
            Self::Prompt(_) => ScreenKind::Prompt,
            Self::Encounter(_) => ScreenKind::Encounter,
            Self::Intro { .. } => ScreenKind::Intro,
            Self::End { .. } => ScreenKind::End,
            Self::Help { .. }
            | Self::Error { .. }
            | Self::Warnings { .. }
            | Self::EncounterResult { .. }
            | Self::Details { .. }
            | Self::Text { .. } => ScreenKind::Text,
        }
    }

    /// Whether it only tells a story and asks nothing. A key that means something on the map closes
    /// such a screen, and then does what it does there.
    pub fn is_story(&self) -> bool {
        match self {
            Self::EncounterResult { .. } | Self::Intro { .. } | Self::Warnings { .. } => true,
            Self::Cursor(_)
            | Self::Menu(_)
            | Self::Help { .. }
            | Self::History { .. }
            | Self::Confirm { .. }
            | Self::Prompt(_)
            | Self::Error { .. }
            | Self::Encounter(_)
            | Self::Details { .. }
            | Self::Text { .. }
            | Self::End { .. } => false,
        }
    }

    /// In a game with a clock, after how many ticks play goes on by itself and closes this screen.
    /// With `None`, the clock stands still while it is on top.
    pub fn ticks_until_closed(&self) -> Option<u32> {
        match self {
            Self::Intro { .. } => Some(INTRO_TICKS),
            Self::Cursor(_)
            | Self::Menu(_)
            | Self::Help { .. }
            | Self::History { .. }
            | Self::Confirm { .. }
            | Self::Prompt(_)
            | Self::Error { .. }
            | Self::Warnings { .. }
            | Self::Encounter(_)
            | Self::EncounterResult { .. }
            | Self::Details { .. }
            | Self::Text { .. }
            | Self::End { .. } => None,
        }
    }
}

/// What a key asks of the stack.
#[derive(Debug, Clone)]
pub enum Intent {
    Nothing,
    /// Close the top screen.
    Pop,
    Push(Screen),
    /// Go back to the map, and show this message.
    Notify(String),
    /// Do what this command's key does on the map.
    Command(KeyCommand),

    /// Take this action, but ask first if it is rash.
    Act(Action),
    ActUnasked(Action),
    /// Attack the nearest enemy, or go after it.
    Fight,
    /// Open the encounter of one of the game's commands.
    OpenEncounter(Id),
    /// Start on something that takes many turns.
    StartErrand(Goal),
    /// Choose this option of the open encounter.
    Choose(Id),
    /// Choose this option, with this answer to its question.
    Answer(Id, Input),
    /// Open this screen, unless the keys come from a script, in which the key must still do nothing.
    PushForReader(Screen),
    /// Show the value of a Lua expression from the debug console.
    Evaluate(String),
    /// Apply an effect from the debug console.
    Conjure(Effect),
    Abandon,

    TogglePause,
    SpeedUp,
    SlowDown,
    ToggleDebugOverlay,
    ShowMods,

    Session(SessionRequest),
    Open(RunChoice),
    ShowTitle,
    ShowPastRuns,
    Exit,
}

impl Intent {
    /// Whether it first closes every screen but an open encounter.
    pub fn returns_to_map(&self) -> bool {
        match self {
            Self::Notify(_)
            | Self::Command(_)
            | Self::Act(_)
            | Self::ActUnasked(_)
            | Self::Fight
            | Self::OpenEncounter(_)
            | Self::StartErrand(_)
            | Self::Conjure(_)
            | Self::Abandon => true,
            Self::Nothing
            | Self::Pop
            | Self::Push(_)
            | Self::Choose(_)
            | Self::Answer(..)
            | Self::Evaluate(_)
            | Self::PushForReader(_)
            | Self::TogglePause
            | Self::SpeedUp
            | Self::SlowDown
            | Self::ToggleDebugOverlay
            | Self::ShowMods
            | Self::Session(_)
            | Self::Open(_)
            | Self::ShowTitle
            | Self::ShowPastRuns
            | Self::Exit => false,
        }
    }

    pub fn open_menu(menu: Menu<Self>) -> Self {
        Self::Push(Screen::Menu(menu))
    }

    /// Opens a menu whose entries have the keys `a`, `b`, `c`…, or says `if_empty`.
    pub fn open_lettered_menu(title: &str, if_empty: &str, entries: Vec<MenuEntry<Self>>) -> Self {
        if entries.is_empty() {
            return Self::Notify(if_empty.into());
        }
        Self::open_menu(Menu::lettered(title, entries))
    }

    pub fn open_prompt(kind: PromptKind) -> Self {
        Self::Push(Screen::Prompt(Prompt::new(kind)))
    }

    /// Opens a cursor. What needs no aiming is done at once, and what no aim would allow is refused
    /// at once.
    pub fn open_cursor(purpose: CursorPurpose, world: &World) -> Self {
        if let Some(unaimed) = purpose.action(None) {
            match check(world, ActorId::PLAYER, unaimed.clone()) {
                Ok(_) => return Self::Act(unaimed),
                Err(Refusal::NeedsTarget) => {}
                Err(refusal) => return Self::Notify(explain(world, &unaimed, &refusal)),
            }
        }
        Self::Push(Screen::Cursor(Cursor::new(purpose, world)))
    }

    /// Asks `question`, and goes on to `on_yes` if the next key is `yes_key`.
    pub fn confirm(question: String, yes_key: Key, on_yes: Self) -> Self {
        Self::Push(Screen::Confirm { question, yes_key, on_yes: Box::new(on_yes) })
    }
}
