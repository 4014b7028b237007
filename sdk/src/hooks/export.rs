//! The `export!` macro, which turns a mod's types into the entry points that the host calls.

use super::behaviour::{Behaviour, run_behaviour};
use super::bot::{Bot, run_bot};
use super::encounter::{Encounter, run_encounter};
use super::generator::{Generator, run_generator};
use super::migration::{Migration, run_migration};
use super::monster::{Monster, run_monster};
use super::rules::{Rules, run_rules};
use crate::abi::{
    IsBehaviour, IsBot, IsEncounter, IsGenerator, IsMigration, IsMonster, IsRules, Part, Probe,
    Role,
};

impl<T: Monster> IsMonster for Probe<T> {
    const PART: Part = Part::unnamed(Role::Brain, &[], run_monster::<T>);
}

impl<T: Behaviour> IsBehaviour for Probe<T> {
    const PART: Part = Part::unnamed(Role::Behaviour, T::TOPICS, run_behaviour::<T>);
}

impl<T: Generator> IsGenerator for Probe<T> {
    const PART: Part = Part::unnamed(Role::Generator, &[], run_generator::<T>);
}

impl<T: Migration> IsMigration for Probe<T> {
    const PART: Part = Part::unnamed(Role::Migration, &[], run_migration::<T>);
}

impl<T: Encounter> IsEncounter for Probe<T> {
    const PART: Part = Part::unnamed(Role::Encounter, &[], run_encounter::<T>);
}

impl<T: Bot> IsBot for Probe<T> {
    const PART: Part = Part::unnamed(Role::Bot, &[], run_bot::<T>);
}

impl<T: Rules> IsRules for Probe<T> {
    const PART: Part = Part::unnamed(Role::Rules, T::TOPICS, run_rules::<T>);
}

/// Makes the listed types available to the game. Use it once, in the root of the mod's crate.
///
/// Each type must implement exactly one of [`Monster`], [`Behaviour`], [`Encounter`],
/// [`Generator`], [`Rules`], [`Migration`] and [`Bot`]. The mod's data refers to a type by its name in snake
/// case, so `PackLeader` is `"pack_leader"`.
#[macro_export]
macro_rules! export {
    ($($part:ident),+ $(,)?) => {
        #[doc(hidden)]
        pub const fn shiver_parts() -> &'static [$crate::abi::Part] {
            use $crate::abi::probes::*;
            const { &[$($crate::abi::Probe::<$part>::PART.named(stringify!($part))),+] }
        }

        $crate::native_entry!();
        $crate::guest_entry!();
    };
    (@hooks $($hook:ident)*) => {$(
        #[unsafe(no_mangle)]
        extern "C" fn $hook(ptr: *const u8, len: usize) -> u64 {
            const OCCASIONS: u64 = $crate::abi::occasions_of(shiver_parts());
            // SAFETY: only the host calls this, and ABI 1 has it write the view there first.
            unsafe { $crate::abi::guest::hook::<OCCASIONS>(shiver_parts(), ptr, len) }
        }
    )*};
}

/// Defines the allocator and the exports of a WebAssembly module.
///
/// This is a macro of its own because a `cfg` inside `export!` would be evaluated in the mod's
/// crate, where `shiver_guest` is never set.
#[cfg(shiver_guest)]
#[doc(hidden)]
#[macro_export]
macro_rules! guest_entry {
    () => {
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
                on_bot_turn on_bot_choice on_bot_answer before_death on_look
                attack_table action_time notice_chance on_kill);
        };
    };
}

/// Defines nothing, because this build is not a guest.
#[cfg(not(shiver_guest))]
#[doc(hidden)]
#[macro_export]
macro_rules! guest_entry {
    () => {};
}

/// Defines the entry point of a shared library.
///
/// Only `shiver --native` builds with it, because a program can have only one such entry point and
/// a test may link several mods.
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

/// Defines nothing, because this build is not for `shiver --native`.
#[cfg(not(shiver_native))]
#[doc(hidden)]
#[macro_export]
macro_rules! native_entry {
    () => {};
}
