//! Rules: how attacks come out, how long actions take, who notices whom, and what a kill earns.

use super::context::{Context, HookInput};
use crate::abi::{Choice, Host, Occasion, Reply, View};
use crate::{Attack, AttackTable, Death, Effort, Notice, Topic, standard};

/// A game's rules, named by its `rules`. Each method starts out as the [`standard`] rule.
///
/// The first three only answer. They cannot request effects, and they give chances and never roll
/// them, so that the odds which the player is shown are exact. If one faults, the standard rule
/// decides that one time.
///
/// ```
/// use shiver_sdk::prelude::*;
///
/// struct Duel;
///
/// impl Rules for Duel {
///     const TOPICS: &[Topic] = &[Topic::AttackTable];
///
///     fn attack_table(cx: &Context, attack: &Attack) -> AttackTable {
///         let skill = cx.stat(attack.attacker, "attack").unwrap_or(0);
///         let margin = Roll::dice(1, 20) + skill - Roll::dice(1, 20);
///         AttackTable::from_roll(&margin, |margin| match margin {
///             ..=0 => AttackRow::miss(),
///             _ => AttackRow::hit(1 + margin / 4),
///         })
///     }
/// }
/// ```
pub trait Rules {
    /// The rules that this part replaces. The host calls a method only if its topic is listed here.
    const TOPICS: &[Topic];

    /// Every way in which `attack` can come out. This needs [`Topic::AttackTable`].
    fn attack_table(cx: &Context, attack: &Attack) -> AttackTable {
        standard::attack_table(cx, attack)
    }

    /// How many ticks an action takes, from 1 to 120 million. An ordinary one takes
    /// [`Effort::ORDINARY_TICKS`]. This needs [`Topic::ActionTime`].
    fn action_time(cx: &Context, effort: &Effort) -> u32 {
        standard::action_time(cx, effort)
    }

    /// The percentage chance that the observer notices. This needs [`Topic::NoticeChance`].
    fn notice_chance(cx: &Context, notice: &Notice) -> i32 {
        standard::notice_chance(cx, notice)
    }

    /// Requests what a monster's death earns. The monster can still be asked about, and the effects
    /// land once it is gone. This needs [`Topic::Kill`].
    fn on_kill(cx: &Context, death: &Death) {
        standard::on_kill(cx, death);
    }
}

pub(crate) fn run_rules<T: Rules>(view: View, host: &dyn Host) -> Reply {
    let HookInput { context: cx, occasion, .. } = HookInput::new(view, host);
    let choice = match occasion {
        Occasion::Attack(attack) => Some(Choice::Table(T::attack_table(&cx, &attack).into())),
        Occasion::Effort(effort) => {
            Some(Choice::Number(T::action_time(&cx, &effort).try_into().unwrap_or(i32::MAX)))
        }
        Occasion::Notice(notice) => Some(Choice::Number(T::notice_chance(&cx, &notice))),
        Occasion::Kill(death) => {
            T::on_kill(&cx, &death);
            return cx.into_reply(None, None);
        }
        // The other occasions are for other roles.
        _ => None,
    };
    assert!(!cx.has_used_dice(), "a rule gives chances and cannot roll them: use a `Roll`");
    cx.into_reply(choice, None)
}
