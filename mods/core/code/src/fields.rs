//! Fire, drifting clouds, and the water that puts fire out.

use crate::properties::grant_status;
use shiver_sdk::prelude::*;

/// For how many turns a cell burns once it has caught fire.
const CELL_BURN_TURNS: u8 = 3;
/// For how many turns an actor burns after standing in a fire.
const ACTOR_BURN_TURNS: u32 = 3;
/// For how many turns an actor stays wet after entering water.
const WET_TURNS: u32 = 6;
const SMOKE_THICKNESS: u8 = 4;

/// Spreads, burns out, and sets alight whoever stands in it. A fire's intensity is how many turns
/// it has left.
#[derive(Default, Serialize, Deserialize)]
pub struct Fire;

impl Behaviour for Fire {
    const TOPICS: &[Topic] = &[Topic::Field];

    fn on_field_turn(&mut self, cx: &mut Context, fire: &mut Field) {
        burn_cells(cx, fire);
        burn_actors(cx, fire);
    }
}

fn burn_cells(cx: &Context, fire: &mut Field) {
    let mut burnt_gas = Vec::new();
    let mut new_smoke = Vec::new();
    for (pos, turns_left) in fire.cells() {
        let Some(tile) = cx.tile(pos).filter(|tile| !tile.has_tag("wet") && !tile.solid) else {
            fire.set(pos, 0);
            continue;
        };
        fire.set(pos, turns_left - 1);
        if tile.has_tag("flammable") {
            cx.set_tile(pos, "ashes");
        }
        if tile.field("gas") > 0 {
            burnt_gas.push(pos);
        }
        if turns_left == 1 && cx.dice().chance(25) {
            new_smoke.push(pos);
        }
        for dir in Dir::STRAIGHT {
            let neighbour = pos + dir;
            if fire.at(neighbour) == 0 && catches_fire(cx, neighbour) {
                fire.set(neighbour, CELL_BURN_TURNS);
            }
        }
    }
    if !burnt_gas.is_empty() {
        cx.set_field("gas", burnt_gas, 0);
    }
    if !new_smoke.is_empty() {
        cx.set_field("smoke", new_smoke, SMOKE_THICKNESS);
    }
}

/// Gas and volatile tiles always catch fire from a neighbour, and flammable tiles often do.
fn catches_fire(cx: &Context, pos: Pos) -> bool {
    let Some(tile) = cx.tile(pos) else { return false };
    let is_gassy = tile.field("gas") > 0 && !tile.has_tag("wet");
    is_gassy || tile.has_tag("volatile") || (tile.has_tag("flammable") && cx.dice().chance(60))
}

fn burn_actors(cx: &Context, fire: &Field) {
    for actor in actors_in(cx, fire) {
        let is_dry =
            !actor.has_status("wet") && cx.tile(actor.pos).is_some_and(|tile| !tile.has_tag("wet"));
        if is_dry {
            cx.add_status(actor.id, "burning", ACTOR_BURN_TURNS);
        }
    }
}

fn actors_in(cx: &Context, field: &Field) -> Vec<Actor> {
    let mut actors = cx.omniscient().actors(Find::all());
    actors.retain(|actor| field.at(actor.pos) > 0);
    actors
}

/// A cloud that spreads and thins. Everyone in it who breathes gets the status that its field
/// `grants`.
#[derive(Default, Serialize, Deserialize)]
pub struct Drift;

impl Behaviour for Drift {
    const TOPICS: &[Topic] = &[Topic::Field];

    fn on_field_turn(&mut self, cx: &mut Context, cloud: &mut Field) {
        spread_cloud(cx, cloud);
        let Some(kind) = cx.own_kind() else { return };
        let Some(definition) = cx.definition(Category::Field, kind) else { return };
        for actor in actors_in(cx, cloud) {
            let breathes = !actor.has_tag("undead") && !actor.has_tag("breathless");
            if breathes {
                grant_status(cx, &definition, actor.id);
            }
        }
    }
}

fn spread_cloud(cx: &Context, cloud: &mut Field) {
    for (pos, thickness) in cloud.cells() {
        cloud.set(pos, thickness - 1);
        let thinner = thickness.saturating_sub(3);
        for dir in Dir::STRAIGHT {
            let neighbour = pos + dir;
            if cloud.at(neighbour) < thinner && cx.tile(neighbour).is_some_and(|tile| !tile.solid) {
                cloud.set(neighbour, thinner);
            }
        }
    }
}

/// A tile that wets whoever enters it, unless they swim or fly.
#[derive(Default, Serialize, Deserialize)]
pub struct Soak;

impl Behaviour for Soak {
    const TOPICS: &[Topic] = &[Topic::Moved];

    fn on_event(&mut self, cx: &mut Context, _: &Event) {
        let Some(id) = cx.own_actor() else { return };
        let Some(wader) = cx.omniscient().actor(id) else { return };
        if !wader.has_tag("swimmer") && !wader.has_tag("flier") {
            cx.add_status(wader.id, "wet", WET_TURNS);
        }
    }
}
