//! Finds the engine that goes into an exported game. It is the module that `page/` builds.

use crate::browser::SOURCES_STAMP;
use crate::content::SizeLimit;
use crate::diagnostic::Diagnostic;
use crate::disk::read_bytes;
use std::path::PathBuf;
use wasmparser::{Parser, Payload};

const FILE_NAME: &str = "shiver-page.wasm";
const VARIABLE: &str = "SHIVER_PAGE_ENGINE";
const LIMIT: SizeLimit = SizeLimit { mebibytes: 64, subject: "the engine for a page" };

pub struct PageEngine {
    pub module: Vec<u8>,
    /// The script that runs it in a worker.
    pub worker_script: String,
    /// The script that links the page to that worker.
    pub connection_script: String,
}

impl PageEngine {
    /// Fails unless there is one, and it was built from the same sources as this program.
    pub fn find() -> Result<Self, Diagnostic> {
        let places = places_to_look();
        let Some(path) = places.iter().find(|path| path.is_file()) else {
            let first = places.first().map_or(FILE_NAME.into(), |path| path.display().to_string());
            let problem = Diagnostic::error(format!("the engine for a page is not at {first}"));
            return Err(problem.hint(how_to_get_it()));
        };
        let module = read_bytes(path, LIMIT)?;
        let section = |name| custom_section(&module, name).unwrap_or_default();
        if section("shiver.stamp") != SOURCES_STAMP {
            let message =
                format!("{} was not built from the sources of this Shiver", path.display());
            return Err(Diagnostic::error(message).hint(how_to_get_it()));
        }
        let worker_script = section("shiver.worker");
        let connection_script = section("shiver.connection");
        Ok(Self { module, worker_script, connection_script })
    }
}

/// A release has it beside the program, and a checkout has it one folder up.
fn places_to_look() -> Vec<PathBuf> {
    if let Some(path) = std::env::var_os(VARIABLE).filter(|path| !path.is_empty()) {
        return vec![path.into()];
    }
    let program = std::env::current_exe().and_then(|path| path.canonicalize()).unwrap_or_default();
    program.ancestors().skip(1).take(2).map(|folder| folder.join(FILE_NAME)).collect()
}

fn how_to_get_it() -> String {
    format!(
        "in a checkout, run `cargo xtask page`. Otherwise take {FILE_NAME} from the release archive of \
         Shiver {}, and put it beside the program or name it in {VARIABLE}",
        env!("CARGO_PKG_VERSION")
    )
}

fn custom_section(module: &[u8], name: &str) -> Option<String> {
    for payload in Parser::new(0).parse_all(module) {
        if let Payload::CustomSection(section) = payload.ok()?
            && section.name() == name
        {
            return String::from_utf8(section.data().into()).ok();
        }
    }
    None
}
