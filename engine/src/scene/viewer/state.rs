//! What the viewer shows of a recording, apart from which turn.

use crate::player::Knowledge;
use crate::replay::Inspection;
use crate::world::{Actor, World};
use shiver_sdk::{ActorId, Pos};

/// The keys change this, and painting reads it.
#[derive(Default)]
pub struct ViewerState {
    pub is_playing: bool,
    pub viewpoint: Viewpoint,
    /// This monster may be gone in the turn that is shown.
    pub selected: Option<ActorId>,
    pub screen: Option<ViewerScreen>,
    /// A message from the viewer, which is shown until the next key.
    pub notice: String,
    /// The level's cell at the top left of the map.
    pub camera: Option<Pos>,
}

/// Whose sight the map shows.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Viewpoint {
    #[default]
    Player,
    Everything,
    SelectedMonster,
}

/// A screen that is open in the viewer. There is at most one.
pub enum ViewerScreen {
    /// What the selected monster saw and did. `scroll` is how many lines down it is scrolled.
    Inspector {
        inspection: Inspection,
        scroll: usize,
    },
    /// Asks for the number of a turn.
    GoToTurn {
        typed: String,
    },
    Help,
}

impl ViewerState {
    /// The selected monster, if it is there in `world`.
    pub fn selected_actor<'a>(&self, world: &'a World) -> Option<&'a Actor> {
        world.actor(self.selected?)
    }

    /// Whom the inspector is about. That is the player if no monster is selected.
    pub fn inspected(&self) -> ActorId {
        self.selected.unwrap_or(ActorId::PLAYER)
    }

    /// Through the eyes of a monster that is gone, everything is seen.
    pub fn knowledge<'a>(&self, world: &'a World) -> Knowledge<'a> {
        let eyes = match self.viewpoint {
            Viewpoint::Player => Some(ActorId::PLAYER),
            Viewpoint::Everything => None,
            Viewpoint::SelectedMonster => self.selected_actor(world).map(|actor| actor.id),
        };
        Knowledge::through(world, eyes)
    }
}
