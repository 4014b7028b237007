//! Going from level to level.

mod begin;
mod generate;
mod populate;
mod survey;

pub use begin::{Opening, begin};

use super::play::Play;
use crate::content::MAP_SIDE;
use crate::world::{NewLevel, Tone, Word, WorldEvent};
use shiver_sdk::abi::Layout;
use shiver_sdk::facts::{Facts, free_cell_near, is_free, sees_cell};
use shiver_sdk::{ActorId, GroupId, Id, ItemId, Pos, Rect, Refusal, Spawn, Stance, Text, Way};
use std::collections::BTreeMap;

/// How near an ally must be to follow the player to another level.
const FOLLOWING: i32 = 3;

impl Play<'_> {
    pub(super) fn narrate(&mut self, text: &Text) {
        if !text.is_empty() {
            self.say(Tone::Story, "{text}", [("text", Word::Plain(text.trim().into()))]);
        }
    }

    fn greet(&mut self, level: Id, is_new: bool) {
        if let Some(def) = self.world.defs.levels.get(&level).filter(|_| is_new).cloned() {
            self.narrate(&def.arrival);
        }
        self.announce(shiver_sdk::Event::arrived(level, is_new));
    }

    fn make_level(&mut self, id: &Id, layout: &Layout, depth: Option<i32>) {
        let depth = depth.or(self.world.defs.levels.get(id).map(|def| def.depth.0)).unwrap_or(0);
        let (palette, cells) = (layout.palette.clone(), layout.cells.clone());
        let start = layout.start.unwrap_or_default();
        self.emit(WorldEvent::LevelMade(Box::new(NewLevel {
            id: id.clone(),
            depth,
            start,
            palette,
            cells,
        })));
    }

    /// Puts a new level's monsters and items on it, after the `player` if the run is just beginning.
    fn furnish(&mut self, layout: Layout, player: Option<Spawn>) {
        let spawns: Vec<Spawn> = player.into_iter().chain(layout.monsters).collect();
        let first = self.reserve(spawns.len() + layout.items.len());
        let (mut ids, mut groups) = (first.., BTreeMap::new());
        for (mut spawn, id) in spawns.into_iter().zip(&mut ids) {
            spawn.group = spawn.group.map(|local| *groups.entry(local).or_insert(GroupId(id)));
            self.spawn(ActorId(id), &spawn);
        }
        for ((pos, kind), id) in layout.items.into_iter().zip(ids) {
            self.make_item(ItemId(id), kind, pos.into(), None);
        }
    }

    /// Stairs lead to the game's next or previous level. Down from the last one, the run is won.
    pub(super) fn take_stairs(
        &mut self,
        way: Way,
        spend_time: impl FnOnce(&mut Self),
    ) -> Result<(), Refusal> {
        let game = self.world.game.clone();
        let place = game.levels.iter().position(|level| level.0 == self.world.here.id);
        let next = match way {
            Way::Down => place.and_then(|place| game.levels.get(place + 1)),
            Way::Up => place.and_then(|place| game.levels.get(place.checked_sub(1)?)),
        };
        match (next, way) {
            (Some(next), _) => {
                let layout = self.prepare(next).map_err(Refusal::Forbidden)?;
                spend_time(self);
                self.arrive(next, layout, Some(if way == Way::Down { Way::Up } else { Way::Down }));
            }
            (None, Way::Down) => {
                spend_time(self);
                self.end_run(
                    true,
                    if game.ending.is_empty() {
                        "You have won.".into()
                    } else {
                        game.ending.trim().into()
                    },
                );
            }
            (None, Way::Up) => return Err(Refusal::Forbidden("There is no way back.".into())),
        }
        Ok(())
    }

    /// Sends the player to `level`'s start.
    pub(super) fn travel(&mut self, level: &Id) {
        if *level != self.world.here.id {
            match self.prepare(level) {
                Ok(layout) => self.arrive(level, layout, None),
                Err(why) => self.say(Tone::Notice, "{why}", [("why", Word::Plain(why))]),
            }
        }
    }

    /// A layout for `level`, unless it exists already.
    fn prepare(&mut self, level: &Id) -> Result<Option<Layout>, Text> {
        if self.world.elsewhere.contains_key(level) {
            return Ok(None);
        }
        self.generate(level)
            .map(Some)
            .map_err(|why| Text::clipped(&format!("The way is shut: {why}.")))
    }

    fn arrive(&mut self, level: &Id, layout: Option<Layout>, by_stairs: Option<Way>) {
        let (world, player) = (&*self.world, ActorId::PLAYER);
        let Some(from) = world.position(player) else { return };
        let follows = |id| {
            world.stance(id, player) == Stance::Ally
                && world.actor(id).is_some_and(|it| !it.asleep && sees_cell(world, player, it.pos))
        };
        let near = world.actors_in(Rect::around(from, FOLLOWING).intersection(world.bounds()));
        let mut party: Vec<ActorId> =
            near.into_iter().map(|(id, _)| id).filter(|&id| id == player || follows(id)).collect();
        party.sort_unstable();
        layout.iter().for_each(|layout| self.make_level(level, layout, None));
        self.emit(WorldEvent::Arrived { level: level.clone(), party: party.clone() });
        let entry =
            by_stairs.and_then(|way| self.world.here.stairs(way)).unwrap_or(self.world.here.start);
        // Whoever stands on the stairs gives way, and comes back beside them.
        self.world
            .actor_at(entry)
            .into_iter()
            .for_each(|actor| self.emit(WorldEvent::WentDormant { actor }));
        self.emit(WorldEvent::Returned { actor: player, at: entry });
        party[1..].iter().for_each(|&ally| self.bring_back(ally, entry));
        self.settle_dormancy();
        let is_new = layout.is_some();
        layout.into_iter().for_each(|layout| self.furnish(layout, None));
        self.greet(level.clone(), is_new);
    }

    /// Lays to rest the monsters whose kind is absent, and brings back those whose kind is not.
    pub(super) fn settle_dormancy(&mut self) {
        let orphans =
            self.world.here.actors.values().filter(|it| it.def.about.absent && !it.is_player());
        let orphans: Vec<ActorId> = orphans.map(|it| it.id).collect();
        orphans.into_iter().for_each(|actor| self.emit(WorldEvent::WentDormant { actor }));
        let found = self.world.here.dormant.values().filter(|it| !it.def.about.absent);
        let found: Vec<(ActorId, Pos)> = found.map(|it| (it.id, it.pos)).collect();
        found.into_iter().for_each(|(actor, pos)| self.bring_back(actor, pos));
    }

    fn bring_back(&mut self, actor: ActorId, near: Pos) {
        let Some(gait) = self.world.here.dormant.get(&actor).map(|it| it.derived.gait) else {
            return;
        };
        let bounds = self.world.bounds();
        let anywhere = || {
            free_cell_near(near, bounds.width.max(bounds.height).min(MAP_SIDE), |pos| {
                is_free(self.world, pos, gait)
            })
        };
        if let Some(at) = self.room_near(near, gait).or_else(anywhere) {
            self.emit(WorldEvent::Returned { actor, at });
        }
    }
}
