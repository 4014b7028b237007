//! Properties that hold between sight, lines, paths and distance maps on random maps.

use super::*;
use proptest::prelude::*;
use std::collections::BTreeSet;

/// Runs the same `cases` every time, and writes no file.
pub(crate) fn seeded(cases: u32) -> ProptestConfig {
    let rng_seed = prop::test_runner::RngSeed::Fixed(1);
    ProptestConfig { cases, rng_seed, failure_persistence: None, ..ProptestConfig::default() }
}

const BOUNDS: Rect = Rect::new(0, 0, 14, 11);

/// Random maps that hold each cell's cost, with `None` for a wall.
fn maps() -> impl Strategy<Value = Grid<Option<u32>>> {
    let cell = prop_oneof![2 => Just(None), 8 => Just(Some(100)), 1 => Just(Some(250))];
    prop::collection::vec(cell, BOUNDS.area())
        .prop_map(|cells| Grid::from_values(BOUNDS, cells).unwrap())
}

fn cost(map: &Grid<Option<u32>>) -> impl Fn(Pos) -> Option<u32> + Copy {
    |pos| map.get(pos).copied().flatten()
}

fn open_cells(map: &Grid<Option<u32>>) -> Vec<Pos> {
    BOUNDS.cells().filter(|&pos| map[pos].is_some()).collect()
}

fn seen_from(map: &Grid<Option<u32>>, origin: Pos, range: i32) -> BTreeSet<Pos> {
    let mut seen = BTreeSet::new();
    let is_wall = |pos| cost(map)(pos).is_none();
    field_of_view(origin, range, is_wall, |pos| {
        seen.insert(pos);
    });
    seen
}

proptest! {
    #![proptest_config(seeded(48))]

    #[test]
    fn sight_between_open_cells_is_symmetric(map in maps(), range in 0..20) {
        let sight = Grid::from_fn(BOUNDS, |pos| seen_from(&map, pos, range));
        let open = open_cells(&map);
        for &a in &open {
            for &b in &open {
                prop_assert_eq!(sight[a].contains(&b), sight[b].contains(&a), "{} and {}", a, b);
            }
        }
    }

    #[test]
    fn a_line_of_sight_agrees_with_the_field_of_view(map in maps()) {
        let open = open_cells(&map);
        for &a in &open {
            let seen = seen_from(&map, a, 100);
            for &b in &open {
                let clear = in_line_of_sight(a, b, |pos| cost(&map)(pos).is_none());
                prop_assert_eq!(clear, seen.contains(&b), "{} to {}", a, b);
            }
        }
    }

    #[test]
    fn paths_cost_what_distance_maps_say(map in maps(), diagonals: bool) {
        let steps = if diagonals { Steps::EIGHT_WAY } else { Steps::FOUR_WAY };
        let open = open_cells(&map);
        let goal = open[open.len() / 2];
        let distances = DistanceMap::toward(BOUNDS, &[goal], steps, cost(&map));
        for &start in &open {
            let path = find_path(BOUNDS, start, goal, steps, cost(&map));
            prop_assert_eq!(path.as_ref().map(|path| path.cost), distances.at(start));
            if let Some(path) = path {
                let paid: u32 = path.cells.iter().filter_map(|&pos| map[pos]).sum();
                prop_assert_eq!(paid, path.cost);
            }
        }
    }
}

#[test]
fn range_is_a_disc_with_its_rim() {
    let seen = seen_from(&Grid::filled(BOUNDS, Some(100)), Pos::new(0, 0), 5);
    assert!(seen.contains(&Pos::new(3, 4)) && seen.contains(&Pos::new(5, 0)));
    assert!(!seen.contains(&Pos::new(4, 4)) && !seen.contains(&Pos::new(5, 1)));
}

#[test]
fn every_direction_has_its_opposite() {
    for dir in Dir::ALL {
        assert_eq!(Pos::default() + dir + dir.opposite(), Pos::default());
    }
}
