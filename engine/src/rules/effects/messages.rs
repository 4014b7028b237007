//! Effects that only pass something on: messages and flashes for the player, and signals for other
//! behaviours.

use super::checker::{
    Checked, Checker, DURATION, check_color, check_count, check_glyph, check_range,
};
use super::costs::Costs;
use super::rule::{EffectContext, EffectRule};
use crate::rules::changes::Changes;
use crate::world::{LogLine, Word, World, WorldEvent};
use shiver_sdk::abi::effect_fields;
use shiver_sdk::facts::sees_cell;
use shiver_sdk::{ActorId, Argument, Event};

const MAX_MESSAGE_ARGUMENTS: usize = 16;
const MAX_MESSAGE_BYTES: usize = 8 << 10;

impl EffectRule for effect_fields::Say {
    fn check(&mut self, _checker: &Checker) -> Checked {
        let arguments = &self.message.arguments;
        check_count("arguments in a message", arguments.len(), MAX_MESSAGE_ARGUMENTS)?;

        let mut bytes = self.message.template.len();
        for (_name, argument) in arguments {
            if let Argument::Text(text) = argument {
                bytes += text.len();
            }
        }
        check_count("bytes in a message", bytes, MAX_MESSAGE_BYTES)
    }

    fn apply(&self, changes: &mut Changes, context: &mut EffectContext) {
        let log = &mut changes.log;
        let message = &self.message;
        if message.seen_at.is_some_and(|pos| !sees_cell(log.world(), ActorId::PLAYER, pos)) {
            return;
        }

        let mut words = Vec::new();
        for (name, argument) in &message.arguments {
            let word = match argument {
                Argument::Actor(actor) => log.actor_word(*actor),
                Argument::Item(item) => log.item_word(*item),
                Argument::Number(number) => Word::Number(*number),
                Argument::Text(text) => Word::Plain(text.clone()),
                _ => Word::Unseen,
            };
            words.push((name.clone(), word));
        }
        if let Some(me) = context.owner.actor
            && message.template.contains("{me")
        {
            words.push(("me".into(), log.actor_word(me)));
        }

        let template = message.template.clone();
        log.emit(WorldEvent::Said(LogLine {
            template,
            words,
            tone: changes.tone,
            turn: log.turn(),
            speaker: context.owner.actor,
        }));
    }

    fn add_costs(&self, _world: &World, costs: &mut Costs) {
        costs.work += 4;
    }
}

impl EffectRule for effect_fields::Show {
    fn check(&mut self, _checker: &Checker) -> Checked {
        check_glyph(self.flash.glyph)?;
        check_color(&self.flash.color)
    }

    fn apply(&self, changes: &mut Changes, _context: &mut EffectContext) {
        let mut flash = self.flash.clone();
        flash.cells.retain(|&pos| sees_cell(changes.world(), ActorId::PLAYER, pos));
        if !flash.cells.is_empty() {
            changes.log.emit(WorldEvent::Flashed(flash));
        }
    }

    fn add_costs(&self, _world: &World, costs: &mut Costs) {
        costs.work += self.flash.cells.len() / 64;
    }
}

impl EffectRule for effect_fields::Signal {
    fn check(&mut self, checker: &Checker) -> Checked {
        check_range("a duration", self.after.unwrap_or(0), DURATION)?;
        self.signal.name = checker.full_name(&self.signal.name)?;
        Ok(())
    }

    fn apply(&self, changes: &mut Changes, _context: &mut EffectContext) {
        let signal = self.signal.clone();
        match self.after {
            Some(turns) => {
                let due = changes.log.turn() + turns;
                changes.log.emit(WorldEvent::TimerSet { due, signal });
            }
            None => changes.announce(Event::signal(signal)),
        }
    }

    fn add_costs(&self, _world: &World, costs: &mut Costs) {
        if self.after.is_some() {
            costs.new_timers += 1;
        }
    }
}
