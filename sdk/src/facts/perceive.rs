//! What an actor sees.

use super::moving::is_free;
use super::{Facts, Gait};
use crate::abi::Perception;
use crate::geometry::{can_step, field_of_view, in_line_of_sight, line};
use crate::{ActorId, Dir, Grid, Pos, Rect, Stance};

/// How many enemies a view holds, and as many other actors and items. In a crowd the nearest are
/// kept, so that reading a view never takes much of a hook's fuel.
const IN_VIEW: usize = 32;

/// Whether an actor at `eye` with `sight` has a clear view of `pos`.
fn in_sight(facts: &impl Facts, eye: Pos, sight: i32, pos: Pos) -> bool {
    eye.within(pos, sight) && in_line_of_sight(eye, pos, |pos| facts.opaque(pos))
}

fn concealed(facts: &impl Facts, viewer: ActorId, other: ActorId) -> bool {
    facts.hidden(other) && facts.stance(viewer, other) != Stance::Ally
}

/// Whether `viewer` sees `other`.
pub fn sees(facts: &impl Facts, viewer: ActorId, other: ActorId) -> bool {
    facts.position(other).is_some_and(|pos| sees_cell(facts, viewer, pos))
        && !concealed(facts, viewer, other)
}

/// Whether `viewer` sees what stands on `pos`.
pub fn sees_cell(facts: &impl Facts, viewer: ActorId, pos: Pos) -> bool {
    let eyes = facts.position(viewer).zip(facts.stat_of(viewer, "sight"));
    eyes.is_some_and(|(eye, sight)| in_sight(facts, eye, sight, pos))
}

/// Which cells around `viewer` it sees.
pub fn sight_of(facts: &impl Facts, viewer: ActorId) -> Grid<bool> {
    let eyes = facts.position(viewer).zip(facts.stat_of(viewer, "sight"));
    eyes.map(|(eye, sight)| sight_from(facts, eye, sight)).unwrap_or_default()
}

pub(super) fn sight_from(facts: &impl Facts, eye: Pos, range: i32) -> Grid<bool> {
    let mut seen = Grid::filled(Rect::around(eye, range).intersection(facts.bounds()), false);
    let reveal = |pos| _ = seen.get_mut(pos).map(|seen| *seen = true);
    field_of_view(eye, range, |pos| facts.opaque(pos), reveal);
    seen
}

/// The cells that a missile crosses after `from`: up to `to`, the first actor, or the last cell
/// before something solid.
pub fn line_of_fire(facts: &impl Facts, from: Pos, to: Pos) -> Vec<Pos> {
    let stops = |pos| facts.solid(pos) || facts.actor_at(pos).is_some();
    let mut cells = line(from, to, stops);
    if cells.iter().any(|&pos| pos != to && stops(pos)) {
        cells = line(from, to, |pos| facts.solid(pos));
    }
    if let Some(stop) = cells.iter().position(|&pos| stops(pos)) {
        cells.truncate(stop + usize::from(!facts.solid(cells[stop])));
    }
    cells
}

/// Those of `found` within `range` of `centre`, nearest first and then by id.
pub(super) fn nearest_first<T: Ord + Copy>(
    mut found: Vec<(T, Pos)>,
    centre: Pos,
    range: i32,
) -> Vec<(T, Pos)> {
    found.retain(|&(_, pos)| centre.within(pos, range));
    found.sort_unstable_by_key(|&(id, pos)| (centre.distance_squared(pos), id));
    found
}

/// All that `id` knows at the start of its turn.
pub fn perceive(facts: &impl Facts, id: ActorId) -> Option<Perception> {
    let me = facts.describe_actor(id, id)?;
    let (eye, sight) = (me.pos, facts.stat_of(id, "sight")?);
    let area = Rect::around(eye, sight).intersection(facts.bounds());

    let mut actors = Vec::new();
    let mut room = [IN_VIEW; 2];
    for (other, pos) in nearest_first(facts.actors_in(area), eye, sight) {
        let room = &mut room[usize::from(facts.stance(id, other) == Stance::Enemy)];
        if other != id
            && *room > 0
            && !concealed(facts, id, other)
            && in_sight(facts, eye, sight, pos)
        {
            *room -= 1;
            actors.extend(facts.describe_actor(other, id));
        }
    }
    let items = nearest_first(facts.items_in(area), eye, sight)
        .into_iter()
        .filter(|&(_, pos)| in_sight(facts, eye, sight, pos))
        .filter_map(|(item, _)| facts.describe_item(item))
        .take(IN_VIEW)
        .collect();

    let gait = facts.gait(id);
    let directions = |allowed: &dyn Fn(Dir) -> bool| {
        let all = facts.steps().directions().iter();
        all.filter(|&&dir| allowed(dir)).fold(0, |bits, &dir| bits | 1 << dir as u8)
    };
    let (last_action, refusal) = facts.last_action(id);
    Some(Perception {
        actors,
        items,
        noises: facts.heard(id),
        free: directions(&|dir| is_free(facts, eye + dir, gait) && walks(facts, eye, dir, gait)),
        reachable: directions(&|dir| can_step(eye, dir, |side| !facts.solid(side))),
        reach: facts.stat_of(id, "reach")?,
        last_action,
        refusal,
        me,
    })
}

/// Whether terrain lets an actor at `from` step in `dir`.
pub(super) fn walks(facts: &impl Facts, from: Pos, dir: Dir, gait: Gait) -> bool {
    facts.cost(from + dir, gait).is_some()
        && can_step(from, dir, |side| facts.cost(side, gait).is_some())
}
