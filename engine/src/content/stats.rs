//! The stats that the rules themselves read. Mods declare any others.

use super::{Num, StatDef};
use std::ops::{Index, IndexMut};

const MOST: i32 = 2_000_000_000;

macro_rules! builtins {
    ($($stat:ident = $name:literal, $min:literal..=$max:expr, $default:literal;)*) => {
        /// A stat with no mod's name before it. `docs/data.md` says what each does.
        #[derive(Debug, Clone, Copy, PartialEq, Eq)]
        pub enum BuiltinStat { $($stat),* }

        impl BuiltinStat {
            pub const ALL: &[Self] = &[$(Self::$stat),*];

            pub fn name(self) -> &'static str {
                match self { $(Self::$stat => $name),* }
            }

            pub fn named(name: &str) -> Option<Self> {
                match name { $($name => Some(Self::$stat),)* _ => None }
            }

            pub fn def(self) -> &'static StatDef {
                match self {
                    $(Self::$stat => &const {
                        StatDef { min: Num($min), max: Num($max), default: Num($default), limit: None }
                    }),*
                }
            }
        }
    };
}

builtins! {
    Hp = "hp", 1..=MOST, 1;
    MaxHp = "max_hp", 1..=MOST, 1;
    Attack = "attack", 0..=1_000_000, 1;
    Spread = "spread", 0..=1_000_000, 0;
    Miss = "miss", 0..=10_001, 15;
    Block = "block", 0..=10_001, 5;
    Crit = "crit", 0..=10_001, 5;
    CritMultiplier = "crit_multiplier", 1..=100, 2;
    Armour = "armour", 0..=1_000_000, 0;
    Reach = "reach", 1..=16, 1;
    Sight = "sight", 0..=1024, 8;
    Speed = "speed", 1..=10_000, 100;
    Alertness = "alertness", 0..=100, 25;
    Dig = "dig", 0..=1, 0;
    Capacity = "capacity", 0..=99, 26;
    Gold = "gold", 0..=MOST, 0;
    Exp = "exp", 0..=MOST, 0;
}

/// A value for each built-in stat.
#[derive(Debug, Clone, Copy, Default)]
pub struct Numbers([i32; BuiltinStat::ALL.len()]);

impl Index<BuiltinStat> for Numbers {
    type Output = i32;

    fn index(&self, stat: BuiltinStat) -> &i32 {
        &self.0[stat as usize]
    }
}

impl IndexMut<BuiltinStat> for Numbers {
    fn index_mut(&mut self, stat: BuiltinStat) -> &mut i32 {
        &mut self.0[stat as usize]
    }
}
