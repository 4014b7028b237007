//! Lets a monster follow prey that it can no longer see.

use shiver_sdk::prelude::*;

/// A monster's memory of where to look for its prey.
#[derive(Default, Serialize, Deserialize)]
// It is stored as its one field, with no name around it.
#[serde(transparent)]
pub struct Trail {
    /// Where the prey was last seen, or where a noise last called the monster to.
    end: Option<Pos>,
}

impl Trail {
    /// Returns the nearest enemy in sight, and makes the trail lead there. With none in sight, the
    /// trail leads to the latest noise that was not a fight, if there was one.
    pub fn look_for_prey(&mut self, turn: &Turn) -> Option<Actor> {
        if let Some(prey) = turn.nearest_enemy() {
            self.end = Some(prey.pos);
            return Some(prey);
        }
        if let Some(noise) = turn.noises().iter().rfind(|noise| &*noise.label != "fight") {
            self.end = Some(noise.pos);
        }
        None
    }

    pub fn end(&self) -> Option<Pos> {
        self.end
    }

    /// Takes a step along the trail. At its end the monster forgets it, and waits.
    pub fn follow(&mut self, turn: &Turn, idle_thought: &str) -> Action {
        if let Some(end) = self.end
            && let Some(step) = turn.step_toward(end)
        {
            turn.think("searching");
            return step;
        }
        self.end = None;
        turn.think(idle_thought);
        Action::Wait
    }
}
