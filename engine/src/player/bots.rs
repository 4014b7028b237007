//! Players that are programs. Each knows only what a player could, and remembers nothing, so a run
//! that is stopped and resumed goes on as it would have.

use super::{Knowledge, Order, Pilot, idling, mod_bot};
use crate::diagnostic::{Diagnostic, suggest};
use crate::game::{Game, Played};
use crate::journal::Command;
use crate::rules::{DiceKey, Mods, check};
use crate::world::World;
use shiver_sdk::abi::Role;
use shiver_sdk::facts::Facts;
use shiver_sdk::{Action, ActorId, Dice, Id, Rect, Way};

/// The brawler spends the last `LULL` turns of every `SPELL` giving no chase, so that an enemy that
/// runs away, or that it keeps losing sight of, cannot hold it for ever.
const SPELL: u32 = 200;
const LULL: u32 = 50;

#[derive(Debug, Clone)]
pub struct Bot {
    mind: Mind,
    was_refused: bool,
}

#[derive(Debug, Clone)]
enum Mind {
    Idle,
    /// It answers encounters at random.
    BuiltIn(fn(&Knowledge, &Dice) -> Action),
    Mods(Id),
}

impl Bot {
    /// A built-in bot, or one of `mods` by its id or by a name that no other has.
    pub fn named(name: &str, mods: &dyn Mods) -> Result<Self, Diagnostic> {
        let known = mods.parts(Role::Bot);
        let alike: Vec<&Id> = known.iter().filter(|id| id.name() == name).collect();
        let mind = match (name, &*alike) {
            ("idle", _) => Mind::Idle,
            ("random", _) => Mind::BuiltIn(random),
            ("brawler", _) => Mind::BuiltIn(brawler),
            (_, &[only]) => Mind::Mods(only.clone()),
            (_, []) if mods.has(&name.into(), Role::Bot) => Mind::Mods(name.into()),
            (_, []) => {
                let names =
                    ["idle", "random", "brawler"].into_iter().chain(known.iter().map(Id::name));
                return Err(
                    Diagnostic::error(format!("unknown bot `{name}`")).hint(suggest(name, names))
                );
            }
            (_, [first, ..]) => {
                let problem = Diagnostic::error(format!("several mods have a bot `{name}`"));
                return Err(problem.hint(format!("write it in full, as in `{first}`")));
            }
        };
        Ok(Self { mind, was_refused: false })
    }
}

impl Pilot for Bot {
    fn next(&mut self, game: &Game) -> Order {
        let world = game.world();
        let key = DiceKey::new(world, "bot").and(world.turn).and(world.encounters.choices);
        let command = match (&self.mind, &world.encounters.open) {
            _ if self.was_refused => return Order::Done,
            (Mind::Idle, _) => None,
            (Mind::BuiltIn(decide), None) => {
                Some(Command::Act(decide(&Knowledge::of(world), &key.dice())))
            }
            (Mind::BuiltIn(_), Some(meeting)) => {
                let options: Vec<_> = meeting.available().collect();
                key.dice().pick(&options).map(|it| Command::Choose(it.id.clone()))
            }
            (Mind::Mods(part), _) => match mod_bot::ask(game, part, key.0) {
                Ok(command) => command,
                Err(problem) => return Order::Fail(problem),
            },
        };
        Order::Play(command.unwrap_or_else(|| idling(world)))
    }

    fn played(&mut self, _: &Game, _: &Command, played: &Played) {
        self.was_refused = played.refusal.is_some();
    }
}

fn is_allowed(world: &World, action: &Action) -> bool {
    check(world, ActorId::PLAYER, action.clone()).is_ok()
}

/// Any step, or now and then anything that can be done with the items at hand or the stairs.
fn random(knowledge: &Knowledge, dice: &Dice) -> Action {
    let (world, here) = (knowledge.world, knowledge.world.player().pos);
    let aim = dice.cell_in(Rect::around(here, 3));
    let mut actions: Vec<Action> =
        world.steps().directions().iter().map(|&dir| Action::Move(dir)).collect();
    actions.extend([Action::Wait, Action::Stairs(Way::Down), Action::Stairs(Way::Up)]);
    actions.extend(knowledge.items(Rect::around(here, 0)).map(|(_, item)| Action::PickUp(item.id)));
    if dice.chance(10) {
        for item in world.carried(world.player()).map(|item| item.id) {
            actions.extend([Action::Equip(item), Action::Unequip(item), Action::Drop(item)]);
            actions.extend([Action::Use(item, Some(aim)), Action::Throw(item, aim)]);
        }
        let abilities = world.abilities(world.player());
        actions.extend(abilities.into_iter().map(|id| Action::Ability(id.clone(), Some(aim))));
    }
    actions.retain(|action| is_allowed(world, action));
    dice.pick(&actions).cloned().unwrap_or(Action::Wait)
}

/// Hits what it can reach, walks up to what it sees, explores, and then goes down.
fn brawler(knowledge: &Knowledge, _: &Dice) -> Action {
    let (world, enemies) = (knowledge.world, knowledge.enemies());
    let mut blows = enemies.iter().map(|enemy| Action::Attack(enemy.id));
    let chase = || {
        let prey = enemies.first().filter(|_| world.turn % SPELL < SPELL - LULL)?;
        knowledge.step_toward(&[prey.pos])
    };
    let descend = || match Action::Stairs(Way::Down) {
        stairs if is_allowed(world, &stairs) => Some(stairs),
        _ => knowledge.step_toward(&knowledge.stairs(Way::Down)).map(Action::Move),
    };
    let planned = (blows.find(|blow| is_allowed(world, blow)))
        .or_else(|| chase().or_else(|| knowledge.step_to_unseen()).map(Action::Move))
        .or_else(descend);
    planned.unwrap_or(Action::Wait)
}
