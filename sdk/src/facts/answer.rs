//! Answers each query, and charges its price in fuel.

use super::light::light_at;
use super::perceive::{seen_actors, seen_items};
use super::reach::line_of_fire;
use super::routes::{cheapest_path, distance_map};
use super::search::{Search, area_around};
use super::sight::sight_from;
use super::standing::is_free;
use super::step::choose_step;
use super::{Facts, FuelSpent, Gait};
use crate::abi::{Answer, Query};
use crate::geometry::{UNREACHABLE, in_line_of_sight};
use crate::wire::Bytes;
use crate::{ActorId, Category, Find, Grid, Id, Pos, Subject, Value};

/// Finding the lights near a cell is charged as looking at this many cells.
const CELLS_PER_LIGHT_QUERY: usize = 200;

/// The hook that a query comes from.
#[derive(Clone, Copy)]
pub struct QueryOrigin<'a> {
    /// The hook's mod. A name with no `mod:` prefix means one of this mod's definitions.
    pub owner: &'a str,
    /// The hook's own actor.
    pub actor: Option<ActorId>,
}

/// Answers `query` and adds its price to `fuel`, or says why the query makes no sense.
///
/// `Could` and `Ask` need the rules, so the caller must answer those itself.
pub fn answer_query(
    facts: &impl Facts,
    origin: QueryOrigin,
    query: &Query,
    fuel: &mut FuelSpent,
) -> Result<Answer, String> {
    let owner = origin.owner;
    let viewer = origin.actor.unwrap_or(ActorId::PLAYER);
    let gait = origin.actor.map_or(Gait::WALK, |actor| facts.gait(actor));
    fuel.charge_objects(1);
    Ok(match query {
        Query::Actor(id) => Answer::Actors(facts.describe_actor(*id, viewer).into_iter().collect()),
        Query::Actors(find) => {
            let search = Search::new(facts, owner, Category::Monster, find)?;
            Answer::Actors(search.actors(facts, viewer, fuel))
        }
        Query::Item(id) => Answer::Items(facts.describe_item(*id).into_iter().collect()),
        Query::Items(find) => {
            let search = Search::new(facts, owner, Category::Item, find)?;
            Answer::Items(search.items(facts, fuel))
        }
        Query::Inventory(holder) => {
            let items = facts.inventory(*holder);
            fuel.charge_objects(items.len());
            Answer::Items(items.into_iter().filter_map(|id| facts.describe_item(id)).collect())
        }
        Query::Tile(pos) => facts.tile(*pos, gait).map_or(Answer::Nothing, Answer::Tile),
        Query::Tiles(find) => {
            let search = Search::new(facts, owner, Category::Tile, find)?;
            Answer::Cells(search.tiles(facts, fuel))
        }
        Query::FreeCells(centre, range) => {
            let find = Find::all().near(*centre, *range);
            let search = Search::new(facts, owner, Category::Tile, &find)?;
            Answer::Cells(search.cells_where(fuel, |pos| is_free(facts, pos, gait)))
        }
        Query::Definition(category, name) => {
            fuel.charge_objects(10);
            look_up_definition(facts, owner, *category, name)
        }
        Query::Definitions(category, tag) => {
            fuel.charge_objects(facts.definitions(*category, None).len());
            Answer::Ids(facts.definitions(*category, tag.as_ref()))
        }
        Query::Stat(actor, stat) => {
            let stat = facts.resolve(Category::Stat, owner, stat)?;
            facts.stat_of(*actor, &stat).map_or(Answer::Nothing, number_answer)
        }
        Query::LineOfSight(from, to) => {
            fuel.charge_cells(from.distance(*to) as usize * 2);
            Answer::Value(Value::Flag(in_line_of_sight(*from, *to, |pos| facts.opaque(pos))))
        }
        Query::LineOfFire(from, to) => {
            fuel.charge_cells(from.distance(*to) as usize * 6);
            Answer::Cells(line_of_fire(facts, *from, *to))
        }
        Query::Sight(from, range) => {
            fuel.charge_cells(area_around(facts, *from, *range)?.area());
            Answer::Cells(visible_cells(facts, *from, *range))
        }
        Query::Step(target, away) => {
            let Some(actor) = origin.actor else { return Ok(Answer::Nothing) };
            choose_step(facts, actor, *target, *away, fuel).map_or(Answer::Nothing, Answer::Action)
        }
        Query::Path(route) => {
            cheapest_path(facts, route, gait, fuel).map_or(Answer::Nothing, Answer::Cells)
        }
        Query::Distances(goals, away, area) => {
            let map = distance_map(facts, goals, *away, gait, fuel);
            fuel.charge_cells(area.area());
            Answer::Numbers(area.cells().map(|pos| map.at(pos).unwrap_or(UNREACHABLE)).collect())
        }
        Query::Passable(area) => {
            fuel.charge_cells(area.area() / 4);
            let passable = Grid::from_fn(*area, |pos| u8::from(facts.cost(pos, gait).is_some()));
            Answer::Bytes(Bytes(passable.into_values()))
        }
        Query::State(scope, name) => {
            let stored = facts.state(owner, *scope, name).unwrap_or_default();
            Answer::Bytes(Bytes(stored.to_vec()))
        }
        Query::Flag(flag) => number_answer(facts.flag(&flag.within(owner))),
        Query::Setting(setting) => Answer::Value(facts.setting(&setting.within(owner))?),
        Query::Level => Answer::Level(facts.level()),
        Query::Light(pos) => {
            fuel.charge_cells(CELLS_PER_LIGHT_QUERY);
            number_answer(if facts.knows_light_at(*pos) { light_at(facts, *pos).into() } else { 0 })
        }
        Query::Overrides(subject) => {
            fuel.charge_objects(10);
            Answer::Overrides(facts.overrides(&resolve_subject(facts, owner, subject)?).into())
        }
        Query::Name(subject) => match facts.name_of(&resolve_subject(facts, owner, subject)?) {
            Some(name) => Answer::Value(Value::Text(name)),
            None => Answer::Nothing,
        },
        Query::SeenActors => Answer::Actors(seen_actors(facts, viewer, fuel)),
        Query::SeenItems => Answer::Items(seen_items(facts, viewer, fuel)),
        // Only a bot explores, and the host answers a bot's `Explore` before it gets here.
        Query::Explore => Answer::Nothing,
        Query::Could(_) | Query::Ask(..) => return Err("only a brain can ask that".into()),
        Query::Unknown => return Err("this host does not know that query".into()),
    })
}

fn resolve_subject(facts: &impl Facts, owner: &str, subject: &Subject) -> Result<Subject, String> {
    let Subject::Kind(category, name) = subject else { return Ok(subject.clone()) };
    Ok(Subject::Kind(*category, facts.resolve(*category, owner, name)?))
}

fn number_answer(number: i32) -> Answer {
    Answer::Value(Value::Number(number))
}

/// An unknown name is no fault here, so that a mod can ask whether something is defined.
fn look_up_definition(facts: &impl Facts, owner: &str, category: Category, name: &Id) -> Answer {
    let Ok(id) = facts.resolve(category, owner, name) else { return Answer::Nothing };
    facts.definition(category, &id).map_or(Answer::Nothing, Answer::Definition)
}

/// The cells that can be seen from `eye`, in reading order.
fn visible_cells(facts: &impl Facts, eye: Pos, range: i32) -> Vec<Pos> {
    let sight = sight_from(facts, eye, range);
    sight.iter().filter(|&(_, &is_seen)| is_seen).map(|(pos, _)| pos).collect()
}
