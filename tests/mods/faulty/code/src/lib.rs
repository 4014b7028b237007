//! Brains that fail in each way that Rust code can.

use shiver_sdk::prelude::*;
use std::hint::black_box;
use std::sync::Mutex;
use std::sync::atomic::{AtomicI32, Ordering};

/// Declares and exports a brain for each `Name: |turn| body;`. It runs its body and then waits.
macro_rules! brains {
    ($($name:ident: |$turn:pat_param| $body:expr;)*) => {
        $(
            #[derive(Default, Serialize, Deserialize)]
            struct $name;

            impl Monster for $name {
                fn on_monster_turn(&mut self, $turn: &mut Turn) -> Action {
                    $body;
                    Action::Wait
                }
            }
        )*
        shiver_sdk::export!($($name),*);
    };
}

static LOCK: Mutex<()> = Mutex::new(());
static CALLS: AtomicI32 = AtomicI32::new(0);

/// Recurses until the stack runs out. `black_box` keeps the optimiser from making it a loop.
fn descend(depth: u64) -> u64 {
    let frame = black_box([depth; 16]);
    if black_box(true) { descend(depth + 1) + frame[3] } else { 0 }
}

brains! {
    Spinner: |_| while black_box(true) {};
    Recurser: |_| black_box(descend(0));
    Hoarder: |_| while black_box(true) {
        std::mem::forget(black_box(Vec::<u8>::with_capacity(1 << 20)));
    };
    Panicker: |turn| {
        turn.say("This is never said.");
        assert!(black_box(false), "the moon is in the wrong house")
    };
    Clockwatcher: |_| black_box(std::time::Instant::now());
    Locker: |turn| {
        let _held = LOCK.lock().expect("the lock is free and clean");
        assert!(turn.me().id != ActorId(2), "it lets go of nothing");
        turn.say("It has the lock.")
    };
    Counter: |turn| {
        let calls = CALLS.fetch_add(1, Ordering::Relaxed) + 1;
        log!("call {calls}");
        turn.set_flag("calls", calls)
    };
}
