//! The Keeper, who asks: will you stand in the light?

use super::area_attack::{actors_on, attack_stat};
use super::windup::Windup;
use shiver_sdk::prelude::*;

/// For how many turns he walks and strikes between beams.
const DIMMED_TURNS: u32 = 3;
const MAX_BEAM_CELLS: usize = 50;
/// What his own beam does to him when a lens throws it back.
const BACKFIRE_DAMAGE: i32 = 10;
const BACKFIRE_STUN_TURNS: u32 = 2;

/// Announces a beam, fires it, and fights while the Lamp recovers. At half health the sea takes
/// him.
#[derive(Default, Serialize, Deserialize)]
pub struct Keeper {
    beam: Windup,
    /// How many more turns the Lamp needs to recover.
    dimmed: u32,
}

impl Monster for Keeper {
    fn on_monster_turn(&mut self, turn: &mut Turn) -> Action {
        if self.beam.is_early(turn) {
            return Action::Wait;
        }
        if let Some(cells) = self.beam.release(turn) {
            self.dimmed = DIMMED_TURNS;
            fire_beam(turn, cells);
            return Action::Wait;
        }
        let is_drowned = turn.me().kind.is("drowned_keeper");
        if !is_drowned && turn.me().health_percent() <= 50 {
            drown(turn);
            return Action::Wait;
        }
        // In his own room he always knows where the player is.
        let prey = turn.omniscient().player();
        if self.dimmed == 0
            && let Some(heading) = aim_beam(turn, prey.pos)
        {
            let cells = if is_drowned {
                cells_lit_by(turn, &heading.fan())
            } else {
                cells_lit_by(turn, &[heading])
            };
            let warning = "{me} turns the Lamp on you.";
            return self.beam.announce(turn, cells, warning, "about to shine");
        }
        self.dimmed = self.dimmed.saturating_sub(1);
        turn.think("trimming the wick");
        turn.attack_or_approach(prey)
    }
}

/// The way that a beam goes, as any offset along it. Unlike a `Dir`, it can have any slope.
#[derive(Clone, Copy)]
struct Heading {
    dx: i32,
    dy: i32,
}

impl Heading {
    /// The cell that is `steps` along this heading from `origin`, rounded to the nearest.
    fn cell_at(self, origin: Pos, steps: i32) -> Pos {
        let length = self.dx.abs().max(self.dy.abs()).max(1);
        let scale = |delta: i32| (2 * delta * steps + length).div_euclid(2 * length);
        origin.offset(scale(self.dx), scale(self.dy))
    }

    /// A lens turns a beam as a diagonal mirror would.
    fn turned_by(self, lens: &Tile) -> Self {
        if lens.kind.is("back_lens") {
            Self { dx: self.dy, dy: self.dx }
        } else {
            Self { dx: -self.dy, dy: -self.dx }
        }
    }

    /// This heading, and one a little to each side of it.
    fn fan(self) -> [Self; 3] {
        let Self { dx, dy } = self;
        let right = Self { dx: 2 * dx - dy, dy: 2 * dy + dx };
        let left = Self { dx: 2 * dx + dy, dy: 2 * dy - dx };
        [self, right, left]
    }
}

/// Finds a heading whose beam crosses `prey`, straight or by way of a lens.
fn aim_beam(turn: &Turn, prey: Pos) -> Option<Heading> {
    let here = turn.pos();
    let mut targets = vec![prey];
    targets.extend(turn.tiles(Find::tag("lens")));
    for target in targets {
        let heading = Heading { dx: target.x - here.x, dy: target.y - here.y };
        if target != here && trace_beam(turn, heading).contains(&prey) {
            return Some(heading);
        }
    }
    None
}

/// The cells of one beam from the Keeper, until it meets something solid.
fn trace_beam(turn: &Turn, mut heading: Heading) -> Vec<Pos> {
    let mut cells = Vec::new();
    let mut origin = turn.pos();
    let mut steps = 0;
    while cells.len() < MAX_BEAM_CELLS {
        steps += 1;
        let pos = heading.cell_at(origin, steps);
        let Some(tile) = turn.tile(pos).filter(|tile| !tile.solid) else { break };
        cells.push(pos);
        if tile.has_tag("lens") {
            heading = heading.turned_by(&tile);
            origin = pos;
            steps = 0;
        }
    }
    cells
}

/// The cells that any of the beams cross, each listed once.
fn cells_lit_by(turn: &Turn, headings: &[Heading]) -> Vec<Pos> {
    let mut cells = Vec::new();
    for &heading in headings {
        for pos in trace_beam(turn, heading) {
            if !cells.contains(&pos) {
                cells.push(pos);
            }
        }
    }
    cells
}

/// Burns everyone on `cells`. Someone who stands on a lens is spared, and the Keeper is hurt
/// instead.
fn fire_beam(turn: &Turn, cells: Vec<Pos>) {
    let me = turn.me().id;
    turn.show(cells.clone(), '*', "#fff8c0");
    turn.think("shining");
    for victim in actors_on(turn, &cells) {
        let is_on_lens =
            victim.id != me && turn.tile(victim.pos).is_some_and(|tile| tile.has_tag("lens"));
        if is_on_lens {
            turn.say("The lens throws the beam back, and cracks. {me} reels!");
            turn.set_tile(victim.pos, Cell::of("core:floor").name("cracked lens").glyph(','));
            turn.add_status(me, "core:stunned", BACKFIRE_STUN_TURNS);
            turn.damage_by(me, BACKFIRE_DAMAGE, "light");
        } else {
            turn.damage_by(victim.id, 2 * attack_stat(turn), "light");
        }
    }
}

/// Starts the second half of the fight: the tide comes in, and two of the dead rise at a distance.
fn drown(turn: &Turn) {
    turn.say("The Lamp cracks, the walls give, and the sea pours in and through him.");
    turn.transform(turn.me().id, "drowned_keeper");
    turn.signal("surge");
    for &pos in turn.free_cells(turn.pos(), 5).iter().rev().step_by(5).take(2) {
        turn.spawn(Spawn::new("risen", pos));
    }
}

/// When its monster dies, the Lamp can be lit.
#[derive(Default, Serialize, Deserialize)]
pub struct LastLight;

impl Behaviour for LastLight {
    const TOPICS: &[Topic] = &[Topic::Died];

    fn on_event(&mut self, cx: &mut Context, _: &Event) {
        cx.start_encounter("relight");
    }
}
