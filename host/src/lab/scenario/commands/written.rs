//! The commands that a scenario can give.
//!
//! They name things by kind, and not by number. So they keep their meaning when the map around them
//! is edited, and when a menu or a key changes.

use shiver_sdk::{Dir, Id, Pos, Text, Way};

#[derive(Debug, Clone, PartialEq)]
pub enum WrittenCommand {
    Wait,
    Move(Dir),
    Attack(Aim),
    Talk(Aim),
    Stairs(Way),
    PickUp(Id),
    Drop(Id),
    Equip(Id),
    Unequip(Id),
    Use(Id, Option<Aim>),
    Throw(Id, Aim),
    Ability(Id, Option<Aim>),
    Dig(Dir),
    Close(Dir),
    /// An option, or an option and its answer, as in `bet=5`.
    Choose(Text),

    // The rest set the scene, as the debug console does, and take no turn.
    Travel(Id),
    Spawn(Id, Aim),
    Give(Id),
    Set(Id, i32),
    Start(Id),
    Status {
        status: Id,
        turns: u32,
        aim: Aim,
    },
    Field {
        field: Id,
        intensity: u8,
        aim: Aim,
    },
}

/// The cell that a command is aimed at.
#[derive(Debug, Clone, PartialEq)]
pub enum Aim {
    /// The player's own.
    Own,
    /// The one next to the player's.
    Beside(Dir),
    Cell(Pos),
    /// That of the nearest monster of this kind.
    Monster(Id),
}

impl WrittenCommand {
    /// Whether `N times` can follow it. After an answer, that would be part of the answer.
    pub fn can_repeat(&self) -> bool {
        !matches!(self, Self::Choose(text) if text.contains('='))
    }

    pub fn aim_mut(&mut self) -> Option<&mut Aim> {
        match self {
            Self::Attack(aim)
            | Self::Talk(aim)
            | Self::Throw(_, aim)
            | Self::Spawn(_, aim)
            | Self::Status { aim, .. }
            | Self::Field { aim, .. } => Some(aim),
            Self::Use(_, aim) | Self::Ability(_, aim) => aim.as_mut(),
            _ => None,
        }
    }
}
