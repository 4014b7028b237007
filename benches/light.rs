//! Times a turn on a large level that is full of lights, when it is bright and when it is dark.

use crate::measure::{Result, medians, print_heading};
use crate::rig::Folder;
use crate::runs::time_without_startup;
use crate::scaling::scatter;
use shiver_sdk::Dice;

const ROUNDS: usize = 5;
const TURNS: usize = 2_000;
const SIDE: usize = 200;
const PILLARS: usize = 2_000;
const LIGHTS: usize = 500;
/// This many of the lights are monsters, each of which looks around in every turn.
const MONSTERS: usize = 50;

pub fn run() -> Result {
    let folder = Folder::new();
    for (name, shine) in [("plain", 0), ("shining", 6)] {
        let data = format!(
            "tile.lamp = {{ glyph = '*', shine = {shine} }}
            monster.wisp = {{ glyph = 'w', hp = 9999, brain = 'core:idle', shine = {shine} }}"
        );
        folder.with_mod(name, &data);
    }
    folder.write("bright.toml", scenario(false)).write("dark.toml", scenario(true));

    let time = |level, owner| {
        let sim = format!("sim {level}.toml --mod {owner} --bot random");
        time_without_startup(&folder, &sim, &format!("--seeds 0..1 --turns {TURNS}")) / TURNS as f64
    };
    let [base, bright, dark] = medians(
        ROUNDS,
        [&|| time("bright", "plain"), &|| time("bright", "shining"), &|| time("dark", "shining")],
    );
    print_heading(&["200 × 200", "Bright, no lights", "Bright, 500 lights", "Dark, 500 lights"]);
    println!("| Milliseconds for a turn | {base:.2} | {bright:.2} | {dark:.2} |");
    Ok(())
}

fn scenario(is_dark: bool) -> String {
    let dice = Dice::new(1);
    let mut cells = vec!['.'; SIDE * SIDE];
    cells[SIDE / 2 * SIDE + SIDE / 2] = '@';
    scatter('#', PILLARS, &mut cells, &dice);
    scatter('*', LIGHTS - MONSTERS, &mut cells, &dice);
    scatter('w', MONSTERS, &mut cells, &dice);

    let rows: Vec<String> = cells.chunks(SIDE).map(String::from_iter).collect();
    format!(
        "dark = {is_dark}
        legend = {{ '*' = 'lamp', w = 'wisp' }}
        player.hp = 1000000
        map = '''\n{}'''",
        rows.join("\n")
    )
}
