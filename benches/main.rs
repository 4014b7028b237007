//! Every benchmark, each beside its baseline. Run `cargo xtask bench [NAME…]`.

mod decision;
mod games;
mod launch;
mod light;
mod load;
mod measure;
mod play;
mod recording;
mod reload;
mod runs;
mod scaling;

#[path = "../tests/rig/mod.rs"]
#[allow(dead_code, unused_imports, reason = "the tests use the rest")]
mod rig;
#[path = "../tests/terminal/tty.rs"]
#[allow(dead_code, reason = "the tests use the rest")]
mod tty;

use measure::Result;

struct Benchmark {
    name: &'static str,
    run: fn() -> Result,
}

const BENCHMARKS: [Benchmark; 10] = [
    // This comes first, since a program is slower to start from a process that holds a sandbox.
    Benchmark { name: "launch", run: launch::run },
    Benchmark { name: "load", run: load::run },
    Benchmark { name: "decision", run: decision::run },
    Benchmark { name: "runs", run: runs::run },
    Benchmark { name: "scaling", run: scaling::run },
    Benchmark { name: "light", run: light::run },
    Benchmark { name: "play", run: play::run },
    Benchmark { name: "games", run: games::run },
    Benchmark { name: "recording", run: recording::run },
    Benchmark { name: "reload", run: reload::run },
];

fn main() -> Result {
    // Cargo adds `--bench` to the arguments.
    let wanted: Vec<String> = std::env::args().skip(1).filter(|word| word != "--bench").collect();
    let known = BENCHMARKS.map(|benchmark| benchmark.name);
    for name in &wanted {
        if !known.contains(&name.as_str()) {
            return Err(format!("`{name}` is not one of {known:?}").into());
        }
    }

    for benchmark in BENCHMARKS {
        if wanted.is_empty() || wanted.iter().any(|name| name == benchmark.name) {
            (benchmark.run)()?;
        }
    }
    Ok(())
}
