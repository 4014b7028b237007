//! Asks a mod's bot what the player does.

use super::explore;
use super::known_facts::KnownFacts;
use crate::diagnostic::Diagnostic;
use crate::game::Game;
use crate::journal::Command;
use crate::rules::{CallOptions, QueryHandler, QueryResult, foresee};
use shiver_sdk::abi::{Answer, Choice, Occasion, Owner, Query, Reply, View};
use shiver_sdk::facts::{Facts, FuelSpent, QueryOrigin, answer_query, perceive};
use shiver_sdk::{Action, ActorId, Category, Id};

const FUEL_PER_CALL: u64 = 50_000_000;
/// The fuel for a query that searches the level, or that consults behaviours.
const SLOW_QUERY_FUEL: u64 = 50_000;

/// An id that no actor has.
const NOBODY: ActorId = ActorId(0);

/// What the bot `part` does now, with dice of this key. `None` means that it idles.
pub fn ask(game: &Game, part: &Id, dice_key: u64) -> Result<Option<Command>, Diagnostic> {
    let world = game.world();
    let queries = BotQueryHandler { game, facts: KnownFacts::of(world), owner: part.owner() };
    let view = View {
        part: part.clone(),
        turn: world.turn + 1,
        dice: dice_key,
        occasion: queries.occasion(),
        owner: Owner { actor: Some(ActorId::PLAYER), ..Owner::default() },
        ..View::default()
    };
    let failed = |why: String| {
        Diagnostic::error(format!(
            "the bot `{part}` failed on turn {} of seed {}: {why}",
            view.turn, world.seed
        ))
    };

    game.mods().refresh();
    let options = CallOptions { fuel: FUEL_PER_CALL, throwaway: false };
    match game.mods().call(&view, options, &queries).reply {
        Ok(reply) => command_from(reply, &view.occasion, &queries).map_err(failed),
        Err(failure) => Err(failed(failure.detail).hint(failure.cause.hint())),
    }
}

/// The command that a bot's reply stands for, or what is wrong with the reply.
fn command_from(
    reply: Reply,
    occasion: &Occasion,
    queries: &BotQueryHandler,
) -> Result<Option<Command>, String> {
    if !reply.effects.is_empty() {
        return Err("a bot can request no effect".into());
    }
    let Some(choice) = reply.choice else { return Ok(None) };

    match (choice, occasion) {
        (Choice::Action(action), Occasion::BotTurn(_)) => {
            Ok(Some(Command::Act(queries.resolve_action(action)?)))
        }
        (Choice::Option(option), Occasion::BotChoice(_, options)) if options.contains(&option) => {
            Ok(Some(Command::Choose(option)))
        }
        _ => Err(format!("that is no answer for {}", occasion.hook())),
    }
}

/// Answers a bot's queries from what the player knows.
struct BotQueryHandler<'a> {
    game: &'a Game,
    facts: KnownFacts<'a>,
    /// The mod that the bot belongs to.
    owner: &'a str,
}

impl BotQueryHandler<'_> {
    /// What the bot is asked for: an option of the open encounter, or else an action.
    fn occasion(&self) -> Occasion {
        if let Some(open) = &self.game.world().encounters.open {
            let options = open.available().map(|option| option.id.clone()).collect();
            return Occasion::BotChoice(open.trigger.encounter.clone(), options);
        }
        let perception = perceive(&self.facts, ActorId::PLAYER).unwrap_or_default();
        Occasion::BotTurn(perception.into())
    }

    /// `action` as the rules take it, with its ability's name in full.
    fn resolve_action(&self, action: Action) -> Result<Action, String> {
        match action {
            Action::Ability(name, aim) => {
                let ability = self.facts.resolve(Category::Ability, self.owner, &name)?;
                Ok(Action::Ability(ability, aim))
            }
            Action::Unknown => Err("this host does not know that action".into()),
            // An unseen target counts as nobody. Otherwise a bot could find actors by trying ids.
            Action::Attack(target) | Action::Talk(target)
                if self.facts.position(target).is_none() =>
            {
                Ok(Action::Attack(NOBODY))
            }
            other => Ok(other),
        }
    }

    /// Says why `action` would be refused, if it would.
    fn answer_could(&self, action: Action) -> Result<Answer, String> {
        let action = self.resolve_action(action)?;
        match foresee(self.game.world(), self.game.mods(), action) {
            Ok(_) => Ok(Answer::Nothing),
            Err(refusal) => Ok(Answer::Refused(refusal)),
        }
    }

    fn answer_explore(&self) -> Answer {
        match explore::next_action(&self.facts.knowledge) {
            Some(action) => Answer::Action(action),
            None => Answer::Nothing,
        }
    }
}

impl QueryHandler for BotQueryHandler<'_> {
    fn answer(&self, query: Query) -> QueryResult {
        match query {
            Query::Could(action) => {
                QueryResult { answer: self.answer_could(action), fuel: SLOW_QUERY_FUEL }
            }
            Query::Explore => {
                QueryResult { answer: Ok(self.answer_explore()), fuel: SLOW_QUERY_FUEL }
            }
            // The SDK answers every other query from the facts, as it does for any hook.
            query => {
                let origin = QueryOrigin { owner: self.owner, actor: Some(ActorId::PLAYER) };
                let mut spent = FuelSpent::default();
                let answer = answer_query(&self.facts, origin, &query, &mut spent);
                QueryResult { answer, fuel: spent.0 }
            }
        }
    }
}
