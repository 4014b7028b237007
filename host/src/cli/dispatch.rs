//! Parses the command line, and runs the subcommand that it names.

use super::arguments::{CliArgs, CliCommand};
use super::status::{CliStatus, ERROR_EXIT_CODE};
use super::{
    arena, capture, encounter, export, hunt, mod_command, output, play, replay, run, serve, sim,
    theme, verify,
};
use crate::diagnostic::Result;
use crate::patience::{interrupt, progress};
use clap::{CommandFactory, Parser};
use clap_complete::Shell;
use std::process::ExitCode;

/// Mods run on the subcommand's thread, so the size of its stack must not depend on the platform.
const STACK_BYTES: usize = 16 << 20;

/// The `shiver` program.
#[doc(hidden)]
pub fn main() -> ExitCode {
    let args = CliArgs::parse();
    let command = args.command.unwrap_or(CliCommand::Play(args.play));

    let builder = std::thread::Builder::new().name("game".into()).stack_size(STACK_BYTES);
    match builder.spawn(move || run_and_report(&command)) {
        Ok(thread) => thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)),
        Err(error) => {
            output::eprint(format!("error: cannot start a thread: {error}"));
            ExitCode::from(ERROR_EXIT_CODE)
        }
    }
}

fn run_and_report(command: &CliCommand) -> ExitCode {
    progress::show_bars();
    match dispatch(command) {
        Ok(status) => {
            if matches!(status, CliStatus::Interrupted) {
                interrupt::pass_on();
            }
            status.exit_code()
        }
        Err(error) => {
            output::eprint(error);
            ExitCode::from(ERROR_EXIT_CODE)
        }
    }
}

fn dispatch(command: &CliCommand) -> Result<CliStatus> {
    match command {
        CliCommand::Play(args) => play::run(args),
        CliCommand::Serve(args) => serve::run(args),
        CliCommand::Export(args) => export::run(args),
        CliCommand::Run(args) => run::run(args),
        CliCommand::Replay(args) if args.verify => verify::run(args),
        CliCommand::Replay(args) => replay::run(args),
        CliCommand::Capture(args) => capture::run(args),
        CliCommand::Sim(args) => sim::run(args),
        CliCommand::Hunt(args) => hunt::run(args),
        CliCommand::Arena(args) => arena::run(args),
        CliCommand::Encounter(command) => encounter::run(command),
        CliCommand::Mod(args) => mod_command::run(args),
        CliCommand::Theme(args) => theme::run(args),
        CliCommand::Completions { shell } => print_completions(*shell),
    }
}

fn print_completions(shell: Shell) -> Result<CliStatus> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut CliArgs::command(), "shiver", &mut script);
    output::print(&String::from_utf8_lossy(&script))?;
    Ok(CliStatus::Done)
}
