//! Works out a checksum of the engine's and the SDK's sources, by which a program knows whether a page's
//! engine was built from the same ones as it was.

#![allow(
    clippy::disallowed_macros,
    clippy::disallowed_methods,
    clippy::disallowed_types,
    reason = "this runs on the machine that builds"
)]

use std::error::Error;
use std::path::Path;

fn main() -> Result<(), Box<dyn Error>> {
    let mut checksum = crc32fast::Hasher::new();
    for root in ["CARGO_MANIFEST_DIR", "DEP_SHIVER_SDK_ROOT"] {
        let sources = Path::new(&std::env::var(root)?).join("src");
        println!("cargo::rerun-if-changed={}", sources.display());
        for entry in walkdir::WalkDir::new(sources).sort_by_file_name() {
            let entry = entry?;
            if entry.file_type().is_file() && entry.path().extension().is_some_and(|it| it == "rs")
            {
                checksum
                    .update(std::fs::read_to_string(entry.path())?.replace('\r', "").as_bytes());
            }
        }
    }
    println!("cargo::rustc-env=SHIVER_SOURCES_CHECKSUM={:08x}", checksum.finalize());
    Ok(())
}
