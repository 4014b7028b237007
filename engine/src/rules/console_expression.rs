//! Works out a Lua expression from the debug console, which can ask about the world and not change it.

use super::mods::{Mods, QueryHandler, QueryResult};
use crate::world::World;
use shiver_sdk::abi::{Choice, Occasion, Owner, Query, View};
use shiver_sdk::facts::{FuelSpent, QueryOrigin, answer_query};
use shiver_sdk::{ActorId, Text};

/// The mod and the part that the expression counts as.
const CONSOLE: &str = "console";

struct WorldQueries<'a>(&'a World);

impl QueryHandler for WorldQueries<'_> {
    fn answer(&self, query: Query) -> QueryResult {
        let mut spent = FuelSpent::default();
        let origin = QueryOrigin { owner: CONSOLE, actor: Some(ActorId::PLAYER) };
        QueryResult { answer: answer_query(self.0, origin, &query, &mut spent), fuel: spent.0 }
    }
}

/// The value of `expression` as text, or why it has none.
pub fn evaluate_lua(world: &World, mods: &dyn Mods, expression: &str) -> Result<Text, String> {
    let view = View {
        part: format!("{CONSOLE}:{CONSOLE}").into(),
        turn: world.turn,
        occasion: Occasion::Look(world.player().pos),
        owner: Owner { actor: Some(ActorId::PLAYER), ..Owner::default() },
        ..View::default()
    };
    let reply = mods.evaluate(expression, &view, &WorldQueries(world))?;
    match reply.choice {
        Some(Choice::Lines(mut lines)) if reply.effects.is_empty() => {
            Ok(lines.pop().unwrap_or_default())
        }
        _ => Err("Lua at the console can only ask, so nothing was changed".into()),
    }
}
