//! The SDK against the real rules. Each test writes its mod's code and data in place.

/// Declares parts that remember nothing, and `shiver_parts`.
macro_rules! parts {
    ($($name:ident: $role:ident $body:tt)*) => {
        $(
            #[derive(Default, Serialize, Deserialize)]
            struct $name;

            impl $role for $name $body
        )*
        shiver_sdk::export!($($name),*);
    };
}

/// A stage whose mod `test` has the monster `it`, which thinks with the closure's body.
macro_rules! thinking {
    ($data:expr, |$turn:ident| $body:expr) => {{
        parts! {
            It: Monster {
                fn on_monster_turn(&mut self, $turn: &mut Turn) -> Action {
                    $body
                }
            }
        }
        let it = "[monster.it]\nglyph = 'm'\nhp = 10\nbrain = 'it'\n";
        crate::rig::Stage::of(shiver_parts(), &format!("{it}{}", $data))
    }};
}

mod actions;
mod arbitrary;
mod brains;
mod changing_mods;
mod deaths;
mod effects;
mod individuals;
mod levels;
mod light;
mod places;
mod profiles;
mod queries;
mod questions;
mod reactions;
mod rules;
mod vaults;

use shiver_sdk::ActorId;

const PLAYER: ActorId = ActorId::PLAYER;
