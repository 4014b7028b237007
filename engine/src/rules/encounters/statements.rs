//! Turns the statements in a result's `effect` into effects.

use crate::content::expr::{Statement, StatementVerb, Variable};
use crate::rules::dice::DiceKey;
use crate::rules::event_log::EventLog;
use crate::rules::legality::conditions::evaluate;
use crate::world::{Item, World};
use shiver_sdk::{ActorId, Effect, GroupId, Id, ItemId, Spawn};

const PLAYER: ActorId = ActorId::PLAYER;
/// The most items or monsters that one statement gives, takes or spawns, unless they stack.
const MAX_COUNT: i32 = 26;
const MAX_TURNS: i32 = 1_000_000;

/// The effects that `statement` stands for. Its formula is rolled with the dice of `key`.
pub fn effects_of(log: &mut EventLog, statement: &Statement, key: DiceKey) -> Vec<Effect> {
    let world = log.world();
    match statement {
        Statement::Set(variable, formula) => {
            let value = evaluate(world, key, |inputs| formula.value(inputs));
            match variable {
                Variable::Stat(stat) => vec![Effect::set_stat(PLAYER, stat.clone(), value)],
                Variable::Flag(flag) => vec![Effect::set_flag(flag.clone(), value)],
                _ => Vec::new(),
            }
        }
        Statement::Add(variable, formula) => {
            let amount = evaluate(world, key, |inputs| formula.value(inputs));
            match variable {
                Variable::Stat(stat) => vec![Effect::change_stat(PLAYER, stat.clone(), amount)],
                Variable::Flag(flag) => {
                    vec![Effect::set_flag(
                        flag.clone(),
                        world.read(variable).saturating_add(amount),
                    )]
                }
                _ => Vec::new(),
            }
        }
        Statement::Do(verb, id, formula) => {
            let number = formula
                .as_ref()
                .map(|formula| evaluate(world, key, |inputs| formula.value(inputs)));
            let count = number.unwrap_or(1).clamp(0, MAX_COUNT) as usize;
            let stacks = world.defs.items.get(id).is_some_and(|def| def.stacks);
            let stack_count = (number.unwrap_or(1).max(0) as u32).min(Item::MAX_COUNT);
            match verb {
                StatementVerb::Give if stacks => give_stack(log, id, stack_count),
                StatementVerb::Give => give_items(log, id, count),
                StatementVerb::Take if stacks => take_items(world, id, stack_count),
                StatementVerb::Take => take_items(world, id, count as u32),
                StatementVerb::Apply => apply_status(world, id, number),
                StatementVerb::Cure => vec![Effect::remove_status(PLAYER, id.clone())],
                StatementVerb::Spawn => spawn_group(log, id, count),
                StatementVerb::Start => vec![Effect::start_encounter(id.clone())],
            }
        }
    }
}

fn give_items(log: &mut EventLog, kind: &Id, count: usize) -> Vec<Effect> {
    let mut effects = Vec::new();
    for _ in 0..count {
        effects.push(Effect::give(ItemId(log.reserve_ids(1)), kind.clone(), PLAYER.into()));
    }
    effects
}

fn give_stack(log: &mut EventLog, kind: &Id, count: u32) -> Vec<Effect> {
    if count == 0 {
        return Vec::new();
    }
    let item = ItemId(log.reserve_ids(1));
    vec![Effect::give(item, kind.clone(), PLAYER.into()), Effect::set_count(item, count)]
}

/// What is equipped is taken last.
fn take_items(world: &World, kind: &Id, count: u32) -> Vec<Effect> {
    let mut items: Vec<_> =
        world.carried(world.player()).filter(|item| item.kind == *kind).collect();
    items.sort_by_key(|item| item.equipped);
    let mut effects = Vec::new();
    let mut left = count;
    for item in items {
        if left == 0 {
            break;
        }
        let taken = left.min(item.count);
        left -= taken;
        effects.push(match item.count - taken {
            0 => Effect::take_item(item.id, None),
            kept => Effect::set_count(item.id, kept),
        });
    }
    effects
}

/// With no number of `turns`, the status is permanent.
fn apply_status(world: &World, status: &Id, turns: Option<i32>) -> Vec<Effect> {
    if world.defs.statuses.get(status).is_none() || turns.is_some_and(|turns| turns <= 0) {
        return Vec::new();
    }
    // The coming turn is the first of them.
    let further_turns = turns.map(|turns| turns.min(MAX_TURNS) as u32 - 1);
    vec![Effect::add_status(PLAYER, status.clone(), further_turns)]
}

fn spawn_group(log: &mut EventLog, kind: &Id, count: usize) -> Vec<Effect> {
    let pos = log.world().player().pos;
    let first_id = log.reserve_ids(count);
    let spawn = Spawn::new(kind, pos).group(GroupId(first_id));
    let mut effects = Vec::new();
    for id in first_id..first_id + count as u32 {
        effects.push(Effect::spawn(ActorId(id), spawn.clone().into()));
    }
    effects
}
