//! Missiles and blasts, frame by frame.

use shiver_sdk::{Flash, Pos};

const MAX_MISSILE_FRAMES: usize = 8;
/// How many frames a blast takes to spread, and for how many more it stays.
const SPREAD_FRAMES: usize = 3;
const LINGER_FRAMES: usize = 4;

/// The cells that `flash` lights in a frame. Once there are none, it is over.
pub fn lit_cells(flash: &Flash, frame: usize) -> Vec<Pos> {
    if flash.travels {
        missile_cells(&flash.cells, frame)
    } else {
        blast_cells(&flash.cells, frame)
    }
}

fn missile_cells(path: &[Pos], frame: usize) -> Vec<Pos> {
    if path.is_empty() {
        return Vec::new();
    }
    let cells_per_frame = path.len().div_ceil(MAX_MISSILE_FRAMES);
    path.chunks(cells_per_frame).nth(frame).unwrap_or_default().into()
}

/// A blast spreads from the first of its cells.
fn blast_cells(cells: &[Pos], frame: usize) -> Vec<Pos> {
    if cells.is_empty() || frame >= SPREAD_FRAMES + LINGER_FRAMES {
        return Vec::new();
    }
    let distance = |pos: Pos| cells[0].distance(pos) as usize;
    let radius = cells.iter().copied().map(distance).max().unwrap_or(0);
    cells.iter().copied().filter(|&pos| distance(pos) * SPREAD_FRAMES <= radius * frame).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn frames(length: i32, travels: bool) -> Vec<usize> {
        let mut flash = Flash::default();
        flash.cells = (0..length).map(|x| Pos::new(x, 0)).collect();
        flash.travels = travels;
        (0..).map(|frame| lit_cells(&flash, frame).len()).take_while(|&lit| lit > 0).collect()
    }

    #[test]
    fn a_missile_crosses_each_cell_and_a_blast_grows() {
        assert_eq!(frames(3, true), [1, 1, 1]);
        assert_eq!(frames(800, true), [100; 8]);
        assert_eq!(frames(4, false), [1, 2, 3, 4, 4, 4, 4]);
    }
}
