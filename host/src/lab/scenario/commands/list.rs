//! Plays a scenario's `commands` in order.
//!
//! A command that cannot be carried out is passed over with a warning, and is no error. The right
//! fix for a bug is often to refuse the very command that showed it, and its test must then pass.

use super::syntax::CommandLine;
use crate::content::{Definitions, KnownIds};
use crate::diagnostic::Diagnostic;
use crate::disk::names_for_users;
use crate::game::{Game, Played};
use crate::journal::Command;
use crate::player::{CommandSource, NextCommand};
use crate::rules::explain;
use shiver_sdk::{Action, Text};
use std::collections::BTreeMap;

pub struct CommandList {
    lines: Vec<Text>,
    names: KnownIds,
    /// How many of the lines have been begun.
    begun: usize,
    /// The line that was begun last, with the number of times that are left of it.
    current: Option<CommandLine>,
    /// Why each line that was not carried out was not, by its index.
    passed_over: BTreeMap<usize, String>,
}

impl CommandList {
    pub fn new(lines: &[Text], defs: &Definitions) -> Self {
        Self {
            lines: lines.to_vec(),
            names: names_for_users(defs),
            begun: 0,
            current: None,
            passed_over: BTreeMap::new(),
        }
    }

    fn pass_over(&mut self, index: usize, why: String) {
        self.passed_over.entry(index).or_insert(why);
    }
}

impl CommandSource for CommandList {
    fn next(&mut self, game: &Game) -> NextCommand {
        loop {
            if let Some(line) = self.current.as_mut().filter(|line| line.times > 0) {
                line.times -= 1;
                match line.command.resolve(game) {
                    Ok(command) => return NextCommand::Play(command),
                    Err(why) => {
                        self.current = None;
                        self.pass_over(self.begun - 1, why);
                    }
                }
            }
            let Some(text) = self.lines.get(self.begun) else { return NextCommand::Done };
            self.begun += 1;
            match CommandLine::parse(text, &self.names) {
                Ok(line) => self.current = Some(line),
                Err(problem) => return NextCommand::Fail(problem),
            }
        }
    }

    fn played(&mut self, game: &Game, command: &Command, played: &Played) {
        // Once the lines have run out, the commands that are played are not this list's.
        let Some(line) = &self.current else { return };
        if line.times == 0 {
            self.current = None;
        }
        if let Some(refusal) = &played.refusal {
            let action = if let Command::Act(action) = command { action } else { &Action::Wait };
            self.pass_over(self.begun - 1, explain(game.world(), action, refusal));
        }
        if game.world().is_over() && self.begun < self.lines.len() {
            self.pass_over(self.begun, "the run was over".into());
        }
    }

    fn warnings(&self) -> Vec<Diagnostic> {
        let mut warnings = Vec::new();
        for (&index, why) in &self.passed_over {
            let line = &self.lines[index];
            let message = format!("command {}, `{line}`, was not carried out", index + 1);
            warnings.push(Diagnostic::warning(message).hint(why));
        }
        warnings
    }
}
