//! Asking a mod's bot what the player does.

use super::known::Known;
use crate::diagnostic::Diagnostic;
use crate::game::Game;
use crate::journal::Command;
use crate::rules::{CallOptions, QueryHandler, foresee};
use shiver_sdk::abi::{Answer, Choice, Occasion, Owner, Query, View};
use shiver_sdk::facts::{Facts, FuelSpent, QueryOrigin, answer_query, perceive};
use shiver_sdk::{Action, ActorId, Category, Id, Refusal};

const FUEL: u64 = 50_000_000;
/// What a question costs that searches the level, or that consults behaviours.
const DEAR: u64 = 50_000;

struct Informant<'a> {
    game: &'a Game,
    known: Known<'a>,
    owner: &'a str,
}

impl Informant<'_> {
    /// `action`, with its ability's name in full.
    fn resolved(&self, action: Action) -> Result<Action, String> {
        match action {
            Action::Ability(id, aim) => {
                Ok(Action::Ability(self.known.resolve(Category::Ability, self.owner, &id)?, aim))
            }
            Action::Unknown => Err("this host does not know that action".into()),
            // Aiming at someone unseen is aiming at nobody, or a bot could feel about for them.
            Action::Attack(other) | Action::Talk(other) if self.known.position(other).is_none() => {
                Ok(Action::Attack(ActorId(0)))
            }
            other => Ok(other),
        }
    }

    fn refusal(&self, action: Action) -> Result<Option<Refusal>, String> {
        Ok(foresee(self.game.world(), self.game.mods(), self.resolved(action)?).err())
    }
}

impl QueryHandler for Informant<'_> {
    fn answer(&self, query: Query) -> (Result<Answer, String>, u64) {
        let (asker, mut spent) =
            (QueryOrigin { owner: self.owner, actor: Some(ActorId::PLAYER) }, FuelSpent::default());
        match query {
            Query::Could(action) => {
                (self.refusal(action).map(|it| it.map_or(Answer::Nothing, Answer::Refused)), DEAR)
            }
            Query::Explore => {
                (Ok(self.known.knowledge.explore().map_or(Answer::Nothing, Answer::Action)), DEAR)
            }
            query => (answer_query(&self.known, asker, &query, &mut spent), spent.0),
        }
    }
}

/// What the bot `part` does now, with dice of this key. `None` is to idle.
pub fn ask(game: &Game, part: &Id, dice: u64) -> Result<Option<Command>, Diagnostic> {
    let (world, mods) = (game.world(), game.mods());
    let informant = Informant { game, known: Known::of(world), owner: part.owner() };
    let meeting = world.encounters.open.as_ref();
    let options: Vec<Id> =
        meeting.iter().flat_map(|it| it.available()).map(|it| it.id.clone()).collect();
    let occasion = match meeting {
        Some(meeting) => Occasion::BotChoice(meeting.trigger.encounter.clone(), options.clone()),
        None => Occasion::BotTurn(
            perceive(&informant.known, ActorId::PLAYER).unwrap_or_default().into(),
        ),
    };
    let owner = Owner { actor: Some(ActorId::PLAYER), ..Owner::default() };
    let view =
        View { part: part.clone(), turn: world.turn + 1, dice, occasion, owner, ..View::default() };
    let failed = |why: String| {
        Diagnostic::error(format!(
            "the bot `{part}` failed on turn {} of seed {}: {why}",
            view.turn, world.seed
        ))
    };
    mods.refresh();
    let reply = mods.call(&view, CallOptions { fuel: FUEL, throwaway: false }, &informant).reply;
    let reply = reply.map_err(|it| failed(it.detail).hint(it.cause.cure()))?;
    match reply.choice {
        _ if !reply.effects.is_empty() => Err("a bot can request no effect".into()),
        None => Ok(None),
        Some(Choice::Action(action)) if meeting.is_none() => {
            informant.resolved(action).map(|it| Some(Command::Act(it)))
        }
        Some(Choice::Option(option)) if options.contains(&option) => {
            Ok(Some(Command::Choose(option)))
        }
        Some(_) => Err(format!("that is no answer for {}", view.occasion.hook())),
    }
    .map_err(failed)
}
