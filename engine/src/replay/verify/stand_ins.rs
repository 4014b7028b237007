//! Lets the recording answer for the mods that are not to be run while a command is played again.

use super::call_outcome::CallOutcome;
use crate::content::{Behaviours, Definitions, GameDef};
use crate::rules::{CallFailure, CallOptions, CallResult, LogEntry, Mods, QueryHandler, TopicSet};
use crate::world::{Call, World, WorldEvent};
use shiver_sdk::abi::{Occasion, Owner, Query, Reply, Role, View};
use shiver_sdk::{DamageSource, Effect, Event, Id, Topic};
use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet, VecDeque};

/// The loaded mods, except that some of them give the replies that one recorded step shows.
pub struct StandIns<'a> {
    loaded: &'a dyn Mods,
    /// The ids of the mods for which the recording stands in.
    mod_ids: &'a BTreeSet<Id>,
    /// The recorded world before the step.
    recorded: &'a World,
    /// The replies that have not been given yet, in order.
    replies: RefCell<BTreeMap<Caller, VecDeque<RecordedReply<'a>>>>,
    /// The topics that each part was called for in the step.
    topics: BTreeMap<&'a Id, TopicSet>,
    /// Whether a preview may run a mod's code. No preview is recorded.
    pub runs_previews: bool,
}

/// A part, and the actor that it is called for.
type Caller = (Id, Option<u32>);

struct RecordedReply<'a> {
    call: &'a Call,
    reply: Result<Reply, CallFailure>,
    /// The calls to the brains that this one asked.
    asked: Vec<&'a Call>,
}

impl<'a> StandIns<'a> {
    pub fn new(
        loaded: &'a dyn Mods,
        mod_ids: &'a BTreeSet<Id>,
        recorded: &'a World,
        events: &'a [WorldEvent],
    ) -> Self {
        let mut topics: BTreeMap<&Id, TopicSet> = BTreeMap::new();
        let mut replies: BTreeMap<Caller, VecDeque<RecordedReply>> = BTreeMap::new();
        let events = if mod_ids.is_empty() { &[] } else { events };
        for reply in recorded_replies(events) {
            let call = reply.call;
            if mod_ids.contains(call.part.owner()) {
                let known = topics.entry(&call.part).or_default();
                *known = known.union(topics_of(call));
                replies.entry(caller(&call.part, &call.owner)).or_default().push_back(reply);
            }
        }
        let replies = RefCell::new(replies);
        Self { loaded, mod_ids, recorded, replies, topics, runs_previews: true }
    }

    fn stands_in_for(&self, part: &Id) -> bool {
        self.mod_ids.contains(part.owner())
    }

    fn take_reply(&self, view: &View) -> Option<RecordedReply<'a>> {
        let mut replies = self.replies.borrow_mut();
        let waiting = replies.get_mut(&caller(&view.part, &view.owner))?;
        let index = waiting.iter().position(|recorded| {
            let call = recorded.call;
            call.owner == view.owner
                && *call.hook == *view.occasion.hook()
                && call.occasion.as_ref().is_none_or(|recorded| is_same(recorded, &view.occasion))
        })?;
        waiting.remove(index)
    }

    /// Whether the loaded code is to answer a call that the recording does not have.
    fn runs_unrecorded(&self, view: &View) -> bool {
        let heard = topics_of_occasion(&view.occasion);
        let Some(&topic) = heard.first() else { return true };
        // If the behaviour was there and was not called, it did not listen for this at the time.
        let was_called = self.topics.get(&view.part).is_some_and(|known| known.contains(topic));
        let world = self.recorded;
        let is_listening =
            heard.iter().any(|&topic| self.loaded.topics(&view.part).contains(topic));
        is_listening && (was_called || !lists(&world.defs, &world.game, &view.owner, &view.part))
    }
}

impl Mods for StandIns<'_> {
    fn call(&self, view: &View, options: CallOptions, queries: &dyn QueryHandler) -> CallResult {
        if !self.stands_in_for(&view.part) {
            return self.loaded.call(view, options, queries);
        }
        if !options.throwaway
            && let Some(recorded) = self.take_reply(view)
        {
            // What an asked brain does is part of the turn only if it is asked again.
            for call in recorded.asked {
                let is_wrapped = recorded.call.wrapped.first() == Some(&call.part);
                let brain = if is_wrapped { None } else { Some(call.part.clone()) };
                queries.answer(Query::Ask(brain, call.next_id.max(view.next_id)));
            }
            return CallResult { reply: recorded.reply, fuel_used: 0 };
        }

        let may_run = self.runs_previews || !options.throwaway;
        if may_run && has_part(self.loaded, view) && self.runs_unrecorded(view) {
            return self.loaded.call(view, options, queries);
        }
        CallResult { reply: Ok(Reply::default()), fuel_used: 0 }
    }

    fn has(&self, part: &Id, role: Role) -> bool {
        self.stands_in_for(part) || self.loaded.has(part, role)
    }

    fn topics(&self, part: &Id) -> TopicSet {
        let recorded = self.topics.get(part).copied().unwrap_or_default();
        recorded.union(self.loaded.topics(part))
    }

    fn all_topics(&self) -> TopicSet {
        if self.topics.is_empty() { self.loaded.all_topics() } else { TopicSet::ALL }
    }

    fn refresh(&self) {
        self.loaded.refresh();
    }

    fn discard(&self, owner: &str) {
        self.loaded.discard(owner);
    }

    fn parts(&self, role: Role) -> Vec<Id> {
        self.loaded.parts(role)
    }

    fn migration(&self, owner: &str) -> Option<Id> {
        self.loaded.migration(owner)
    }

    fn takes_brief_views(&self, owner: &str) -> bool {
        self.loaded.takes_brief_views(owner)
    }

    fn take_logs(&self) -> Vec<LogEntry> {
        self.loaded.take_logs()
    }

    fn engine(&self) -> String {
        self.loaded.engine()
    }
}

fn caller(part: &Id, owner: &Owner) -> Caller {
    (part.clone(), owner.actor.map(|actor| actor.0))
}

/// Every reply and every fault in `events`, each with the memory that it left.
fn recorded_replies(events: &[WorldEvent]) -> Vec<RecordedReply<'_>> {
    let mut replies: Vec<RecordedReply> = Vec::new();
    // The brains whose askers have not replied yet. An asked brain is recorded before its asker.
    let mut asked: Vec<&Call> = Vec::new();
    let mut last_reply_with_memory = BTreeMap::new();

    for (index, event) in events.iter().enumerate() {
        if let WorldEvent::Stored { key, value } = event
            && let Some(reply_index) = last_reply_with_memory.remove(&(&key.name, key.scope))
            && let Some(RecordedReply { reply: Ok(reply), .. }) =
                replies.get_mut::<usize>(reply_index)
        {
            reply.memory = Some(value.clone());
        }
        if matches!(event, WorldEvent::Benched(_)) {
            continue;
        }
        let Some((call, outcome)) = CallOutcome::recorded(&events[index..]) else { continue };
        let reply = match outcome {
            CallOutcome::Replied(reply) => Ok(as_sent(reply)),
            CallOutcome::Faulted(fault) => Err(CallFailure::new(fault.cause, &*fault.detail)),
            CallOutcome::Benched(_) => continue,
        };

        let is_asked_by_this = |other: &mut &Call| other.askers.last() == Some(&call.part);
        let own_advisers = asked.extract_if(.., is_asked_by_this).collect();
        if call.askers.is_empty() {
            asked.clear();
        } else {
            asked.push(call);
        }
        last_reply_with_memory.insert((&call.part, call.scope), replies.len());
        replies.push(RecordedReply { call, reply, asked: own_advisers });
    }
    replies
}

/// A recorded reply as its mod sent it. The rules put the mod's id before the name of any state.
fn as_sent(mut reply: Reply) -> Reply {
    for effect in &mut reply.effects {
        if let Effect::Store { name, .. } | Effect::AddToProfile { name, .. } = effect
            && let Some((_, bare_name)) = name.split_once(':')
        {
            *name = bare_name.into();
        }
    }
    reply
}

/// The topics for which a behaviour gets `call`.
fn topics_of(call: &Call) -> TopicSet {
    let topics = match (&call.occasion, &*call.hook) {
        (Some(occasion), _) => topics_of_occasion(occasion),
        (None, "on_turn_end") => vec![Topic::TurnEnd],
        (None, "on_field_turn") => vec![Topic::Field],
        (None, _) => Vec::new(),
    };
    topics.into_iter().collect()
}

/// The topics for which a behaviour is called on `occasion`. Other parts have none.
fn topics_of_occasion(occasion: &Occasion) -> Vec<Topic> {
    match occasion {
        Occasion::Effect(_) => vec![Topic::Effect, Topic::Dealing],
        _ => occasion.topic().into_iter().collect(),
    }
}

/// Whether `now` is the `recorded` occasion. Shiver 0.1 did not record what damage came from.
fn is_same(recorded: &Occasion, now: &Occasion) -> bool {
    if recorded == now {
        return true;
    }
    let mut now = now.clone();
    if let Occasion::Effect(effect) = &mut now
        && let Effect::Damage { source, .. } = &mut **effect
    {
        *source = DamageSource::Unknown;
    } else if let Occasion::Event(event) = &mut now
        && let Event::Damaged { source, .. } | Event::Died { source, .. } = &mut **event
    {
        *source = DamageSource::Unknown;
    }
    *recorded == now
}

/// Whether `mods` has the part that `view` is for, in any role.
fn has_part(mods: &dyn Mods, view: &View) -> bool {
    let roles = [Role::Brain, Role::Behaviour, Role::Generator, Role::Encounter, Role::Rules];
    roles.into_iter().any(|role| mods.has(&view.part, role))
}

/// Whether `defs` give `owner` the behaviour `part`.
fn lists(defs: &Definitions, game: &GameDef, owner: &Owner, part: &Id) -> bool {
    let has_it = |behaviours: &Behaviours| behaviours.iter().any(|listed| listed.0 == *part);
    if game.rules.as_deref() == Some(part) {
        return true;
    }
    let Some(kind) = &owner.kind else {
        return has_it(&game.behaviours) || defs.mods.iter().any(|info| has_it(&info.behaviours));
    };
    let lists = [
        defs.monsters.get(kind).map(|def| &def.behaviours),
        defs.items.get(kind).map(|def| &def.behaviours),
        defs.statuses.get(kind).map(|def| &def.behaviours),
        defs.tiles.get(kind).map(|def| &def.behaviours),
        defs.fields.get(kind).map(|def| &def.behaviours),
        defs.abilities.get(kind).map(|def| &def.behaviours),
    ];
    lists.into_iter().flatten().any(has_it)
}
