//! What the Lua interpreter tells the host of a failure. Both come with Shiver, so this is no part of
//! the ABI.

use crate::Text;

crate::record! {
    /// Where a script was when its call ended early.
    pub struct ScriptFault {
        /// The script's error. It is empty if the host ended the call.
        pub message: Text,
        /// What to do about it.
        pub hint: Text,
        /// The word that is to blame, if one is.
        pub word: Text,
        /// Whether it recursed too deep.
        pub is_stack_overflow: bool,
        /// The line that is to blame.
        pub place: Option<ScriptFrame>,
        /// The functions that were running, innermost first.
        pub frames: Vec<ScriptFrame>,
    }
}

crate::record! {
    /// A line of a script.
    pub struct ScriptFrame {
        /// The script's path in its mod.
        pub file: Text,
        /// It counts from 1.
        pub line: u32,
        /// The function that the line is in.
        pub function: Text,
    }
}
