//! What can be refused in a module before any time goes into compiling it.

use super::effort;
use super::engine::{FEATURES, MEMORY_BYTES, TABLE_ELEMENTS};
use crate::diagnostic::{Diagnostic, suggest};
use wasmtime::wasmparser::{BinaryReaderError, Parser, Payload, ValidPayload, Validator};

const IMPORTS: [&str; 4] = ["query", "answer", "log", "panic"];
const FUNCTIONS: u64 = 50_000;
const FUNCTION_BYTES: u64 = 1 << 20;
/// The most [`effort`] for one function, which bounds the compiler's memory, and for all.
const EFFORT: (u64, u64) = (10_000_000, 30_000_000);

/// Fails with words that follow "the module".
pub fn inspect(bytes: &[u8]) -> Result<(), Diagnostic> {
    let invalid = |error: BinaryReaderError| {
        Diagnostic::error(format!(
            "is not valid WebAssembly 2.0: {}",
            error.message().lines().next().unwrap_or_default()
        ))
        .hint("build it again for `wasm32-unknown-unknown`")
    };
    for payload in Parser::new(0).parse_all(bytes) {
        match payload.map_err(invalid)? {
            Payload::ImportSection(imports) => {
                for import in imports.into_imports() {
                    let import = import.map_err(invalid)?;
                    check_import(import.module, import.name)?;
                }
            }
            Payload::MemorySection(memories) => {
                for memory in memories {
                    at_most(
                        "MiB of memory",
                        memory.map_err(invalid)?.initial.div_ceil(16),
                        MEMORY_BYTES as u64 >> 20,
                    )?;
                }
            }
            Payload::TableSection(tables) => {
                at_most("tables", tables.count().into(), 1)?;
                for table in tables {
                    at_most(
                        "table elements",
                        table.map_err(invalid)?.ty.initial,
                        TABLE_ELEMENTS as u64,
                    )?;
                }
            }
            Payload::CodeSectionStart { count, .. } => {
                at_most("functions", count.into(), FUNCTIONS)?
            }
            Payload::CodeSectionEntry(body) => {
                at_most("bytes in one function", body.as_bytes().len() as u64, FUNCTION_BYTES)?
            }
            _ => {}
        }
    }
    let (mut validator, mut total) = (Validator::new_with_features(FEATURES), 0);
    let mut parser = Parser::new(0);
    parser.set_features(FEATURES);
    for payload in parser.parse_all(bytes) {
        let payload = payload.map_err(invalid)?;
        let effort = match validator.payload(&payload).map_err(invalid)? {
            ValidPayload::Func(function, body) => {
                effort::of_function(function.into_validator(Default::default()), &body)
                    .map_err(invalid)?
            }
            _ => effort::of_section(&payload),
        };
        total += effort;
        at_most("units of work for the compiler in one function or section", effort, EFFORT.0)
            .and(at_most("or more units of work for the compiler", total, EFFORT.1))
            .map_err(|it| it.hint("build it optimised, and split up its largest functions"))?;
    }
    Ok(())
}

fn at_most(what: &str, count: u64, limit: u64) -> Result<(), Diagnostic> {
    if count <= limit {
        return Ok(());
    }
    Err(Diagnostic::error(format!("has {count} {what}, over the limit of {limit}"))
        .hint("make it smaller"))
}

fn check_import(module: &str, name: &str) -> Result<(), Diagnostic> {
    let hint = match module {
        "shiver" if IMPORTS.contains(&name) => return Ok(()),
        "shiver" => suggest(name, IMPORTS),
        _ if module.starts_with("wasi") => {
            "there is no WASI: build for `wasm32-unknown-unknown`, not `wasm32-wasip1`".into()
        }
        _ if module.contains("wbindgen") || module == "wbg" || name.contains("wbindgen") => {
            "a dependency uses wasm-bindgen, often through `getrandom`: find it with `cargo tree -i wasm-bindgen`, and roll with `dice()`".into()
        }
        _ => "a mod can import only from `shiver`: link this function in, or drop what calls it".into(),
    };
    Err(Diagnostic::error(format!("imports `{module}.{name}`, which the sandbox does not have"))
        .hint(hint))
}
