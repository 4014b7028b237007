//! Turns a module's start function into an export, so that the host can call it by itself.
//!
//! Otherwise it would run as part of making the instance. wasmtime counts fuel for that work too,
//! and how much depends on whether the system can map the module's data or has to copy it. Only the
//! start function's own fuel is the same everywhere.

use shiver_engine::sandbox::START_EXPORT;
use wasm_encoder::{Encode, ExportKind, RawSection, SectionId};
use wasmtime::wasmparser::{Parser, Payload, Result};

/// `module` with its start function exported as [`START_EXPORT`]. Its code is not touched, so its
/// debug information stays right.
pub fn export_start_function(module: &[u8]) -> Result<Vec<u8>> {
    let payloads: Vec<Payload> = Parser::new(0).parse_all(module).collect::<Result<_>>()?;
    let start_function = payloads.iter().find_map(|payload| match payload {
        Payload::StartSection { func, .. } => Some(*func),
        _ => None,
    });
    let Some(start_function) = start_function else { return Ok(module.to_vec()) };

    let mut rewritten = wasm_encoder::Module::new();
    for payload in &payloads {
        match payload {
            Payload::StartSection { .. } => {}
            Payload::ExportSection(exports) => {
                let mut data = Vec::new();
                (exports.count() + 1).encode(&mut data);
                data.extend_from_slice(&module[exports.original_position()..exports.range().end]);
                START_EXPORT.encode(&mut data);
                ExportKind::Func.encode(&mut data);
                start_function.encode(&mut data);
                rewritten.section(&RawSection { id: SectionId::Export.into(), data: &data });
            }
            other => {
                if let Some((id, range)) = other.as_section() {
                    rewritten.section(&RawSection { id, data: &module[range] });
                }
            }
        }
    }
    Ok(rewritten.finish())
}
