//! Finds the actors, items or cells that a [`Find`] describes.

use super::{Facts, FuelSpent};
use crate::{Actor, ActorId, Category, Find, Id, Item, Pos, Rect};

const MAX_RANGE: i32 = 1024;

/// A [`Find`] with its names resolved to full ids.
pub(super) struct Search {
    area: Rect,
    /// The centre and the range, as in [`Find::near`].
    near: Option<(Pos, i32)>,
    kind: Option<Id>,
    tag: Option<Id>,
    faction: Option<Id>,
}

impl Search {
    /// Resolves `find` as the mod `owner` means it. Its `kind` names a definition of `category`.
    pub fn new(
        facts: &impl Facts,
        owner: &str,
        category: Category,
        find: &Find,
    ) -> Result<Self, String> {
        let resolve = |category, name: &Option<Id>| match name {
            Some(name) => facts.resolve(category, owner, name).map(Some),
            None => Ok(None),
        };
        let area = match find.near {
            Some((centre, range)) => area_around(facts, centre, range)?,
            None => facts.bounds(),
        };
        Ok(Self {
            area,
            near: find.near,
            kind: resolve(category, &find.kind)?,
            tag: find.tag.clone(),
            faction: resolve(Category::Faction, &find.faction)?,
        })
    }

    /// The actors that match, each with its stance towards `viewer`.
    pub fn actors(&self, facts: &impl Facts, viewer: ActorId, fuel: &mut FuelSpent) -> Vec<Actor> {
        self.in_order(facts.actors_in(self.area), fuel)
            .filter_map(|id| facts.describe_actor(id, viewer))
            .filter(|actor| self.matches(&actor.kind, &actor.tags) && self.matches_faction(actor))
            .collect()
    }

    /// The items on the floor that match.
    pub fn items(&self, facts: &impl Facts, fuel: &mut FuelSpent) -> Vec<Item> {
        self.in_order(facts.items_in(self.area), fuel)
            .filter_map(|id| facts.describe_item(id))
            .filter(|item| self.matches(&item.kind, &item.tags))
            .collect()
    }

    /// The cells whose tile matches.
    pub fn tiles(&self, facts: &impl Facts, fuel: &mut FuelSpent) -> Vec<Pos> {
        self.cells_where(fuel, |pos| {
            facts.terrain(pos).is_some_and(|(kind, tags)| self.matches(kind, tags))
        })
    }

    /// The cells in range for which `is_wanted` is true.
    pub fn cells_where(&self, fuel: &mut FuelSpent, is_wanted: impl Fn(Pos) -> bool) -> Vec<Pos> {
        fuel.charge_cells(self.area.area() / 2);
        // A cell serves as its own id, which puts ties in reading order.
        let found = self.area.cells().filter(|&pos| is_wanted(pos)).map(|pos| (pos, pos)).collect();
        self.in_order(found, fuel).collect()
    }

    fn matches(&self, kind: &Id, tags: &[Id]) -> bool {
        self.kind.as_ref().is_none_or(|wanted| wanted == kind)
            && self.tag.as_ref().is_none_or(|wanted| tags.contains(wanted))
    }

    fn matches_faction(&self, actor: &Actor) -> bool {
        self.faction.as_ref().is_none_or(|wanted| *wanted == actor.faction)
    }

    /// The ids of `found`. If the search has a centre, they are those in range, nearest first.
    /// Otherwise they are sorted.
    fn in_order<T: Ord + Copy>(
        &self,
        mut found: Vec<(T, Pos)>,
        fuel: &mut FuelSpent,
    ) -> impl Iterator<Item = T> + use<T> {
        fuel.charge_objects(found.len());
        match self.near {
            Some((centre, range)) => found = nearest_first(found, centre, range),
            None => found.sort_unstable_by_key(|&(id, _)| id),
        }
        found.into_iter().map(|(id, _)| id)
    }
}

/// The level's cells that are at most `range` steps from `centre`, if that range is allowed.
pub(super) fn area_around(facts: &impl Facts, centre: Pos, range: i32) -> Result<Rect, String> {
    if !(0..=MAX_RANGE).contains(&range) {
        return Err(format!("a range of {range} is outside the limit of 0 to {MAX_RANGE}"));
    }
    Ok(Rect::around(centre, range).intersection(facts.bounds()))
}

/// Keeps those of `found` that are within `range` of `centre`, nearest first and then by id.
pub(super) fn nearest_first<T: Ord + Copy>(
    mut found: Vec<(T, Pos)>,
    centre: Pos,
    range: i32,
) -> Vec<(T, Pos)> {
    found.retain(|&(_, pos)| centre.within(pos, range));
    found.sort_unstable_by_key(|&(id, pos)| (centre.distance_squared(pos), id));
    found
}
