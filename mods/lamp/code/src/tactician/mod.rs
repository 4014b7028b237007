//! A bot that plays as a careful person would, with only what a person could know.

mod chores;
mod fighting;
mod safety;

use shiver_sdk::prelude::*;

/// The options that it takes when it can, the best first. Otherwise it takes the last.
const LIKED: [&str; 12] = [
    "lamp_hardened",
    "lamp_strong",
    "lamp_tough",
    "lamp_dogged",
    "lamp_nimble",
    "lamp_keen",
    "lamp_bully",
    "lamp_hale",
    "lamp_deadeye",
    "stand",
    "give",
    "pennies",
];

pub struct Tactician;

impl Bot for Tactician {
    fn on_bot_turn(turn: &Turn) -> Action {
        let me =
            Tactics { turn, pack: turn.inventory(), enemies: turn.enemies().cloned().collect() };
        let plans = [Tactics::survive, Tactics::dodge, Tactics::fight, Tactics::do_chores];
        plans.into_iter().find_map(|plan| plan(&me)).unwrap_or(Action::Wait)
    }

    fn on_bot_choice(_: &Context, _: &Id, options: &[Id]) -> Option<Id> {
        LIKED.iter().find_map(|liked| options.iter().find(|option| ***option == **liked)).cloned()
    }
}

/// What it knows this turn.
struct Tactics<'a> {
    turn: &'a Turn<'a>,
    pack: Vec<Item>,
    /// Nearest first.
    enemies: Vec<Actor>,
}

impl Tactics<'_> {
    fn allowed(&self, action: Action) -> Option<Action> {
        self.turn.could(action.clone()).is_ok().then_some(action)
    }

    fn carried(&self, kind: &str) -> Option<&Item> {
        self.pack.iter().find(|item| item.kind.is(kind))
    }

    fn using(&self, kind: &str, aim: Option<Pos>) -> Option<Action> {
        self.allowed(Action::Use(self.carried(kind)?.id, aim))
    }

    fn ability(&self, name: &str, aim: Option<Pos>) -> Option<Action> {
        self.allowed(Action::Ability(name.into(), aim))
    }

    fn has(&self, status: &str) -> bool {
        self.turn.me().has_status(status)
    }

    fn distance(&self, actor: &Actor) -> i32 {
        self.turn.pos().distance(actor.pos)
    }

    /// The enemies that are up and about, within `range`.
    fn threats(&self, range: i32) -> impl Iterator<Item = &Actor> {
        let is_idle =
            |it: &Actor| it.asleep || it.has_status("core:stunned") || it.kind.is("magpie");
        self.enemies.iter().filter(move |it| !is_idle(it) && self.distance(it) <= range)
    }

    fn is_safe(&self, pos: Pos) -> bool {
        self.turn
            .tile(pos)
            .is_some_and(|tile| !tile.threatened && !tile.hazard && !tile.has_tag("deep"))
    }

    /// A step along the way to `goal`, changing places with any friend who is on it.
    fn step_to(&self, goal: Pos) -> Option<Action> {
        let here = self.turn.pos();
        let bystanders = self.turn.actors().iter().filter(|it| it.stance == Stance::Neutral);
        let route = bystanders
            .fold(Route::new(here, goal).avoid_actors(600), |route, it| route.avoid(it.pos, 9000));
        let way = self.turn.path(route)?;
        self.allowed(Action::Move(here.direction_to(*way.first()?)?))
    }

    /// `action`, unless it is a step from safety into fire, gas or a blow, which will pass.
    fn carefully(&self, action: Action) -> Action {
        let Action::Move(dir) = action else { return action };
        let tile = self.turn.tile(self.turn.pos() + dir).unwrap_or_default();
        let will_pass = tile.threatened || (tile.hazard && !tile.fields.is_empty());
        if will_pass && self.is_safe(self.turn.pos()) && !self.has("drowning") {
            Action::Wait
        } else {
            action
        }
    }
}
