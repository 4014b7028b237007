//! Arguments in, one call, output and an exit status out.

mod arena;
mod arguments;
mod encounter;
mod export;
mod keeper;
mod loading;
mod mod_test;
mod play;
mod replay;
mod report;
mod run;
mod serve;
mod session;
mod sim;
mod trial;
mod verify;
mod workbench;

use crate::diagnostic::Result;
use arguments::{Arguments, Command};
use clap::{CommandFactory, Parser};
use std::process::ExitCode;

/// Mods run on this thread, so its size must not depend on the platform.
const STACK_BYTES: usize = 16 << 20;

/// Whether every check passed.
enum Verdict {
    Done,
    Failed,
}

impl Verdict {
    fn passed_if(has_passed: bool) -> Result<Self> {
        Ok(if has_passed { Self::Done } else { Self::Failed })
    }
}

/// The `shiver` program.
#[doc(hidden)]
pub fn main() -> ExitCode {
    let arguments = Arguments::parse();
    let command = arguments.command.unwrap_or(Command::Play(arguments.play));
    let work = move || match dispatch(&command) {
        Ok(Verdict::Done) => ExitCode::SUCCESS,
        Ok(Verdict::Failed) => ExitCode::from(1),
        Err(error) => {
            report::aside(error);
            ExitCode::from(2)
        }
    };
    match std::thread::Builder::new().name("game".into()).stack_size(STACK_BYTES).spawn(work) {
        Ok(thread) => thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)),
        Err(error) => {
            report::aside(format!("error: cannot start a thread: {error}"));
            ExitCode::from(2)
        }
    }
}

fn dispatch(command: &Command) -> Result<Verdict> {
    match command {
        Command::Play(arguments) => play::play(arguments),
        Command::Serve(arguments) => serve::serve(arguments),
        Command::Run(arguments) => run::run(arguments),
        Command::Replay(arguments) if arguments.verify => verify::run(arguments),
        Command::Replay(arguments) => replay::replay(arguments),
        Command::Capture(arguments) => replay::capture(arguments),
        Command::Sim(arguments) => sim::run(arguments),
        Command::Arena(arguments) => arena::run(arguments),
        Command::Encounter(command) => encounter::run(command),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(*shell, &mut Arguments::command(), "shiver", &mut script);
            report::print(&String::from_utf8_lossy(&script))?;
            Ok(Verdict::Done)
        }
        Command::Mod(command) => workbench::run(command),
    }
}
