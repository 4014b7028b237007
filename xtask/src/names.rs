//! Takes the names of library functions out of a module.
//!
//! A backtrace shows only the mod's own functions, and the other names are a sixth of a small module.

use wasm_encoder::{Module, NameMap, NameSection, RawSection};
use wasmparser::{KnownCustom, Name, NameSectionReader, Parser, Payload, Result};

/// The name of each function of a mod's crate has this in it.
const MOD_CRATE_PREFIX: &str = "shiver_mod_";

pub fn without_library_names(module: &[u8]) -> Result<Vec<u8>> {
    let mut rewritten = Module::new();
    for payload in Parser::new(0).parse_all(module) {
        let payload = payload?;
        if let Payload::CustomSection(section) = &payload
            && let KnownCustom::Name(names) = section.as_known()
        {
            rewritten.section(&own_function_names(names)?);
        } else if let Some((id, range)) = payload.as_section() {
            rewritten.section(&RawSection { id, data: &module[range] });
        }
    }
    Ok(rewritten.finish())
}

fn own_function_names(names: NameSectionReader) -> Result<NameSection> {
    let mut kept = NameMap::new();
    for subsection in names {
        let Name::Function(functions) = subsection? else { continue };
        for function in functions {
            let function = function?;
            if function.name.contains(MOD_CRATE_PREFIX) {
                kept.append(function.index, function.name);
            }
        }
    }
    let mut section = NameSection::new();
    section.functions(&kept);
    Ok(section)
}
