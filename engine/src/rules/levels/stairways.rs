//! Finds the stairs on which the player arrives.

use crate::world::{Level, Terrain};
use shiver_sdk::{Id, Pos, Way};

/// The stairs by which the player has left a level.
pub struct StairsTaken {
    from_level: Id,
    way: Way,
    /// How many stairs that name the same destination come before these in reading order.
    index: usize,
}

impl StairsTaken {
    pub fn new(level: &Level, pos: Pos, way: Way, destination: &Id) -> Self {
        let mut index = 0;
        if level.terrain(pos).is_some_and(|terrain| names(terrain, destination)) {
            let alike = level.stairs().filter(|(_, terrain)| names(terrain, destination));
            index = alike.take_while(|&(other, _)| other != pos).count();
        }
        Self { from_level: level.id.clone(), way, index }
    }

    /// The stairs of `level` that lead back. Stairs that name each other's levels are paired in
    /// reading order. Otherwise it is the first that lead the other way, and name no level.
    pub fn partner_on(&self, level: &Level) -> Option<Pos> {
        let mut naming = Vec::new();
        let mut first_plain = None;
        for (pos, terrain) in level.stairs() {
            if names(terrain, &self.from_level) {
                naming.push(pos);
            } else if terrain.cell.leads_to.is_none() && terrain.def.stairs != Some(self.way) {
                first_plain = first_plain.or(Some(pos));
            }
        }
        naming.get(self.index).or(naming.first()).copied().or(first_plain)
    }
}

fn names(stairs: &Terrain, level: &Id) -> bool {
    stairs.cell.leads_to.as_ref() == Some(level)
}
