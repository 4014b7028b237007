//! Effects on the cells of the current level.

use super::checker::{Checked, Checker, DISTANCE, DURATION, check_range};
use super::costs::Costs;
use super::rule::{Consequence, EffectContext, EffectRule};
use crate::rules::changes::Changes;
use crate::rules::changes::terrain::{remember_cells, set_tile};
use crate::rules::listeners::Listeners;
use crate::world::{World, WorldEvent};
use shiver_sdk::abi::effect_fields;
use shiver_sdk::facts::Facts;
use shiver_sdk::{ActorId, Category, Noise, Pos, Rect};

impl EffectRule for effect_fields::SetTile {
    fn check(&mut self, checker: &Checker) -> Checked {
        checker.check_cell(&mut self.cell)
    }

    fn apply(&self, changes: &mut Changes, _context: &mut EffectContext) {
        if !changes.world().defs.tiles.is_disabled(&self.cell.tile) {
            set_tile(changes, self.pos, (*self.cell).clone());
        }
    }

    fn add_costs(&self, _world: &World, costs: &mut Costs) {
        costs.invalidates_maps = true;
    }

    fn add_listeners(&self, listeners: &mut Listeners) {
        listeners.add_cell(self.pos);
    }
}

impl EffectRule for effect_fields::SetField {
    fn check(&mut self, checker: &Checker) -> Checked {
        checker.resolve(Category::Field, &mut self.field)
    }

    fn apply(&self, changes: &mut Changes, _context: &mut EffectContext) {
        let world = changes.world();
        let bounds = world.bounds();
        let mut cells = self.cells.clone();
        cells.retain(|&(pos, _intensity)| bounds.contains(pos));
        // A disabled field covers no new cell, but runs its course on those that it has.
        if world.defs.fields.is_disabled(&self.field) {
            let Some(covered) = world.here.fields.get(&self.field) else { return };
            cells.retain(|(pos, _intensity)| covered.contains_key(pos));
        }
        changes.log.emit(WorldEvent::FieldSet { field: self.field.clone(), cells });
    }

    fn add_costs(&self, _world: &World, costs: &mut Costs) {
        costs.work += self.cells.len() / 64;
    }
}

impl EffectRule for effect_fields::Reveal {
    fn check(&mut self, _checker: &Checker) -> Checked {
        check_range("a radius", self.radius, DISTANCE)
    }

    fn apply(&self, changes: &mut Changes, _context: &mut EffectContext) {
        let square = Rect::around(self.centre, self.radius).intersection(changes.world().bounds());
        let cells = square.cells().filter(|&pos| self.centre.within(pos, self.radius)).collect();
        remember_cells(&mut changes.log, cells);
    }

    fn add_costs(&self, world: &World, costs: &mut Costs) {
        let square = Rect::around(self.centre, self.radius).intersection(world.bounds());
        costs.work += square.area() / 256;
    }
}

impl EffectRule for effect_fields::Threaten {
    fn check(&mut self, _checker: &Checker) -> Checked {
        check_range("a duration", self.turns, DURATION)
    }

    fn apply(&self, changes: &mut Changes, _context: &mut EffectContext) {
        threaten(changes, &self.cells, self.turns, None);
    }

    fn add_costs(&self, _world: &World, costs: &mut Costs) {
        costs.work += self.cells.len() / 64;
    }
}

impl EffectRule for effect_fields::Aim {
    fn check(&mut self, _checker: &Checker) -> Checked {
        check_range("a duration", self.turns, DURATION)
    }

    fn apply(&self, changes: &mut Changes, _context: &mut EffectContext) {
        threaten(changes, &self.cells, self.turns, Some(self.attacker));
    }

    fn add_costs(&self, world: &World, costs: &mut Costs) {
        costs.work += (self.cells.len() + world.here.attackers.len()) / 64;
    }
}

fn threaten(changes: &mut Changes, cells: &[Pos], turns: u32, attacker: Option<ActorId>) {
    let bounds = changes.world().bounds();
    let cells = cells.iter().copied().filter(|&pos| bounds.contains(pos)).collect();
    let until = changes.log.turn() + turns;
    changes.log.emit(WorldEvent::Threatened { cells, until, attacker });
}

impl EffectRule for effect_fields::Noise {
    fn check(&mut self, _checker: &Checker) -> Checked {
        check_range("a range", self.range, DISTANCE)
    }

    fn apply(&self, changes: &mut Changes, context: &mut EffectContext) {
        let world = changes.world();
        let maker = context.owner.actor;
        let square = Rect::around(self.pos, self.range).intersection(world.bounds());
        let mut hearers = Vec::new();
        for (id, pos) in world.actors_in(square) {
            if self.pos.within(pos, self.range) && Some(id) != maker && id != ActorId::PLAYER {
                hearers.push(id);
            }
        }
        if hearers.is_empty() {
            return;
        }
        hearers.sort_unstable();

        let mut noise = Noise::default();
        noise.pos = self.pos;
        noise.label = self.label.clone();
        noise.by = maker;
        let mut sleepers = hearers.clone();
        sleepers.retain(|&id| world.actor(id).is_some_and(|actor| actor.asleep));
        changes.log.emit(WorldEvent::Heard { noise: noise.clone(), by: hearers });
        context.consequence = Some(Consequence::Disturbance { noise, sleepers });
    }

    fn add_costs(&self, world: &World, costs: &mut Costs) {
        costs.work += world.here.actors.len() / 64;
    }
}
