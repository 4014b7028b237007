//! Encounters: when one opens, what a choice does, and how it closes.
//!
//! One in data and one in code are both a [`Teller`]. A choice takes no turn.

mod coded;
mod purse;
mod triggers;
mod written;

pub use triggers::{is_available, is_eligible};
pub use written::chances;

use super::play::Play;
use crate::content::EncounterDef;
use crate::world::{
    EncounterResult, EncounterTrigger, Holdings, OpenEncounter, Tone, Word, WorldEvent,
};
use shiver_sdk::abi::{Offer, Owner, Page};
use shiver_sdk::{Id, Refusal, Text};

/// After so many choices with no turn between them, an encounter is closed, so that none can hold
/// the game up for ever.
const CHOICES_PER_TURN: u32 = 200;

/// A page, with the name of its step if it has one.
type Told = (Page, Id);

/// Whatever plays an encounter. Each method lands its effects; `None` means that it has failed.
trait Teller {
    fn start(&self, play: &mut Play) -> Option<Told>;

    fn answer(&self, play: &mut Play, step: &Id, offer: &Offer) -> Option<Told>;
}

impl EncounterTrigger {
    fn owner(&self) -> Owner {
        Owner { actor: self.actor, kind: Some(self.encounter.clone()), item: None, cell: self.cell }
    }
}

impl Play<'_> {
    fn teller(&self, invitation: &EncounterTrigger) -> Option<Box<dyn Teller>> {
        let def = self.world.defs.encounters.get(&invitation.encounter)?.clone();
        Some(match &def.code {
            Some(part) => Box::new(coded::Coded::new(part, invitation)),
            None => Box::new(written::Written { def, invitation: invitation.clone() }),
        })
    }

    /// Opens the first waiting encounter that is available, unless one is open.
    pub(super) fn open_next(&mut self) {
        // One that ends as it starts could invite itself for ever.
        for _ in 0..self.world.encounters.waiting.len() {
            let state = &self.world.encounters;
            let next = state.waiting.front().filter(|_| state.open.is_none() && !self.is_over());
            let Some(invitation) = next.cloned() else { return };
            self.emit(WorldEvent::EncounterDequeued);
            if self.admits(&invitation) {
                self.begin_encounter(invitation);
            }
        }
    }

    fn begin_encounter(&mut self, invitation: EncounterTrigger) {
        self.turn_page(invitation, self.world.holdings(), |teller, play| teller.start(play));
    }

    /// Plays the option `id` of the open encounter.
    pub(super) fn choose(&mut self, id: &Id) -> Result<(), Refusal> {
        let meeting = self.world.encounters.open.clone().ok_or(Refusal::NoSuchOption)?;
        let offer =
            meeting.options.iter().find(|offer| offer.id == *id).ok_or(Refusal::NoSuchOption)?;
        offer.unavailable.clone().map_or(Ok(()), |reason| Err(Refusal::Forbidden(reason)))?;
        self.emit(WorldEvent::Chose { option: id.clone() });
        self.say(Tone::Plain, "» {text}", [("text", Word::Plain(offer.text.clone()))]);
        self.announce(shiver_sdk::Event::chose(meeting.trigger.encounter.clone(), id.clone()));
        self.turn_page(meeting.trigger, meeting.holdings_at_start, |teller, play| {
            match meeting.is_stuck {
                true => Some(Told::default()),
                false => teller.answer(play, &meeting.step, offer),
            }
        });
        self.open_next();
        if self.world.is_over() {
            self.emit(WorldEvent::TurnEnded);
        }
        Ok(())
    }

    /// Has the encounter `tell` its next page, and shows what came of that.
    fn turn_page(
        &mut self,
        invitation: EncounterTrigger,
        purse: Holdings,
        tell: impl FnOnce(&dyn Teller, &mut Self) -> Option<Told>,
    ) {
        let (before, first_new) = (self.world.holdings(), self.world.next_id);
        self.spares_player = true;
        let told = self.teller(&invitation).and_then(|teller| tell(&*teller, self));
        self.wind_up();
        let encounter = invitation.encounter.clone();
        match told {
            Some((mut page, step)) => {
                if page.options.is_empty() {
                    self.narrate(&page.text);
                    page.result = Text::clipped(format!("{}\n\n{}", page.result, page.text).trim());
                }
                let changes = self.changes_since(&before, first_new);
                self.conclude(EncounterResult {
                    encounter: encounter.clone(),
                    text: page.result.clone(),
                    changes,
                });
                if page.options.is_empty() || self.is_over() || self.has_chosen_enough() {
                    self.emit(WorldEvent::EncounterEnded { encounter, counts: true });
                } else {
                    self.narrate(&page.text);
                    self.emit(WorldEvent::EncounterPageShown(
                        meeting(invitation, purse, (page, step)).into(),
                    ));
                }
            }
            None => self.break_off(encounter, &purse),
        }
        self.spares_player = false;
        self.look_around();
    }

    fn has_chosen_enough(&self) -> bool {
        self.world.encounters.choices_this_turn >= CHOICES_PER_TURN
    }

    fn conclude(&mut self, aftermath: EncounterResult) {
        if !aftermath.changes.is_empty() {
            let list = aftermath.changes.iter().map(|it| &**it).collect::<Vec<_>>().join(", ");
            self.say(Tone::Plain, "({list})", [("list", Word::Plain(Text::clipped(&list)))]);
        }
        if !aftermath.changes.is_empty() || !aftermath.text.is_empty() {
            self.emit(WorldEvent::EncounterResultShown(aftermath.into()));
        }
    }

    /// Closes an encounter that cannot go on, at no cost to the player.
    fn break_off(&mut self, encounter: Id, purse: &Holdings) {
        let (before, first_new) = (self.world.holdings(), self.world.next_id);
        self.give_back(purse);
        self.wind_up();
        let text = Text::from("The encounter breaks off, and costs you nothing.");
        self.narrate(&text);
        let changes = self.changes_since(&before, first_new);
        self.conclude(EncounterResult { encounter: encounter.clone(), text, changes });
        self.emit(WorldEvent::EncounterEnded { encounter, counts: false });
    }

    /// Brings the open encounter up to date with definitions that have changed.
    pub(super) fn reopen(&mut self) {
        let Some(old) = self.world.encounters.open.clone() else { return };
        let def = self.world.defs.encounters.get(&old.trigger.encounter);
        if old.step.is_empty() && def.is_some_and(|def| def.code.is_some()) {
            return;
        }
        match def.and_then(|def| written::page(self.world, &old.trigger.encounter, def, &old.step))
        {
            Some(page) => self.emit(WorldEvent::EncounterPageShown(
                meeting(old.trigger, old.holdings_at_start, (page, old.step)).into(),
            )),
            None => self.break_off(old.trigger.encounter, &old.holdings_at_start),
        }
    }
}

/// The meeting that shows a page. If none of its options is available, the player can leave.
fn meeting(invitation: EncounterTrigger, purse: Holdings, (page, step): Told) -> OpenEncounter {
    let Page { text, mut options, .. } = page;
    options.truncate(EncounterDef::OPTIONS);
    let is_stuck = options.iter().all(|offer| offer.unavailable.is_some());
    if is_stuck {
        options.retain(|offer| &*offer.id != "leave");
        options.push(Offer { id: "leave".into(), text: "Leave.".into(), ..Offer::default() });
    }
    OpenEncounter { trigger: invitation, step, text, options, holdings_at_start: purse, is_stuck }
}
