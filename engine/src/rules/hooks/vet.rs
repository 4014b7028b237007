//! Checks a reply before any of it happens, and writes each name in it in full.

use super::Accepted;
use crate::content::{ACTORS_PER_LEVEL, Color, EncounterDef, Glyph};
use crate::rules::Mods;
use crate::world::{Stored, World};
use shiver_sdk::abi::{Choice, Layout, Occasion, Offer, Reply, Role, View};
use shiver_sdk::facts::Facts;
use shiver_sdk::{Action, Argument, Category, Cell, Effect, Id, Place, Rect, Scope, Spawn};
use std::collections::BTreeSet;
use std::ops::RangeInclusive;

const EFFECTS: usize = 4_096;
const STATE_BYTES: usize = 64 << 10;
const MESSAGE_BYTES: usize = 8 << 10;
const TIMERS: usize = 10_000;
const FLAGS: usize = 10_000;
const AMOUNT: RangeInclusive<i64> = 0..=1_000_000;
const DISTANCE: RangeInclusive<i64> = 0..=1024;

type Vetted<T = ()> = Result<T, String>;

pub struct Vet<'a> {
    pub world: &'a World,
    pub mods: &'a dyn Mods,
    /// The mod that replied.
    pub owner: &'a str,
}

fn within(what: &str, value: impl Into<i64>, range: RangeInclusive<i64>) -> Vetted {
    let (value, (least, most)) = (value.into(), range.into_inner());
    if (least..=most).contains(&value) {
        return Ok(());
    }
    Err(format!("{what} of {value} is outside the limits of {least} and {most}"))
}

fn at_most(what: &str, count: usize, limit: usize) -> Vetted {
    if count <= limit {
        Ok(())
    } else {
        Err(format!("{count} {what} are over the limit of {limit}"))
    }
}

fn known(is_unknown: bool, what: &str) -> Vetted {
    if is_unknown { Err(format!("this host does not know that {what}")) } else { Ok(()) }
}

/// The id that an effect gives to what it makes.
fn new_id(effect: &Effect) -> Option<u32> {
    match effect {
        Effect::Spawn { id, .. } => Some(id.0),
        Effect::Give { id, .. } => Some(id.0),
        _ => None,
    }
}

fn new_ids_of(reply: &Reply, advisers: &[Accepted], ids: &mut Vec<u32>) {
    ids.extend(reply.effects.iter().filter_map(new_id));
    advisers.iter().for_each(|adviser| new_ids_of(&adviser.reply, &adviser.advisers, ids));
}

impl Vet<'_> {
    /// Vets all of `reply`, and returns the first id that it leaves free.
    pub fn reply(&self, view: &View, reply: &mut Reply, advisers: &[Accepted]) -> Vetted<u32> {
        match (&view.occasion, &mut reply.choice) {
            (Occasion::MonsterTurn(_) | Occasion::Action(..), Some(Choice::Action(action))) => {
                self.action(action)?
            }
            (Occasion::Effect(old), Some(Choice::Effect(new))) => {
                let is_private = matches!(**new, Effect::Store { .. } | Effect::SetFlag { .. });
                if is_private || new_id(new).is_some_and(|id| Some(id) != new_id(old)) {
                    return Err("a replacement can neither take a new id nor store anything".into());
                }
                self.effect(new)?;
            }
            (Occasion::Generate(brief), Some(Choice::Level(layout))) => {
                self.layout(layout, brief.level.bounds)?
            }
            (
                Occasion::EncounterStart | Occasion::EncounterChoice(..),
                Some(Choice::Page(page)),
            ) => options(&page.options)?,
            (Occasion::Generate(_), _) => return Err("it gave no level".into()),
            (
                Occasion::Action(..)
                | Occasion::Effect(_)
                | Occasion::Use(_)
                | Occasion::EncounterAvailable
                | Occasion::Migrate(..),
                Some(Choice::Refuse(_)),
            )
            | (_, None) => {}
            (occasion, Some(_)) => {
                return Err(format!("that is no answer for {}", occasion.hook()));
            }
        }
        let has_effects = !matches!(
            view.occasion,
            Occasion::Generate(_) | Occasion::Migrate(..) | Occasion::EncounterAvailable
        );
        at_most(
            "effects in one reply",
            reply.effects.len(),
            if has_effects { EFFECTS } else { 0 },
        )?;
        at_most("bytes of memory", reply.memory.as_ref().map_or(0, |it| it.0.len()), STATE_BYTES)?;
        if let Some(thought) = &reply.thought {
            at_most("bytes of thought", thought.text.len(), 200)?;
            at_most("marks in a thought", thought.marks.len(), 256)?;
        }
        reply.effects.iter_mut().try_for_each(|effect| self.effect(effect))?;
        self.room(view, reply)?;
        let is_timer = |effect: &&Effect| matches!(effect, Effect::Signal { after: Some(_), .. });
        if let new @ 1.. = reply.effects.iter().filter(is_timer).count() {
            at_most(
                "timers",
                new + self.world.timers.values().map(Vec::len).sum::<usize>(),
                TIMERS,
            )?;
        }

        let mut ids = Vec::new();
        new_ids_of(reply, advisers, &mut ids);
        ids.sort_unstable();
        if ids.array_windows().any(|[a, b]| a == b) {
            return Err("it gives one id to two things".into());
        }
        Self::new_ids(view, ids.iter().copied())?;
        Ok(ids.last().map_or(view.next_id, |last| last + 1))
    }

    /// Fails if a vetted reply would take the mod's state, or its flags, past their limit.
    fn room(&self, view: &View, reply: &Reply) -> Vetted {
        let growth = |old: &[u8], new: &[u8]| Stored::size(new).saturating_sub(Stored::size(old));
        let mut bytes = reply.memory.as_ref().map_or(0, |new| growth(&view.memory.0, &new.0));
        let mut flags = BTreeSet::new();
        for effect in &reply.effects {
            match effect {
                Effect::Store { scope, name, value, .. } => {
                    let old = self.world.stored.get(&self.world.state_key(*scope, name.clone()));
                    bytes += growth(old.map_or(&[], Vec::as_slice), &value.0);
                }
                Effect::SetFlag { flag, value, .. } if *value != 0 => {
                    flags.extend(Some(flag).filter(|&it| !self.world.flags.contains_key(it)))
                }
                _ => {}
            }
        }
        if !flags.is_empty() {
            at_most("flags", self.world.flags.len() + flags.len(), FLAGS)?;
        }
        // A migration's pieces are counted together, once all are known.
        if bytes == 0 || matches!(view.occasion, Occasion::Migrate(..)) {
            return Ok(());
        }
        let total = self.world.stored.size_of_mod(self.owner) + bytes;
        at_most("bytes of state for one mod", total, Stored::BYTES)
    }

    /// Fails unless each of `ids` counts up from the view's first free one.
    pub fn new_ids(view: &View, ids: impl IntoIterator<Item = u32>) -> Vetted {
        let first = i64::from(view.next_id);
        let last = (first + EFFECTS as i64).min(1 << 30);
        ids.into_iter().try_for_each(|id| within("a new id", id, first..=last))
    }

    fn name(&self, category: Category, name: &mut Id) -> Vetted {
        self.world.resolve(category, self.owner, name).map(|id| *name = id)
    }

    /// A name that needs no definition, such as a signal's.
    fn own_name(&self, name: &Id) -> Vetted<Id> {
        let id = name.within(self.owner);
        at_most("characters in an id", id.len(), 128).map(|()| id)
    }

    pub fn brain(&self, name: &Id) -> Vetted<Id> {
        let id = self.own_name(name)?;
        if self.mods.has(&id, Role::Brain) {
            Ok(id)
        } else {
            Err(format!("no mod has a brain `{id}`"))
        }
    }

    pub fn action(&self, action: &mut Action) -> Vetted {
        match action {
            Action::Ability(ability, _) => self.name(Category::Ability, ability),
            other => known(*other == Action::Unknown, "action"),
        }
    }

    pub fn effect(&self, effect: &mut Effect) -> Vetted {
        let turns = |turns: Option<u32>| within("a duration", turns.unwrap_or(0), AMOUNT);
        match effect {
            Effect::Damage { amount, kind, .. } => {
                kind.iter_mut().try_for_each(|kind| self.name(Category::Damage, kind))?;
                within("damage", *amount, 0..=200_000_000)
            }
            Effect::Heal { amount, .. } => within("healing", *amount, 0..=200_000_000),
            Effect::ChangeStat { stat, .. } | Effect::SetStat { stat, .. } => {
                self.name(Category::Stat, stat)
            }
            Effect::AddStatus { status, turns: lasts, .. } => {
                turns(*lasts).and(self.name(Category::Status, status))
            }
            Effect::RemoveStatus { status, .. } => self.name(Category::Status, status),
            Effect::Push { distance, .. } => within("a push", *distance, DISTANCE),
            Effect::Spawn { spawn, .. } => {
                let group = spawn.group.map_or(0, |group| group.0);
                within("a group", group, 0..=i64::from(self.world.next_id) + EFFECTS as i64)
                    .and(self.spawn(spawn))
            }
            Effect::Transform { kind, .. } => self.name(Category::Monster, kind),
            Effect::SetFaction { faction, .. } => self.name(Category::Faction, faction),
            Effect::SetBrain { brain, .. } => self.brain(brain).map(|id| *brain = id),
            Effect::Give { kind, to, .. } => {
                known(*to == Place::Unknown, "place").and(self.name(Category::Item, kind))
            }
            Effect::Take { to, .. } => known(*to == Some(Place::Unknown), "place"),
            Effect::SetTile { cell, .. } => self.cell(cell),
            Effect::SetField { field, .. } => self.name(Category::Field, field),
            Effect::Reveal { radius, .. } => within("a radius", *radius, DISTANCE),
            Effect::Threaten { turns: lasts, .. } => turns(Some(*lasts)),
            Effect::Noise { range, .. } => within("a range", *range, DISTANCE),
            Effect::Signal { signal, after, .. } => {
                turns(*after).and(self.own_name(&signal.name)).map(|id| signal.name = id)
            }
            Effect::Travel { level, .. } => self.name(Category::Level, level),
            Effect::StartEncounter { encounter, .. } => self.name(Category::Encounter, encounter),
            Effect::Say { message, .. } => {
                let texts = message.arguments.iter().map(|(_, argument)| match argument {
                    Argument::Text(text) => text.len(),
                    _ => 0,
                });
                let bytes = message.template.len() + texts.sum::<usize>();
                at_most("arguments in a message", message.arguments.len(), 16).and(at_most(
                    "bytes in a message",
                    bytes,
                    MESSAGE_BYTES,
                ))
            }
            Effect::Show { flash, .. } => looks(Some(flash.glyph), Some(&flash.color)),
            Effect::Store { scope, name, value, .. } => {
                known(*scope == Scope::Unknown, "scope")?;
                at_most("bytes of state", value.0.len(), STATE_BYTES)?;
                self.own_name(&format!("{}:{name}", self.owner).into()).map(|id| *name = id)
            }
            Effect::SetFlag { flag, .. } => {
                *flag = self.own_name(flag)?;
                if flag.owner() == self.owner {
                    Ok(())
                } else {
                    Err(format!("`{flag}` is another mod's flag"))
                }
            }
            other => known(*other == Effect::Unknown, "effect"),
        }
    }

    fn spawn(&self, spawn: &mut Spawn) -> Vetted {
        self.name(Category::Monster, &mut spawn.kind)?;
        spawn.faction.iter_mut().try_for_each(|faction| self.name(Category::Faction, faction))?;
        spawn.brain = spawn.brain.as_ref().map(|brain| self.brain(brain)).transpose()?;
        at_most("items for one monster", spawn.items.len(), 26)?;
        spawn.items.iter_mut().try_for_each(|item| self.name(Category::Item, item))?;
        within("hit points", spawn.hp.unwrap_or(1), 1..=2_000_000_000)
    }

    fn cell(&self, cell: &mut Cell) -> Vetted {
        // A level may hold the tiles of a mod that has since gone, and hand them back.
        if self.world.defs.tiles.get_even_if_absent(&cell.tile).is_none() {
            self.name(Category::Tile, &mut cell.tile)?;
        }
        within("a cost", cell.cost.unwrap_or(100), 100..=1000)
            .and(looks(cell.glyph, cell.color.as_ref()))
    }

    fn layout(&self, layout: &mut Layout, bounds: Rect) -> Vetted {
        let in_palette = |&index: &u16| usize::from(index) < layout.palette.len();
        if layout.cells.bounds() != bounds || !layout.cells.values().iter().all(in_palette) {
            return Err("its level is not the size asked for, or has a cell with no terrain".into());
        }
        at_most("sorts of cell", layout.palette.len(), 1 << 16)?;
        at_most("actors on a level", layout.monsters.len(), ACTORS_PER_LEVEL)?;
        at_most("items on a new level", layout.items.len(), 10_000)?;
        layout.palette.iter_mut().try_for_each(|cell| self.cell(cell))?;
        layout.monsters.iter_mut().try_for_each(|spawn| self.spawn(spawn))?;
        layout.items.iter_mut().try_for_each(|(_, item)| self.name(Category::Item, item))
    }
}

fn options(offers: &[Offer]) -> Vetted {
    at_most("options in one step", offers.len(), EncounterDef::OPTIONS)?;
    offers.iter().enumerate().try_for_each(|(n, offer)| {
        at_most("bytes in a choice", offer.value.0.len(), 1024)?;
        match offers[..n].iter().any(|earlier| earlier.id == offer.id) {
            true => Err(format!("two options of one step are both `{}`", offer.id)),
            false => Ok(()),
        }
    })
}

fn looks(glyph: Option<char>, color: Option<&Id>) -> Vetted {
    let glyph = glyph.map(|glyph| Glyph::parse(&glyph.to_string())).transpose();
    let color = color.map(|color| Color::parse(color)).transpose();
    glyph.and(color).map(|_| ()).map_err(|problem| problem.brief())
}
