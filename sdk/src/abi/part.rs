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
    role: Role,
    topics: &'static [Topic],
    run: fn(View, &dyn Host) -> Reply,
}

impl Part {
    /// The type's name in snake case.
    fn name(&self) -> impl Iterator<Item = u8> {
        let letters = self.type_name.as_bytes();
        letters.iter().enumerate().flat_map(|(at, letter)| {
            let starts_word = at > 0
                && letter.is_ascii_uppercase()
                && (!letters[at - 1].is_ascii_uppercase()
                    || letters.get(at + 1).is_some_and(u8::is_ascii_lowercase));
            starts_word.then_some(b'_').into_iter().chain([letter.to_ascii_lowercase()])
        })
    }
}

/// Describes a module made of `parts`.
pub fn describe(parts: &[Part]) -> Description {
    let info = |part: &Part| PartInfo {
        name: part.name().map(char::from).collect::<String>().into(),
        role: part.role,
        topics: part.topics.to_vec(),
    };
    Description { api: API, parts: parts.iter().map(info).collect() }
}

/// Runs the part that `view` names.
pub fn dispatch(parts: &[Part], view: View, host: &dyn Host) -> Reply {
    let name = view.part.name().as_bytes();
    let starts_alike =
        |part: &&Part| part.type_name.bytes().next().map(|c| c | 0x20) == name.first().copied();
    let found = parts.iter().filter(starts_alike).find(|part| part.name().eq(name.iter().copied()));
    let Some(part) = found else { panic!("`{}` is not in this mod's export!(…)", view.part) };
    (part.run)(view, host)
}

/// Lets `export!` find which trait `T` implements: only that trait's `part` method applies.
pub struct Probe<T>(pub PhantomData<T>);

macro_rules! probes {
    ($($probe:ident: $bound:ident, $role:ident, $topics:expr, $run:ident;)*) => {
        /// The traits below, without their names, which could clash with a mod's.
        pub mod probes {
            pub use super::{$($probe as _),*};
        }
    $(
        /// Gives [`Probe`] its `part` method for one trait.
        pub trait $probe {
            /// The type as a part.
            fn part(&self, type_name: &'static str) -> Part;
        }

        impl<T: $bound> $probe for Probe<T> {
            fn part(&self, type_name: &'static str) -> Part {
                Part { type_name, role: Role::$role, topics: $topics, run: $run::<T> }
            }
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
        pub fn shiver_parts() -> impl AsRef<[$crate::abi::Part]> {
            use $crate::abi::probes::*;
            [$($crate::abi::Probe::<$part>(::std::marker::PhantomData).part(stringify!($part))),+]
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
                $crate::abi::guest::send(&$crate::abi::describe(shiver_parts().as_ref()))
            }

            $crate::export!(@hooks on_monster_turn on_generate_level on_turn_end on_event
                before_action before_effect on_use on_field_turn on_migrate
                is_encounter_available on_encounter_start on_encounter_choice
                on_bot_turn on_bot_choice);
        };
    };
    (@hooks $($hook:ident)*) => {$(
        #[unsafe(no_mangle)]
        extern "C" fn $hook(_: i32, _: i32) -> u64 {
            $crate::abi::guest::hook(shiver_parts().as_ref())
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
            $crate::abi::native::serve(shiver_parts().as_ref(), calls, view)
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
            let part = Part { type_name, role: Role::Brain, topics: &[], run };
            assert_eq!(*describe(&[part]).parts[0].name, *name);
        }
    }
}
