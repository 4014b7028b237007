//! A line of typing: a bug report's note, a command for the debug console, or a setting's value.

use super::console;
use crate::world::World;
use shiver_sdk::Id;

#[derive(Debug, Clone)]
pub struct Prompt {
    pub kind: PromptKind,
    pub typed: String,
}

#[derive(Debug, Clone)]
pub enum PromptKind {
    BugReport,
    Console,
    Setting(Id),
}

impl Prompt {
    pub fn title(&self, world: &World) -> String {
        match &self.kind {
            PromptKind::BugReport => "Report a bug".into(),
            PromptKind::Console => format!("Console, at {}", world.player().pos),
            PromptKind::Setting(id) => id.to_string(),
        }
    }

    /// The text above the line that is typed.
    pub fn instructions(&self, world: &World) -> String {
        match &self.kind {
            PromptKind::BugReport => {
                "What went wrong? This writes one file, with the whole run, to send to a mod's maker.".into()
            }
            PromptKind::Console => console::USAGES.join("\n"),
            PromptKind::Setting(id) => {
                let Some(def) = world.defs.settings.get(id) else { return String::new() };
                let choices: Vec<&str> = def.choices.iter().map(|choice| &**choice).collect();
                format!("{} {}", def.about.description, choices.join(", ")).trim().into()
            }
        }
    }
}
