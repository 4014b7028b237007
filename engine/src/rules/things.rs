//! Bringing actors, items and terrain into the world, moving them, and taking them out.

use super::play::Play;
use crate::content::BuiltinStat;
use crate::world::{NewActor, Word, WorldEvent};
use shiver_sdk::facts::{Facts, Gait, free_cell_near, is_free};
use shiver_sdk::geometry::in_line_of_sight;
use shiver_sdk::{ActorId, Cell, GroupId, Id, ItemId, Place, Pos, Spawn};

/// How far from where it was meant to be a thing may end up.
const NEARBY: i32 = 8;

impl Play<'_> {
    /// The cell nearest to `centre` that `fits`, on the same side of any wall if there is one.
    fn nearest(&self, centre: Pos, fits: impl Fn(Pos) -> bool) -> Option<Pos> {
        let in_the_open =
            |pos| fits(pos) && in_line_of_sight(centre, pos, |pos| self.world.solid(pos));
        free_cell_near(centre, NEARBY, in_the_open)
            .or_else(|| free_cell_near(centre, NEARBY, &fits))
    }

    /// Where an actor with `gait` can stand, at or near `centre`.
    pub fn room_near(&self, centre: Pos, gait: Gait) -> Option<Pos> {
        self.nearest(centre, |pos| is_free(self.world, pos, gait))
    }

    pub fn relocate(&mut self, actor: ActorId, to: Pos) {
        if let Some(from) = self.world.position(actor) {
            self.emit(WorldEvent::Moved { actor, to });
            self.announce(shiver_sdk::Event::moved(actor, from, to));
            self.tread(actor);
        }
    }

    /// Makes a monster under a reserved id, if there is room.
    pub fn spawn(&mut self, id: ActorId, spawn: &Spawn) {
        let Some(def) = self.world.defs.monsters.get(&spawn.kind).cloned() else { return };
        let gait = def.moves.as_ref().map_or(Gait::WALK, |moves| self.world.defs.gait(moves));
        // A run cannot do without its player, so that one stands where it is told to.
        let pos =
            if id == ActorId::PLAYER { Some(spawn.pos) } else { self.room_near(spawn.pos, gait) };
        let Some(pos) = pos.filter(|_| self.world.has_room_for_actor()) else { return };
        let hp = spawn.hp.or(def.stats.get(BuiltinStat::Hp.name()).map(|hp| hp.0)).unwrap_or(1);
        self.emit(WorldEvent::Spawned(Box::new(NewActor {
            id,
            kind: spawn.kind.clone(),
            pos,
            hp,
            group: spawn.group.unwrap_or(GroupId(id.0)),
            asleep: spawn.asleep.unwrap_or(def.asleep) && id != ActorId::PLAYER,
            hidden: spawn.hidden.unwrap_or(def.hidden),
            faction: spawn.faction.clone(),
            brain: spawn.brain.clone(),
        })));
        if self.world.actor(id).is_some_and(|actor| hp > actor.number(BuiltinStat::MaxHp)) {
            self.emit(WorldEvent::StatSet {
                actor: id,
                stat: BuiltinStat::MaxHp.name().into(),
                value: hp,
            });
        }
        self.announce(shiver_sdk::Event::spawned(id));
        self.outfit(id, def.equipped.iter().map(|kind| &kind.0), true);
        self.outfit(id, def.items.iter().map(|kind| &kind.0).chain(&spawn.items), false);
    }

    /// Gives `actor` new items, each worn if `wear` says so and its slot is free.
    pub fn outfit<'k>(
        &mut self,
        actor: ActorId,
        kinds: impl IntoIterator<Item = &'k Id>,
        wear: bool,
    ) {
        for kind in kinds.into_iter().take(64) {
            if !self.world.has_room_for_item() {
                return;
            }
            let item = ItemId(self.reserve(1));
            self.make_item(item, kind.clone(), actor.into(), None);
            let slot = self
                .world
                .item(item)
                .filter(|it| it.holder().is_some())
                .and_then(|it| it.def.slot.as_ref());
            let mut carried =
                self.world.actor(actor).into_iter().flat_map(|actor| self.world.carried(actor));
            let is_free =
                slot.is_some() && !carried.any(|it| it.equipped && it.def.slot.as_ref() == slot);
            drop(carried);
            if wear && is_free {
                self.set_equipped(actor, item, true);
            }
        }
    }

    pub fn remove_actor(&mut self, id: ActorId) {
        let Some(actor) = self.world.actor(id) else { return };
        let (pos, items) = (actor.pos, actor.items.clone());
        items.into_iter().for_each(|item| self.move_item(item, pos.into()));
        self.gone.insert(id.into(), self.word(id));
        self.emit(WorldEvent::Removed { actor: id });
    }

    pub fn transform(&mut self, id: ActorId, kind: Id) {
        let (Some(actor), Some(def)) = (self.world.actor(id), self.world.defs.monsters.get(&kind))
        else {
            return;
        };
        let most = [BuiltinStat::MaxHp, BuiltinStat::Hp]
            .iter()
            .find_map(|stat| def.stats.get(stat.name()))
            .map_or(1, |it| it.0);
        let hp = (i64::from(actor.hp) * i64::from(most)
            / i64::from(actor.number(BuiltinStat::MaxHp)))
        .clamp(1, most.max(1).into());
        self.emit(WorldEvent::Transformed { actor: id, kind, hp: hp as i32 });
        self.trim_hp(id);
    }

    /// Where an item meant for `place` can go. It never lands where no walker could fetch it while
    /// there is ground nearby, and at worst it comes to the player's feet, so it is never lost.
    fn resting_place(&self, place: Place) -> Option<Place> {
        let pos = match place {
            Place::Carried(holder) if self.world.can_carry_more(self.world.actor(holder)?) => {
                return Some(place);
            }
            Place::Carried(holder) => self.world.position(holder)?,
            Place::Floor(pos) => pos,
            _ => return None,
        };
        let ground = self.nearest(pos, |pos| {
            // Someone who is there to be talked to may never step off it.
            let occupant = self.world.actor_at(pos).and_then(|id| self.world.actor(id));
            self.world.cost(pos, Gait::WALK).is_some()
                && !self.world.closed(pos)
                && occupant.is_none_or(|it| it.def.encounter.is_none())
        });
        ground.or(self.world.position(ActorId::PLAYER)).map(Place::Floor)
    }

    /// Makes an item under a reserved id, if there is room.
    pub fn make_item(&mut self, item: ItemId, kind: Id, place: Place, corpse_of: Option<Id>) {
        let is_possible =
            self.world.has_room_for_item() && self.world.defs.items.get(&kind).is_some();
        if let Some(place) = self.resting_place(place).filter(|_| is_possible) {
            self.emit(WorldEvent::ItemMade { item, kind, place, corpse_of });
            self.after_moving(item, None);
        }
    }

    pub fn move_item(&mut self, item: ItemId, place: Place) {
        let Some(it) = self.world.here.items.get(&item).filter(|it| it.place != place) else {
            return;
        };
        let (from, was_equipped) = (it.holder(), it.equipped);
        if let Some(to) = self.resting_place(place) {
            from.into_iter()
                .filter(|_| was_equipped)
                .for_each(|holder| self.set_equipped(holder, item, false));
            self.emit(WorldEvent::ItemMoved { item, to });
            self.after_moving(item, from);
        }
    }

    fn after_moving(&mut self, item: ItemId, from: Option<ActorId>) {
        if let Some(moved) = self.world.describe_item(item) {
            from.into_iter().chain(moved.holder).for_each(|holder| self.trim_hp(holder));
            self.announce(shiver_sdk::Event::item_moved(moved, from));
        }
    }

    pub fn set_equipped(&mut self, actor: ActorId, item: ItemId, on: bool) {
        self.emit(WorldEvent::EquippedSet { item, equipped: on });
        self.announce(shiver_sdk::Event::equipped(actor, item, on));
        self.trim_hp(actor);
    }

    pub fn destroy_item(&mut self, item: ItemId) {
        let holder = self.world.item(item).and_then(|item| item.holder());
        self.gone.insert(item.into(), self.item_word(item));
        self.emit(WorldEvent::ItemDestroyed { item });
        holder.into_iter().for_each(|holder| self.trim_hp(holder));
    }

    pub fn item_word(&self, item: ItemId) -> Word {
        let named = self.world.item(item).map(|item| Word::Thing(self.world.item_name(item)));
        named.or_else(|| self.gone.get(&item.into()).cloned()).unwrap_or(Word::Unseen)
    }

    pub fn set_tile(&mut self, pos: Pos, cell: Cell) {
        let Some(old) = self.world.here.terrain(pos).map(|terrain| &terrain.cell) else { return };
        if *old != cell
            && self.world.here.has_room_for(&cell)
            && self.world.defs.tiles.get_even_if_absent(&cell.tile).is_some()
        {
            let changed = shiver_sdk::Event::tile_changed(pos, old.tile.clone(), cell.tile.clone());
            self.emit(WorldEvent::TileSet { pos, cell: cell.into() });
            self.announce(changed);
        }
    }
}
