//! The engine as it runs in an exported page: a platform made of a browser.
//!
//! `cargo xtask page` builds this as one WebAssembly module, which `shiver export` puts in each page. It
//! runs in a worker, so the page stays alive while a mod is slow. The JavaScript in `js/` goes with it,
//! in the module's custom sections.
//!
//! | Module | Its job |
//! |---|---|
//! | `requests` | What the worker asks of the engine |
//! | `session` | What the screens need |
//! | `library`, `saves` | The mods of the bundle, ready to play; where each game's files are |
//! | `files`, `runtime` | Files, which the page keeps in its database; mods' code, which the browser runs |
//! | `worker` | What the engine asks of the worker |

#![cfg(target_arch = "wasm32")]

mod files;
mod library;
mod requests;
mod runtime;
mod saves;
mod session;
mod worker;

/// Puts a text in a custom section of the module. `shiver export` reads these.
macro_rules! custom_section {
    ($name:literal, $text:expr) => {
        #[allow(dead_code, reason = "no code reads it, and the linker keeps it")]
        const _: () = {
            const TEXT: &str = $text;
            #[unsafe(link_section = $name)]
            static SECTION: [u8; TEXT.len()] = *TEXT.as_bytes().first_chunk().unwrap();
        };
    };
}

custom_section!("shiver.stamp", shiver_engine::browser::SOURCES_STAMP);
custom_section!(
    "shiver.worker",
    concat!(include_str!("../js/guests.js"), include_str!("../js/worker.js"))
);
custom_section!(
    "shiver.connection",
    concat!(
        include_str!("../js/dialogs.js"),
        include_str!("../js/database.js"),
        include_str!("../js/connection.js")
    )
);
