//! Writes a case as a scenario. Values are quoted as JSON, whose strings are valid TOML too.

use super::case::{Case, Placed, Square};
use crate::content::{Definitions, GameDef, LegendEntry};
use crate::lab::scenario::CommandLine;
use serde_json::json;
use shiver_sdk::{Id, Pos};
use std::collections::BTreeMap;

/// The scenario for `case`, with no expectations. More keys can go before it, and tables after it.
pub fn case_text(case: &Case, defs: &Definitions) -> String {
    let mut lines = vec![format!("game = {}", json!(case.game))];
    if case.seed > i64::MAX as u64 {
        lines.push(format!("seed = \"{}\"", case.seed));
    } else if case.seed != 0 {
        lines.push(format!("seed = {}", case.seed));
    }
    if case.depth != 0 {
        lines.push(format!("depth = {}", case.depth));
    }
    if case.dark {
        lines.push("dark = true".into());
    }
    if let Some(encounter) = &case.encounter {
        lines.push(format!("encounter = {}", json!(encounter)));
    }

    let mut legend = LegendWriter::new(defs, &case.game);
    lines.push("map = \"\"\"".into());
    for (row, y) in case.rows.iter().zip(0..) {
        let mut drawn = String::new();
        for (square, x) in row.iter().zip(0..) {
            let is_start = Pos::new(x, y) == case.start;
            drawn.push(if is_start { legend.player_on(square) } else { legend.character(square) });
        }
        lines.push(drawn);
    }
    lines.push("\"\"\"".into());
    lines.extend(command_lines(case));

    let flags = case.flags.iter().map(|(flag, value)| format!("{} = {value}", json!(flag)));
    let tables =
        [("legend", legend.lines), ("player", player_lines(case)), ("flags", flags.collect())];
    for (name, entries) in tables {
        if !entries.is_empty() {
            lines.push(format!("\n[{name}]"));
            lines.extend(entries);
        }
    }
    lines.join("\n") + "\n"
}

fn command_lines(case: &Case) -> Vec<String> {
    if case.commands.is_empty() {
        return vec!["turns = 0".into()];
    }
    let mut lines = vec!["commands = [".to_owned()];
    for repeats in case.commands.chunk_by(|first, next| first == next && first.can_repeat()) {
        let line = CommandLine { command: repeats[0].clone(), times: repeats.len() };
        lines.push(format!("    {},", json!(line.to_string())));
    }
    lines.push("]".into());
    lines
}

fn player_lines(case: &Case) -> Vec<String> {
    let mut lines = Vec::new();
    for (stat, value) in &case.stats {
        let key = if stat.owner().is_empty() { stat.to_string() } else { json!(stat).to_string() };
        lines.push(format!("{key} = {value}"));
    }
    let lists =
        [("items", &case.items), ("equipped", &case.equipped), ("statuses", &case.statuses)];
    for (key, ids) in lists {
        if !ids.is_empty() {
            lines.push(format!("{key} = {}", list(ids)));
        }
    }
    lines
}

fn list(ids: &[Id]) -> String {
    let quoted: Vec<String> = ids.iter().map(|id| json!(id).to_string()).collect();
    format!("[{}]", quoted.join(", "))
}

/// Gives each different square a character, which is its own glyph where that is free.
struct LegendWriter<'a> {
    defs: &'a Definitions,
    game: Option<&'a GameDef>,
    characters: BTreeMap<Square, char>,
    /// The entries that the game's own legend lacks.
    lines: Vec<String>,
}

impl<'a> LegendWriter<'a> {
    fn new(defs: &'a Definitions, game: &Id) -> Self {
        let game = defs.games.get(game).map(|def| &def.fields);
        Self { defs, game, characters: BTreeMap::new(), lines: Vec::new() }
    }

    fn player_on(&mut self, square: &Square) -> char {
        if *square != Square::default() {
            self.add_line('@', square);
        }
        '@'
    }

    fn character(&mut self, square: &Square) -> char {
        if let Some(&character) = self.characters.get(square) {
            return character;
        }
        let character = self.character_of_game(square).unwrap_or_else(|| {
            let character = self.free_character(square);
            self.add_line(character, square);
            character
        });
        self.characters.insert(square.clone(), character);
        character
    }

    /// The character that the game's legend has for a square with nothing on it.
    fn character_of_game(&self, square: &Square) -> Option<char> {
        let game = self.game.filter(|_| square.monster.is_none() && square.item.is_none())?;
        let tile = square.tile.as_ref().unwrap_or(&game.ground).clone();
        let wanted = LegendEntry { tile: Some(tile.into()), ..LegendEntry::default() };
        let (glyph, _) =
            game.legend.iter().find(|(glyph, entry)| **entry == wanted && is_plain(glyph.0))?;
        Some(glyph.0)
    }

    fn free_character(&self, square: &Square) -> char {
        let glyph = match square {
            Square { monster: Some(monster), .. } => {
                self.defs.monsters.get(&monster.kind).map(|def| def.glyph.0)
            }
            Square { item: Some(item), .. } => self.defs.items.get(item).map(|def| def.glyph.0),
            Square { tile: Some(tile), .. } => self.defs.tiles.get(tile).map(|def| def.glyph.0),
            Square { tile: None, .. } => Some('.'),
        };
        let is_free = |character: &char| {
            let is_the_games =
                self.game.is_some_and(|game| game.legend.keys().any(|glyph| glyph.0 == *character));
            !is_the_games && !self.characters.values().any(|taken| taken == character)
        };

        let own = glyph.into_iter().flat_map(|glyph| [glyph, glyph.to_ascii_uppercase()]);
        let spare = ('1'..='9').chain('A'..='Z').chain('a'..='z').chain('\u{100}'..='\u{24f}');
        own.filter(|&glyph| is_plain(glyph)).chain(spare).find(is_free).unwrap_or('?')
    }

    fn add_line(&mut self, character: char, square: &Square) {
        let mut keys = square.monster.as_deref().map(monster_keys).unwrap_or_default();
        if let Some(item) = &square.item {
            keys.push(format!("item = {}", json!(item)));
        }
        if let Some(tile) = &square.tile {
            keys.push(format!("tile = {}", json!(tile)));
        }
        self.lines.push(format!("\"{character}\" = {{ {} }}", keys.join(", ")));
    }
}

/// Whether a character needs no escape in a string, and has no meaning of its own on a map.
fn is_plain(character: char) -> bool {
    !character.is_whitespace() && !"@\"\\".contains(character)
}

fn monster_keys(monster: &Placed) -> Vec<String> {
    let values = [
        ("monster", json!(monster.kind)),
        ("hp", json!(monster.hp)),
        ("asleep", json!(monster.asleep)),
        ("hidden", json!(monster.hidden)),
        ("faction", json!(monster.faction)),
        ("brain", json!(monster.brain)),
        ("group", json!(monster.group)),
    ];
    let mut keys = Vec::new();
    for (key, value) in values {
        if !value.is_null() {
            keys.push(format!("{key} = {value}"));
        }
    }
    if !monster.items.is_empty() {
        keys.push(format!("items = {}", list(&monster.items)));
    }
    keys
}
