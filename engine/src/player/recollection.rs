//! What the player has seen of things that come and go, and remembers once they are out of sight.
//!
//! Without this, the best route would change each time that a hazard left sight, and the player
//! would be walked back and forth. It belongs to the interface, and is not saved.

use super::knowledge::Knowledge;
use crate::world::World;
use shiver_sdk::{ActorId, Id, Pos, Stance};
use std::collections::{BTreeMap, BTreeSet};

/// For this many turns after an enemy was last seen, it is worth following.
const TRAIL_TURNS: u32 = 8;

#[derive(Debug, Default)]
pub struct Recollection {
    level: Id,
    /// The cells that had a hazardous field when they were last seen.
    hazards: BTreeSet<Pos>,
    /// Where each neutral actor was last seen.
    bystanders: BTreeMap<Pos, ActorId>,
    /// Every enemy that has been seen on this level.
    pub(super) enemies: BTreeSet<ActorId>,
    last_enemy: Option<Sighting>,
}

#[derive(Debug)]
struct Sighting {
    actor: ActorId,
    pos: Pos,
    turn: u32,
}

impl Recollection {
    /// What the player knows, with what is recalled.
    pub fn knowledge<'a>(&'a self, world: &'a World) -> Knowledge<'a> {
        Knowledge::of(world).recalling(&self.hazards, &self.bystanders)
    }

    /// Takes in what the player sees now.
    pub fn update(&mut self, knowledge: &Knowledge) {
        let world = knowledge.world;
        if self.level != world.here.id {
            *self = Self { level: world.here.id.clone(), ..Self::default() };
        }
        self.hazards.retain(|&pos| !knowledge.sees(pos));
        for (field, cells) in &world.here.fields {
            if world
                .defs
                .fields
                .get(field)
                .is_some_and(|def| def.hazard && !knowledge.braves(&def.about))
            {
                self.hazards.extend(cells.keys().filter(|&&pos| knowledge.sees(pos)));
            }
        }

        let actors = knowledge.actors();
        let seen: BTreeSet<ActorId> = actors.iter().map(|actor| actor.id).collect();
        self.bystanders.retain(|&pos, id| !knowledge.sees(pos) && !seen.contains(id));
        // The nearest enemy comes last, and so is the one that is kept.
        for actor in actors.into_iter().rev() {
            let stance = knowledge.stance_toward(actor);
            if stance == Stance::Neutral {
                self.bystanders.insert(actor.pos, actor.id);
            } else if stance == Stance::Enemy {
                self.enemies.insert(actor.id);
                let sighting = Sighting { actor: actor.id, pos: actor.pos, turn: world.turn };
                self.last_enemy = Some(sighting);
            }
        }
    }

    /// Where an enemy that has just gone out of sight was last seen.
    pub fn trail(&self, knowledge: &Knowledge) -> Option<Pos> {
        let world = knowledge.world;
        let sighting = self.last_enemy.as_ref()?;
        let is_fresh = world.turn <= sighting.turn + TRAIL_TURNS;
        let is_alive = world.actor(sighting.actor).is_some();
        (is_fresh && is_alive && sighting.pos != world.player().pos).then_some(sighting.pos)
    }
}
