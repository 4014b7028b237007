//! One monster's decision through the sandbox, beside the same code called natively, and Lua.

use crate::rig::{Stage, repository};
use crate::{Result, heading, medians, timed};
use shiver::unstable::loader::load_library;
use shiver::unstable::rules::{CallOptions, QueryHandler};
use shiver::unstable::world::World;
use shiver_mod_bench::{cell_of, greedy, search};
use shiver_sdk::abi::{Answer, Choice, Occasion, Owner, Perception, Query, View};
use shiver_sdk::facts::{Facts, FuelSpent, Gait, QueryOrigin, answer_query, perceive};
use shiver_sdk::wire::encode;
use shiver_sdk::{Action, ActorId, Dir, Grid, Pos, Rect};
use std::hint::black_box;
use std::process::{Command, Stdio};

const MONSTER: ActorId = ActorId(2);
const ROUNDS: usize = 15;
const CALLS: usize = 10_000;
const TERMS: CallOptions = CallOptions { fuel: 10_000_000, throwaway: false };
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
struct Desk<'a>(&'a World);

impl QueryHandler for Desk<'_> {
    fn answer(&self, query: Query) -> (std::result::Result<Answer, String>, u64) {
        let (asker, mut spent) =
            (QueryOrigin { owner: "bench", actor: Some(MONSTER) }, FuelSpent::default());
        (answer_query(self.0, asker, &query, &mut spent), spent.0)
    }
}

/// The microseconds of a call of `decide`, which goes round `cases` and must give `expected`.
fn time<T>(cases: &[T], expected: &[Action], decide: impl Fn(&T) -> Action) -> f64 {
    assert_eq!(Vec::from_iter(cases.iter().map(&decide)), expected, "they decide differently");
    let round = || cases.iter().cycle().take(CALLS).for_each(|it| _ = black_box(decide(it)));
    timed(round).1 * 1e3 / CALLS as f64
}

/// The same for the program that `cargo xtask bench` built with that `lua`.
fn time_lua(lua: &str, map: &Grid<bool>, views: &[View], expected: &[Action]) -> Result<f64> {
    let mut child = Command::new(repository("target/lua").join(lua))
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()?;
    let task = (views[0].part.name(), CALLS, encode(map), encode(&views.to_vec()));
    let input = child.stdin.take().ok_or("it has no input")?;
    serde_json::to_writer(std::io::BufWriter::new(input), &task)?;
    let (time, dirs): (f64, Vec<usize>) =
        serde_json::from_slice(&child.wait_with_output()?.stdout)?;
    let actions = dirs.into_iter().map(|dir| Action::Move(Dir::ALL[dir - 1]));
    assert_eq!(Vec::from_iter(actions), expected, "{lua} decides differently");
    Ok(time)
}

fn view_of(part: &str, seen: &Perception) -> View {
    let owner = Owner { actor: Some(MONSTER), ..Owner::default() };
    let occasion = Occasion::MonsterTurn(seen.clone().into());
    View { part: part.into(), occasion, owner, ..View::default() }
}

pub fn run() -> Result {
    let library = load_library(&[repository("tests/mods/bench")], None)?;
    let cave = Stage::default().open(CAVE);
    let (world, mods) = (cave.0.world(), &library.mods);
    let (desk, is_open) = (Desk(world), |pos| world.cost(pos, Gait::WALK).is_some());
    let (map, seen) = (Grid::from_fn(world.bounds(), is_open), perceive(world, MONSTER).unwrap());
    // The prey is somewhere else in each case, so that no processor learns the branches by heart.
    let with_prey_at = |pos| {
        let mut seen = seen.clone();
        seen.actors[0].pos = pos;
        seen
    };
    let is_fit = |&pos: &Pos| is_open(pos) && pos != seen.me.pos;
    let cases: Vec<Perception> = world.bounds().cells().filter(is_fit).map(with_prey_at).collect();

    let step = |it: &Perception| {
        let free = Dir::ALL.into_iter().filter(|&dir| it.free >> dir as u8 & 1 == 1);
        greedy(it.me.pos, it.actors[0].pos, free)
    };
    let find = |it: &Perception| {
        let window = Grid::from_fn(Rect::around(it.me.pos, 8), is_open);
        search(window.values(), cell_of(it.me.pos, it.actors[0].pos))
    };
    heading(&["µs a decision", "Sandbox", "Native", "Lua 5.4", "LuaJIT"]);
    let step: &dyn Fn(&Perception) -> Action = &step;
    let brains =
        [("Step greedily", "bench:greedy", step), ("Search 17 × 17", "bench:searcher", &find)];
    for (title, brain, direct) in brains {
        let views: Vec<View> = cases.iter().map(|it| view_of(brain, it)).collect();
        let expected: Vec<Action> = cases.iter().map(direct).collect();
        let sandboxed = |view: &View| match mods.call(view, TERMS, &desk).reply.unwrap().choice {
            Some(Choice::Action(action)) => action,
            _ => Action::Unknown,
        };
        let lua = |lua| time_lua(lua, &map, &views, &expected).expect("use `cargo xtask bench`");
        let [ours, native, plain, jit] = medians(
            ROUNDS,
            [
                &|| time(&views, &expected, sandboxed),
                &|| time(&cases, &expected, direct),
                &|| lua("lua54"),
                &|| lua("luajit"),
            ],
        );
        println!(
            "| {title} | {ours:.2} | {native:.2} (1/{:.1}) | {plain:.1} ({:.1}×) | {jit:.1} ({:.1}×) |",
            ours / native,
            plain / ours,
            jit / ours
        );
    }

    heading(&["µs a call", "In used memory", "In fresh memory", "The difference"]);
    for part in ["core:skeleton", "lamp:hound"] {
        let (views, waits) = ([view_of(part, &seen)], [Action::Wait]);
        let call = |view: &View| mods.call(view, TERMS, &desk).reply.map(|_| Action::Wait).unwrap();
        let fresh = |view: &View| {
            mods.refresh();
            call(view)
        };
        let [used, fresh] =
            medians(ROUNDS, [&|| time(&views, &waits, call), &|| time(&views, &waits, fresh)]);
        println!("| `{part}` | {used:.1} | {fresh:.1} | {:.1} |", fresh - used);
    }
    Ok(())
}
