//! Sight and paths against outside data: maps and path lengths from the Moving AI grid benchmarks
//! (N. Sturtevant, 2012), and sight from Albert Ford's symmetric shadowcasting.
//!
//! Only this module reads `../shared`. Its tests fail without that data, so skip them by the module's name.

use crate::rig::{Stage, files_in, repository, sized};
use shiver_sdk::geometry::{Steps, find_path};
use shiver_sdk::{Grid, Pos, Rect};
use std::fs::read_to_string;
use std::path::{Path, PathBuf};

/// A folder of the outside data, which must be there.
#[track_caller]
fn data_folder(name: &str) -> PathBuf {
    let folder = repository("../shared/data").join(name);
    assert!(
        folder.is_dir(),
        "the outside data is missing from {}; `--skip outside_data` leaves these tests out",
        folder.display()
    );
    folder
}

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
    for path in files_in(&data_folder("fov"), "fov") {
        let name = path.file_stem().unwrap().display();
        let open = open_cells(&data_folder("movingai").join(format!("{name}.map")));
        for case in read_to_string(&path).unwrap().trim().split("\n\n") {
            let (origin, expected) = case.split_once('\n').unwrap();
            let numbers: Vec<i32> =
                origin.split(' ').filter_map(|word| word.parse().ok()).collect();
            let mut map = String::new();
            for (pos, &is_open) in open.iter() {
                if pos.x == 0 {
                    map.push('\n');
                }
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
fn sampled_paths_are_as_short_as_the_benchmarks_say() {
    let steps = Steps { straight: 100_000, diagonal: Some(141_421) };
    let mut cases = 0;
    for map in files_in(&data_folder("movingai"), "map") {
        let open = open_cells(&map);
        for case in read_to_string(map.with_extension("map.scen")).unwrap().lines().skip(1) {
            let numbers: Vec<f64> =
                case.split_whitespace().skip(4).map(|word| word.parse().unwrap()).collect();
            // The count at the end shows that only blank lines are passed over.
            let &[x, y, to_x, to_y, expected] = &numbers[..] else { continue };
            cases += 1;
            if cases % sized(10, 1) != 0 {
                continue;
            }
            let from = Pos::new(x as i32, y as i32);
            let to = Pos::new(to_x as i32, to_y as i32);
            let cost = |pos| open.get(pos)?.then_some(100);
            let cells = find_path(open.bounds(), from, to, steps, cost).unwrap().cells;
            assert_eq!(cells.last().unwrap_or(&from), &to);
            let hops = [from].into_iter().chain(cells.clone()).zip(cells);
            let length: f64 = hops.map(|(a, b)| f64::from(a.distance_squared(b)).sqrt()).sum();
            assert!((length - expected).abs() <= 0.01, "{case}: found {length}");
        }
    }
    assert_eq!(cases, 4403);
}
