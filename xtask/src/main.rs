//! The repository's own tasks, which `cargo xtask` runs. [`USAGE`] lists them.

mod balance;
mod bench;
mod build;
mod error;
mod lint;
mod long_tests;
mod modules;
mod names;
mod page;
mod repository;
mod select;

use error::Result;
use repository::{BUNDLED_MODS, EXAMPLE_MODS, TEST_MODS};
use select::select_mods;
use std::process::ExitCode;

const USAGE: &str = "\
usage: cargo xtask TASK

  mods [NAME…]          Build the bundled mods' modules and the interpreter, `lua`, if they are stale
  mods --check [NAME…]  Compile them without writing to mods/, and fail if a committed one is stale
  examples [NAME…]      Build the uncommitted modules under mods/examples and tests/mods
  page                  Build the engine for a page, which `shiver export` needs
  lint                  Run clippy on the SDK, a mod and the page's engine, as compiled for WebAssembly
  bench [NAME…]         Run the benchmarks
  balance PROGRAM SEEDS BOT…
                        Have a built `shiver` play The Drowned Lamp, and print the figures of docs/balance.md
  long [FILTER]         Run the tests of safety, `samples` and `hunt` at their full size

`bench` and `long` build with the profile that XTASK_PROFILE names, or else with `release`.";

fn main() -> ExitCode {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let arguments: Vec<&str> = arguments.iter().map(String::as_str).collect();
    let result = match arguments.as_slice() {
        ["mods", "--check", names @ ..] => check_bundled_mods(names),
        ["mods", names @ ..] => update_mods(&[BUNDLED_MODS], names),
        ["examples", names @ ..] => update_mods(&[EXAMPLE_MODS, TEST_MODS], names),
        ["page"] => page::build(),
        ["lint"] => lint::run(),
        ["bench", names @ ..] => bench::run(names),
        ["balance", program, seeds, bots @ ..] => balance::run(program, seeds, bots),
        ["long", filter @ ..] => long_tests::run(&filter.concat()),
        _ => {
            eprintln!("{USAGE}");
            return ExitCode::FAILURE;
        }
    };
    if let Err(error) = result {
        eprintln!("error: {error}");
        return ExitCode::FAILURE;
    }
    ExitCode::SUCCESS
}

fn check_bundled_mods(names: &[&str]) -> Result {
    modules::check(&select_mods(&[BUNDLED_MODS], names)?)
}

fn update_mods(parents: &[&str], names: &[&str]) -> Result {
    modules::update(&select_mods(parents, names)?)
}
