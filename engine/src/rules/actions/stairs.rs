//! Taking the stairs.

use super::time::TimeCost;
use crate::rules::changes::run::end_run;
use crate::rules::dispatcher::Dispatcher;
use crate::rules::levels::{arrive, layout_if_new};
use crate::world::World;
use shiver_sdk::{Id, Refusal, Way};

/// Stairs lead to the game's next or previous level. Going down from the last one wins the run.
pub fn take_stairs(dispatcher: &mut Dispatcher, way: Way, time: TimeCost) -> Result<(), Refusal> {
    if let Some(level) = neighbouring_level(dispatcher.world(), way) {
        let layout = layout_if_new(dispatcher, &level).map_err(Refusal::Forbidden)?;
        time.spend(dispatcher.log());
        let way_back = if way == Way::Down { Way::Up } else { Way::Down };
        arrive(&mut dispatcher.changes, &level, layout, Some(way_back));
        return Ok(());
    }
    if way == Way::Up {
        return Err(Refusal::Forbidden("There is no way back.".into()));
    }

    time.spend(dispatcher.log());
    let ending = &dispatcher.world().game.ending;
    let text = if ending.is_empty() { "You have won.".into() } else { ending.trim().into() };
    end_run(dispatcher.log(), true, text);
    Ok(())
}

fn neighbouring_level(world: &World, way: Way) -> Option<Id> {
    let levels = &world.game.levels;
    let index = levels.iter().position(|level| level.0 == world.here.id)?;
    let neighbour = match way {
        Way::Down => index + 1,
        Way::Up => index.checked_sub(1)?,
    };
    Some(levels.get(neighbour)?.0.clone())
}
