//! Takes an encounter from page to page, and closes it.

use super::answers::{answer_text, checked_answer, disable_unanswerable};
use super::holdings::{Checkpoint, refund};
use super::page::{NextPage, PageRequest};
use super::{coded, written};
use crate::content::EncounterDef;
use crate::rules::changes::terrain::look_around;
use crate::rules::dispatcher::Dispatcher;
use crate::rules::event_log::EventLog;
use crate::rules::levels::{announce_arrival, finish_action};
use crate::world::{
    EncounterResult, EncounterTrigger, Holdings, OpenEncounter, Tone, Word, World, WorldEvent,
};
use shiver_sdk::abi::{Offer, Page};
use shiver_sdk::{Event, Id, Input, Refusal, Text};

/// After this many choices with no turn between them, an encounter is closed, so that none can hold
/// the game up for ever.
const MAX_CHOICES_PER_TURN: u32 = 200;

pub fn has_too_many_choices(world: &World) -> bool {
    world.encounters.choices_this_turn >= MAX_CHOICES_PER_TURN
}

/// Opens the encounter that `trigger` names, which is known to be available.
pub fn start_encounter(dispatcher: &mut Dispatcher, trigger: EncounterTrigger) {
    let holdings_at_start = dispatcher.world().holdings();
    EncounterRunner { trigger, holdings_at_start }.turn_page(dispatcher, Some(PageRequest::Start));
}

/// Whether a choice has cost the player a turn.
#[derive(PartialEq)]
pub enum ChoiceCost {
    Nothing,
    Turn,
}

/// Plays the option `id` of the open encounter. If it has a question and there is no `answer`, that
/// gets its usual answer.
pub fn choose_option(
    dispatcher: &mut Dispatcher,
    id: &Id,
    answer: Option<Input>,
) -> Result<ChoiceCost, Refusal> {
    let open = dispatcher.world().encounters.open.clone().ok_or(Refusal::NoSuchOption)?;
    let option =
        open.options.iter().find(|option| option.id == *id).ok_or(Refusal::NoSuchOption)?;
    if let Some(reason) = &option.unavailable {
        return Err(Refusal::Forbidden(reason.clone()));
    }
    let answer = checked_answer(dispatcher.world(), option, answer)
        .map_err(|why| Refusal::Forbidden(Text::clipped(&why)))?;
    let said = match &answer {
        Some(answer) => {
            Text::clipped(&format!("{} {}", option.text, answer_text(dispatcher.world(), answer)))
        }
        None => option.text.clone(),
    };
    dispatcher.log().emit(WorldEvent::Chose { option: id.clone(), answer: answer.clone() });
    dispatcher.log().say(Tone::Plain, "» {text}", [("text", Word::Plain(said))]);
    dispatcher.changes.announce(Event::chose(open.trigger.encounter.clone(), id.clone()));

    // A stuck encounter's only option is the one to leave, of which the encounter knows nothing.
    let answered = PageRequest::Answer { step: &open.step, option, answer: answer.as_ref() };
    let request = if open.is_stuck { None } else { Some(answered) };
    let runner =
        EncounterRunner { trigger: open.trigger, holdings_at_start: open.holdings_at_start };
    Ok(runner.turn_page(dispatcher, request))
}

/// Brings the open encounter up to date with a world or with definitions that have changed.
pub fn refresh_open_encounter(dispatcher: &mut Dispatcher) {
    let world = dispatcher.world();
    let Some(open) = world.encounters.open.clone() else { return };
    let page = if open.step.is_empty() && coded::hook_target(world, &open.trigger).is_some() {
        // Only its code can make a new page, but the items that a question is about may have gone.
        let mut options = open.options.clone();
        disable_unanswerable(world, &mut options);
        if options == open.options {
            return;
        }
        let page = Page { text: open.text, options, ..Page::default() };
        Some(NextPage { page, step: open.step })
    } else {
        written::page_of_step(world, &open.trigger.encounter, &open.step)
    };
    let runner =
        EncounterRunner { trigger: open.trigger, holdings_at_start: open.holdings_at_start };
    match page {
        Some(page) => runner.show_page(dispatcher.log(), page),
        None => {
            let was_opening = runner.trigger.is_opening;
            runner.break_off(dispatcher);
            if was_opening {
                enter_first_level(dispatcher);
                look_around(dispatcher.log());
            }
        }
    }
}

/// Tells of the player's arrival on the first level, unless the opening has led somewhere else.
pub fn enter_first_level(dispatcher: &mut Dispatcher) {
    let world = dispatcher.world();
    if world.elsewhere.is_empty() && !dispatcher.is_over() {
        let level = world.here.id.clone();
        announce_arrival(&mut dispatcher.changes, level, true);
        finish_action(dispatcher);
    }
}

/// One meeting with an encounter, from its first page to its last.
struct EncounterRunner {
    trigger: EncounterTrigger,
    /// What the player is given back if the encounter cannot go on.
    holdings_at_start: Holdings,
}

impl EncounterRunner {
    /// Puts `request` to the encounter, and shows what comes of it. With no request, the player
    /// leaves.
    fn turn_page(self, dispatcher: &mut Dispatcher, request: Option<PageRequest>) -> ChoiceCost {
        let was_opening = self.trigger.is_opening;
        let checkpoint = Checkpoint::new(dispatcher.world());
        dispatcher.changes.spares_player = true;
        let next = self.next_page(dispatcher, request);
        finish_action(dispatcher);
        let takes_turn = next.as_ref().is_some_and(|next| next.page.takes_turn);
        match next {
            Some(next) => self.go_on(dispatcher.log(), next, &checkpoint),
            None => self.break_off(dispatcher),
        }
        dispatcher.changes.spares_player = false;
        if was_opening && !dispatcher.world().is_opening() {
            enter_first_level(dispatcher);
        }
        look_around(dispatcher.log());
        if takes_turn { ChoiceCost::Turn } else { ChoiceCost::Nothing }
    }

    /// Returns `None` if the encounter has failed, or is no longer defined.
    fn next_page(
        &self,
        dispatcher: &mut Dispatcher,
        request: Option<PageRequest>,
    ) -> Option<NextPage> {
        dispatcher.world().defs.encounters.get(&self.trigger.encounter)?;
        let Some(request) = request else { return Some(NextPage::default()) };
        match coded::hook_target(dispatcher.world(), &self.trigger) {
            Some(target) => coded::next_page(dispatcher, &target, request),
            None => written::next_page(dispatcher, &self.trigger, request),
        }
    }

    /// Shows the result of the last choice, and then the next page if there is one.
    fn go_on(self, log: &mut EventLog, next: NextPage, checkpoint: &Checkpoint) {
        let page = &next.page;
        let is_last_page = page.options.is_empty();
        let mut result = page.result.clone();
        if is_last_page {
            log.narrate(&page.text);
            result = Text::clipped(format!("{result}\n\n{}", page.text).trim());
        }
        // What an opening gives is how the player starts, and no news unless it has words for that.
        if !(self.trigger.is_opening && result.is_empty()) {
            self.show_result(log, result, checkpoint);
        }

        if is_last_page || log.is_over() || has_too_many_choices(log.world()) {
            log.emit(WorldEvent::EncounterEnded {
                encounter: self.trigger.encounter,
                counts: true,
            });
        } else {
            log.narrate(&page.text);
            self.show_page(log, next);
        }
    }

    /// Shows `text`, with what has changed for the player since `checkpoint`.
    fn show_result(&self, log: &mut EventLog, text: Text, checkpoint: &Checkpoint) {
        let changes = checkpoint.list_changes(log.world());
        if changes.is_empty() && text.is_empty() {
            return;
        }
        if !changes.is_empty() {
            let list = changes.iter().map(|change| &**change).collect::<Vec<&str>>().join(", ");
            log.say(Tone::Plain, "({list})", [("list", Word::Plain(Text::clipped(&list)))]);
        }
        let result = EncounterResult { encounter: self.trigger.encounter.clone(), text, changes };
        log.emit(WorldEvent::EncounterResultShown(result.into()));
    }

    /// Shows a page. If none of its options is available, the player is offered to leave.
    fn show_page(self, log: &mut EventLog, next: NextPage) {
        let mut options = next.page.options;
        options.truncate(EncounterDef::MAX_OPTIONS);
        disable_unanswerable(log.world(), &mut options);
        let is_stuck = options.iter().all(|option| option.unavailable.is_some());
        if is_stuck {
            options.retain(|option| &*option.id != "leave");
            options.push(Offer { id: "leave".into(), text: "Leave.".into(), ..Offer::default() });
        }
        let open = OpenEncounter {
            trigger: self.trigger,
            step: next.step,
            text: next.page.text,
            options,
            holdings_at_start: self.holdings_at_start,
            is_stuck,
        };
        log.emit(WorldEvent::EncounterPageShown(open.into()));
    }

    /// Closes an encounter that cannot go on, at no cost to the player.
    fn break_off(self, dispatcher: &mut Dispatcher) {
        let checkpoint = Checkpoint::new(dispatcher.world());
        refund(&mut dispatcher.changes, &self.holdings_at_start);
        finish_action(dispatcher);

        let log = dispatcher.log();
        let text = Text::from("The encounter breaks off, and costs you nothing.");
        log.narrate(&text);
        self.show_result(log, text, &checkpoint);
        log.emit(WorldEvent::EncounterEnded { encounter: self.trigger.encounter, counts: false });
    }
}
