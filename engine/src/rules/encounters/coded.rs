//! Plays an encounter that is a part of a module.

use super::{Teller, Told};
use crate::rules::hooks::{Chain, Intercept, Site};
use crate::rules::play::Play;
use crate::world::EncounterTrigger;
use shiver_sdk::abi::{Choice, Occasion, Offer, Page};
use shiver_sdk::{Id, Scope};

pub(super) struct Coded(pub Site);

impl Coded {
    pub fn new(part: &Id, invitation: &EncounterTrigger) -> Self {
        Self(Site { part: part.clone(), owner: invitation.owner(), scope: Scope::Mod })
    }

    fn call(&self, play: &mut Play, occasion: Occasion) -> Option<Told> {
        let accepted = play.hooks().consult(&self.0, occasion, Chain::default());
        play.record_faults();
        let accepted = accepted?;
        let page = match &accepted.reply.choice {
            Some(Choice::Page(page)) => (**page).clone(),
            _ => Page::default(),
        };
        play.spares_player = !page.lethal;
        play.commit_with(accepted, |play| play.narrate(&page.result));
        Some((page, Id::default()))
    }
}

impl Teller for Coded {
    fn start(&self, play: &mut Play) -> Option<Told> {
        self.call(play, Occasion::EncounterStart)
    }

    fn answer(&self, play: &mut Play, _: &Id, offer: &Offer) -> Option<Told> {
        self.call(play, Occasion::EncounterChoice(offer.id.clone(), offer.value.clone()))
    }
}
