//! Each query's answer, and its price in fuel.

use super::moving::{distances, is_free, path, step};
use super::perceive::{line_of_fire, nearest_first, sight_from};
use super::{Facts, Gait};
use crate::abi::{Answer, Query};
use crate::geometry::{UNREACHABLE, in_line_of_sight};
use crate::wire::Bytes;
use crate::{ActorId, Category, Find, Grid, Id, Pos, Rect, Value};

/// Who asks.
#[derive(Clone, Copy)]
pub struct Asker<'a> {
    /// The mod, whose own a bare name is.
    pub owner: &'a str,
    /// The hook's own actor.
    pub actor: Option<ActorId>,
}

/// The fuel that answering has cost, which depends only on the world and the query.
#[derive(Default)]
pub struct Spent(pub u64);

impl Spent {
    pub(super) fn cells(&mut self, cells: usize) {
        self.0 += cells as u64 * 8;
    }

    fn things(&mut self, things: usize) {
        self.0 += things as u64 * 200;
    }
}

/// Answers `query`, or says why it makes no sense. `Could` and `Ask` need the rules, so the caller
/// answers those.
pub fn answer(
    facts: &impl Facts,
    asker: Asker,
    query: &Query,
    spent: &mut Spent,
) -> Result<Answer, String> {
    let viewer = asker.actor.unwrap_or(ActorId::PLAYER);
    let gait = asker.actor.map_or(Gait::WALK, |actor| facts.gait(actor));
    let or_nothing = |answer: Option<Answer>| answer.unwrap_or(Answer::Nothing);
    let number = |number| Answer::Value(Value::Number(number));
    spent.things(1);
    Ok(match query {
        Query::Actor(id) => Answer::Actors(facts.describe_actor(*id, viewer).into_iter().collect()),
        Query::Actors(find) => {
            let find = Search::new(facts, asker, Category::Monster, find)?;
            let found = find.ordered(facts.actors_in(find.area), spent);
            let actors = found.filter_map(|id| facts.describe_actor(id, viewer));
            let side = |faction: &Id| find.faction.as_ref().is_none_or(|wanted| wanted == faction);
            Answer::Actors(
                actors.filter(|it| find.matches(&it.kind, &it.tags) && side(&it.faction)).collect(),
            )
        }
        Query::Item(id) => Answer::Items(facts.describe_item(*id).into_iter().collect()),
        Query::Items(find) => {
            let find = Search::new(facts, asker, Category::Item, find)?;
            let items = find
                .ordered(facts.items_in(find.area), spent)
                .filter_map(|id| facts.describe_item(id));
            Answer::Items(items.filter(|item| find.matches(&item.kind, &item.tags)).collect())
        }
        Query::Inventory(holder) => {
            let items = facts.inventory(*holder);
            spent.things(items.len());
            Answer::Items(items.into_iter().filter_map(|id| facts.describe_item(id)).collect())
        }
        Query::Tile(pos) => or_nothing(facts.tile(*pos, gait).map(Answer::Tile)),
        Query::Tiles(find) => {
            let find = Search::new(facts, asker, Category::Tile, find)?;
            find.cells(spent, |pos| {
                facts.terrain(pos).is_some_and(|(id, tags)| find.matches(id, tags))
            })
        }
        Query::FreeCells(centre, range) => {
            let find =
                Search::new(facts, asker, Category::Tile, &Find::all().near(*centre, *range))?;
            find.cells(spent, |pos| is_free(facts, pos, gait))
        }
        Query::Definition(category, id) => {
            spent.things(10);
            let id = facts.resolve(*category, asker.owner, id).ok();
            or_nothing(id.and_then(|id| facts.definition(*category, &id)).map(Answer::Definition))
        }
        Query::Definitions(category, tag) => {
            spent.things(facts.definitions(*category, None).len());
            Answer::Ids(facts.definitions(*category, tag.as_ref()))
        }
        Query::Stat(actor, stat) => {
            let stat = facts.resolve(Category::Stat, asker.owner, stat)?;
            or_nothing(facts.stat_of(*actor, &stat).map(number))
        }
        Query::LineOfSight(from, to) => {
            spent.cells(from.distance(*to) as usize * 2);
            Answer::Value(Value::Flag(in_line_of_sight(*from, *to, |pos| facts.opaque(pos))))
        }
        Query::LineOfFire(from, to) => {
            spent.cells(from.distance(*to) as usize * 6);
            Answer::Cells(line_of_fire(facts, *from, *to))
        }
        Query::Sight(from, range) => {
            spent.cells(area_around(facts, *from, *range)?.area());
            let seen = sight_from(facts, *from, *range);
            Answer::Cells(seen.iter().filter(|&(_, &seen)| seen).map(|(pos, _)| pos).collect())
        }
        Query::Step(target, away) => {
            let step = asker.actor.and_then(|actor| step(facts, actor, *target, *away, spent));
            or_nothing(step.map(Answer::Action))
        }
        Query::Path(route) => or_nothing(path(facts, route, gait, spent).map(Answer::Cells)),
        Query::Distances(goals, away, area) => {
            let map = distances(facts, goals, *away, gait, spent);
            spent.cells(area.area());
            Answer::Numbers(area.cells().map(|pos| map.at(pos).unwrap_or(UNREACHABLE)).collect())
        }
        Query::Passable(area) => {
            spent.cells(area.area() / 4);
            let open = Grid::from_fn(*area, |pos| u8::from(facts.cost(pos, gait).is_some()));
            Answer::Bytes(Bytes(open.into_values()))
        }
        Query::State(scope, name) => {
            Answer::Bytes(Bytes(facts.state(asker.owner, *scope, name).unwrap_or_default().into()))
        }
        Query::Flag(flag) => number(facts.flag(&flag.within(asker.owner))),
        Query::Setting(setting) => Answer::Value(facts.setting(&setting.within(asker.owner))?),
        Query::Level => Answer::Level(facts.level()),
        Query::Explore => Answer::Nothing,
        Query::Could(_) | Query::Ask(..) => return Err("only a brain can ask that".into()),
        Query::Unknown => return Err("this host does not know that query".into()),
    })
}

fn area_around(facts: &impl Facts, centre: Pos, range: i32) -> Result<Rect, String> {
    if !(0..=1024).contains(&range) {
        return Err(format!("a range of {range} is outside the limit of 0 to 1024"));
    }
    Ok(Rect::around(centre, range).intersection(facts.bounds()))
}

/// A [`Find`] with its names resolved.
struct Search {
    area: Rect,
    near: Option<(Pos, i32)>,
    kind: Option<Id>,
    tag: Option<Id>,
    faction: Option<Id>,
}

impl Search {
    fn new(facts: &impl Facts, asker: Asker, of: Category, find: &Find) -> Result<Self, String> {
        let resolve = |category, name: &Option<Id>| {
            name.as_ref().map(|name| facts.resolve(category, asker.owner, name)).transpose()
        };
        let area = find.near.map(|(centre, range)| area_around(facts, centre, range));
        Ok(Self {
            area: area.unwrap_or(Ok(facts.bounds()))?,
            near: find.near,
            kind: resolve(of, &find.kind)?,
            tag: find.tag.clone(),
            faction: resolve(Category::Faction, &find.faction)?,
        })
    }

    fn matches(&self, kind: &Id, tags: &[Id]) -> bool {
        self.kind.as_ref().is_none_or(|wanted| wanted == kind)
            && self.tag.as_ref().is_none_or(|wanted| tags.contains(wanted))
    }

    fn ordered<T: Ord + Copy>(
        &self,
        mut found: Vec<(T, Pos)>,
        spent: &mut Spent,
    ) -> impl Iterator<Item = T> + use<T> {
        spent.things(found.len());
        match self.near {
            Some((centre, range)) => found = nearest_first(found, centre, range),
            None => found.sort_unstable_by_key(|&(id, _)| id),
        }
        found.into_iter().map(|(id, _)| id)
    }

    fn cells(&self, spent: &mut Spent, wanted: impl Fn(Pos) -> bool) -> Answer {
        spent.cells(self.area.area() / 2);
        let found = self.area.cells().filter(|&pos| wanted(pos)).map(|pos| (pos, pos)).collect();
        Answer::Cells(self.ordered(found, spent).collect())
    }
}
