//! Bots, the programs that play in the player's place.
//!
//! A bot knows only what a player could, and remembers nothing. So a run that is stopped and
//! resumed goes on as it would have.

use super::choices::choose_at_random;
use super::command_source::{CommandSource, NextCommand, idle_command};
use super::knowledge::Knowledge;
use super::{explore, mod_bot};
use crate::diagnostic::{Diagnostic, suggest};
use crate::game::{Game, Played};
use crate::journal::Command;
use crate::rules::{DiceKey, Mods, check};
use crate::world::World;
use shiver_sdk::abi::Role;
use shiver_sdk::facts::Facts;
use shiver_sdk::{Action, ActorId, Dice, Id, Rect, Way};

/// The brawler chases enemies only in the first [`CHASE_TURNS`] of each cycle of this many turns.
/// Otherwise an enemy that runs away, or that it keeps losing sight of, could hold it for ever.
const CHASE_CYCLE_TURNS: u32 = 200;
const CHASE_TURNS: u32 = 150;

/// How often the random bot also considers its items and abilities.
const ITEM_CHANCE_PERCENT: i32 = 10;
/// How far away the random bot aims, at most.
const AIM_RADIUS: i32 = 3;

#[derive(Debug, Clone)]
pub struct Bot {
    strategy: Strategy,
    /// Whether its last command was refused, after which it stops.
    was_refused: bool,
}

#[derive(Debug, Clone)]
enum Strategy {
    Idle,
    /// This function chooses each action, and encounters are answered at random.
    BuiltIn(fn(&Knowledge, &Dice) -> Action),
    /// This part of a mod makes every choice.
    FromMod(Id),
}

impl Bot {
    /// A built-in bot, or a bot of `mods` by its id or by a name that no other has.
    pub fn named(name: &str, mods: &dyn Mods) -> Result<Self, Diagnostic> {
        let strategy = match name {
            "idle" => Strategy::Idle,
            "random" => Strategy::BuiltIn(random_action),
            "brawler" => Strategy::BuiltIn(brawler_action),
            _ => Strategy::FromMod(find_mod_bot(name, mods)?),
        };
        Ok(Self { strategy, was_refused: false })
    }

    /// The command that it gives now, or `None` to idle.
    fn choose(&self, game: &Game) -> Result<Option<Command>, Diagnostic> {
        let world = game.world();
        let key = DiceKey::new(world, "bot").and(world.turn).and(world.encounters.choices);

        match &self.strategy {
            Strategy::Idle => Ok(None),
            Strategy::BuiltIn(choose_action) => {
                if let Some(encounter) = &world.encounters.open {
                    let options: Vec<_> = encounter.available().collect();
                    let dice = key.dice();
                    let picked = dice.pick(&options);
                    return Ok(picked.map(|option| choose_at_random(world, option, &dice)));
                }
                let action = choose_action(&Knowledge::of(world), &key.dice());
                Ok(Some(Command::Act(action)))
            }
            Strategy::FromMod(part) => mod_bot::ask(game, part, key.0),
        }
    }
}

impl CommandSource for Bot {
    fn next(&mut self, game: &Game) -> NextCommand {
        if self.was_refused {
            return NextCommand::Done;
        }
        match self.choose(game) {
            Ok(Some(command)) => NextCommand::Play(command),
            Ok(None) => NextCommand::Play(idle_command(game.world())),
            Err(problem) => NextCommand::Fail(problem),
        }
    }

    fn played(&mut self, _: &Game, _: &Command, played: &Played) {
        self.was_refused = played.refusal.is_some();
    }
}

/// The id of the mod's bot that `name` stands for.
fn find_mod_bot(name: &str, mods: &dyn Mods) -> Result<Id, Diagnostic> {
    match &mods.parts_named(Role::Bot, name)[..] {
        [only] => Ok(only.clone()),
        [] if mods.has(&name.into(), Role::Bot) => Ok(name.into()),
        [] => {
            let bots = mods.parts(Role::Bot);
            let names = ["idle", "random", "brawler"].into_iter().chain(bots.iter().map(Id::name));
            Err(Diagnostic::error(format!("unknown bot `{name}`")).hint(suggest(name, names)))
        }
        [first, ..] => {
            let problem = Diagnostic::error(format!("several mods have a bot `{name}`"));
            Err(problem.hint(format!("write it in full, as in `{first}`")))
        }
    }
}

fn is_allowed(world: &World, action: &Action) -> bool {
    check(world, ActorId::PLAYER, action.clone()).is_ok()
}

/// Picks among stepping, waiting, taking the stairs and picking something up. Now and then it also
/// considers whatever can be done with the player's items and abilities.
fn random_action(knowledge: &Knowledge, dice: &Dice) -> Action {
    let world = knowledge.world;
    let player = world.player();
    let aim = dice.cell_in(Rect::around(player.pos, AIM_RADIUS));

    let mut actions: Vec<Action> =
        world.steps().directions().iter().map(|&dir| Action::Move(dir)).collect();
    actions.extend([Action::Wait, Action::Stairs(Way::Down), Action::Stairs(Way::Up)]);
    for (_, item) in knowledge.items(Rect::around(player.pos, 0)) {
        actions.push(Action::PickUp(item.id));
    }

    if dice.chance(ITEM_CHANCE_PERCENT) {
        for item in world.carried(player) {
            actions.extend([
                Action::Equip(item.id),
                Action::Unequip(item.id),
                Action::Drop(item.id),
                Action::Use(item.id, Some(aim)),
                Action::Throw(item.id, aim),
            ]);
        }
        for ability in world.abilities(player) {
            actions.push(Action::Ability(ability.clone(), Some(aim)));
        }
    }

    actions.retain(|action| is_allowed(world, action));
    dice.pick(&actions).cloned().unwrap_or(Action::Wait)
}

/// Hits what it can reach, walks up to what it sees, explores, and then goes down.
fn brawler_action(knowledge: &Knowledge, _: &Dice) -> Action {
    let world = knowledge.world;
    let enemies = knowledge.enemies();

    for enemy in &enemies {
        let attack = Action::Attack(enemy.id);
        if is_allowed(world, &attack) {
            return attack;
        }
    }

    if world.turn % CHASE_CYCLE_TURNS < CHASE_TURNS
        && let Some(nearest) = enemies.first()
        && let Some(dir) = knowledge.step_toward(&[nearest.pos])
    {
        return Action::Move(dir);
    }

    if let Some(dir) = explore::step_toward_unseen(knowledge) {
        return Action::Move(dir);
    }

    let descend = Action::Stairs(Way::Down);
    if is_allowed(world, &descend) {
        return descend;
    }
    match knowledge.step_toward(&knowledge.stairs(Way::Down)) {
        Some(dir) => Action::Move(dir),
        None => Action::Wait,
    }
}
