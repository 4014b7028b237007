//! Adds to a module the exports that the host needs of it. Its code is not touched, so its debug
//! information stays right.

use shiver_engine::sandbox::START_EXPORT;
use wasm_encoder::{Encode, ExportKind, RawSection, SectionId};
use wasmtime::wasmparser::{Operator, Parser, Payload, Result};

/// A module has an export of this name if it can change more than its memory and its exported globals.
pub const ALTERS_EXPORT: &str = "\0alters";
/// A compiler makes only one or two globals that can change.
const MAX_EXPORTED_GLOBALS: usize = 16;

struct Export {
    name: String,
    kind: ExportKind,
    index: u32,
}

/// `module` with its start function exported as [`START_EXPORT`], for the host to call.
///
/// Otherwise it would run as part of making the instance. wasmtime counts fuel for that work too,
/// and how much depends on whether the system can map the module's data or has to copy it. Only the
/// start function's own fuel is the same everywhere.
pub fn export_start_function(module: &[u8]) -> Result<Vec<u8>> {
    let mut payloads: Vec<Payload> = Parser::new(0).parse_all(module).collect::<Result<_>>()?;
    let mut added = Vec::new();
    for payload in &payloads {
        if let Payload::StartSection { func, .. } = *payload {
            added.push(Export { name: START_EXPORT.into(), kind: ExportKind::Func, index: func });
        }
    }
    payloads.retain(|payload| !matches!(payload, Payload::StartSection { .. }));
    Ok(with_exports(module, &payloads, &added))
}

/// `module` with each global that can change exported, or else with [`ALTERS_EXPORT`].
pub fn export_state(module: &[u8]) -> Result<Vec<u8>> {
    let payloads: Vec<Payload> = Parser::new(0).parse_all(module).collect::<Result<_>>()?;
    let mut added = Vec::new();
    let mut alters = false;
    let mut has_memory = false;
    for payload in &payloads {
        match payload {
            Payload::MemorySection(memories) => has_memory = memories.count() > 0,
            Payload::GlobalSection(globals) => {
                for (global, index) in globals.clone().into_iter().zip(0..) {
                    let global_type = global?.ty;
                    if global_type.mutable {
                        alters |= global_type.content_type.is_reference_type();
                        let name = format!("\0global {index}");
                        added.push(Export { name, kind: ExportKind::Global, index });
                    }
                }
            }
            Payload::CodeSectionEntry(body) => {
                for operator in body.get_operators_reader()? {
                    alters |= changes_table_or_segment(&operator?);
                }
            }
            _ => {}
        }
    }
    if alters || added.len() > MAX_EXPORTED_GLOBALS {
        added.clear();
        // A module with no memory is refused later, in better words than a bad export would give.
        if has_memory {
            added.push(Export { name: ALTERS_EXPORT.into(), kind: ExportKind::Memory, index: 0 });
        }
    }
    Ok(with_exports(module, &payloads, &added))
}

fn changes_table_or_segment(operator: &Operator) -> bool {
    use Operator::*;

    matches!(
        operator,
        TableSet { .. }
            | TableGrow { .. }
            | TableCopy { .. }
            | TableFill { .. }
            | TableInit { .. }
            | DataDrop { .. }
            | ElemDrop { .. }
    )
}

/// The module of `payloads`, which are parts of `module`, with more exports.
fn with_exports(module: &[u8], payloads: &[Payload], added: &[Export]) -> Vec<u8> {
    let mut rewritten = wasm_encoder::Module::new();
    for payload in payloads {
        if let Payload::ExportSection(exports) = payload {
            let mut data = Vec::new();
            (exports.count() + added.len() as u32).encode(&mut data);
            data.extend_from_slice(&module[exports.original_position()..exports.range().end]);
            for Export { name, kind, index } in added {
                name.encode(&mut data);
                kind.encode(&mut data);
                index.encode(&mut data);
            }
            rewritten.section(&RawSection { id: SectionId::Export.into(), data: &data });
        } else if let Some((id, range)) = payload.as_section() {
            rewritten.section(&RawSection { id, data: &module[range] });
        }
    }
    rewritten.finish()
}
