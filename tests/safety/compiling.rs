//! Small modules that would take the compiler minutes, or gigabytes.

use super::confined::{FOUR_GIB, run};
use super::module::Module;
use super::sized;
use crate::rig::{Folder, assert_has};

const LOOP: &str = "loop local.get 0 br_if 0 end ";

fn function(locals: usize, body: &str) -> String {
    format!("(func (param i32) (local {}) {body})", "i32 ".repeat(locals))
}

fn nested_loops(n: usize) -> String {
    function(0, &("loop ".repeat(n) + &"local.get 0 br_if 0 end ".repeat(n)))
}

fn locals_live_across_loops(n: usize) -> String {
    let load = |n| format!("(local.set {n} (i32.load offset={n} (local.get 0)))");
    let store = |n| format!("(i32.store offset={n} (local.get 0) (local.get {n}))");
    let (loads, stores): (String, String) = (1..=n).map(|n| (load(n), store(n))).unzip();
    function(n, &(loads + &LOOP.repeat(n) + &stores))
}

fn loops_of_many_parameters(n: usize) -> String {
    let wide = "i32 ".repeat(1000);
    let each = "loop (type $wide) local.get 0 br_if 0 end ";
    let body = "local.get 0 ".repeat(1000) + &each.repeat(n) + &"drop ".repeat(1000);
    format!("(type $wide (func (param {wide}) (result {wide}))) {}", function(0, &body))
}

fn many_loops_in_many_functions(n: usize) -> String {
    function(0, &LOOP.repeat(500)).repeat(n)
}

/// A sort of module that is slow to compile.
struct Shape {
    name: &'static str,
    code: fn(usize) -> String,
    /// A size that compiles quickly.
    small: usize,
    /// A size just under the limit.
    under: usize,
    /// A size over the limit.
    over: usize,
}

const SHAPES: [Shape; 4] = [
    Shape { name: "nested loops", code: nested_loops, small: 100, under: 1_150, over: 4_000 },
    Shape {
        name: "live locals",
        code: locals_live_across_loops,
        small: 100,
        under: 2_150,
        over: 5_000,
    },
    Shape { name: "wide loops", code: loops_of_many_parameters, small: 2, under: 38, over: 400 },
    Shape {
        name: "many functions",
        code: many_loops_in_many_functions,
        small: 2,
        under: 510,
        over: 600,
    },
];

#[test]
fn they_are_refused_before_any_is_compiled_and_smaller_ones_load() {
    for Shape { name, code, small, under, over } in SHAPES {
        let folder = Folder::new();
        Module::default().item(&code(over)).install(&folder, "");
        let refused = run(&folder, FOUR_GIB, "run --mod m --turns 1");
        assert_eq!(refused.output.status, 2);
        assert_has(&refused.output.stderr, &["work for the compiler", "over the limit of"]);

        // Its hook differs each time, so that it is not in the cache.
        let hook = sized(String::new(), format!("(drop (i32.const {}))", std::process::id()));
        let module = Module::default().item(&code(sized(small, under)));
        module.running("on_monster_turn", &hook).install(&folder, "");
        let loaded = run(&folder, FOUR_GIB, "run --mod m --turns 1 --json");
        assert_eq!(loaded.json()["turn"], 1);
        println!("{name}: refused in {refused}; under the limit, loaded in {loaded}");
    }
}
