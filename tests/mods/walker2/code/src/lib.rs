//! `walker` fixed, two versions of its state later.

use shiver_sdk::prelude::*;

#[derive(Default, Serialize, Deserialize)]
struct Walker {
    trail: String,
}

impl Monster for Walker {
    fn on_monster_turn(&mut self, turn: &mut Turn) -> Action {
        assert_eq!(self.trail.len() as i32, 8 - turn.pos().x, "its memory was not migrated");
        self.trail.push('.');
        turn.think(format!("step {}", self.trail.len()));
        Action::Move(Dir::West)
    }
}

/// The walker's memory at version 0. At version 1 it is the bare number of steps.
#[derive(Default, Serialize, Deserialize)]
struct Counting {
    steps: u32,
}

#[derive(Default)]
struct Upgrade;

impl Migration for Upgrade {
    fn on_migrate(&mut self, old: &mut OldState) -> Result<(), String> {
        match old.version() {
            0 => old.convert(|counting: Counting| counting.steps),
            _ => old.convert(|steps: u32| Walker { trail: ".".repeat(steps as usize) }),
        }
    }
}

shiver_sdk::export!(Walker, Upgrade);
