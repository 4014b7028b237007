//! Starting a run, going from level to level, and what the player comes to know of one.

mod generate;
mod populate;
mod survey;

use super::play::{Play, by};
use super::{Mods, Played};
use crate::content::{Builtin, MAP_SIDE};
use crate::world::{Event, Impossible, Invitation, Level, NewLevel, Tone, Word, World};
use shiver_sdk::abi::Layout;
use shiver_sdk::facts::{Facts, free_cell_near, is_free, sees_cell, sight_of};
use shiver_sdk::{ActorId, GroupId, Id, ItemId, Pos, Rect, Refusal, Spawn, Stance, Text, Way};
use std::collections::BTreeMap;

/// How near an ally must be to follow the player to another level.
const FOLLOWING: i32 = 3;

/// How a scenario opens, in place of the game's first level.
#[derive(Debug, Clone, Default)]
pub struct Opening {
    pub layout: Layout,
    pub stats: Vec<(Id, i32)>,
    pub items: Vec<Id>,
    pub equipped: Vec<Id>,
    pub statuses: Vec<Id>,
    pub depth: i32,
    pub flags: Vec<(Id, i32)>,
    /// The encounters that count as met, once for each time.
    pub met: Vec<Id>,
    pub encounter: Option<Invitation>,
}

/// Puts the player on the first level of an empty world. A refusal says why there is none.
pub fn begin(
    world: &mut World,
    mods: &dyn Mods,
    opening: Option<&Opening>,
) -> Result<Result<Played, Text>, Impossible> {
    let mut play = Play::new(world, mods, 0);
    let game = play.world.game.clone();
    let (level, layout) = match (opening, game.levels.first()) {
        (Some(opening), _) => (Level::SCENARIO.into(), opening.layout.clone()),
        (None, None) => return Ok(Err("it has no levels; it is only rules for scenarios".into())),
        (None, Some(first)) => match play.generate(first) {
            Ok(layout) => (first.0.clone(), layout),
            Err(why) => return Ok(Err(why)),
        },
    };
    play.make_level(&level, &layout, opening.map(|opening| opening.depth));
    play.emit(Event::Arrived { level: level.clone(), party: Vec::new() });
    if opening.is_none() {
        play.narrate(&game.intro);
    }
    let mut player = Spawn::new(&game.player.0, play.world.here.start);
    player.brain = game.brain.as_deref().cloned();
    play.furnish(layout, Some(player));
    opening.into_iter().for_each(|opening| play.dress_player(opening));
    play.greet(level, true);
    play.wind_up();
    play.look_around();
    play.open_next();
    play.finish(None).map(Ok)
}

impl Play<'_> {
    fn dress_player(&mut self, opening: &Opening) {
        const PLAYER: ActorId = ActorId::PLAYER;
        self.outfit(PLAYER, &opening.equipped, true);
        self.outfit(PLAYER, &opening.items, false);
        opening.statuses.iter().for_each(|status| self.add_status(PLAYER, status.clone(), None));
        let given = |stat: Builtin| {
            opening.stats.iter().find(|(id, _)| &**id == stat.name()).map(|&(_, value)| value)
        };
        if let (Some(hp), None) = (given(Builtin::Hp), given(Builtin::MaxHp)) {
            self.set_stat(PLAYER, Builtin::MaxHp.name().into(), &by(PLAYER), |most| most.max(hp));
        }
        for (stat, value) in &opening.stats {
            self.emit(Event::StatSet { actor: PLAYER, stat: stat.clone(), value: *value });
        }
        self.trim_hp(PLAYER);
        for (flag, value) in opening.flags.iter().cloned() {
            self.emit(Event::FlagSet { flag, value });
        }
        for encounter in opening.met.iter().cloned() {
            self.emit(Event::EncounterEnded { encounter, counts: true });
        }
        opening.encounter.iter().for_each(|invitation| self.invite(invitation.clone()));
    }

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
        self.emit(Event::LevelMade(Box::new(NewLevel {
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
        self.emit(Event::Arrived { level: level.clone(), party: party.clone() });
        let entry =
            by_stairs.and_then(|way| self.world.here.stairs(way)).unwrap_or(self.world.here.start);
        // Whoever stands on the stairs gives way, and comes back beside them.
        self.world
            .actor_at(entry)
            .into_iter()
            .for_each(|actor| self.emit(Event::WentDormant { actor }));
        self.emit(Event::Returned { actor: player, at: entry });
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
        orphans.into_iter().for_each(|actor| self.emit(Event::WentDormant { actor }));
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
            self.emit(Event::Returned { actor, at });
        }
    }

    /// Adds what the player sees to what the player remembers, and says whether a cell was new.
    pub(super) fn look_around(&mut self) -> bool {
        let seen = sight_of(self.world, ActorId::PLAYER);
        let is_news = |&(item, pos): &(ItemId, Pos)| {
            seen.get(pos) == Some(&true) && self.world.item(item).is_some_and(|it| !it.noticed)
        };
        let items: Vec<_> =
            self.world.items_in(seen.bounds()).into_iter().filter(is_news).collect();
        items.into_iter().for_each(|(item, _)| self.emit(Event::ItemNoticed { item }));
        let cells: Vec<Pos> = seen.iter().filter(|&(_, &seen)| seen).map(|(pos, _)| pos).collect();
        let is_new = cells.iter().any(|&pos| self.world.here.remembered[pos].is_none());
        self.memorise(cells);
        is_new
    }

    /// Records those of `cells`, given in reading order, that the player remembers otherwise.
    pub(super) fn memorise(&mut self, mut cells: Vec<Pos>) {
        let level = &self.world.here;
        cells.retain(|&pos| level.remembered[pos] != Some(level.cells[pos]));
        let runs: Vec<_> = cells
            .chunk_by(|a, b| a.offset(1, 0) == *b)
            .map(|run| (run[0], run.len() as u16))
            .collect();
        if !runs.is_empty() {
            self.emit(Event::Seen { runs });
        }
    }
}
