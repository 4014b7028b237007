//! A lock, which asks: how much noise is it worth?

use super::PLAYER;
use shiver_sdk::prelude::*;

/// Guess its number. Each wrong guess rings a bell that carries further than the last.
#[derive(Default, Serialize, Deserialize)]
pub struct Strongbox;

/// One box's lock, kept with its cell.
#[derive(Default, Serialize, Deserialize)]
struct Lock {
    secret: i32,
    range: (i32, i32),
    misses: i32,
}

#[derive(Serialize, Deserialize)]
pub enum Try {
    Dial(i32),
    Smash,
    Leave,
}

impl Encounter for Strongbox {
    type Choice = Try;

    fn on_start(&mut self, cx: &mut Context) -> Step<Try> {
        let mut lock: Lock = cx.load(cell(cx), "lock");
        if lock.secret == 0 {
            lock = Lock { secret: cx.dice().roll(1..=7), range: (1, 7), misses: 0 };
            cx.store(cell(cx), "lock", &lock);
        }
        dial(&lock)
    }

    fn on_choice(&mut self, cx: &mut Context, attempt: Try) -> Step<Try> {
        let (pos, mut lock) = (cell(cx), cx.load::<Lock>(cell(cx), "lock"));
        let guess = match attempt {
            Try::Dial(guess) if guess != lock.secret => guess,
            Try::Dial(_) => {
                cx.give(PLAYER, "tonic");
                return open(cx, 25, "The lid sighs open.");
            }
            Try::Smash => {
                cx.noise(pos, 12, "crash");
                return open(
                    cx,
                    12,
                    "The lid gives. So does a bottle inside, and half the coins roll away.",
                );
            }
            Try::Leave => return Step::end("It will keep."),
        };
        lock.misses += 1;
        let is_low = guess < lock.secret;
        lock.range = if is_low { (guess + 1, lock.range.1) } else { (lock.range.0, guess - 1) };
        cx.store(pos, "lock", &lock);
        cx.noise(pos, 10 * lock.misses, "bell");
        let clue = if is_low { "Too low." } else { "Too high." };
        if lock.misses < 2 {
            return dial(&lock).after(format!("{clue} A bell rings inside the box."));
        }
        cx.spawn(Spawn::new("core:skeleton", pos));
        dial(&lock).after(format!("{clue} The bell rings again, and one of the crew answers it."))
    }
}

fn cell(cx: &Context) -> Pos {
    cx.own_cell().unwrap_or_else(|| cx.omniscient().player().pos)
}

fn dial(lock: &Lock) -> Step<Try> {
    let text = "The dial has seven numbers, and a wire runs from it to a bell. One mistake will wake \
                whoever is near; every one after that will bring the crew.";
    let step = (1..=7).fold(Step::new(text), |step, n| {
        let is_possible = (lock.range.0..=lock.range.1).contains(&n);
        step.option_if(is_possible, Try::Dial(n), format!("Turn it to {n}."), "ruled out")
    });
    step.option(Try::Smash, "Smash it, loudly, and spoil some.").option(Try::Leave, "Leave it.")
}

fn open(cx: &Context, gold: i32, result: &str) -> Step<Try> {
    cx.change_stat(PLAYER, "gold", gold);
    cx.forget(cell(cx), "lock");
    cx.set_tile(
        cell(cx),
        Cell::of("core:floor").name("empty strongbox").glyph('&').color("dark_gray"),
    );
    Step::end(result)
}
