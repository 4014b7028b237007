//! Refuses a module that is invalid or over a limit, before any time goes into compiling it.

use super::compile_cost::{function_cost, section_cost};
use super::engine::FEATURES;
use crate::diagnostic::{Diagnostic, suggest};
use shiver_engine::sandbox::limits::{MAX_MEMORY_BYTES, MAX_TABLE_ELEMENTS};
use wasmtime::wasmparser::{BinaryReaderError, Parser, Payload, ValidPayload, Validator};

const IMPORT_NAMES: [&str; 4] = ["query", "answer", "log", "panic"];
const MAX_FUNCTIONS: u64 = 50_000;
const MAX_FUNCTION_BYTES: u64 = 1 << 20;
/// The highest compile cost of one function or section. It bounds the compiler's memory.
const MAX_SINGLE_COST: u64 = 10_000_000;
/// The highest compile cost of the whole module.
const MAX_TOTAL_COST: u64 = 30_000_000;
/// A WebAssembly page is 64 KiB.
const PAGES_PER_MIB: u64 = 16;

/// An error's message is worded to follow the module's name.
pub fn inspect(bytes: &[u8]) -> Result<(), Diagnostic> {
    for payload in Parser::new(0).parse_all(bytes) {
        check_declarations(payload.map_err(invalid_module)?)?;
    }
    validate_and_check_cost(bytes)
}

/// Checks what one piece of a module imports, and the sizes that it declares.
fn check_declarations(payload: Payload) -> Result<(), Diagnostic> {
    match payload {
        Payload::ImportSection(imports) => {
            for import in imports.into_imports() {
                let import = import.map_err(invalid_module)?;
                check_import(import.module, import.name)?;
            }
        }
        Payload::MemorySection(memories) => {
            for memory in memories {
                let mebibytes = memory.map_err(invalid_module)?.initial.div_ceil(PAGES_PER_MIB);
                check_limit("MiB of memory", mebibytes, MAX_MEMORY_BYTES as u64 >> 20)?;
            }
        }
        Payload::TableSection(tables) => {
            check_limit("tables", tables.count().into(), 1)?;
            for table in tables {
                let elements = table.map_err(invalid_module)?.ty.initial;
                check_limit("table elements", elements, MAX_TABLE_ELEMENTS as u64)?;
            }
        }
        Payload::CodeSectionStart { count, .. } => {
            check_limit("functions", count.into(), MAX_FUNCTIONS)?;
        }
        Payload::CodeSectionEntry(body) => {
            check_limit("bytes in one function", body.as_bytes().len() as u64, MAX_FUNCTION_BYTES)?;
        }
        _ => {}
    }
    Ok(())
}

fn validate_and_check_cost(bytes: &[u8]) -> Result<(), Diagnostic> {
    let mut validator = Validator::new_with_features(FEATURES);
    let mut parser = Parser::new(0);
    parser.set_features(FEATURES);
    let mut total_cost = 0;
    for payload in parser.parse_all(bytes) {
        let payload = payload.map_err(invalid_module)?;
        let cost = match validator.payload(&payload).map_err(invalid_module)? {
            ValidPayload::Func(function, body) => {
                let function_validator = function.into_validator(Default::default());
                function_cost(function_validator, &body).map_err(invalid_module)?
            }
            _ => section_cost(&payload),
        };
        total_cost += cost;
        check_cost(cost, total_cost).map_err(|problem| {
            problem.hint("build it optimised, and split up its largest functions")
        })?;
    }
    Ok(())
}

fn check_cost(cost: u64, total_cost: u64) -> Result<(), Diagnostic> {
    check_limit(
        "units of work for the compiler in one function or section",
        cost,
        MAX_SINGLE_COST,
    )?;
    check_limit("or more units of work for the compiler", total_cost, MAX_TOTAL_COST)
}

fn check_limit(what: &str, count: u64, limit: u64) -> Result<(), Diagnostic> {
    if count <= limit {
        return Ok(());
    }
    Err(Diagnostic::error(format!("has {count} {what}, over the limit of {limit}"))
        .hint("make it smaller"))
}

fn check_import(module: &str, name: &str) -> Result<(), Diagnostic> {
    if module == "shiver" && IMPORT_NAMES.contains(&name) {
        return Ok(());
    }
    Err(Diagnostic::error(format!("imports `{module}.{name}`, which the sandbox does not have"))
        .hint(unknown_import_hint(module, name)))
}

fn unknown_import_hint(module: &str, name: &str) -> String {
    if module == "shiver" {
        return suggest(name, IMPORT_NAMES);
    }
    let hint = if module.starts_with("wasi") {
        "there is no WASI: build for `wasm32-unknown-unknown`, not `wasm32-wasip1`"
    } else if module.contains("wbindgen") || module == "wbg" || name.contains("wbindgen") {
        "a dependency uses wasm-bindgen, often through `getrandom`: \
         find it with `cargo tree -i wasm-bindgen`, and roll with `dice()`"
    } else {
        "a mod can import only from `shiver`: link this function in, or drop what calls it"
    };
    hint.into()
}

fn invalid_module(error: BinaryReaderError) -> Diagnostic {
    let first_line = error.message().lines().next().unwrap_or_default();
    Diagnostic::error(format!("is not valid WebAssembly 2.0: {first_line}"))
        .hint("build it again for `wasm32-unknown-unknown`")
}
