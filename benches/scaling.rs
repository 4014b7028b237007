//! Times a run on a large map, and then one with ten times the monsters or ten times the turns.

use crate::measure::{Result, medians, print_heading};
use crate::rig::Folder;
use crate::runs::time_without_startup;
use shiver_sdk::Dice;

const ROUNDS: usize = 9;
const SIDE: usize = 400;
const PILLARS: usize = 8_000;

pub fn run() -> Result {
    let folder = Folder::new();
    folder.write("200.toml", field_scenario(200, "hunter"));
    folder.write("2000.toml", field_scenario(2_000, "hunter"));
    print_heading(&["ms on 400 × 400", "200 hunters, 50 turns", "2,000 hunters", "500 turns"]);
    measure_bot(&folder, "The player stands", "idle");
    measure_bot(&folder, "The player roams", "random");
    measure_skeletons(&folder);
    Ok(())
}

/// Skeletons stand still until they see the player, so the crowd stays as dense as it began.
fn measure_skeletons(folder: &Folder) {
    folder.write("few.toml", field_scenario(1_000, "skeleton"));
    folder.write("many.toml", field_scenario(9_999, "skeleton"));
    let time = |name| {
        time_without_startup(folder, &format!("sim {name} --bot idle"), "--seeds 0..1 --turns 20")
            / 20.0
    };
    let [few, many] = medians(ROUNDS, [&|| time("few.toml"), &|| time("many.toml")]);
    print_heading(&["ms a turn", "1,000 skeletons", "9,999 skeletons"]);
    println!("| The player stands | {few:.1} | {many:.1} ({:.1}×) |", many / few);
}

fn measure_bot(folder: &Folder, title: &str, bot: &str) {
    let time = |hunters, turns| {
        let sim = format!("sim {hunters}.toml --bot {bot}");
        time_without_startup(folder, &sim, &format!("--seeds 0..1 --turns {turns}"))
    };
    let [base, crowded, long] =
        medians(ROUNDS, [&|| time(200, 50), &|| time(2_000, 50), &|| time(200, 500)]);
    println!(
        "| {title} | {base:.0} | {crowded:.0} ({:.1}×) | {long:.0} ({:.1}×) |",
        crowded / base,
        long / base
    );
}

/// A square field with scattered pillars and so many monsters, and the player in the middle.
fn field_scenario(monsters: usize, brain: &str) -> String {
    let dice = Dice::new(1);
    let mut cells = vec!['.'; SIDE * SIDE];
    cells[SIDE / 2 * SIDE + SIDE / 2] = '@';
    scatter('#', PILLARS, &mut cells, &dice);
    scatter('h', monsters, &mut cells, &dice);

    let rows: Vec<String> = cells.chunks(SIDE).map(String::from_iter).collect();
    format!(
        "legend.h = {{ monster = 'skeleton', brain = 'core:{brain}' }}
        player = {{ hp = 1000000, max_hp = 1000000 }}
        map = '''\n{}'''",
        rows.join("\n")
    )
}

/// Puts `glyph` on `count` cells of floor, chosen at random.
pub fn scatter(glyph: char, count: usize, cells: &mut [char], dice: &Dice) {
    let last_index = cells.len() as i32 - 1;
    let mut placed = 0;
    while placed < count {
        let index = dice.roll(0..=last_index) as usize;
        if cells[index] == '.' {
            cells[index] = glyph;
            placed += 1;
        }
    }
}
