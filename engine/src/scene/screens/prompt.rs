//! A line of typing: a bug report's note, a command for the debug console, a setting's value, or the
//! answer to a question.

use super::console;
use super::encounter::AskedQuestion;
use crate::words::capitalised;
use crate::world::World;
use shiver_sdk::{Id, Question};

#[derive(Debug, Clone)]
pub struct Prompt {
    pub kind: PromptKind,
    pub typed: String,
    /// Why the last answer was not taken. It is empty if there has been none.
    pub problem: String,
}

#[derive(Debug, Clone)]
pub enum PromptKind {
    BugReport,
    Console,
    Setting(Id),
    Answer(AskedQuestion),
}

impl Prompt {
    pub fn new(kind: PromptKind) -> Self {
        Self { kind, typed: String::new(), problem: String::new() }
    }

    pub fn title(&self, world: &World) -> String {
        match &self.kind {
            PromptKind::BugReport => "Report a bug".into(),
            PromptKind::Console => format!("Console, at {}", world.player().pos),
            PromptKind::Setting(id) => id.to_string(),
            PromptKind::Answer(_) => {
                let open = world.encounters.open.as_ref();
                open.map(|open| capitalised(&world.defs.encounters.name(&open.trigger.encounter)))
                    .unwrap_or_default()
            }
        }
    }

    /// The text above the line that is typed.
    pub fn instructions(&self, world: &World) -> String {
        match &self.kind {
            PromptKind::BugReport => {
                "What went wrong? This writes one file, with the whole run, to send to a mod's maker.".into()
            }
            PromptKind::Answer(asked) => match asked.question {
                Question::Number(least, most) => format!("{} ({least} to {most})", asked.text),
                _ => asked.text.to_string(),
            },
            PromptKind::Console => console::USAGES.join("\n"),
            PromptKind::Setting(id) => {
                let Some(def) = world.defs.settings.get(id) else { return String::new() };
                let choices: Vec<&str> = def.choices.iter().map(|choice| &**choice).collect();
                format!("{} {}", def.about.description, choices.join(", ")).trim().into()
            }
        }
    }
}
