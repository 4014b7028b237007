//! Times one monster's decision through the sandbox, beside the same code called natively, and Lua.

use crate::measure::{Result, medians, print_heading, timed};
use crate::rig::{Folder, Stage, repository};
use shiver::unstable::loader::load_library;
use shiver::unstable::rules::{CallOptions, Mods, QueryHandler, QueryResult};
use shiver::unstable::world::World;
use shiver_mod_bench::{cell_of, greedy, search};
use shiver_sdk::abi::{Choice, Occasion, Owner, Perception, Query, View};
use shiver_sdk::facts::{Facts, FuelSpent, Gait, QueryOrigin, answer_query, perceive};
use shiver_sdk::wire::encode;
use shiver_sdk::{Action, ActorId, Dir, Grid, Rect};
use std::hint::black_box;
use std::process::{Command, Stdio};

const MONSTER: ActorId = ActorId(2);
const ROUNDS: usize = 15;
const CALLS_PER_ROUND: usize = 10_000;
const CALL_OPTIONS: CallOptions = CallOptions { fuel: 10_000_000, throwaway: false };
const CAVE: &str = "legend.m = 'core:skeleton'
map = '''
#################
#.......#.......#
#..##...#...#...#
#...#.......#...#
#...#...##..#...#
#.......#.......#
#.###.......###.#
#...............#
#.@.....m.......#
#.....#...#.....#
#..#..#...#..#..#
#..#..#...#..#..#
#..#.........#..#
#..####...####..#
#...............#
#.......#.......#
#################'''";

/// Answers queries from the real world, as the rules do.
struct CaveQueries<'a> {
    world: &'a World,
}

impl QueryHandler for CaveQueries<'_> {
    fn answer(&self, query: Query) -> QueryResult {
        let origin = QueryOrigin { owner: "bench", actor: Some(MONSTER) };
        let mut spent = FuelSpent::default();
        let answer = answer_query(self.world, origin, &query, &mut spent);
        QueryResult { answer, fuel: spent.0 }
    }
}

/// A brain of tests/mods/bench, in its two forms.
struct ComparedBrain<'a> {
    title: &'static str,
    /// Its id in the sandbox.
    part: &'static str,
    native: &'a dyn Fn(&Perception) -> Action,
}

pub fn run() -> Result {
    let folder = Folder::new();
    write_large_mod(&folder);
    let mods =
        [repository("tests/mods/bench"), repository("tests/mods/bench_lua"), folder.path("large")];
    let library = load_library(&mods, None)?;
    let cave = Stage::default().open(CAVE);
    let world = cave.0.world();
    let perception = perceive(world, MONSTER).unwrap();
    compare_brains(&*library.mods, world, &perception);
    compare_used_and_fresh_memory(&*library.mods, world, &perception);
    Ok(())
}

/// A mod of 2,500 lines of Lua, which are copies of an example with other names and texts.
fn write_large_mod(folder: &Folder) {
    const LINES: usize = 2_500;
    let example = include_str!("../mods/examples/lua/thief/scripts/main.lua");
    let mut main = String::new();
    for number in 0..LINES.div_ceil(example.lines().count()) {
        let copy = example.replace("(\"", &format!("(\"n{number}_"));
        folder.write(&format!("large/scripts/n{number}.lua"), copy);
        main += &format!("require('n{number}')\n");
    }
    folder.with_mod("large", "").write("large/scripts/main.lua", main);
}

fn compare_brains(mods: &dyn Mods, world: &World, perception: &Perception) {
    let queries = CaveQueries { world };
    let is_open = |pos| world.cost(pos, Gait::WALK).is_some();
    let map = Grid::from_fn(world.bounds(), is_open);

    // The prey is somewhere else in each case, so that no processor learns the branches by heart.
    let mut cases = Vec::new();
    for pos in world.bounds().cells() {
        if is_open(pos) && pos != perception.me.pos {
            let mut case = perception.clone();
            case.actors[0].pos = pos;
            cases.push(case);
        }
    }

    let step_greedily = |case: &Perception| {
        let free = Dir::ALL.into_iter().filter(|&dir| case.free >> dir as u8 & 1 == 1);
        greedy(case.me.pos, case.actors[0].pos, free)
    };
    let search_window = |case: &Perception| {
        let window = Grid::from_fn(Rect::around(case.me.pos, 8), is_open);
        search(window.values(), cell_of(case.me.pos, case.actors[0].pos))
    };
    let decide_in_sandbox =
        |view: &View| match mods.call(view, CALL_OPTIONS, &queries).reply.unwrap().choice {
            Some(Choice::Action(action)) => action,
            _ => Action::Unknown,
        };
    let brains = [
        ComparedBrain { title: "Step greedily", part: "bench:greedy", native: &step_greedily },
        ComparedBrain { title: "Search 17 × 17", part: "bench:searcher", native: &search_window },
    ];

    print_heading(&[
        "µs a decision",
        "Sandbox",
        "Native",
        "Lua 5.4",
        "LuaJIT",
        "Lua in the sandbox",
    ]);
    for brain in brains {
        let views: Vec<View> = cases.iter().map(|case| view_of(brain.part, case)).collect();
        let lua_part = brain.part.replace("bench:", "bench_lua:");
        let lua_views: Vec<View> = cases.iter().map(|case| view_of(&lua_part, case)).collect();
        let expected: Vec<Action> = cases.iter().map(brain.native).collect();
        let time_lua = |program| {
            time_lua_decisions(program, &map, &views, &expected).expect("use `cargo xtask bench`")
        };
        let [sandbox, native, lua, luajit, sandboxed_lua] = medians(
            ROUNDS,
            [
                &|| time_decisions(&views, &expected, decide_in_sandbox),
                &|| time_decisions(&cases, &expected, brain.native),
                &|| time_lua("lua54"),
                &|| time_lua("luajit"),
                &|| time_decisions(&lua_views, &expected, decide_in_sandbox),
            ],
        );
        println!(
            "| {} | {sandbox:.2} | {native:.2} (1/{:.1}) | {lua:.1} ({:.1}×) | {luajit:.1} ({:.1}×) | {sandboxed_lua:.1} ({:.1}× Lua 5.4) |",
            brain.title,
            sandbox / native,
            lua / sandbox,
            luajit / sandbox,
            sandboxed_lua / lua
        );
    }
}

/// Shows what it costs to reset a guest's memory, as every turn does.
fn compare_used_and_fresh_memory(mods: &dyn Mods, world: &World, perception: &Perception) {
    let queries = CaveQueries { world };
    // Only the time matters here, so every call is taken to have chosen to wait.
    let expected = [Action::Wait];
    let call = |view: &View| {
        mods.call(view, CALL_OPTIONS, &queries).reply.unwrap();
        Action::Wait
    };
    let refresh_and_call = |view: &View| {
        mods.refresh();
        call(view)
    };

    print_heading(&["µs a call", "In used memory", "In fresh memory", "The difference"]);
    for part in ["core:skeleton", "lamp:hound", "large:n0_thief"] {
        let views = [view_of(part, perception)];
        let time_used = || time_decisions(&views, &expected, call);
        let time_fresh = || time_decisions(&views, &expected, refresh_and_call);
        let [used, fresh] = medians(ROUNDS, [&time_used, &time_fresh]);
        println!("| `{part}` | {used:.1} | {fresh:.1} | {:.1} |", fresh - used);
    }
}

/// The microseconds of a call of `decide`, which goes round `cases` and must give `expected`.
fn time_decisions<T>(cases: &[T], expected: &[Action], decide: impl Fn(&T) -> Action) -> f64 {
    let decisions: Vec<Action> = cases.iter().map(&decide).collect();
    assert_eq!(decisions, expected, "they decide differently");

    let passes = CALLS_PER_ROUND / cases.len();
    let round = timed(|| {
        for _ in 0..passes {
            for case in cases {
                black_box(decide(case));
            }
        }
    });
    round.milliseconds * 1e3 / (passes * cases.len()) as f64
}

/// The same for a `program` that `cargo xtask bench` has built from benches/lua.
fn time_lua_decisions(
    program: &str,
    map: &Grid<bool>,
    views: &[View],
    expected: &[Action],
) -> Result<f64> {
    let mut child = Command::new(repository("target/lua").join(program))
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()?;
    let brain_name = views[0].part.name();
    let task = (brain_name, CALLS_PER_ROUND, encode(map), encode(&views.to_vec()));
    let input = child.stdin.take().ok_or("it has no input")?;
    serde_json::to_writer(std::io::BufWriter::new(input), &task)?;

    let output = child.wait_with_output()?;
    let (microseconds, directions): (f64, Vec<usize>) = serde_json::from_slice(&output.stdout)?;
    // Lua counts from 1.
    let decisions: Vec<Action> =
        directions.into_iter().map(|number| Action::Move(Dir::ALL[number - 1])).collect();
    assert_eq!(decisions, expected, "{program} decides differently");
    Ok(microseconds)
}

fn view_of(part: &str, perception: &Perception) -> View {
    let owner = Owner { actor: Some(MONSTER), ..Owner::default() };
    let occasion = Occasion::MonsterTurn(perception.clone().into());
    View { part: part.into(), occasion, owner, ..View::default() }
}
