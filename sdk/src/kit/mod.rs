//! Runs a brain or an encounter on an ASCII map, under plain `cargo test` and with no WebAssembly.
//!
//! ```
//! use shiver_sdk::{kit::Map, prelude::*};
//!
//! #[derive(Default, Serialize, Deserialize)]
//! struct Wolf;
//!
//! impl Monster for Wolf {
//!     fn on_monster_turn(&mut self, turn: &mut Turn) -> Action {
//!         turn.nearest_enemy().map_or(Action::Wait, |prey| turn.attack_or_approach(prey))
//!     }
//! }
//!
//! let map = Map::new("
//!     @...w
//!     .###.");
//! assert_eq!(map.decide('w', &mut Wolf).action, Action::Move(Dir::West));
//! ```
//!
//! The kit runs one hook and changes nothing. Whatever needs the rules, such as a fight or a
//! definition, is a test for a scenario.

mod facts;
mod meeting;

pub use meeting::Shown;

use crate::abi::{Answer, Choice, Host, Occasion, Owner, Query, View};
use crate::facts::{Asker, Maps, Spent, answer, perceive};
use crate::hooks::{recall, remember, run_monster};
use crate::wire::Bytes;
use crate::{Action, Actor, ActorId, Effect, Grid, Id, Monster, Pos, Rect};

/// A level drawn in text: `#` is a wall, `.` floor, `@` the player, and any other character a
/// monster. All the monsters are one group, with 10 hit points and a sight of 8.
#[derive(Debug, Clone)]
pub struct Map {
    cells: Grid<char>,
    /// The player, if there is one, then the monsters in reading order.
    actors: Vec<Actor>,
    wall: Id,
    floor: Id,
    seed: u64,
    stats: Vec<(ActorId, Id, i32)>,
    maps: Maps,
}

/// What a brain made of its turn.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Decision {
    /// The action it chose.
    pub action: Action,
    /// The effects it asked for.
    pub effects: Vec<Effect>,
    /// What it said it was doing; empty if nothing.
    pub thought: String,
}

impl Map {
    /// Reads a map. Blank lines and the spaces around each row are ignored.
    ///
    /// # Panics
    /// If the rows differ in length.
    #[track_caller]
    pub fn new(map: &str) -> Self {
        let rows: Vec<&str> = map.lines().map(str::trim).filter(|row| !row.is_empty()).collect();
        let width = rows.first().map_or(0, |row| row.chars().count());
        assert!(rows.iter().all(|row| row.chars().count() == width), "the rows differ in length");
        let bounds = Rect::new(0, 0, width as i32, rows.len() as i32);
        let cells = Grid::from_values(bounds, rows.concat().chars().collect()).unwrap_or_default();
        let player = cells.iter().filter(|&(_, &glyph)| glyph == '@').take(1).zip(1..);
        let monsters = cells.iter().filter(|&(_, glyph)| !"#.@".contains(*glyph)).zip(2..);
        let actor = |((pos, &glyph), id): ((Pos, &char), u32)| Actor {
            id: ActorId(id),
            kind: format!("test:{glyph}").into(),
            pos,
            hp: 10,
            max_hp: 10,
            faction: if id == 1 { "player" } else { "monsters" }.into(),
            group: crate::GroupId(id.min(2)),
            ..Actor::default()
        };
        let actors = player.chain(monsters).map(actor).collect();
        let (wall, floor) = ("core:wall".into(), "core:floor".into());
        Self { cells, actors, wall, floor, seed: 0, stats: Vec::new(), maps: Maps::default() }
    }

    /// Chooses other dice.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Changes every actor drawn as `glyph`: its hit points, tags or faction, say.
    pub fn with(mut self, glyph: char, change: impl Fn(&mut Actor)) -> Self {
        self.actors.iter_mut().filter(|actor| self.cells[actor.pos] == glyph).for_each(change);
        self
    }

    /// Gives the first actor drawn as `glyph` a stat, such as `gold`.
    #[track_caller]
    pub fn stat(mut self, glyph: char, stat: &str, value: i32) -> Self {
        self.stats.insert(0, (self.actor(glyph).id, stat.into(), value));
        self
    }

    /// The first actor drawn as `glyph`.
    ///
    /// # Panics
    /// If there is none.
    #[track_caller]
    pub fn actor(&self, glyph: char) -> &Actor {
        let found = self.actors.iter().find(|actor| self.cells[actor.pos] == glyph);
        let Some(actor) = found else { panic!("no actor is drawn as `{glyph}`") };
        actor
    }

    /// Gives the first actor drawn as `glyph` one turn with `brain`, which remembers what it would
    /// remember in the game.
    #[track_caller]
    pub fn decide<T: Monster>(&self, glyph: char, brain: &mut T) -> Decision {
        let me = self.actor(glyph).id;
        let view = View {
            part: "test:brain".into(),
            turn: 1,
            dice: self.seed,
            next_id: self.actors.len() as u32 + 2,
            memory: Bytes(remember(brain)),
            occasion: Occasion::MonsterTurn(perceive(self, me).unwrap_or_default().into()),
            owner: Owner { actor: Some(me), ..Owner::default() },
        };
        let reply = run_monster::<T>(view, &Referee { map: self, me });
        if let Some(memory) = reply.memory {
            *brain = recall(&memory.0);
        }
        let action =
            if let Some(Choice::Action(action)) = reply.choice { action } else { Action::Wait };
        let thought = reply.thought.map(|thought| thought.text.to_string()).unwrap_or_default();
        Decision { action, effects: reply.effects, thought }
    }
}

struct Referee<'a> {
    map: &'a Map,
    me: ActorId,
}

impl Host for Referee<'_> {
    fn query(&self, query: Query) -> Answer {
        assert!(
            !matches!(query, Query::Could(_) | Query::Ask(..)),
            "`could` and `ask` need the rules: test this with a scenario"
        );
        let asker = Asker { owner: "test", actor: Some(self.me) };
        answer(self.map, asker, &query, &mut Spent::default()).unwrap_or_else(|why| panic!("{why}"))
    }
}
