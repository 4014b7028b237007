//! What an exported page holds besides the engine: the mods, and what to offer of them.

use shiver_sdk::wire::Bytes;
use shiver_sdk::{Id, Text, record};

/// What the engine was built from. A bundle is read only by an engine with the same stamp.
pub const SOURCES_STAMP: &str =
    concat!(env!("CARGO_PKG_VERSION"), " ", env!("SHIVER_SOURCES_CHECKSUM"));

record! {
    pub struct Bundle {
        pub mods: Vec<BundledPack>,
        /// The Lua interpreter, metered. It is empty if no mod has scripts.
        pub interpreter: Bytes,
        /// The games on the title screen, with the default one first.
        pub games: Vec<Id>,
        /// Each setting that `--set` gives a value, with that value in JSON.
        pub settings: Vec<(Id, Text)>,
        /// The style sheet of `--theme`, in UTF-8.
        pub theme: Bytes,
        /// The id and the version of every mod that comes with Shiver, whether or not it is here.
        pub comes_with_shiver: Vec<(Id, Text)>,
    }
}

record! {
    pub struct BundledPack {
        pub id: Id,
        /// The mod as a pack, in which its module is metered.
        pub pack: Bytes,
        /// The hash of its code as that was before, so that a recording names the same mod everywhere.
        pub code_hash: Id,
        pub is_extra: bool,
    }
}
