//! Calls one hook as the host would, and reads its reply.

use crate::abi::{Answer, Choice, Host, Occasion, Owner, Page, Query, Reply, View};
use crate::facts::{Facts, FuelSpent, QueryOrigin, answer_query, perceive};
use crate::hooks::{decode_memory, encode_memory, run_encounter, run_monster};
use crate::wire::Bytes;
use crate::{Action, ActorId, Effect, Encounter, Memory, Monster};

/// What a brain did with its turn, as [`Map::decide`](super::Map::decide) returns it.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Decision {
    /// The action that it chose.
    pub action: Action,
    /// The effects that it requested, in order.
    pub effects: Vec<Effect>,
    /// What it passed to [`Turn::think`](crate::Turn::think), or nothing if it did not call that.
    pub thought: String,
}

/// What an encounter showed, as [`Map::start`](super::Map::start) and
/// [`Map::choose`](super::Map::choose) return it.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Shown {
    /// The text that says what came of the last choice.
    pub result: String,
    /// The text that says what the player now faces.
    pub text: String,
    /// The ids of the options that can be chosen. There are none if the encounter is over.
    pub options: Vec<String>,
    /// The effects that it requested, in order.
    pub effects: Vec<Effect>,
}

/// Stands in for the game during one hook. It answers queries from `facts`, and has no rules.
pub(super) struct KitHost<'a, F> {
    pub facts: &'a F,
    /// The actor that the hook's queries are asked for.
    pub actor: ActorId,
    /// The key of the hook's dice.
    pub seed: u64,
    /// The first id that is free for spawns and items.
    pub next_id: u32,
}

impl<F: Facts> KitHost<'_, F> {
    /// Gives the actor one turn with `brain`.
    pub fn call_brain<T: Monster>(&self, brain: &mut T) -> Decision {
        let perception = perceive(self.facts, self.actor).unwrap_or_default();
        let mut view = self.view("test:brain", brain, Occasion::MonsterTurn(perception.into()));
        view.owner.actor = Some(self.actor);
        let reply = run_monster::<T>(view, self);
        update_memory(brain, &reply);

        let action =
            if let Some(Choice::Action(action)) = reply.choice { action } else { Action::Wait };
        let thought = reply.thought.unwrap_or_default().text.to_string();
        Decision { action, effects: reply.effects, thought }
    }

    /// Calls the hook of `encounter` that handles `occasion`.
    pub fn call_encounter<T: Encounter>(&self, encounter: &mut T, occasion: Occasion) -> Shown {
        let reply = run_encounter::<T>(self.view("test:encounter", encounter, occasion), self);
        update_memory(encounter, &reply);

        let page =
            if let Some(Choice::Page(page)) = reply.choice { *page } else { Page::default() };
        let available = page.options.iter().filter(|offer| offer.unavailable.is_none());
        Shown {
            options: available.map(|offer| offer.id.to_string()).collect(),
            result: page.result.to_string(),
            text: page.text.to_string(),
            effects: reply.effects,
        }
    }

    fn view(&self, part_name: &str, memory: &impl Memory, occasion: Occasion) -> View {
        View {
            part: part_name.into(),
            turn: 1,
            dice: self.seed,
            next_id: self.next_id,
            memory: Bytes(encode_memory(memory)),
            occasion,
            owner: Owner::default(),
        }
    }
}

impl<F: Facts> Host for KitHost<'_, F> {
    fn query(&self, query: Query) -> Answer {
        assert!(
            !matches!(query, Query::Could(_) | Query::Ask(..)),
            "`could` and `ask` need the rules: test this with a scenario"
        );
        let origin = QueryOrigin { owner: "test", actor: Some(self.actor) };
        match answer_query(self.facts, origin, &query, &mut FuelSpent::default()) {
            Ok(answer) => answer,
            Err(why) => panic!("{why}"),
        }
    }
}

/// Leaves `part` as its next hook in a real game would find it.
fn update_memory<T: Memory>(part: &mut T, reply: &Reply) {
    if let Some(memory) = &reply.memory {
        *part = decode_memory(&memory.0);
    }
}
