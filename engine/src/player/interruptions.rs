//! Watches for whatever ought to stop a command of many turns.

use super::explore;
use super::knowledge::Knowledge;
use super::recollection::Recollection;
use super::threats::can_get_at;
use crate::content::BuiltinStat;
use crate::world::{LogLine, Tone, World};
use shiver_sdk::facts::Facts;
use shiver_sdk::{ActorId, ItemId, Pos, Rect};
use std::collections::BTreeSet;

/// What the player knew of when the command began, which is no reason to stop.
#[derive(Debug)]
pub struct Interruptions {
    first_turn: u32,
    items: BTreeSet<ItemId>,
    /// Those that were in sight.
    actors: BTreeSet<ActorId>,
    /// The enemies that had been seen at any time.
    enemies: BTreeSet<ActorId>,
    landmarks: BTreeSet<Pos>,
    /// How many lines of the log already had the coming turn's number, as an encounter's have.
    lines_read: usize,
}

impl Interruptions {
    pub fn new(knowledge: &Knowledge, recollection: &Recollection) -> Self {
        let world = knowledge.world;
        Self {
            first_turn: world.turn,
            items: knowledge.items(world.bounds()).map(|(_, item)| item.id).collect(),
            actors: knowledge.actors().iter().map(|actor| actor.id).collect(),
            enemies: recollection.enemies.clone(),
            landmarks: knowledge.landmarks(world.bounds()).iter().map(|&(pos, _)| pos).collect(),
            lines_read: lines_after(world, world.turn).len(),
        }
    }

    /// Fails with a message if an enemy in sight is new, or could get at the player on `pos`.
    pub fn check_for_enemies(&self, knowledge: &Knowledge, pos: Pos) -> Result<(), String> {
        let here = knowledge.world.player().pos;
        for enemy in knowledge.enemies() {
            // A player who sets off in sight of a sleeper means to leave it sleeping.
            let is_left_asleep =
                enemy.asleep && self.actors.contains(&enemy.id) && enemy.pos.distance(here) > 1;
            let is_known = self.actors.contains(&enemy.id) || self.enemies.contains(&enemy.id);
            if !is_left_asleep && (!is_known || can_get_at(knowledge, enemy, pos)) {
                return Err(format!("You see {}.", knowledge.world.actor_noun(enemy).the()));
            }
        }
        Ok(())
    }

    /// Fails with a message if a stranger, an item or a landmark has come into sight. Corpses do not
    /// count, nor what exploring will fetch anyway.
    pub fn check_for_news(&self, knowledge: &Knowledge, is_exploring: bool) -> Result<(), String> {
        let world = knowledge.world;
        let player = world.player();
        for actor in knowledge.actors() {
            let is_known = self.actors.contains(&actor.id) || self.enemies.contains(&actor.id);
            if !is_known && actor.derived.faction != player.derived.faction {
                return Err(format!("You see {}.", world.actor_noun(actor).the()));
            }
        }
        for (_, item) in knowledge.items(world.bounds()) {
            let is_new = item.corpse_of.is_none() && !self.items.contains(&item.id);
            if is_new && !(is_exploring && explore::is_wanted(world, item)) {
                return Err(format!("You notice {}.", world.stack_noun(item).the()));
            }
        }
        let in_range = Rect::around(player.pos, player.builtin_stat(BuiltinStat::Sight));
        for (pos, terrain) in knowledge.landmarks(in_range) {
            if !self.landmarks.contains(&pos) {
                return Err(format!("You notice {}.", terrain.noun().the()));
            }
        }
        Ok(())
    }

    /// Whether the log has gained a line since the start that the player ought to read. What an enemy
    /// in sight says is not one, since [`Self::check_for_enemies`] judges whether that enemy matters.
    pub fn has_important_log_line(&self, knowledge: &Knowledge) -> bool {
        let lines = lines_after(knowledge.world, self.first_turn);
        let is_from_enemy_in_sight = |line: &LogLine| {
            line.speaker.is_some_and(|id| knowledge.enemies().iter().any(|enemy| enemy.id == id))
        };
        lines.iter().rev().skip(self.lines_read).any(|line| match line.tone {
            Tone::Bad | Tone::Notice => true,
            Tone::Story => !is_from_enemy_in_sight(line),
            Tone::Plain | Tone::Good | Tone::Epilogue | Tone::Unknown => false,
        })
    }
}

/// The newest line comes first.
fn lines_after(world: &World, turn: u32) -> Vec<&LogLine> {
    world.log.iter().rev().take_while(|line| line.turn > turn).collect()
}
