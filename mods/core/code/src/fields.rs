//! Fire, what drifts, and water.

use shiver_sdk::prelude::*;

/// For how many turns a cell that catches burns, and whoever stands on it.
const BLAZE: u8 = 3;
const ALIGHT: u32 = 3;
const DRYING: u32 = 6;

/// A fire's intensity is how many turns it has left.
#[derive(Default, Serialize, Deserialize)]
pub struct Fire;

impl Behaviour for Fire {
    const TOPICS: &[Topic] = &[Topic::Field];

    fn on_field_turn(&mut self, cx: &mut Context, fire: &mut Field) {
        let (mut smoking, mut cleared) = (Vec::new(), Vec::new());
        for (pos, left) in fire.cells() {
            let Some(tile) = cx.tile(pos).filter(|tile| !tile.has_tag("wet") && !tile.solid) else {
                fire.set(pos, 0);
                continue;
            };
            fire.set(pos, left - 1);
            if tile.has_tag("flammable") {
                cx.set_tile(pos, "ashes");
            }
            cleared.extend((tile.field("gas") > 0).then_some(pos));
            smoking.extend((left == 1 && cx.dice().chance(25)).then_some(pos));
            for near in Dir::STRAIGHT.map(|dir| pos + dir) {
                if fire.at(near) == 0 && cx.tile(near).is_some_and(|tile| catches(&tile, cx.dice()))
                {
                    fire.set(near, BLAZE);
                }
            }
        }
        for (field, cells, intensity) in [("gas", cleared, 0), ("smoke", smoking, 4)] {
            if !cells.is_empty() {
                cx.set_field(field, cells, intensity);
            }
        }
        let is_dry = |it: &&Actor| {
            !it.has_status("wet") && cx.tile(it.pos).is_some_and(|tile| !tile.has_tag("wet"))
        };
        standing_in(cx, fire)
            .iter()
            .filter(is_dry)
            .for_each(|it| cx.add_status(it.id, "burning", ALIGHT));
    }
}

fn catches(tile: &Tile, dice: &Dice) -> bool {
    let is_gassy = tile.field("gas") > 0 && !tile.has_tag("wet");
    is_gassy || tile.has_tag("volatile") || (tile.has_tag("flammable") && dice.chance(60))
}

fn standing_in(cx: &Context, field: &Field) -> Vec<Actor> {
    let mut actors = cx.omniscient().actors(Find::all());
    actors.retain(|actor| field.at(actor.pos) > 0);
    actors
}

/// Spreads and thins. It gives its field's `grants` to all in it who breathe.
#[derive(Default, Serialize, Deserialize)]
pub struct Drift;

impl Behaviour for Drift {
    const TOPICS: &[Topic] = &[Topic::Field];

    fn on_field_turn(&mut self, cx: &mut Context, cloud: &mut Field) {
        for (pos, thickness) in cloud.cells() {
            cloud.set(pos, thickness - 1);
            let thinner = thickness.saturating_sub(3);
            for near in Dir::STRAIGHT.map(|dir| pos + dir) {
                if cloud.at(near) < thinner && cx.tile(near).is_some_and(|tile| !tile.solid) {
                    cloud.set(near, thinner);
                }
            }
        }
        let Some(def) = cx.own_kind().and_then(|kind| cx.definition(Category::Field, kind)) else {
            return;
        };
        let breathes = |it: &&Actor| !it.has_tag("undead") && !it.has_tag("breathless");
        standing_in(cx, cloud)
            .iter()
            .filter(breathes)
            .for_each(|it| crate::items::grant(cx, &def, it.id));
    }
}

/// A tile that wets whoever enters it.
#[derive(Default, Serialize, Deserialize)]
pub struct Soak;

impl Behaviour for Soak {
    const TOPICS: &[Topic] = &[Topic::Moved];

    fn on_event(&mut self, cx: &mut Context, _: &Event) {
        let wader = cx.own_actor().and_then(|id| cx.omniscient().actor(id));
        if let Some(wader) = wader.filter(|it| !it.has_tag("swimmer") && !it.has_tag("flier")) {
            cx.add_status(wader.id, "wet", DRYING);
        }
    }
}
