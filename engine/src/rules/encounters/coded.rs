//! Plays an encounter that is a part of a module.

use super::page::{NextPage, PageRequest, encounter_as_owner};
use crate::rules::dispatcher::Dispatcher;
use crate::rules::hook_target::{BrainChain, HookTarget};
use crate::rules::levels::finish_action;
use crate::world::{EncounterTrigger, World};
use shiver_sdk::abi::{Choice, Occasion, Page};
use shiver_sdk::{Id, Scope, Text};

/// The part that plays the encounter of `trigger`, if that is one in code.
pub fn hook_target(world: &World, trigger: &EncounterTrigger) -> Option<HookTarget> {
    let part: &Id = world.defs.encounters.get(&trigger.encounter)?.code.as_ref()?;
    Some(HookTarget { part: part.clone(), owner: encounter_as_owner(trigger), scope: Scope::Mod })
}

/// Calls the encounter's hook, and applies its effects. Returns `None` if it failed.
pub fn next_page(
    dispatcher: &mut Dispatcher,
    target: &HookTarget,
    request: PageRequest,
) -> Option<NextPage> {
    let occasion = match request {
        PageRequest::Start => Occasion::EncounterStart,
        PageRequest::Answer { option, answer, .. } => {
            Occasion::EncounterChoice(option.id.clone(), option.value.clone(), answer.cloned())
        }
    };
    let accepted = dispatcher.caller().call(target, occasion, BrainChain::default());
    dispatcher.record_incidents();
    let accepted = accepted?;

    let page = match &accepted.reply.choice {
        Some(Choice::Page(page)) => (**page).clone(),
        _ => Page::default(),
    };
    dispatcher.changes.spares_player = !page.lethal;
    let pending = dispatcher.record_reply(accepted);
    // The log tells the result first, and then whatever its effects do.
    dispatcher.log().narrate(&page.result);
    dispatcher.carry_out(pending);
    let starts_again = page.starts_again && !matches!(request, PageRequest::Start);
    if starts_again {
        // This joins what was bought to its stack, so that the first page can count it.
        finish_action(dispatcher);
    }
    if starts_again && !dispatcher.is_over() {
        let mut first = next_page(dispatcher, target, PageRequest::Start)?;
        first.page.result = Text::clipped(format!("{} {}", page.result, first.page.result).trim());
        first.page.takes_turn |= page.takes_turn;
        dispatcher.changes.spares_player &= !page.lethal;
        return Some(first);
    }
    Some(NextPage { page, step: Id::default() })
}
