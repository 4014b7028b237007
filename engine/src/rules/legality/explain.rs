//! Tells the player why an action was refused.

use crate::world::World;
use shiver_sdk::facts::Facts;
use shiver_sdk::{Action, ActorId, Dir, Refusal, Way};

/// A sentence that tells the player why `action` did not happen.
pub fn explain(world: &World, action: &Action, refusal: &Refusal) -> String {
    match refusal {
        Refusal::Blocked => match action {
            Action::Move(dir) => explain_blocked_step(world, *dir),
            _ => "Something is in the way.".into(),
        },
        Refusal::Occupied(other) => explain_occupied(world, *other),
        Refusal::NoSuchActor => "Nobody is there.".into(),
        Refusal::NoSuchItem => "That is not here.".into(),
        Refusal::OutOfReach => "That is out of reach.".into(),
        Refusal::NeedsTarget => "That needs a target.".into(),
        Refusal::CoolingDown(1) => "That is ready next turn.".into(),
        Refusal::CoolingDown(turns) => format!("That is ready in {turns} turns."),
        Refusal::CannotPay(stat) => format!("You have too little {}.", world.stat_name(stat)),
        Refusal::InEncounter => "An encounter is waiting for your choice.".into(),
        Refusal::NoSuchOption => "That is not an option.".into(),
        Refusal::Full => "You can carry no more.".into(),
        Refusal::Forbidden(reason) => reason.to_string(),
        Refusal::NoStairs => match action {
            Action::Stairs(Way::Up) => "No stairs lead up from here.".into(),
            _ => "No stairs lead down from here.".into(),
        },
        _ => "You cannot do that.".into(),
    }
}

fn explain_blocked_step(world: &World, dir: Dir) -> String {
    if !world.steps().directions().contains(&dir) {
        return "There are no diagonal steps in this game.".into();
    }
    let player = world.player();
    let Some(terrain) = world.here.terrain(player.pos + dir) else {
        return "You can go no further that way.".into();
    };
    if terrain.cost(player.derived.gait).is_some() {
        return "You cannot cut the corner.".into();
    }
    format!("{} in the way.", terrain.noun().does("is", "are"))
}

fn explain_occupied(world: &World, occupant: ActorId) -> String {
    let Some(occupant) = world.actor(occupant).filter(|actor| !actor.hidden) else {
        return "Something is in the way.".into();
    };
    let noun = world.actor_noun(occupant);
    if occupant.def.encounter.is_some() {
        format!("{} nothing to say to you.", noun.does("has", "have"))
    } else {
        format!("{} in the way.", noun.does("is", "are"))
    }
}
