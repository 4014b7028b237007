//! Decides whether the SDK is being built into a guest, and tells dependants where its sources are.

use std::env;

fn main() {
    // The build scripts of dependants read this as `DEP_SHIVER_SDK_ROOT`.
    let root = env::var("CARGO_MANIFEST_DIR").expect("cargo sets CARGO_MANIFEST_DIR");
    println!("cargo::metadata=root={root}");

    // A guest is a mod's module inside the sandbox. The target alone does not show that, because a
    // program that runs mods can be built for wasm32 too.
    let is_wasm32 = env::var("CARGO_CFG_TARGET_ARCH").is_ok_and(|arch| arch == "wasm32");
    let is_host = env::var_os("CARGO_FEATURE_HOST").is_some();
    if is_wasm32 && !is_host {
        println!("cargo::rustc-cfg=shiver_guest");
    }

    println!("cargo::rustc-check-cfg=cfg(shiver_guest)");
    println!("cargo::rustc-check-cfg=cfg(shiver_native)");
    println!("cargo::rerun-if-changed=build.rs");
}
