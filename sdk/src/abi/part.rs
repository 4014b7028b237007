//! The types that a mod exports, and how a view finds its way to one.

use super::{API, Host, Reply, View};
use crate::hooks::{
    run_behaviour, run_bot, run_encounter, run_generator, run_migration, run_monster,
};
use crate::{Behaviour, Bot, Encounter, Generator, Id, Migration, Monster, Topic};
use std::marker::PhantomData;

crate::choice! {
    /// Which trait a part implements.
    #[derive(Copy, Eq)]
    pub enum Role {
        /// [`Monster`]
        1 => Brain,
        /// [`Behaviour`]
        2 => Behaviour,
        /// [`Generator`]
        3 => Generator,
        /// [`Migration`]
        4 => Migration,
        /// [`Encounter`]
        5 => Encounter,
        /// [`Bot`]
        6 => Bot,
    }
}

crate::record! {
    /// What the optional export `shiver_describe` returns.
    pub struct Description {
        /// The [`API`] level that the module needs.
        pub api: u32,
        /// Its parts.
        pub parts: Vec<PartInfo>,
    }
}

crate::record! {
    /// One part of a module.
    pub struct PartInfo {
        /// Its bare name.
        pub name: Id,
        /// What it is.
        pub role: Role,
        /// What it listens for, if it is a behaviour.
        pub topics: Vec<Topic>,
    }
}

/// An exported type, with its trait erased.
#[derive(Clone, Copy)]
pub struct Part {
    type_name: &'static str,
    /// A hash of its name, which is quicker to look for.
    key: u64,
    role: Role,
    topics: &'static [Topic],
    run: fn(View, &dyn Host) -> Reply,
}

/// Whether snake case has an underscore before this letter of a type's name.
const fn starts_word(letters: &[u8], at: usize) -> bool {
    let is_before_small = at + 1 < letters.len() && letters[at + 1].is_ascii_lowercase();
    at > 0
        && letters[at].is_ascii_uppercase()
        && (!letters[at - 1].is_ascii_uppercase() || is_before_small)
}

/// One step of FNV-1a.
const fn mix(key: u64, letter: u8) -> u64 {
    (key ^ letter as u64).wrapping_mul(0x100_0000_01b3)
}

impl Part {
    /// It under the name of its type.
    pub const fn named(self, type_name: &'static str) -> Self {
        let (letters, mut key, mut at) = (type_name.as_bytes(), 0, 0);
        while at < letters.len() {
            if starts_word(letters, at) {
                key = mix(key, b'_');
            }
            key = mix(key, letters[at].to_ascii_lowercase());
            at += 1;
        }
        Self { type_name, key, ..self }
    }

    /// The type's name in snake case.
    fn name(&self) -> String {
        let mut name = String::new();
        for (at, letter) in self.type_name.char_indices() {
            if starts_word(self.type_name.as_bytes(), at) {
                name.push('_');
            }
            name.push(letter.to_ascii_lowercase());
        }
        name
    }
}

/// Describes a module made of `parts`.
pub fn describe(parts: &[Part]) -> Description {
    let info = |part: &Part| PartInfo {
        name: part.name().into(),
        role: part.role,
        topics: part.topics.to_vec(),
    };
    Description { api: API, parts: parts.iter().map(info).collect() }
}

/// Runs the part that `view` names.
pub fn dispatch(parts: &[Part], view: View, host: &dyn Host) -> Reply {
    let key = view.part.name().bytes().fold(0, mix);
    let found = parts.iter().find(|part| part.key == key);
    let Some(part) = found else { panic!("`{}` is not in this mod's export!(…)", view.part) };
    (part.run)(view, host)
}

/// Lets `export!` find which trait `T` implements: only that trait's `PART` applies.
pub struct Probe<T>(PhantomData<T>);

macro_rules! probes {
    ($($probe:ident: $bound:ident, $role:ident, $topics:expr, $run:ident;)*) => {
        /// The traits below, without their names, which could clash with a mod's.
        pub mod probes {
            pub use super::{$($probe as _),*};
        }
    $(
        /// Gives [`Probe`] its `PART` for one trait.
        pub trait $probe {
            /// The type as a part.
            const PART: Part;
        }

        impl<T: $bound> $probe for Probe<T> {
            const PART: Part =
                Part { type_name: "", key: 0, role: Role::$role, topics: $topics, run: $run::<T> };
        }
    )*};
}

probes! {
    IsMonster: Monster, Brain, &[], run_monster;
    IsBehaviour: Behaviour, Behaviour, T::TOPICS, run_behaviour;
    IsGenerator: Generator, Generator, &[], run_generator;
    IsMigration: Migration, Migration, &[], run_migration;
    IsEncounter: Encounter, Encounter, &[], run_encounter;
    IsBot: Bot, Bot, &[], run_bot;
}

/// Makes a mod of the types named. Use it once, in the crate's root.
///
/// Each type implements exactly one of [`Monster`], [`Behaviour`], [`Encounter`], [`Generator`],
/// [`Migration`] and [`Bot`]. Data refers to it in snake case: `PackLeader` is `"pack_leader"`.
#[macro_export]
macro_rules! export {
    ($($part:ident),+ $(,)?) => {
        #[doc(hidden)]
        pub fn shiver_parts() -> &'static [$crate::abi::Part] {
            use $crate::abi::probes::*;
            const { &[$($crate::abi::Probe::<$part>::PART.named(stringify!($part))),+] }
        }

        $crate::native_entry!();

        #[cfg(target_arch = "wasm32")]
        const _: () = {
            #[global_allocator]
            static HEAP: $crate::abi::heap::Heap = $crate::abi::heap::Heap;

            #[unsafe(no_mangle)]
            extern "C" fn shiver_abi() -> i32 {
                $crate::abi::ABI
            }

            #[unsafe(no_mangle)]
            extern "C" fn shiver_buffer(len: usize) -> *mut u8 {
                $crate::abi::guest::buffer(len)
            }

            #[unsafe(no_mangle)]
            extern "C" fn shiver_describe(_: i32, _: i32) -> u64 {
                $crate::abi::guest::send(&$crate::abi::describe(shiver_parts()))
            }

            $crate::export!(@hooks on_monster_turn on_generate_level on_turn_end on_event
                before_action before_effect on_use on_field_turn on_migrate
                is_encounter_available on_encounter_start on_encounter_choice
                on_bot_turn on_bot_choice);
        };
    };
    (@hooks $($hook:ident)*) => {$(
        #[unsafe(no_mangle)]
        extern "C" fn $hook(ptr: *const u8, len: usize) -> u64 {
            // SAFETY: only the host calls it, as ABI 1 says.
            unsafe { $crate::abi::guest::hook(shiver_parts(), ptr, len) }
        }
    )*};
}

/// The entry point of a shared library. Only `shiver --native` builds with it, since a program can
/// have but one, and a test may hold several mods.
#[cfg(shiver_native)]
#[doc(hidden)]
#[macro_export]
macro_rules! native_entry {
    () => {
        #[unsafe(no_mangle)]
        extern "C" fn shiver_native_1(
            calls: &$crate::abi::native::Calls,
            view: $crate::abi::native::Span,
        ) {
            $crate::abi::native::serve(shiver_parts(), calls, view)
        }
    };
}

#[cfg(not(shiver_native))]
#[doc(hidden)]
#[macro_export]
macro_rules! native_entry {
    () => {};
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn type_names_become_snake_case() {
        let cases =
            [("Hound", "hound"), ("PackLeader", "pack_leader"), ("NPCGuard2", "npc_guard2")];
        for (type_name, name) in cases {
            let run = |_, _: &dyn Host| Reply::default();
            let part = Part { type_name: "", key: 0, role: Role::Brain, topics: &[], run };
            let part = part.named(type_name);
            assert_eq!(part.key, name.bytes().fold(0, mix));
            assert_eq!(*describe(&[part]).parts[0].name, *name);
        }
    }
}
