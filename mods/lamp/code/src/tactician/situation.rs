//! What the bot knows on one turn, and the actions that it can take from there.

use shiver_sdk::prelude::*;

/// What a path pays on top for a cell with somebody on it, and for one with a neutral bystander.
const OCCUPIED_CELL_COST: u16 = 600;
const BYSTANDER_COST: u16 = 9000;
const DASH_CELLS: usize = 3;

/// Those that are dealt with first.
const URGENT_KINDS: [&str; 4] = ["bellringer", "bonecaller", "harpooner", "magpie"];

pub fn is_urgent(actor: &Actor) -> bool {
    is_one_of(actor, &URGENT_KINDS)
}

pub fn is_one_of(actor: &Actor, kinds: &[&str]) -> bool {
    kinds.iter().any(|kind| actor.kind.is(kind))
}

pub struct Situation<'a> {
    pub turn: &'a Turn<'a>,
    pub inventory: Vec<Item>,
    /// The enemies in sight, nearest first.
    pub enemies: Vec<Actor>,
}

/// # What it knows
impl<'a> Situation<'a> {
    pub fn new(turn: &'a Turn<'a>) -> Self {
        Self { turn, inventory: turn.inventory(), enemies: turn.enemies().cloned().collect() }
    }

    pub fn find_carried(&self, kind: &str) -> Option<&Item> {
        self.inventory.iter().find(|item| item.kind.is(kind))
    }

    /// An item of the earliest of `kinds` that the player carries.
    pub fn first_carried(&self, kinds: &[&str]) -> Option<&Item> {
        kinds.iter().find_map(|kind| self.find_carried(kind))
    }

    pub fn has_status(&self, status: &str) -> bool {
        self.turn.me().has_status(status)
    }

    pub fn is_flooding(&self) -> bool {
        self.has_status("flood_warning") || self.has_status("drowning")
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

    pub fn is_boss_within(&self, range: i32) -> bool {
        self.threats(range).any(|enemy| enemy.has_tag("boss"))
    }

    pub fn tile_has_tag(&self, pos: Pos, tag: &str) -> bool {
        self.turn.tile(pos).is_some_and(|tile| tile.has_tag(tag))
    }

    pub fn is_on_lens(&self) -> bool {
        self.tile_has_tag(self.turn.pos(), "lens")
    }

    pub fn is_safe(&self, pos: Pos) -> bool {
        let Some(tile) = self.turn.tile(pos) else { return false };
        !tile.threatened && !tile.hazard && !tile.has_tag("deep")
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

    /// Throws the earliest of `kinds` that the player carries, if nothing is in the way.
    pub fn throw_at(&self, enemy: &Actor, kinds: &[&str]) -> Option<Action> {
        let item = self.first_carried(kinds)?;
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
        if has_passing_danger && self.is_safe(self.turn.pos()) && !self.has_status("drowning") {
            return Action::Wait;
        }
        action
    }
}
