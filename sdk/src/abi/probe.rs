//! Lets `export!` find out which of the SDK's traits a type implements.
//!
//! Each trait here has a constant named `PART`. `hooks::export` implements each for `Probe<T>`, but
//! only where `T` implements the matching trait of the SDK. So `Probe::<T>::PART` resolves to the
//! one constant that applies.

use super::Part;
use std::marker::PhantomData;

/// Stands for the type `T` while `export!` finds out which trait it implements.
pub struct Probe<T>(PhantomData<T>);

macro_rules! declare_probe_traits {
    ($($name:ident),*) => {
        /// Brings the probe traits into scope without their names, which could clash with a mod's.
        pub mod probes {
            pub use super::{$($name as _),*};
        }
        $(
            /// Gives [`Probe`] its `PART` for one of the SDK's traits.
            pub trait $name {
                /// The probed type as a part, which has no name yet.
                const PART: Part;
            }
        )*
    };
}

declare_probe_traits!(
    IsMonster,
    IsBehaviour,
    IsGenerator,
    IsMigration,
    IsEncounter,
    IsBot,
    IsRules
);
