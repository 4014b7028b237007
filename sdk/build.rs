//! Tells dependants' build scripts where the SDK's sources are, as `DEP_SHIVER_SDK_ROOT`.

fn main() {
    let root = std::env::var("CARGO_MANIFEST_DIR").expect("cargo sets CARGO_MANIFEST_DIR");
    println!("cargo::metadata=root={root}");
    println!("cargo::rustc-check-cfg=cfg(shiver_native)");
    println!("cargo::rerun-if-changed=build.rs");
}
