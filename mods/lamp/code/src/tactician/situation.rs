//! What the bot knows on one turn, and the actions that it can take from there.

use super::taste::Taste;
use crate::terrain::tile_has_tag;
use shiver_sdk::prelude::*;

/// What a path pays on top for a cell with somebody on it, and for one with a neutral bystander.
const OCCUPIED_CELL_COST: u16 = 600;
const BYSTANDER_COST: u16 = 9000;
const DASH_CELLS: usize = 3;

/// Those that are dealt with first.
const URGENT_KINDS: [&str; 8] = [
    "bellringer",
    "bonecaller",
    "harpooner",
    "magpie",
    "foreman",
    "powder_monkey",
    "siren",
    "riveter",
];

pub fn is_urgent(actor: &Actor) -> bool {
    is_one_of(actor, &URGENT_KINDS)
}

pub fn is_one_of(actor: &Actor, kinds: &[&str]) -> bool {
    kinds.iter().any(|kind| actor.kind.is(kind))
}

pub struct Situation<'a> {
    pub turn: &'a Turn<'a>,
    pub taste: Taste,
    pub inventory: Vec<Item>,
    /// The enemies in sight, nearest first, but for those behind a portcullis.
    pub enemies: Vec<Actor>,
}

/// # What it knows
impl<'a> Situation<'a> {
    pub fn new(turn: &'a Turn<'a>, taste: Taste) -> Self {
        let mut enemies: Vec<Actor> = turn.enemies().cloned().collect();
        enemies.retain(|enemy| {
            !tile_has_tag(turn, enemy.pos, "lair")
                || turn.tiles(Find::kind("portcullis")).is_empty()
        });
        Self { turn, taste, inventory: turn.inventory(), enemies }
    }

    pub fn find_carried(&self, kind: &str) -> Option<&Item> {
        self.inventory.iter().find(|item| item.kind.is(kind))
    }

    pub fn has_equipped(&self, kind: &str) -> bool {
        self.inventory.iter().any(|item| item.equipped && item.kind.is(kind))
    }

    pub fn has_status(&self, status: &str) -> bool {
        self.turn.me().has_status(status)
    }

    pub fn is_flooding(&self) -> bool {
        ["flood_warning", "water_rising", "drowning"].iter().any(|status| self.has_status(status))
    }

    pub fn distance_to(&self, actor: &Actor) -> i32 {
        self.turn.pos().distance(actor.pos)
    }

    /// The enemies within `range` that could do harm now.
    pub fn threats(&self, range: i32) -> impl Iterator<Item = &Actor> {
        self.enemies.iter().filter(move |enemy| {
            let is_harmless =
                enemy.asleep || enemy.has_status("core:stunned") || enemy.kind.is("magpie");
            !is_harmless && self.distance_to(enemy) <= range
        })
    }

    pub fn keeper(&self) -> Option<&Actor> {
        self.enemies.iter().find(|enemy| enemy.has_tag("keeper"))
    }

    pub fn tile_has_tag(&self, pos: Pos, tag: &str) -> bool {
        tile_has_tag(self.turn, pos, tag)
    }

    pub fn is_safe(&self, pos: Pos) -> bool {
        let Some(tile) = self.turn.tile(pos) else { return false };
        let is_basking = tile.field("core:fire") > 0 && self.has_status("salamander");
        !tile.threatened && (!tile.hazard || is_basking) && !tile.has_tag("deep")
    }

    /// Whether `pos` can be stood on and is empty.
    pub fn is_free(&self, pos: Pos) -> bool {
        !self.turn.free_cells(pos, 0).is_empty()
    }
}

/// # What it can do
///
/// A method here that returns an `Option` gives `None` if the action is not possible now.
impl Situation<'_> {
    pub fn if_allowed(&self, action: Action) -> Option<Action> {
        if self.turn.could(action.clone()).is_ok() { Some(action) } else { None }
    }

    pub fn use_item(&self, kind: &str, aim: Option<Pos>) -> Option<Action> {
        let item = self.find_carried(kind)?;
        self.if_allowed(Action::Use(item.id, aim))
    }

    pub fn use_ability(&self, name: &str, aim: Option<Pos>) -> Option<Action> {
        self.if_allowed(Action::Ability(name.into(), aim))
    }

    /// Throws an item of `kind`, if the player carries one and nothing is in the way.
    pub fn throw_at(&self, enemy: &Actor, kind: &str) -> Option<Action> {
        let item = self.find_carried(kind)?;
        let throw = self.if_allowed(Action::Throw(item.id, enemy.pos))?;
        let line = self.turn.line_of_fire(self.turn.pos(), enemy.pos);
        if line.last() == Some(&enemy.pos) { Some(throw) } else { None }
    }

    /// A dash, if it is ready and all of its cells are good ground.
    pub fn dash(&self, dir: Dir) -> Option<Action> {
        let is_clear = self.is_clear_to_dash(dir);
        let dash = self.use_ability("dash", Some(self.turn.pos() + dir))?;
        if is_clear && !self.has_status("core:rooted") { Some(dash) } else { None }
    }

    fn is_clear_to_dash(&self, dir: Dir) -> bool {
        let mut pos = self.turn.pos();
        for _ in 0..DASH_CELLS {
            pos = pos + dir;
            if !self.is_safe(pos) || !self.is_free(pos) {
                return false;
            }
        }
        true
    }

    /// A step along the way to `goal`, changing places with any friend who is on it.
    pub fn step_to(&self, goal: Pos) -> Option<Action> {
        let here = self.turn.pos();
        let mut route = Route::new(here, goal).avoid_actors(OCCUPIED_CELL_COST);
        for actor in self.turn.actors() {
            if actor.stance == Stance::Neutral {
                route = route.avoid(actor.pos, BYSTANDER_COST);
            }
        }
        let path = self.turn.path(route)?;
        let dir = here.direction_to(*path.first()?)?;
        self.if_allowed(Action::Move(dir))
    }

    /// A step towards the nearest safe cell within `range`.
    pub fn step_to_safety(&self, range: i32) -> Option<Action> {
        let cells = self.turn.free_cells(self.turn.pos(), range);
        let refuge = cells.into_iter().find(|&pos| self.is_safe(pos))?;
        self.step_to(refuge)
    }

    /// Returns `action`, unless it is a step from safety into fire, gas or a marked blow. Those
    /// will pass, so it waits for them to.
    pub fn wait_if_dangerous(&self, action: Action) -> Action {
        let Action::Move(dir) = action else { return action };
        let tile = self.turn.tile(self.turn.pos() + dir).unwrap_or_default();
        let has_passing_danger = tile.threatened || (tile.hazard && !tile.fields.is_empty());
        if has_passing_danger
            && !self.is_safe(self.turn.pos() + dir)
            && self.is_safe(self.turn.pos())
            && !self.has_status("drowning")
        {
            return Action::Wait;
        }
        action
    }
}
