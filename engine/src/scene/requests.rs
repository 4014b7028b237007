//! Has the session do what a screen asked for, and words the result for the player.

use super::session::{InstalledState, Session, SessionRequest};
use crate::diagnostic::Result;
use crate::game::Game;
use crate::game::account::account;

/// Returns a message for the player, which may be empty.
pub fn perform_request(
    request: SessionRequest,
    session: &mut dyn Session,
    game: &mut Game,
) -> Result<String> {
    match request {
        SessionRequest::WriteBugReport { note } => {
            let path = session.write_bug_report(game, &note)?;
            Ok(format!("The file to send is {}", path.display()))
        }
        SessionRequest::WriteAccount => {
            let path = session.write_account(game, &account(game.world()))?;
            Ok(format!("The account of this run is in {}", path.display()))
        }
        SessionRequest::RedoLastTurn => {
            session.redo_last_turn(game)?;
            Ok(format!("Turn {} was played again, in a new file.", game.world().turn))
        }
        SessionRequest::SetModEnabled { id, enabled } => {
            session.set_mod_enabled(game, &id, enabled)?;
            Ok(switch_message(&id, enabled, session, game))
        }
        SessionRequest::ChangeSetting { id, value } => {
            session.change_setting(game, &id, value)?;
            Ok(format!("`{id}` is changed{}.", time_of_effect(game)))
        }
    }
}

fn switch_message(id: &str, enabled: bool, session: &dyn Session, game: &Game) -> String {
    let is_loaded = session.loaded_mods().iter().any(|summary| *summary.id == *id);
    let installed = session.installed_mods();
    let is_on = installed.iter().any(|copy| copy.id == id && copy.state == InstalledState::On);
    if !enabled && is_loaded {
        format!("The installed `{id}` is off, but a bundled one or one from --mod is loaded.")
    } else if enabled && !is_on {
        format!("`{id}` is on, but it needs a restart without --mod.")
    } else {
        format!("`{id}` is {}{}.", if enabled { "on" } else { "off" }, time_of_effect(game))
    }
}

/// Nothing changes in a run that is over.
fn time_of_effect(game: &Game) -> &'static str {
    if game.world().is_over() { " from the next run" } else { "" }
}
