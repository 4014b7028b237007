//! Taking the stairs.

use super::time::TimeCost;
use crate::rules::consequences::end_run;
use crate::rules::dispatcher::Dispatcher;
use crate::rules::legality::{StairsLead, where_stairs_lead};
use crate::rules::levels::{arrive, layout_if_new};
use shiver_sdk::{Refusal, Way};

pub fn take_stairs(dispatcher: &mut Dispatcher, way: Way, time: TimeCost) -> Result<(), Refusal> {
    match where_stairs_lead(dispatcher.world(), dispatcher.world().player().pos, way) {
        StairsLead::To(level) => {
            let layout = layout_if_new(dispatcher, &level).map_err(Refusal::Forbidden)?;
            time.spend(dispatcher);
            arrive(dispatcher, &level, layout, Some(way));
        }
        StairsLead::ToVictory => {
            time.spend(dispatcher);
            let ending = &dispatcher.world().game.ending;
            let text =
                if ending.is_empty() { "You have won.".into() } else { ending.trim().into() };
            end_run(dispatcher, true, text);
        }
        StairsLead::Nowhere => {
            let reason = match way {
                Way::Up => "There is no way back.",
                Way::Down => "The way is shut: the game has no level below that its mods can make.",
            };
            return Err(Refusal::Forbidden(reason.into()));
        }
    }
    Ok(())
}
