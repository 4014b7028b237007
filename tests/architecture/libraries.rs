//! Each large library is used by one module, so that it can be replaced there.

use super::sources::{ENGINE, HOST, assert_no_violations, read_crate};

struct Confinement {
    /// The module at the top of the engine or the host.
    module: &'static str,
    /// The libraries that no other module may name.
    libraries: &'static [&'static str],
}

const CONFINEMENTS: &[Confinement] = &[
    Confinement { module: "diagnostic", libraries: &["annotate_snippets"] },
    Confinement { module: "content", libraries: &["cssparser", "toml", "winnow", "zip"] },
    Confinement { module: "sandbox", libraries: &["libloading", "wasmtime"] },
    Confinement { module: "workbench", libraries: &["notify"] },
    Confinement { module: "tui", libraries: &["crossterm", "ratatui", "termina"] },
    Confinement { module: "web", libraries: &["axum", "tokio"] },
    Confinement { module: "cli", libraries: &["clap", "clap_complete"] },
    Confinement { module: "patience", libraries: &["indicatif"] },
];

#[test]
fn each_library_stays_in_its_module() {
    let mut files = read_crate(ENGINE);
    files.extend(read_crate(HOST));
    let mut violations = Vec::new();
    for Confinement { module, libraries } in CONFINEMENTS {
        for library in *libraries {
            let mut users = files
                .iter()
                .filter(|file| file.paths.iter().any(|path| path.segments[0] == *library))
                .peekable();
            assert!(users.peek().is_some(), "nothing uses `{library}`, so take it off the list");
            for file in users {
                if file.top_module() != Some(module) {
                    violations.push(format!("{}: only `{module}` may use `{library}`", file.name));
                }
            }
        }
    }
    assert_no_violations(&violations);
}
