//! Tells the facts of a command in the game's words, as in "the ghoul #2 hit you for 3".

use super::in_words::{Wording, cells as cell_list};
use crate::content::{BuiltinStat, Definitions};
use crate::words::counted;
use crate::world::{NewActor, NewLevel, OpenEncounter, StateKey, World, WorldEvent};
use shiver_sdk::wire::encode;
use shiver_sdk::{ActorId, Id, ItemId, Place, Scope, Subject};
use std::collections::BTreeMap;

/// One fact in words.
pub struct Clause {
    pub text: String,
    pub actor: Option<ActorId>,
    /// What sort of fact it is, and about which kind of thing. Changes that agree in this are taken
    /// to have one cause.
    pub cause: String,
    /// Whether it mostly follows from other facts, as who heard a blow does.
    pub is_minor: bool,
}

/// Follows the facts of one command, and knows what everything in them is called.
pub struct FactNarrator<'a> {
    before: &'a World,
    /// The kinds of the actors that the command has made or transformed so far.
    actor_kinds: BTreeMap<ActorId, Id>,
    item_kinds: BTreeMap<ItemId, Id>,
    /// The hit points of the actors for whom the command has changed them so far.
    hit_points: BTreeMap<ActorId, i32>,
}

impl<'a> FactNarrator<'a> {
    /// Tells those of `facts` whose indexes are `wanted`, which must be in order.
    pub fn tell(before: &'a World, facts: &[WorldEvent], wanted: &[usize]) -> Vec<Clause> {
        let mut narrator = Self {
            before,
            actor_kinds: BTreeMap::new(),
            item_kinds: BTreeMap::new(),
            hit_points: BTreeMap::new(),
        };
        let mut clauses = Vec::new();
        for (index, fact) in facts.iter().enumerate() {
            if wanted.binary_search(&index).is_ok() {
                clauses.push(narrator.clause(fact));
            }
            narrator.follow(fact);
        }
        clauses
    }

    fn follow(&mut self, fact: &WorldEvent) {
        match fact {
            WorldEvent::Spawned(new) => {
                self.actor_kinds.insert(new.id, new.kind.clone());
                self.hit_points.insert(new.id, new.hp);
            }
            WorldEvent::Transformed { actor, kind, hp } => {
                self.actor_kinds.insert(*actor, kind.clone());
                self.hit_points.insert(*actor, *hp);
            }
            WorldEvent::Damaged { actor, amount, .. } => {
                self.hit_points.insert(*actor, self.hp(*actor).saturating_sub(*amount));
            }
            WorldEvent::StatSet { actor, stat, value } if is_hp(stat) => {
                self.hit_points.insert(*actor, *value);
            }
            WorldEvent::ItemMade { item, kind, .. } => {
                self.item_kinds.insert(*item, kind.clone());
            }
            // No other fact changes what is known here.
            _ => {}
        }
    }

    fn clause(&self, fact: &WorldEvent) -> Clause {
        let actor = subject_of(fact);
        let kind = match fact {
            WorldEvent::Damaged { source, .. } => source.as_ref(),
            WorldEvent::Spawned(new) => Some(&new.kind),
            WorldEvent::Stored { key, .. } => Some(&key.name),
            WorldEvent::StatSet { stat, .. } if !is_hp(stat) => Some(stat),
            _ => actor.and_then(|actor| self.kind_of(actor)),
        };
        let cause = format!("{:?} {kind:?}", std::mem::discriminant(fact));
        Clause { text: self.text(fact), actor, cause, is_minor: is_minor(fact) }
    }

    fn text(&self, fact: &WorldEvent) -> String {
        let defs = self.defs();
        let who = subject_of(fact).map(|actor| self.actor(actor)).unwrap_or_default();
        match fact {
            WorldEvent::Spawned(new) => self.spawned(new),
            WorldEvent::Acted { ticks, action, refusal, .. } => {
                let deed = Wording::new(self.before).action(action);
                match refusal {
                    Some(_) => format!("{who} tried in vain to {deed}"),
                    None => format!("{who} took a time of {ticks} to {deed}"),
                }
            }
            WorldEvent::Moved { to, .. } => format!("{who} moved to {to}"),
            WorldEvent::Swapped { other, .. } => {
                format!("{who} changed places with {}", self.actor(*other))
            }
            WorldEvent::Damaged { amount, source, .. } => self.damaged(&who, *amount, source),
            WorldEvent::StatSet { actor, stat, value } if is_hp(stat) => {
                let verb = if *value > self.hp(*actor) { "healed" } else { "fell" };
                format!("{who} {verb} to {value} hp")
            }
            WorldEvent::StatSet { stat, value, .. } => {
                format!("the {} of {who} became {value}", defs.stats.name(stat))
            }
            WorldEvent::StatusGained { status, until, .. } => {
                let end = until.map(|turn| format!(" until turn {turn}")).unwrap_or_default();
                format!("{who} became {}{end}", defs.statuses.name(status))
            }
            WorldEvent::StatusLost { status, .. } => {
                format!("{who} stopped being {}", defs.statuses.name(status))
            }
            WorldEvent::CoolingDown { ability, until, .. } => {
                format!("{who} used up {} until turn {until}", defs.abilities.name(ability))
            }
            WorldEvent::Transformed { kind, hp, .. } => {
                format!("{who} became {} with {hp} hp", defs.monsters.noun(kind).the())
            }
            WorldEvent::FactionSet { faction, .. } => format!("{who} joined `{faction}`"),
            WorldEvent::BrainSet { brain, .. } => format!("{who} got the brain `{brain}`"),
            WorldEvent::AsleepSet { asleep: true, .. } => format!("{who} fell asleep"),
            WorldEvent::AsleepSet { asleep: false, .. } => format!("{who} woke"),
            WorldEvent::HiddenSet { hidden: true, .. } => format!("{who} hid"),
            WorldEvent::HiddenSet { hidden: false, .. } => format!("{who} came into view"),
            WorldEvent::Removed { actor } if self.hp(*actor) <= 0 => format!("{who} died"),
            WorldEvent::Removed { .. } => format!("{who} vanished"),
            WorldEvent::WentDormant { .. } => format!("{who} went dormant"),
            WorldEvent::Returned { at, .. } => format!("{who} arrived at {at}"),

            WorldEvent::ItemMade { kind, place, .. } => {
                format!("a new {} appeared {}", defs.items.name(kind), self.place(*place))
            }
            WorldEvent::ItemMoved { item, to } => {
                format!("{} ended up {}", self.item(*item), self.place(*to))
            }
            WorldEvent::EquippedSet { item, equipped } => {
                format!(
                    "{} was {}",
                    self.item(*item),
                    if *equipped { "put on" } else { "taken off" }
                )
            }
            WorldEvent::CountSet { item, count } => {
                format!("the count of {} became {count}", self.item(*item))
            }
            WorldEvent::OverridesSet { subject, overrides } => {
                let wording = Wording::new(self.before);
                let subject = match subject {
                    Subject::Actor(actor) => self.actor(*actor),
                    Subject::Item(item) => self.item(*item),
                    kind => wording.subject_of_overrides(kind),
                };
                format!("{subject} became {}", wording.overrides(overrides))
            }
            WorldEvent::ItemNoticed { item } => format!("you noticed {}", self.item(*item)),
            WorldEvent::ItemDestroyed { item } => format!("{} was used up", self.item(*item)),

            WorldEvent::LevelMade(level) => self.level_made(level),
            WorldEvent::Arrived { level, party } => {
                let followers = party.len().saturating_sub(1);
                format!("you came to {} with {followers} following", defs.level_name(level))
            }
            WorldEvent::TileSet { pos, cell } => {
                format!("{pos} became {}", cell.name.clone().unwrap_or(defs.tiles.name(&cell.tile)))
            }
            WorldEvent::FieldSet { field, cells } => {
                let total: u64 = cells.iter().map(|&(_, intensity)| u64::from(intensity)).sum();
                let places = cell_list(&cells.iter().map(|&(pos, _)| pos).collect::<Vec<_>>());
                format!("{} on {places} came to {total}", defs.fields.noun(field).the())
            }
            WorldEvent::Seen { runs } => {
                let count: u64 = runs.iter().map(|&(_, length)| u64::from(length)).sum();
                format!("you saw {} for the first time", counted(count, "cell"))
            }
            WorldEvent::Threatened { cells, until, .. } => {
                format!("danger marked {} until turn {until}", cell_list(cells))
            }
            WorldEvent::Heard { noise, by } => {
                format!("the {} noise at {} was heard by {}", noise.label, noise.pos, by.len())
            }

            WorldEvent::EncounterQueued(trigger) => {
                format!("the encounter {} was set off", defs.encounters.name(&trigger.encounter))
            }
            WorldEvent::EncounterDequeued => "an encounter stopped waiting".into(),
            WorldEvent::EncounterPageShown(open) => self.page(open),
            WorldEvent::Chose { option, .. } => format!("you chose `{option}`"),
            WorldEvent::OptionUsedUp { option, .. } => format!("the option `{option}` was used up"),
            WorldEvent::EncounterEnded { encounter, counts } => {
                let verb = if *counts { "ended" } else { "broke off" };
                format!("the encounter {} {verb}", defs.encounters.name(encounter))
            }

            WorldEvent::Faulted { fault, .. } => {
                format!("`{}` {}", fault.part, fault.cause.description())
            }
            WorldEvent::Stored { key, value } => self.stored(key, &value.0),
            WorldEvent::FlagSet { flag, value } => format!("the flag `{flag}` became {value}"),
            WorldEvent::TimerSet { due, signal } => {
                format!("the signal `{}` of {} was set for turn {due}", signal.name, signal.value)
            }
            WorldEvent::TimersFired => "a timer ran out".into(),
            WorldEvent::TurnEnded => "the turn ended".into(),
            WorldEvent::RunEnded { won: true, .. } => "you won".into(),
            WorldEvent::RunEnded { won: false, .. } => "you died".into(),

            // These are never facts of a command that is played again.
            WorldEvent::Defined(_)
            | WorldEvent::Redefined(_)
            | WorldEvent::Decided(_)
            | WorldEvent::Renamed(_)
            | WorldEvent::Unbenched { .. }
            | WorldEvent::Said(_)
            | WorldEvent::Flashed(_)
            | WorldEvent::IdsReserved { .. }
            | WorldEvent::Benched(_)
            | WorldEvent::EncounterResultShown(_)
            | WorldEvent::ProfileLinked { .. }
            | WorldEvent::ProfileWritten { .. }
            | WorldEvent::ScenarioStartsOn { .. }
            | WorldEvent::Unknown => "something else happened".into(),
        }
    }

    fn spawned(&self, new: &NewActor) -> String {
        let name = self.defs().monsters.noun(&new.kind).the();
        let asleep = if new.asleep { " asleep" } else { "" };
        let hidden = if new.hidden { " hidden" } else { "" };
        format!("{name} {} appeared{asleep}{hidden} at {} with {} hp", new.id, new.pos, new.hp)
    }

    fn damaged(&self, who: &str, amount: i32, source: &Option<Id>) -> String {
        let Some(source) = source else { return format!("{who} lost {amount} hp") };
        let monsters = &self.defs().monsters;
        if monsters.get_even_if_absent(source).is_none() {
            return format!("`{source}` hurt {who} for {amount}");
        }
        if self.kind_of(ActorId::PLAYER) == Some(source) {
            return format!("you hit {who} for {amount}");
        }
        format!("{} hit {who} for {amount}", monsters.noun(source).the())
    }

    fn level_made(&self, level: &NewLevel) -> String {
        // A level is too large to describe, so a checksum shows whether two of them differ.
        let checksum = crc32fast::hash(&encode(level));
        let name = self.defs().level_name(&level.id);
        format!("the level {name} was made at depth {} with layout {checksum:08x}", level.depth)
    }

    fn page(&self, open: &OpenEncounter) -> String {
        let name = self.defs().encounters.name(&open.trigger.encounter);
        let mut text = format!("the encounter {name} offered");
        for option in &open.options {
            let note = if option.unavailable.is_some() { " (unavailable)" } else { "" };
            text += &format!(" `{}`{note}", option.id);
        }
        text
    }

    /// `text` is the state as a fact holds it, which is empty if it was removed.
    fn stored(&self, key: &StateKey, text: &[u8]) -> String {
        let whose = match key.scope {
            Scope::Actor(actor) => format!(" for {}", self.actor(actor)),
            Scope::Item(item) => format!(" for {}", self.item(item)),
            Scope::Group(_) => " for a group".into(),
            Scope::Cell(pos) => format!(" for {pos}"),
            _ => String::new(),
        };
        if text.is_empty() {
            return format!("`{}`{whose} was forgotten", key.name);
        }
        format!("`{}`{whose} was stored as {}", key.name, String::from_utf8_lossy(text))
    }

    fn place(&self, place: Place) -> String {
        match place {
            Place::Floor(pos) => format!("at {pos}"),
            Place::Carried(holder) => format!("with {}", self.actor(holder)),
            _ => "nowhere".into(),
        }
    }

    fn actor(&self, id: ActorId) -> String {
        match self.kind_of(id) {
            _ if id == ActorId::PLAYER => "you".into(),
            Some(kind) => format!("{} {id}", self.defs().monsters.noun(kind).the()),
            None => format!("the monster {id}"),
        }
    }

    fn item(&self, id: ItemId) -> String {
        let old_kind = self.before.here.items.get(&id).map(|item| &item.kind);
        match self.item_kinds.get(&id).or(old_kind) {
            Some(kind) => self.defs().items.noun(kind).the(),
            None => "an item".into(),
        }
    }

    fn kind_of(&self, id: ActorId) -> Option<&Id> {
        self.actor_kinds.get(&id).or(self.before.actor(id).map(|actor| &actor.kind))
    }

    fn hp(&self, id: ActorId) -> i32 {
        let old_hp = self.before.actor(id).map(|actor| actor.hp);
        self.hit_points.get(&id).copied().or(old_hp).unwrap_or(1)
    }

    fn defs(&self) -> &'a Definitions {
        &self.before.defs
    }
}

fn is_hp(stat: &Id) -> bool {
    &**stat == BuiltinStat::Hp.name()
}

fn is_minor(fact: &WorldEvent) -> bool {
    matches!(
        fact,
        WorldEvent::Acted { refusal: None, .. }
            | WorldEvent::Heard { .. }
            | WorldEvent::Seen { .. }
            | WorldEvent::ItemNoticed { .. }
            | WorldEvent::TimersFired
            | WorldEvent::EncounterDequeued
            | WorldEvent::TurnEnded
    )
}

/// The actor that `fact` is about.
fn subject_of(fact: &WorldEvent) -> Option<ActorId> {
    match fact {
        WorldEvent::Spawned(new) => Some(new.id),
        WorldEvent::Faulted { fault, .. } => fault.actor,
        WorldEvent::Stored { key: StateKey { scope: Scope::Actor(actor), .. }, .. }
        | WorldEvent::Acted { actor, .. }
        | WorldEvent::Moved { actor, .. }
        | WorldEvent::Swapped { actor, .. }
        | WorldEvent::Damaged { actor, .. }
        | WorldEvent::StatSet { actor, .. }
        | WorldEvent::StatusGained { actor, .. }
        | WorldEvent::StatusLost { actor, .. }
        | WorldEvent::CoolingDown { actor, .. }
        | WorldEvent::Transformed { actor, .. }
        | WorldEvent::FactionSet { actor, .. }
        | WorldEvent::BrainSet { actor, .. }
        | WorldEvent::AsleepSet { actor, .. }
        | WorldEvent::HiddenSet { actor, .. }
        | WorldEvent::Removed { actor }
        | WorldEvent::WentDormant { actor }
        | WorldEvent::Returned { actor, .. } => Some(*actor),
        _ => None,
    }
}
