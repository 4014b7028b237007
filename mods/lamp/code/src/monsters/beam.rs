//! Where the Keeper's beam goes, by way of the lenses.

use shiver_sdk::prelude::*;

const MAX_BEAM_CELLS: usize = 50;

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

/// The cells that the Keeper would light from `here` to catch `prey`: one beam, or three if
/// `is_cracked`. This is `None` if no beam can reach the prey.
pub fn beam_at(cx: &Context, here: Pos, prey: Pos, is_cracked: bool) -> Option<Vec<Pos>> {
    let headings = aim_beam(cx, here, prey)?.fan();
    let beams = if is_cracked { &headings[..] } else { &headings[..1] };
    Some(cells_lit_by(cx, here, beams))
}

/// Finds a heading whose beam crosses `prey`, straight or by way of a lens.
fn aim_beam(cx: &Context, here: Pos, prey: Pos) -> Option<Heading> {
    let mut targets = vec![prey];
    targets.extend(cx.tiles(Find::tag("lens")));
    for target in targets {
        let heading = Heading { dx: target.x - here.x, dy: target.y - here.y };
        if target != here && trace_beam(cx, here, heading).contains(&prey) {
            return Some(heading);
        }
    }
    None
}

/// The cells of one beam from `origin`, until it meets something solid.
fn trace_beam(cx: &Context, mut origin: Pos, mut heading: Heading) -> Vec<Pos> {
    let mut cells = Vec::new();
    let mut steps = 0;
    while cells.len() < MAX_BEAM_CELLS {
        steps += 1;
        let pos = heading.cell_at(origin, steps);
        let Some(tile) = cx.tile(pos).filter(|tile| !tile.solid) else { break };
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
fn cells_lit_by(cx: &Context, origin: Pos, headings: &[Heading]) -> Vec<Pos> {
    let mut cells = Vec::new();
    for &heading in headings {
        for pos in trace_beam(cx, origin, heading) {
            if !cells.contains(&pos) {
                cells.push(pos);
            }
        }
    }
    cells
}
