//! A line of typing: a bug report's note, a command for the debug console, or a setting's value.

use super::{Intent, SessionRequest};
use crate::content::set_from_flag;
use crate::diagnostic::{Diagnostic, suggest};
use crate::scene::keys::Key;
use crate::world::World;
use shiver_sdk::facts::Facts;
use shiver_sdk::{ActorId, Effect, Id, ItemId, Pos, Spawn};

const COMMANDS: &str =
    "spawn MONSTER [X Y]\nteleport X Y\ngive ITEM\nset STAT N\nreveal\nstart ENCOUNTER";

#[derive(Debug, Clone)]
pub struct Prompt {
    pub asking: Asking,
    pub typed: String,
}

#[derive(Debug, Clone)]
pub enum Asking {
    Note,
    Console,
    Setting(Id),
}

impl Prompt {
    pub fn open(asking: Asking) -> Intent {
        Intent::Push(super::Screen::Prompt(Self { asking, typed: String::new() }))
    }

    /// Its title, and the words above the line.
    pub fn words(&self, world: &World) -> (String, String) {
        match &self.asking {
            Asking::Note => {
                let ask = "What went wrong? This writes one file, with the whole run, to send to a mod's maker.";
                ("Report a bug".into(), ask.into())
            }
            Asking::Console => (format!("Console, at {}", world.player().pos), COMMANDS.into()),
            Asking::Setting(id) => {
                let def = world.defs.settings.get(id);
                let choices: Vec<&str> =
                    def.iter().flat_map(|def| &def.choices).map(|it| &**it).collect();
                let about = def.map(|def| &*def.about.description).unwrap_or_default();
                (id.to_string(), format!("{about} {}", choices.join(", ")).trim().into())
            }
        }
    }

    pub(super) fn press(&mut self, key: Key, world: &World) -> Intent {
        key.edit(&mut self.typed, 200);
        let intent = match &self.asking {
            _ if key != Key::Enter => return Intent::Nothing,
            Asking::Note => {
                Ok(Intent::Session(SessionRequest::WriteBugReport { note: self.typed.clone() }))
            }
            Asking::Console => effect(&self.typed, world).map(Intent::Conjure),
            Asking::Setting(id) => {
                set_from_flag(&format!("{id}={}", self.typed.trim()), &world.defs)
                    .map(|(id, value)| Intent::Session(SessionRequest::ChangeSetting { id, value }))
            }
        };
        intent.unwrap_or_else(|problem| Intent::Tell(problem.brief().replace("--set ", "")))
    }
}

fn effect(line: &str, world: &World) -> Result<Effect, Diagnostic> {
    let (names, player) = (world.defs.names(), ActorId::PLAYER);
    let named = |table, name| names.resolve(table, "", name);
    let number = |word: &str| {
        word.parse().map_err(|_| Diagnostic::error(format!("`{word}` is not a whole number")))
    };
    let cell = |x, y| {
        let pos =
            Some(Pos::new(number(x)?, number(y)?)).filter(|&pos| world.bounds().contains(pos));
        pos.ok_or_else(|| Diagnostic::error("that is off the map"))
    };
    let spawn =
        |kind, pos| Ok(Effect::spawn(ActorId(0), Spawn::new(named("monster", kind)?, pos).into()));
    match *line.split_whitespace().collect::<Vec<_>>() {
        ["spawn", kind] => spawn(kind, world.player().pos),
        ["spawn", kind, x, y] => spawn(kind, cell(x, y)?),
        ["teleport", x, y] => Ok(Effect::teleport(player, cell(x, y)?)),
        ["give", kind] => Ok(Effect::give(ItemId(0), named("item", kind)?, player.into())),
        ["set", stat, value] => Ok(Effect::set_stat(player, named("stat", stat)?, number(value)?)),
        ["reveal"] => Ok(Effect::reveal(world.bounds().centre(), 1024)),
        ["start", encounter] => Ok(Effect::start_encounter(named("encounter", encounter)?)),
        ref words => {
            let first = words.first().copied().unwrap_or_default();
            let usage = COMMANDS.lines().find(|usage| usage.split(' ').next() == Some(first));
            let hint = usage.map_or_else(
                || suggest(first, COMMANDS.lines().filter_map(|it| it.split(' ').next())),
                |it| format!("write `{it}`"),
            );
            Err(Diagnostic::error(format!("`{line}` is not a command")).hint(hint))
        }
    }
}
