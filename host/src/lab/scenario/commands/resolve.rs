//! Turns a written command into the command that it means in a world.

use super::written::{Aim, WrittenCommand};
use crate::game::Game;
use crate::journal::Command;
use crate::lab::find_choice;
use crate::world::{Item, World};
use shiver_sdk::facts::Facts;
use shiver_sdk::{Action, ActorId, Effect, Id, ItemId, Pos, Rect, Spawn};

/// The error says what the world lacks.
type Resolved<T> = Result<T, String>;

impl WrittenCommand {
    /// What it means now. The rules may still refuse that.
    pub fn resolve(&self, game: &Game) -> Resolved<Command> {
        let world = game.world();
        let cell = |aim: &Aim| aim.cell(world);
        let optional_cell = |aim: &Option<Aim>| aim.as_ref().map(cell).transpose();
        let spare = |kind| carried(world, kind, false);
        let act = |action| Ok(Command::Act(action));
        let conjure = |effect| Ok(Command::Conjure(Box::new(effect)));

        match self {
            Self::Wait => act(Action::Wait),
            Self::Move(dir) => act(Action::Move(*dir)),
            Self::Attack(aim) => act(Action::Attack(aim.actor(world)?)),
            Self::Talk(aim) => act(Action::Talk(aim.actor(world)?)),
            Self::Stairs(way) => act(Action::Stairs(*way)),
            Self::PickUp(kind) => act(Action::PickUp(underfoot(world, kind)?)),
            Self::Drop(kind) => act(Action::Drop(spare(kind)?)),
            Self::Equip(kind) => act(Action::Equip(spare(kind)?)),
            Self::Unequip(kind) => act(Action::Unequip(carried(world, kind, true)?)),
            Self::Use(kind, aim) => act(Action::Use(spare(kind)?, optional_cell(aim)?)),
            Self::Throw(kind, aim) => act(Action::Throw(spare(kind)?, cell(aim)?)),
            Self::Ability(id, aim) => act(Action::Ability(id.clone(), optional_cell(aim)?)),
            Self::Dig(dir) => act(Action::Dig(*dir)),
            Self::Close(dir) => act(Action::Close(*dir)),
            Self::Choose(text) => find_choice(world, text).map_err(|problem| {
                format!("{}; {}", problem.message(), problem.hint_text())
                    .trim_end_matches("; ")
                    .into()
            }),

            // The rules give a new monster or item its id.
            Self::Spawn(kind, aim) => {
                conjure(Effect::spawn(ActorId(0), Spawn::new(kind, cell(aim)?).into()))
            }
            Self::Give(kind) => {
                conjure(Effect::give(ItemId(0), kind.clone(), ActorId::PLAYER.into()))
            }
            Self::Travel(level) => conjure(Effect::travel(level.clone())),
            Self::Set(stat, value) => {
                conjure(Effect::set_stat(ActorId::PLAYER, stat.clone(), *value))
            }
            Self::Start(encounter) if game.is_available(encounter) => {
                conjure(Effect::start_encounter(encounter.clone()))
            }
            Self::Start(encounter) => Err(format!("`{encounter}` is not available")),
            Self::Status { status, turns, aim } => {
                conjure(Effect::add_status(aim.actor(world)?, status.clone(), Some(*turns)))
            }
            Self::Field { field, intensity, aim } => {
                conjure(Effect::set_field(field.clone(), vec![(cell(aim)?, *intensity)]))
            }
        }
    }
}

impl Aim {
    fn cell(&self, world: &World) -> Resolved<Pos> {
        let here = world.player().pos;
        match self {
            Self::Own => Ok(here),
            Self::Beside(dir) => Ok(here + *dir),
            Self::Cell(pos) => Ok(*pos),
            Self::Monster(kind) => {
                let actors = world.here.actors.values();
                let of_kind = actors.filter(|actor| actor.kind == *kind && !actor.is_player());
                let nearest = of_kind.min_by_key(|actor| here.distance_squared(actor.pos));
                nearest.map(|actor| actor.pos).ok_or_else(|| format!("there is no `{kind}`"))
            }
        }
    }

    fn actor(&self, world: &World) -> Resolved<ActorId> {
        world.actor_at(self.cell(world)?).ok_or_else(|| "nobody is there".into())
    }
}

/// The player's oldest item of this kind, and if there is a choice one that `is_equipped` or is not.
fn carried(world: &World, kind: &Id, is_equipped: bool) -> Resolved<ItemId> {
    let of_kind = world.carried(world.player()).filter(|item| item.kind == *kind);
    let best = of_kind.min_by_key(|item| item.equipped != is_equipped);
    best.map(|item| item.id).ok_or_else(|| format!("the player carries no `{kind}`"))
}

fn underfoot(world: &World, kind: &Id) -> Resolved<ItemId> {
    let here = world.here.floor_items(Rect::around(world.player().pos, 0));
    let found: Option<&Item> =
        here.filter_map(|(_, id)| world.item(id)).find(|item| item.kind == *kind);
    found.map(|item| item.id).ok_or_else(|| format!("no `{kind}` lies there"))
}
