//! Asks a mod's bot what the player does.

use super::explore;
use super::known_facts::KnownFacts;
use crate::diagnostic::Diagnostic;
use crate::game::Game;
use crate::journal::Command;
use crate::rules::{CallOptions, QueryHandler, QueryResult, check_answer, foresee};
use shiver_sdk::abi::{Answer, Choice, Occasion, Owner, Query, View};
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
    let bot = BotCaller { queries: &queries, part, dice_key };
    let Some(open) = &world.encounters.open else {
        let perception = perceive(&queries.facts, ActorId::PLAYER).unwrap_or_default();
        return bot.call(Occasion::BotTurn(perception.into()), |choice| match choice {
            Choice::Action(action) => Some(queries.resolve_action(action).map(Command::Act)),
            _ => None,
        });
    };

    let encounter = open.trigger.encounter.clone();
    let ids = open.available().map(|option| option.id.clone()).collect();
    let chosen = bot.call(Occasion::BotChoice(encounter.clone(), ids), |choice| match choice {
        Choice::Option(id) => open.available().find(|option| option.id == id).map(Ok),
        _ => None,
    })?;
    let Some(option) = chosen.or(open.available().last()) else { return Ok(None) };
    let Some(question) = &option.question else {
        return Ok(Some(Command::Choose(option.id.clone())));
    };

    let occasion = Occasion::BotAnswer(encounter, option.id.clone(), question.clone());
    let answer = bot.call(occasion, |choice| match choice {
        Choice::Input(answer) => Some(check_answer(world, question, &answer).map(|()| answer)),
        _ => None,
    })?;
    Ok(Some(match answer {
        Some(answer) => Command::Answer(option.id.clone(), answer),
        None => Command::Choose(option.id.clone()),
    }))
}

struct BotCaller<'a> {
    queries: &'a BotQueryHandler<'a>,
    part: &'a Id,
    dice_key: u64,
}

impl BotCaller<'_> {
    /// Calls one hook, and returns what `read` makes of its choice, if it made one. `read` returns
    /// `None` for a choice that is no answer for this hook.
    fn call<T>(
        &self,
        occasion: Occasion,
        read: impl FnOnce(Choice) -> Option<Result<T, String>>,
    ) -> Result<Option<T>, Diagnostic> {
        let game = self.queries.game;
        let view = View {
            part: self.part.clone(),
            turn: game.world().turn + 1,
            dice: self.dice_key,
            occasion,
            owner: Owner { actor: Some(ActorId::PLAYER), ..Owner::default() },
            ..View::default()
        };
        let failed = |why: String| {
            let (part, turn, seed) = (self.part, view.turn, game.world().seed);
            Diagnostic::error(format!(
                "the bot `{part}` failed on turn {turn} of seed {seed}: {why}"
            ))
        };

        game.mods().refresh();
        let options = CallOptions { fuel: FUEL_PER_CALL, throwaway: false };
        let reply = game.mods().call(&view, options, self.queries).reply;
        let reply = reply.map_err(|failure| failed(failure.detail).hint(failure.cause.hint()))?;
        if !reply.effects.is_empty() {
            return Err(failed("a bot can request no effect".into()));
        }
        let Some(choice) = reply.choice else { return Ok(None) };
        match read(choice) {
            Some(answer) => answer.map(Some).map_err(failed),
            None => Err(failed(format!("that is no answer for {}", view.occasion.hook()))),
        }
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
