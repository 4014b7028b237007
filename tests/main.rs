//! End-to-end tests. They are one program, because each would link wasmtime again.

mod rig;

mod architecture;
mod command_line;
mod conveniences;
mod data_errors;
mod determinism;
mod docs;
mod encounters;
mod examples;
mod fuzzed;
mod games;
mod hunt;
mod journal;
mod lab;
mod lamp;
mod loading;
mod lua;
mod mod_api;
mod outside_data;
mod patches;
mod released;
#[cfg(target_os = "linux")]
mod safety;
mod sandbox;
mod tallow;
#[cfg(unix)]
mod terminal;
mod upgrades;
#[cfg(unix)]
mod web;
mod workbench;
