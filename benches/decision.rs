//! Times one monster's decision through the sandbox, beside the same code called natively.
//!
//! Run `cargo xtask examples bench`, then `cargo bench -p shiver --bench decision`.

use shiver::unstable::diagnostic::Source;
use shiver::unstable::game::{Inside, Library, Request};
use shiver::unstable::lab::Scenario;
use shiver::unstable::rules::{Oracle, Terms};
use shiver::unstable::world::World;
use shiver_mod_bench::{cell_of, greedy, search};
use shiver_sdk::abi::{Answer, Choice, Host, Occasion, Owner, Query, Reply, View, dispatch};
use shiver_sdk::facts::{Asker, Facts, Gait, Spent, answer, perceive};
use shiver_sdk::wire::{decode, encode};
use shiver_sdk::{Action, ActorId, Dir, Grid, Rect};
use std::hint::black_box;
use std::path::Path;
use std::sync::Arc;
use std::time::Instant;

const MONSTER: ActorId = ActorId(2);
const ROUNDS: usize = 15;
const CALLS: u32 = 20_000;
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

impl Oracle for Desk<'_> {
    fn answer(&self, query: Query) -> (Result<Answer, String>, u64) {
        let (asker, mut spent) = (Asker { owner: "bench", actor: Some(MONSTER) }, Spent::default());
        (answer(self.0, asker, &query, &mut spent), spent.0)
    }
}

impl Host for Desk<'_> {
    fn query(&self, query: Query) -> Answer {
        let (answer, _) = self.answer(decode(&encode(&query)).unwrap());
        decode(&encode(&answer.unwrap())).unwrap()
    }
}

fn action_of(reply: Reply) -> Action {
    if let Some(Choice::Action(action)) = reply.choice { action } else { Action::Unknown }
}

/// Each way's median time in microseconds. Their rounds take turns, so noise falls on all alike.
fn medians<const N: usize>(ways: [&dyn Fn() -> Action; N]) -> [f64; N] {
    assert!(ways.iter().all(|way| way() == Action::Move(Dir::West)), "they decide differently");
    let time = |way: &dyn Fn() -> Action| {
        let start = Instant::now();
        (0..CALLS).for_each(|_| _ = black_box(way()));
        start.elapsed().as_secs_f64() * 1e6 / f64::from(CALLS)
    };
    let rounds = [(); ROUNDS].map(|()| ways.map(time));
    std::array::from_fn(|way| {
        let mut times = rounds.map(|round| round[way]);
        times.sort_by(f64::total_cmp);
        times[ROUNDS / 2]
    })
}

fn main() -> Result<(), shiver::Error> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/mods/bench");
    assert!(folder.join("mod.wasm").exists(), "first run `cargo xtask examples bench`");
    let library = Library::load(std::slice::from_ref(&folder), None)?;
    let cave =
        Scenario::parse(&Arc::new(Source { name: "cave".into(), text: CAVE.into() }), &folder)?;
    let game = Request { scenario: Some(&cave), ..Request::default() }.open(&library)?;
    let (world, desk) = (game.world(), Desk(game.world()));
    let perception = perceive(world, MONSTER).unwrap();
    let (me, prey) = (perception.me.pos, world.player().pos);

    let step = || greedy(black_box(me), black_box(prey), Dir::ALL.into_iter());
    let find = || {
        let area = Rect::around(black_box(me), 8);
        let window = Grid::from_fn(area, |pos| world.cost(pos, Gait::WALK).is_some());
        search(window.values(), cell_of(me, black_box(prey)))
    };
    println!("| µs a decision | Native | Native, encoded | Sandbox | Ratio | With fresh memory |");
    println!("|---|---|---|---|---|---|");
    let brains: [(_, _, &dyn Fn() -> Action); 2] =
        [("Step greedily", "bench:greedy", &step), ("Search 17 × 17", "bench:searcher", &find)];
    for (title, brain, direct) in brains {
        let view = View {
            part: brain.into(),
            occasion: Occasion::MonsterTurn(perception.clone().into()),
            owner: Owner { actor: Some(MONSTER), ..Owner::default() },
            ..View::default()
        };
        let encoded = || {
            let parts = shiver_mod_bench::shiver_parts();
            let reply = dispatch(parts.as_ref(), decode(&encode(&view)).unwrap(), &desk);
            action_of(decode(&encode(&reply)).unwrap())
        };
        let sandboxed = || {
            let terms = Terms { fuel: 10_000_000, throwaway: false };
            action_of(library.mods.call(&view, terms, &desk).reply.unwrap())
        };
        let fresh = || {
            library.mods.refresh();
            sandboxed()
        };
        let [native, encoded, sandboxed, fresh] = medians([direct, &encoded, &sandboxed, &fresh]);
        let ratio = sandboxed / native;
        println!(
            "| {title} | {native:.2} | {encoded:.2} | {sandboxed:.2} | {ratio:.1}× | {fresh:.1} |"
        );
    }
    Ok(())
}
