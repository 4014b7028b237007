//! The stats that the host or the standard rules read. Mods declare any others.

use super::defs::StatDef;
use super::values::Num;
use std::ops::{Index, IndexMut};

const HIGHEST: i32 = 2_000_000_000;

/// Declares [`BuiltinStat`]. Each doc comment is also the stat's description in the JSON Schemas.
macro_rules! builtin_stats {
    ($(
        $(#[doc = $doc:literal])+
        $stat:ident { name: $name:literal, min: $min:expr, max: $max:expr, default: $default:expr }
    )*) => {
        /// A stat with no mod's name before it.
        #[derive(Debug, Clone, Copy, PartialEq, Eq)]
        pub enum BuiltinStat {
            $($(#[doc = $doc])+ $stat,)*
        }

        impl BuiltinStat {
            pub const ALL: &[Self] = &[$(Self::$stat),*];

            pub fn name(self) -> &'static str {
                match self {
                    $(Self::$stat => $name,)*
                }
            }

            pub fn named(name: &str) -> Option<Self> {
                match name {
                    $($name => Some(Self::$stat),)*
                    _ => None,
                }
            }

            pub fn def(self) -> &'static StatDef {
                match self {
                    $(Self::$stat => &const {
                        StatDef {
                            min: Num($min),
                            max: Num($max),
                            default: Num($default),
                            limit: None,
                            unlisted: false,
                            more: None,
                            less: None,
                        }
                    },)*
                }
            }

            pub(super) fn description(self) -> &'static str {
                match self {
                    $(Self::$stat => concat!($($doc),+).trim_start(),)*
                }
            }
        }
    };
}

builtin_stats! {
    /// This is the actor's current hit points.
    Hp { name: "hp", min: 1, max: HIGHEST, default: 1 }
    /// This is the most hit points that the actor can have. The default is the value of `hp`.
    MaxHp { name: "max_hp", min: 1, max: HIGHEST, default: 1 }
    /// This is the least damage that an ordinary hit does.
    Attack { name: "attack", min: 0, max: 1_000_000, default: 1 }
    /// An ordinary hit does from `attack` to `attack + spread` damage.
    Spread { name: "spread", min: 0, max: 1_000_000, default: 0 }
    /// This many of the possible rolls miss when the actor attacks.
    Miss { name: "miss", min: 0, max: 10_001, default: 15 }
    /// This many of the possible rolls are blocked when the actor is attacked.
    Block { name: "block", min: 0, max: 10_001, default: 5 }
    /// This many of the possible rolls are critical hits when the actor attacks.
    Crit { name: "crit", min: 0, max: 10_001, default: 5 }
    /// A critical hit does `attack + spread` times this number.
    CritMultiplier { name: "crit_multiplier", min: 1, max: 100, default: 2 }
    /// This is subtracted from the damage of each attack on the actor, but it never reduces a hit
    /// below 1.
    Armour { name: "armour", min: 0, max: 1_000_000, default: 0 }
    /// The actor can attack from this many cells away.
    Reach { name: "reach", min: 1, max: 16, default: 1 }
    /// The actor can see this many cells.
    Sight { name: "sight", min: 0, max: 1024, default: 8 }
    /// On a dark level, the actor can see this many cells without light.
    Darkvision { name: "darkvision", min: 0, max: 1024, default: 0 }
    /// An actor with a speed of 200 acts twice for each action of one with a speed of 100.
    Speed { name: "speed", min: 1, max: 10_000, default: 100 }
    /// This is the percentage chance, each turn, that a sleeping enemy wakes if it could see the
    /// player.
    Alertness { name: "alertness", min: 0, max: 100, default: 25 }
    /// The actor can dig if this is 1.
    Dig { name: "dig", min: 0, max: 1, default: 0 }
    /// The actor can carry this many items.
    Capacity { name: "capacity", min: 0, max: 99, default: 26 }
    /// This is the actor's money.
    Gold { name: "gold", min: 0, max: HIGHEST, default: 0 }
    /// This is experience. When the player kills a monster, the player gains the monster's `exp`.
    Exp { name: "exp", min: 0, max: HIGHEST, default: 0 }
}

impl BuiltinStat {
    /// Whether `name` is a stat that Shiver 0.1 does not have. A mod may have declared a stat of
    /// that name, and then it means its own.
    pub fn yields_to_mods(name: &str) -> bool {
        name == Self::Darkvision.name()
    }
}

/// A value for each built-in stat.
#[derive(Debug, Clone, Copy, Default)]
pub struct BuiltinStatValues([i32; BuiltinStat::ALL.len()]);

impl Index<BuiltinStat> for BuiltinStatValues {
    type Output = i32;

    fn index(&self, stat: BuiltinStat) -> &i32 {
        &self.0[stat as usize]
    }
}

impl IndexMut<BuiltinStat> for BuiltinStatValues {
    fn index_mut(&mut self, stat: BuiltinStat) -> &mut i32 {
        &mut self.0[stat as usize]
    }
}
