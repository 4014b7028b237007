//! Puts a question to the game's own rules, or else to the standard ones.
//!
//! A game with no `rules`, or whose part does not list the topic, costs no call into the sandbox. If
//! the part faults, the standard rule answers.

use super::intercept::Interceptor;
use crate::rules::hook_target::{HookTarget, actor_as_owner};
use crate::rules::mods::Mods;
use crate::world::World;
use shiver_sdk::abi::{Choice, Occasion};
use shiver_sdk::{ActorId, Attack, AttackTable, Effort, Notice, Scope, Topic, standard};

/// The game's rules as they are called about `actor`, if they replace the rule for `topic`.
pub fn own_rules(
    world: &World,
    mods: &dyn Mods,
    topic: Topic,
    actor: ActorId,
) -> Option<HookTarget> {
    let part = world.game.rules.as_deref().filter(|part| mods.topics(part).contains(topic))?;
    Some(HookTarget { part: part.clone(), owner: actor_as_owner(actor), scope: Scope::Mod })
}

pub fn attack_table(asker: &mut impl Interceptor, attack: &Attack) -> AttackTable {
    if let Some(rules) = own_rules(asker.world(), asker.mods(), Topic::AttackTable, attack.attacker)
        && let Some(Choice::Table(table)) =
            asker.ask(&rules, Occasion::Attack(attack.clone().into()))
    {
        return *table;
    }
    standard::attack_table(asker.world(), attack)
}

pub fn action_time(asker: &mut impl Interceptor, effort: &Effort) -> u32 {
    if let Some(rules) = own_rules(asker.world(), asker.mods(), Topic::ActionTime, effort.actor)
        && let Some(Choice::Number(ticks)) =
            asker.ask(&rules, Occasion::Effort(effort.clone().into()))
    {
        return ticks as u32;
    }
    standard::action_time(asker.world(), effort)
}

pub fn notice_chance(asker: &mut impl Interceptor, notice: &Notice) -> i32 {
    if let Some(rules) =
        own_rules(asker.world(), asker.mods(), Topic::NoticeChance, notice.observer)
        && let Some(Choice::Number(chance)) =
            asker.ask(&rules, Occasion::Notice(notice.clone().into()))
    {
        return chance;
    }
    standard::notice_chance(asker.world(), notice)
}
