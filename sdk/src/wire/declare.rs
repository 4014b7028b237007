//! Macros that declare a type together with its frame on the wire.

/// Declares a struct that may gain fields at its end.
#[doc(hidden)]
#[macro_export]
macro_rules! record {
    (
        $(#[$meta:meta])*
        $vis:vis struct $name:ident {
            $($(#[$field_meta:meta])* $field_vis:vis $field:ident: $type:ty),* $(,)?
        }
    ) => {
        $(#[$meta])*
        #[derive(Debug, Clone, Default, PartialEq)]
        $vis struct $name {
            $($(#[$field_meta])* $field_vis $field: $type),*
        }

        impl $crate::wire::Wire for $name {
            fn put(&self, out: &mut $crate::wire::Writer) {
                let start = out.open();
                let mut needed = start;
                $(out.field(&self.$field, &mut needed);)*
                out.close_at(start, needed);
            }

            fn take(input: &mut $crate::wire::Reader) -> Result<Self, $crate::wire::Malformed> {
                let mut frame = input.frame()?;
                Ok(Self { $($field: frame.field()?),* })
            }
        }
    };
}

/// Declares an enum that may gain variants, each of which may gain fields at its end.
/// The number before each variant is its tag on the wire, which must never change. 0 is `Unknown`.
#[doc(hidden)]
#[macro_export]
macro_rules! choice {
    (
        $(#[$meta:meta])*
        $vis:vis enum $name:ident {$(
            $(#[$variant_meta:meta])*
            $tag:literal => $variant:ident
            $(($($slot:ident: $slot_type:ty),*))?
            $({$($(#[$field_meta:meta])* $field:ident: $type:ty),* $(,)?})?
        ),* $(,)?}
    ) => {
        $(#[$meta])*
        #[derive(Debug, Clone, Default, PartialEq)]
        $vis enum $name {
            $(
                $(#[$variant_meta])*
                $variant $(($($slot_type),*))? $({$($(#[$field_meta])* $field: $type),*})?,
            )*
            /// One that was added after this code was built.
            #[default]
            Unknown,
        }

        impl $crate::wire::Wire for $name {
            fn put(&self, out: &mut $crate::wire::Writer) {
                let start = out.open();
                let mut needed = start;
                match self {
                    $(Self::$variant $(($($slot),*))? $({$($field),*})? => {
                        out.field::<u32>(&$tag, &mut needed);
                        $($(out.field($slot, &mut needed);)*)?
                        $($(out.field($field, &mut needed);)*)?
                    })*
                    Self::Unknown => {}
                }
                out.close_at(start, needed);
            }

            fn take(input: &mut $crate::wire::Reader) -> Result<Self, $crate::wire::Malformed> {
                Self::take_only::<{ u64::MAX }>(input)
            }
        }

        impl $name {
            /// Reads a variant as `Unknown` if its tag is below 64 and has no bit in `TAGS`. The code
            /// that would read it is then left out of the program.
            #[doc(hidden)]
            #[inline]
            pub fn take_only<const TAGS: u64>(
                input: &mut $crate::wire::Reader,
            ) -> Result<Self, $crate::wire::Malformed> {
                let mut frame = input.frame()?;
                Ok(match frame.field::<u32>()? {
                    $($tag if const { $crate::wire::has_tag(TAGS, $tag) } => Self::$variant
                        $(($(frame.variant_field::<$slot_type>()?),*))?
                        $({$($field: frame.variant_field()?),*})?,)*
                    _ => Self::Unknown,
                })
            }
        }
    };
}

/// Declares a [`choice!`] whose variants may gain fields in Rust too. Mods match them with `..`, and
/// the host makes them through the hidden constructor that each variant names after `as`.
///
/// Code outside this crate cannot match such an enum exhaustively, and the engine must not forget a
/// variant. So `with fields in some_module;` before the enum also declares, in that module, a struct
/// of each variant's fields, and gives the enum a `visit` method. A call to `visit` compiles only if
/// its [`Visitor`](crate::wire::Visitor) takes every one of those structs.
#[doc(hidden)]
#[macro_export]
macro_rules! open_choice {
    (
        with fields in $module:ident;
        $(#[$meta:meta])*
        pub enum $name:ident {$(
            $(#[$variant_meta:meta])*
            $tag:literal => $variant:ident as $make:ident {
                $($(#[$field_meta:meta])* $field:ident: $type:ty),* $(,)?
            }
        ),* $(,)?}
    ) => {
        $crate::open_choice! {
            $(#[$meta])*
            pub enum $name {$(
                $(#[$variant_meta])*
                $tag => $variant as $make { $($(#[$field_meta])* $field: $type),* }
            ),*}
        }

        // Each struct is declared apart from the others, so that one named `Spawn` does not hide the
        // type `Spawn` from the fields that hold one.
        $(mod $make {
            #[allow(unused_imports)]
            use super::*;

            #[doc(hidden)]
            pub struct Fields {
                $(pub $field: $type),*
            }
        })*

        #[doc(hidden)]
        pub mod $module {
            $(pub use super::$make::Fields as $variant;)*
        }

        impl $name {
            /// How many variants there are, not counting `Unknown`.
            #[doc(hidden)]
            pub const COUNT: usize = [$($tag),*].len();

            /// Lends this variant's fields to `visitor`. Returns `None` for `Unknown`.
            #[doc(hidden)]
            pub fn visit<V, T>(&mut self, visitor: V) -> Option<T>
            where
                $(V: $crate::wire::Visitor<$module::$variant, T>,)*
            {
                match std::mem::take(self) {
                    $(Self::$variant { $($field),* } => {
                        let mut fields = $module::$variant { $($field),* };
                        let result = visitor.visit(&mut fields);
                        *self = Self::$variant { $($field: fields.$field),* };
                        Some(result)
                    })*
                    Self::Unknown => None,
                }
            }
        }
    };
    (
        $(#[$meta:meta])*
        pub enum $name:ident {$(
            $(#[$variant_meta:meta])*
            $tag:literal => $variant:ident as $make:ident {
                $($(#[$field_meta:meta])* $field:ident: $type:ty),* $(,)?
            }
        ),* $(,)?}
    ) => {
        $crate::choice! {
            $(#[$meta])*
            #[non_exhaustive]
            pub enum $name {$(
                $(#[$variant_meta])*
                #[non_exhaustive]
                $tag => $variant { $($(#[$field_meta])* $field: $type),* }
            ),*}
        }

        impl $name {$(
            #[doc(hidden)]
            pub fn $make($($field: $type),*) -> Self {
                Self::$variant { $($field),* }
            }
        )*}
    };
}

/// Does something with the fields of one variant of an [`open_choice!`], and returns a `T`.
pub trait Visitor<Fields, T> {
    fn visit(self, fields: &mut Fields) -> T;
}

/// Whether `take_only` reads the variant with this `tag`.
pub const fn has_tag(tags: u64, tag: u32) -> bool {
    tag >= u64::BITS || (tags >> tag) & 1 == 1
}
