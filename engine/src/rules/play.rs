//! One command in progress: the events so far, and the reactions still to come.

use super::Mods;
use super::hooks::{Accepted, Chain, Hooks, Intercept, Ledger, Site};
use crate::world::{Decision, Impossible, LogLine, Tone, Word, World, WorldEvent};
use shiver_sdk::abi::{Choice, Occasion, Owner};
use shiver_sdk::facts::sees;
use shiver_sdk::wire::Bytes;
use shiver_sdk::{ActorId, Id, Refusal, Scope};
use std::collections::{BTreeMap, VecDeque};

/// After this many events in one command, no hook is called, no effect lands and no monster acts.
/// Each mod has limits of its own; this one is for many mods, or many fast monsters, together.
const EVENTS: usize = 400_000;
/// A record with more events than this could not be read back.
const READABLE: usize = (64 << 20) / size_of::<WorldEvent>();

/// What came of a command.
#[derive(Debug, Default)]
pub struct Played {
    /// What is to be recorded; empty if nothing happened.
    pub events: Vec<WorldEvent>,
    pub refusal: Option<Refusal>,
    /// The fuel burnt by each kind of monster, and by each part that is not a brain.
    pub fuel: BTreeMap<Id, u64>,
}

pub struct Play<'a> {
    pub world: &'a mut World,
    pub mods: &'a dyn Mods,
    pub ledger: Ledger,
    /// A level that an effect has sent the player to.
    pub journey: Option<Id>,
    /// What the player would call the actors and items that went during this command.
    pub gone: BTreeMap<Scope, Word>,
    /// Whether harm stops at the player's last hit point, as it does in an encounter.
    pub spares_player: bool,
    events: Vec<WorldEvent>,
    news: VecDeque<News>,
    /// How many events led to what is happening now.
    depth: u32,
    broken: Option<Impossible>,
}

/// Something that happened, and those who are yet to hear of it.
struct News {
    event: shiver_sdk::Event,
    listeners: Vec<Site>,
    depth: u32,
}

impl<'a> Play<'a> {
    pub fn new(world: &'a mut World, mods: &'a dyn Mods, turn: u32) -> Self {
        mods.refresh();
        let (ledger, (gone, events, news)) = (Ledger::new(world, turn), Default::default());
        Self {
            world,
            mods,
            ledger,
            journey: None,
            gone,
            spares_player: false,
            events,
            news,
            depth: 0,
            broken: None,
        }
    }

    pub fn finish(mut self, refusal: Option<Refusal>) -> Result<Played, Impossible> {
        self.broken.map_or(Ok(()), Err)?;
        if self.is_spent() {
            let text = format!("This turn was cut short at the limit of {EVENTS} events.");
            self.say(Tone::Notice, "{text}", [("text", Word::Plain(text.into()))]);
        }
        if self.events.len() > READABLE {
            return Err(Impossible("a turn has more events than can be recorded"));
        }
        self.world.check_whole()?;
        let is_idle = |event: &WorldEvent| match event {
            WorldEvent::Decided(decision) => decision.choice.is_none(),
            other => matches!(other, WorldEvent::Benched(_)),
        };
        if refusal.is_some() && self.events.iter().all(is_idle) {
            self.events.clear();
        }
        Ok(Played { events: self.events, refusal, fuel: self.ledger.take_fuel() })
    }

    pub fn turn(&self) -> u32 {
        self.ledger.turn
    }

    /// Whether nothing more is to happen.
    pub fn is_over(&self) -> bool {
        self.world.is_over() || self.broken.is_some()
    }

    /// Whether the command has had all the events that it may.
    pub fn is_spent(&self) -> bool {
        self.events.len() >= EVENTS
    }

    pub fn emit(&mut self, event: WorldEvent) {
        if self.broken.is_none() {
            self.broken = self.world.apply(&event).err();
            self.events.push(event);
        }
    }

    /// Takes `count` ids, and returns the first.
    pub fn reserve(&mut self, count: usize) -> u32 {
        let first = self.world.next_id;
        self.emit(WorldEvent::IdsReserved { next_id: first + count as u32 });
        first
    }

    /// Queues `event` for the behaviours that it concerns as things now stand.
    pub fn announce(&mut self, event: shiver_sdk::Event) {
        let listeners = self.hooks().listeners_of_event(&event);
        if !listeners.is_empty() {
            self.news.push_back(News { event, listeners, depth: self.depth + 1 });
        }
    }

    /// Tells all queued news, and the news that comes of that, oldest first.
    pub fn settle(&mut self) {
        while let Some(News { event, listeners, depth }) = self.news.pop_front() {
            self.depth = depth;
            for site in listeners {
                self.run(&site, Occasion::Event(event.clone().into()), Chain::default());
            }
        }
        self.depth = 0;
    }

    /// Calls a hook, and makes what it asks for happen. `None` if it faulted or was not called.
    pub fn run(&mut self, site: &Site, occasion: Occasion, chain: Chain) -> Option<Option<Choice>> {
        if self.is_over() || self.is_spent() {
            return None;
        }
        let accepted = self.hooks().consult(site, occasion, chain);
        self.record_faults();
        accepted.map(|accepted| self.commit(accepted))
    }

    pub fn record_faults(&mut self) {
        for event in self.ledger.take_troubles() {
            let WorldEvent::Faulted { fault, .. } = &event else {
                self.emit(event);
                continue;
            };
            let repeats = self
                .world
                .faults
                .last()
                .is_some_and(|it| it.part == fault.part && it.turn == fault.turn);
            let (part, report) = (fault.part.clone(), fault.to_string());
            self.emit(event);
            if !repeats {
                let benched = if self.world.is_benched(&part) {
                    "; it is benched until its mod changes"
                } else {
                    ""
                };
                self.say(
                    Tone::Notice,
                    "{report}",
                    [("report", Word::Plain((report + benched).into()))],
                );
            }
        }
    }

    /// Records a reply, with its advisers', and lands its effects.
    pub fn commit(&mut self, accepted: Accepted) -> Option<Choice> {
        self.commit_with(accepted, |_| {})
    }

    /// The same, with something to do between the record and the effects.
    pub fn commit_with(
        &mut self,
        mut accepted: Accepted,
        first: impl FnOnce(&mut Self),
    ) -> Option<Choice> {
        let choice = accepted.reply.choice.clone();
        // A wrapper that only passes an action on shows the reason that came with it.
        accepted.reply.thought = accepted.thought().cloned();
        let next_id = accepted.next_id;
        let mut replies = Vec::new();
        self.record(accepted, &mut replies);
        if next_id > self.world.next_id {
            self.emit(WorldEvent::IdsReserved { next_id });
        }
        first(self);
        for (site, memory, effects) in replies {
            if let Some(memory) = memory {
                self.store(site.scope, site.part.clone(), memory);
            }
            effects.into_iter().for_each(|effect| self.land(effect, &site.owner));
        }
        choice
    }

    fn record(
        &mut self,
        accepted: Accepted,
        replies: &mut Vec<(Site, Option<Bytes>, Vec<shiver_sdk::Effect>)>,
    ) {
        let Accepted { call, reply, advisers, .. } = accepted;
        advisers.into_iter().for_each(|adviser| self.record(adviser, replies));
        let site = Site { part: call.part.clone(), owner: call.owner.clone(), scope: call.scope };
        let (choice, thought, effects) = (reply.choice, reply.thought, reply.effects.clone());
        self.emit(WorldEvent::Decided(Box::new(Decision { call, choice, thought, effects })));
        replies.push((site, reply.memory, reply.effects));
    }

    /// Keeps a mod's state, if it changed and what it belongs to is there.
    pub fn store(&mut self, scope: Scope, name: Id, value: Bytes) {
        let exists = match scope {
            Scope::Actor(actor) => self.world.actor(actor).is_some(),
            Scope::Item(item) => self.world.item(item).is_some(),
            Scope::Cell(pos) => self.world.here.bounds().contains(pos),
            _ => true,
        };
        let key = self.world.state_key(scope, name);
        let is_new = self.world.stored.get(&key).map_or(&[][..], Vec::as_slice) != value.0;
        if is_new && (exists || self.gone.contains_key(&scope)) {
            self.emit(WorldEvent::Stored { key, value });
        }
    }

    pub fn say<const N: usize>(&mut self, tone: Tone, template: &str, words: [(&str, Word); N]) {
        let words = words.into_iter().map(|(name, word)| (name.into(), word)).collect();
        self.emit(WorldEvent::Said(LogLine {
            template: template.into(),
            words,
            tone,
            turn: self.turn(),
        }));
    }

    /// Says what `actor` did, as `{a}`, if the player can see it.
    pub fn tell_of<const N: usize>(
        &mut self,
        actor: ActorId,
        template: &str,
        words: [(&str, Word); N],
    ) {
        let who = self.word(actor);
        if who != Word::Unseen {
            let words = [("a", who)]
                .into_iter()
                .chain(words)
                .map(|(name, word)| (name.into(), word))
                .collect();
            self.emit(WorldEvent::Said(LogLine {
                template: template.into(),
                words,
                tone: Tone::Plain,
                turn: self.turn(),
            }));
        }
    }

    /// What the player would call `actor` just now.
    pub fn word(&self, actor: ActorId) -> Word {
        match self.world.actor(actor) {
            Some(it) if it.is_player() && self.world.game.brain.is_none() => Word::You,
            Some(it) if it.is_player() || sees(self.world, ActorId::PLAYER, actor) => {
                Word::Thing(it.def.about.name.clone())
            }
            _ => self.gone.get(&actor.into()).cloned().unwrap_or(Word::Unseen),
        }
    }
}

impl Accepted {
    /// Its own thought, or that of the adviser whose action it took.
    fn thought(&self) -> Option<&shiver_sdk::abi::Thought> {
        let adopted =
            || self.advisers.iter().find(|adviser| adviser.reply.choice == self.reply.choice);
        self.reply.thought.as_ref().or_else(|| adopted()?.thought())
    }
}

impl Intercept for Play<'_> {
    fn hooks(&self) -> Hooks<'_> {
        Hooks {
            world: self.world,
            mods: self.mods,
            ledger: &self.ledger,
            depth: self.depth,
            is_preview: false,
        }
    }

    fn put_to(&mut self, site: &Site, occasion: Occasion) -> Option<Choice> {
        self.depth += 1;
        let choice = self.run(site, occasion, Chain::default());
        self.depth -= 1;
        choice?
    }
}

/// The owner of what the rules themselves do for `actor`.
pub fn by(actor: ActorId) -> Owner {
    Owner { actor: Some(actor), ..Owner::default() }
}
