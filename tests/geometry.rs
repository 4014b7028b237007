//! Sight and paths against outside data: maps and path lengths from the Moving AI grid benchmarks
//! (N. Sturtevant, 2012), and sight from Albert Ford's symmetric shadowcasting.

use crate::rig::{Stage, files_in, repository};
use shiver_sdk::geometry::{Steps, find_path};
use shiver_sdk::{Grid, Pos, Rect};
use std::fs::read_to_string;
use std::path::Path;

fn open_cells(map: &Path) -> Grid<bool> {
    let text = read_to_string(map).unwrap();
    let rows: Vec<&str> = text.lines().skip(4).collect();
    let bounds = Rect::new(0, 0, rows[0].len() as i32, rows.len() as i32);
    Grid::from_values(bounds, rows.concat().bytes().map(|cell| cell == b'.').collect()).unwrap()
}

#[test]
#[ignore = "reads ../shared/data"]
fn the_players_sight_matches_the_reference() {
    let mut checked = 0;
    for path in files_in(&repository("../shared/data/fov"), "fov") {
        let name = path.file_stem().unwrap().display();
        let open = open_cells(&repository(&format!("../shared/data/movingai/{name}.map")));
        for case in read_to_string(&path).unwrap().trim().split("\n\n") {
            let (origin, expected) = case.split_once('\n').unwrap();
            let numbers: Vec<i32> = origin.split(' ').filter_map(|it| it.parse().ok()).collect();
            let mut map = String::new();
            for (pos, &is_open) in open.iter() {
                map.extend((pos.x == 0).then_some('\n'));
                let is_origin = pos == Pos::new(numbers[0], numbers[1]);
                map.push(if is_origin { '@' } else { ['#', '.'][usize::from(is_open)] });
            }
            let run = Stage::default().open(&format!("map = '''{map}'''\nplayer.sight = 1024"));
            assert_eq!(run.0.summary().visible.join("\n"), expected, "{name}, {origin}");
            checked += 1;
        }
    }
    assert_eq!(checked, 60);
}

#[test]
#[ignore = "reads ../shared/data"]
fn paths_are_as_short_as_the_benchmarks_say() {
    let (steps, mut checked) = (Steps { straight: 100_000, diagonal: Some(141_421) }, 0);
    for map in files_in(&repository("../shared/data/movingai"), "map") {
        let open = open_cells(&map);
        for case in read_to_string(map.with_extension("map.scen")).unwrap().lines().skip(1) {
            let numbers: Vec<f64> =
                case.split_whitespace().skip(4).map(|it| it.parse().unwrap()).collect();
            let &[x, y, to_x, to_y, expected] = &numbers[..] else { continue };
            let (from, to) = (Pos::new(x as i32, y as i32), Pos::new(to_x as i32, to_y as i32));
            let cost = |pos| open.get(pos)?.then_some(100);
            let cells = find_path(open.bounds(), from, to, steps, cost).unwrap().cells;
            assert_eq!(cells.last().unwrap_or(&from), &to);
            let hops = [from].into_iter().chain(cells.clone()).zip(cells);
            let length: f64 = hops.map(|(a, b)| f64::from(a.distance_squared(b)).sqrt()).sum();
            assert!((length - expected).abs() <= 0.01, "{case}: found {length}");
            checked += 1;
        }
    }
    assert_eq!(checked, 4403);
}
