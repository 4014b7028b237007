//! Players that are programs. Each knows only what a player could, and remembers nothing, so a run
//! that is stopped and resumed goes on as it would have.

use super::{Knowledge, Order, Pilot, idling};
use crate::diagnostic::{Diagnostic, suggest};
use crate::game::{Game, Inside, Played};
use crate::journal::Command;
use crate::rules::{Key, check};
use crate::world::World;
use shiver_sdk::facts::Facts;
use shiver_sdk::{Action, ActorId, Dice, Pos, Rect, Way};

/// The brawler spends the last `LULL` turns of every `SPELL` giving no chase, so that an enemy that
/// runs away, or that it keeps losing sight of, cannot hold it for ever.
const SPELL: u32 = 200;
const LULL: u32 = 50;

#[derive(Debug, Clone, Copy)]
pub struct Bot {
    decide: fn(&Knowledge, &Dice) -> Action,
    /// Whether it answers encounters at random, and not with their last option.
    is_curious: bool,
    was_refused: bool,
}

impl Bot {
    pub fn named(name: &str) -> Result<Self, Diagnostic> {
        let (decide, is_curious): (fn(&Knowledge, &Dice) -> Action, _) = match name {
            "idle" => (|_, _| Action::Wait, false),
            "random" => (random, true),
            "brawler" => (brawler, true),
            _ => {
                let hint = suggest(name, ["idle", "random", "brawler"]);
                return Err(Diagnostic::error(format!("unknown bot `{name}`")).hint(hint));
            }
        };
        Ok(Self { decide, is_curious, was_refused: false })
    }
}

impl Pilot for Bot {
    fn next(&mut self, game: &Game) -> Order {
        let world = game.world();
        let dice = Key::new(world, "bot").and(world.turn).and(world.encounters.choices).dice();
        match &world.encounters.open {
            _ if self.was_refused => Order::Done,
            Some(meeting) if self.is_curious => {
                let options: Vec<_> = meeting.available().collect();
                dice.pick(&options)
                    .map_or(Order::Done, |it| Order::Play(Command::Choose(it.id.clone())))
            }
            Some(_) => Order::Play(idling(world)),
            None => Order::Play(Command::Act((self.decide)(&Knowledge::of(world), &dice))),
        }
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
    let toward =
        |goals: &[Pos]| (!goals.is_empty()).then(|| knowledge.step_toward(goals)).flatten();
    let chase = || {
        let prey = enemies.first().filter(|_| world.turn % SPELL < SPELL - LULL)?;
        toward(&[prey.pos])
    };
    let descend = || match Action::Stairs(Way::Down) {
        stairs if is_allowed(world, &stairs) => Some(stairs),
        _ => toward(&knowledge.stairs(Way::Down)).map(Action::Move),
    };
    let planned = (blows.find(|blow| is_allowed(world, blow)))
        .or_else(|| chase().or_else(|| toward(&knowledge.frontier())).map(Action::Move))
        .or_else(descend);
    planned.unwrap_or(Action::Wait)
}
