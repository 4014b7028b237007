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
/// Tags are for ever; 0 is `Unknown`.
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
                let mut frame = input.frame()?;
                Ok(match frame.field::<u32>()? {
                    $($tag => Self::$variant
                        $(($(frame.field::<$slot_type>()?),*))?
                        $({$($field: frame.field()?),*})?,)*
                    _ => Self::Unknown,
                })
            }
        }
    };
}

/// A [`choice!`] whose variants may gain fields in Rust too: mods match them with `..`, and the
/// host makes them through hidden constructors.
#[doc(hidden)]
#[macro_export]
macro_rules! open_choice {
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
