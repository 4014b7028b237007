//! Each puzzle room is solved by playing it, with only what its floor holds.

use crate::rig::{Run, Stage};
use shiver::unstable::player::true_step_toward;
use shiver_sdk::facts::Facts;
use shiver_sdk::{Action, Pos};
use std::collections::BTreeMap;

/// Each gate, and the tool that opens it.
const GATES: [(&str, &str); 3] =
    [("barricade", "fire_flask"), ("raised_bridge", "cobble"), ("portcullis", "oil_flask")];

/// The floors have nobody in the way, and no tool but the one that the puzzle leaves. They have no
/// vault either, since one can break through a room's wall and leave nothing to solve.
fn empty_floors() -> Stage {
    let mut data = String::from(
        "patch.game.'lamp:lamp'.encounters = []
        patch.monster.'lamp:lamplighter' = { hp = 9999, items = [] }
        patch.monster.'lamp:pedlar'.disabled = true
        patch.vault.'lamp:cistern'.disabled = true
        patch.vault.'lamp:crypt'.disabled = true\n",
    );
    for table in ["monsters", "folk", "lampboy", "landmarks", "items"] {
        data += &format!("patch.spawns.'lamp:{table}'.disabled = true\n");
    }
    Stage::default().with_data("m", &data)
}

fn find(run: &Run, tile: &str) -> Option<Pos> {
    let level = &run.world().here;
    level.bounds().cells().find(|&pos| level.terrain(pos).unwrap().cell.tile.name() == tile)
}

#[track_caller]
fn walk_to(run: &mut Run, goal: Pos) {
    for _ in 0..400 {
        if run.world().player().pos == goal {
            return;
        }
        if run.options().iter().any(|option| option.starts_with("lamp_")) {
            run.press("1");
        }
        let dir = true_step_toward(run.world(), goal).expect("there is a way");
        assert_eq!(run.act(Action::Move(dir)), None);
    }
    panic!("the player never reached {goal}");
}

/// Solves the floor's puzzle, and returns the name of its gate, or `None` if it has no puzzle.
fn solve(run: &mut Run) -> Option<&'static str> {
    let chest = find(run, "sea_chest")?;
    assert_eq!(true_step_toward(run.world(), chest), None, "the chest is not shut in");
    let (gate, tool) = GATES.into_iter().find(|(gate, _)| find(run, gate).is_some()).unwrap();

    let tool = run.world().here.items.values().find(|item| item.kind.name() == tool).unwrap().id;
    let tool_pos = run.world().describe_item(tool).unwrap().pos;
    walk_to(run, tool_pos);
    assert_eq!(run.act(Action::PickUp(tool)), None);

    if let Some(wheel) = find(run, "sluice_wheel") {
        walk_to(run, wheel);
        assert!(run.choose("oil").actors_of_kind("lamp:brute").is_empty());
    } else {
        let target = find(run, "barricade").or(find(run, "lever")).unwrap();
        walk_to(run, chest.offset(5 * (target.x - chest.x).signum(), 0));
        assert_eq!(run.act(Action::Throw(tool, target)), None);
    }
    walk_to(run, chest);
    assert_eq!(run.options().len(), 4);
    Some(gate)
}

fn solve_all(seeds: u32) {
    let stage = empty_floors();
    let library = stage.library().unwrap();
    let mut solved = BTreeMap::new();
    for seed in 0..seeds {
        for level in ["cellar_3", "caves_6", "forge_7"] {
            println!("{level} of seed {seed}");
            let mut run = stage.open_with(&library, &format!("level = '{level}'\nseed = {seed}"));
            if let Some(gate) = solve(&mut run) {
                *solved.entry(gate).or_insert(0) += 1;
            }
        }
    }
    assert_eq!(solved.len(), GATES.len());
    assert!(
        solved.values().sum::<u32>() * 10 >= seeds * 3 * 9,
        "too few floors have one: {solved:?}"
    );
}

#[test]
fn a_few_seeds_can_be_solved() {
    solve_all(4);
}

#[test]
#[ignore = "takes seconds"]
fn sixty_seeds_can_be_solved() {
    solve_all(60);
}
