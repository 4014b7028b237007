//! Missiles and blasts, frame by frame.

use shiver_sdk::{Flash, Pos};

/// The most frames that a missile takes, and how many a blast takes to spread and then lingers.
const FLIGHT: usize = 8;
const SPREADING: usize = 3;
const LINGERING: usize = 4;

/// The cells that `flash` lights in a frame. Once there are none, it is over.
pub fn lit(flash: &Flash, frame: usize) -> Vec<Pos> {
    let cells = &flash.cells;
    let Some(&first) = cells.first().filter(|_| frame < FLIGHT.max(SPREADING + LINGERING)) else {
        return Vec::new();
    };
    if flash.travels {
        return cells.chunks(cells.len().div_ceil(FLIGHT)).nth(frame).unwrap_or_default().into();
    }
    let radius = cells.iter().map(|&pos| first.distance(pos) as usize).max().unwrap_or(0);
    let is_reached = |pos: &Pos| first.distance(*pos) as usize * SPREADING <= radius * frame;
    cells.iter().copied().filter(is_reached).filter(|_| frame < SPREADING + LINGERING).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn frames(length: i32, travels: bool) -> Vec<usize> {
        let mut flash = Flash::default();
        (flash.cells, flash.travels) = ((0..length).map(|x| Pos::new(x, 0)).collect(), travels);
        (0..).map(|frame| lit(&flash, frame).len()).take_while(|&lit| lit > 0).collect()
    }

    #[test]
    fn a_missile_crosses_each_cell_and_a_blast_grows() {
        assert_eq!(frames(3, true), [1, 1, 1]);
        assert_eq!(frames(800, true), [100; 8]);
        assert_eq!(frames(4, false), [1, 2, 3, 4, 4, 4, 4]);
    }
}
