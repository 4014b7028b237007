//! Effects that make, move, alter and remove actors.

use super::checker::{Checked, Checker, DISTANCE, MAX_EFFECTS, check_range};
use super::costs::Costs;
use super::rule::{EffectContext, EffectRule};
use crate::content::BuiltinStat;
use crate::rules::changes::Changes;
use crate::rules::changes::actors::{move_actor, remove_actor, spawn_actor, wake};
use crate::rules::changes::footing::watch_footing;
use crate::rules::changes::placement::cell_for_actor;
use crate::rules::changes::statuses::cap_hp;
use crate::world::{World, WorldEvent};
use shiver_sdk::abi::effect_fields;
use shiver_sdk::facts::{Facts, is_free};
use shiver_sdk::geometry::can_step;
use shiver_sdk::{ActorId, Category};

impl EffectRule for effect_fields::Push {
    fn check(&mut self, _checker: &Checker) -> Checked {
        check_range("a push", self.distance, DISTANCE)
    }

    fn apply(&self, changes: &mut Changes, _context: &mut EffectContext) {
        let world = changes.world();
        let Some(from) = world.position(self.target) else { return };
        let gait = world.gait(self.target);

        let mut to = from;
        for _ in 0..self.distance {
            let can_go_on = is_free(world, to + self.dir, gait)
                && can_step(to, self.dir, |side| !world.solid(side));
            if !can_go_on {
                break;
            }
            to = to + self.dir;
        }
        if to != from {
            move_actor(changes, self.target, to);
        }
    }

    fn add_costs(&self, _world: &World, costs: &mut Costs) {
        costs.invalidates_maps |= self.target == ActorId::PLAYER;
    }
}

impl EffectRule for effect_fields::Teleport {
    fn check(&mut self, _checker: &Checker) -> Checked {
        Ok(())
    }

    fn apply(&self, changes: &mut Changes, _context: &mut EffectContext) {
        let world = changes.world();
        if world.position(self.target) == Some(self.to) {
            return;
        }
        if let Some(to) = cell_for_actor(world, self.to, world.gait(self.target)) {
            move_actor(changes, self.target, to);
        }
    }

    fn add_costs(&self, _world: &World, costs: &mut Costs) {
        costs.invalidates_maps |= self.target == ActorId::PLAYER;
    }
}

impl EffectRule for effect_fields::Spawn {
    fn check(&mut self, checker: &Checker) -> Checked {
        // A group is named after an actor, which this same reply may be making.
        let highest_id = i64::from(checker.world.next_id) + MAX_EFFECTS as i64;
        if let Some(group) = self.spawn.group {
            check_range("a group", group.0, 0..=highest_id)?;
        }
        checker.check_spawn(&mut self.spawn)?;
        checker.refuse_disabled_at_console(&checker.world.defs.monsters, &self.spawn.kind)
    }

    fn apply(&self, changes: &mut Changes, _context: &mut EffectContext) {
        spawn_actor(changes, self.id, &self.spawn);
    }

    fn add_costs(&self, world: &World, costs: &mut Costs) {
        costs.work += self.spawn.items.len();
        if let Some(def) = world.defs.monsters.get(&self.spawn.kind) {
            costs.work += def.items.len() + def.equipped.len();
        }
    }

    fn new_id(&mut self) -> Option<&mut u32> {
        Some(&mut self.id.0)
    }
}

impl EffectRule for effect_fields::Remove {
    fn check(&mut self, _checker: &Checker) -> Checked {
        Ok(())
    }

    fn apply(&self, changes: &mut Changes, _context: &mut EffectContext) {
        if self.target != ActorId::PLAYER {
            remove_actor(changes, self.target);
        }
    }
}

impl EffectRule for effect_fields::Transform {
    fn check(&mut self, checker: &Checker) -> Checked {
        checker.resolve(Category::Monster, &mut self.kind)
    }

    fn apply(&self, changes: &mut Changes, _context: &mut EffectContext) {
        let world = changes.world();
        let Some(actor) = world.actor(self.target) else { return };
        let Some(def) = world.defs.monsters.get_enabled(&self.kind) else { return };

        // The actor keeps the same share of its hit points.
        let stat = |stat: BuiltinStat| def.stats.get(stat.name()).map(|value| i64::from(value.0));
        let new_max = stat(BuiltinStat::MaxHp).or(stat(BuiltinStat::Hp)).unwrap_or(1);
        let old_max = i64::from(actor.builtin_stat(BuiltinStat::MaxHp));
        let hp = (i64::from(actor.hp) * new_max / old_max).clamp(1, new_max.max(1)) as i32;

        let kind = self.kind.clone();
        let event = WorldEvent::Transformed { actor: self.target, kind, hp };
        watch_footing(changes, Some(self.target), |changes| changes.log.emit(event));
        cap_hp(&mut changes.log, self.target);
    }
}

impl EffectRule for effect_fields::SetFaction {
    fn check(&mut self, checker: &Checker) -> Checked {
        checker.resolve(Category::Faction, &mut self.faction)
    }

    fn apply(&self, changes: &mut Changes, _context: &mut EffectContext) {
        let faction = self.faction.clone();
        changes.log.emit(WorldEvent::FactionSet { actor: self.target, faction });
    }
}

impl EffectRule for effect_fields::SetBrain {
    fn check(&mut self, checker: &Checker) -> Checked {
        self.brain = checker.brain_id(&self.brain)?;
        Ok(())
    }

    fn apply(&self, changes: &mut Changes, _context: &mut EffectContext) {
        changes.log.emit(WorldEvent::BrainSet { actor: self.target, brain: self.brain.clone() });
    }
}

impl EffectRule for effect_fields::SetAsleep {
    fn check(&mut self, _checker: &Checker) -> Checked {
        Ok(())
    }

    fn apply(&self, changes: &mut Changes, _context: &mut EffectContext) {
        if !self.asleep {
            wake(&mut changes.log, self.target);
        } else if self.target != ActorId::PLAYER {
            changes.log.emit(WorldEvent::AsleepSet { actor: self.target, asleep: true });
        }
    }
}

impl EffectRule for effect_fields::SetHidden {
    fn check(&mut self, _checker: &Checker) -> Checked {
        Ok(())
    }

    fn apply(&self, changes: &mut Changes, _context: &mut EffectContext) {
        changes.log.emit(WorldEvent::HiddenSet { actor: self.target, hidden: self.hidden });
    }
}
