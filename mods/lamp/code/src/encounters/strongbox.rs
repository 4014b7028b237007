//! A lock, which asks: how much noise is it worth?

use crate::owner::encounter_cell;
use shiver_sdk::prelude::*;

/// The dial runs from 1 to this.
const MAX_DIAL_NUMBER: i32 = 7;

/// The player guesses its number. Each wrong guess rings a bell that carries further than the last.
#[derive(Default, Serialize, Deserialize)]
pub struct Strongbox;

/// One box's lock, kept with its cell.
#[derive(Default, Serialize, Deserialize)]
struct Lock {
    /// The number that opens it, or 0 before one has been rolled.
    secret: i32,
    /// The lowest and the highest number not yet ruled out. Saves hold it as a list of two, so it
    /// is a tuple.
    range: (i32, i32),
    misses: i32,
}

#[derive(Serialize, Deserialize)]
pub enum Attempt {
    Dial(i32),
    Smash,
    Leave,
}

impl Encounter for Strongbox {
    type Choice = Attempt;

    fn on_start(&mut self, cx: &mut Context) -> Step<Attempt> {
        let mut lock = load_lock(cx);
        if lock.secret == 0 {
            let secret = cx.dice().roll(1..=MAX_DIAL_NUMBER);
            lock = Lock { secret, range: (1, MAX_DIAL_NUMBER), misses: 0 };
            cx.store(encounter_cell(cx), "lock", &lock);
        }
        offer_dial(&lock)
    }

    fn on_choice(&mut self, cx: &mut Context, attempt: Attempt) -> Step<Attempt> {
        let pos = encounter_cell(cx);
        let lock = load_lock(cx);
        match attempt {
            Attempt::Dial(guess) if guess == lock.secret => {
                cx.give(ActorId::PLAYER, "tonic");
                open_box(cx, 25);
                Step::end("The lid sighs open.")
            }
            Attempt::Dial(guess) => guess_wrong(cx, pos, lock, guess),
            Attempt::Smash => {
                cx.noise(pos, 12, "crash");
                open_box(cx, 12);
                Step::end("The lid gives. So does a bottle inside, and half the coins roll away.")
            }
            Attempt::Leave => Step::end("It will keep."),
        }
    }
}

fn load_lock(cx: &Context) -> Lock {
    cx.load(encounter_cell(cx), "lock")
}

fn offer_dial(lock: &Lock) -> Step<Attempt> {
    let text = "The dial has seven numbers, and a wire runs from it to a bell. One mistake will wake \
                whoever is near; every one after that will bring the crew.";
    let (lowest, highest) = lock.range;
    let mut step = Step::new(text);
    for number in 1..=MAX_DIAL_NUMBER {
        let is_possible = (lowest..=highest).contains(&number);
        let label = format!("Turn it to {number}.");
        step = step.option_if(is_possible, Attempt::Dial(number), label, "ruled out");
    }
    step.option(Attempt::Smash, "Smash it, loudly, and spoil some.")
        .option(Attempt::Leave, "Leave it.")
}

/// Narrows the range and rings the bell. From the second miss on, a skeleton answers.
fn guess_wrong(cx: &Context, pos: Pos, mut lock: Lock, guess: i32) -> Step<Attempt> {
    let is_low = guess < lock.secret;
    let (lowest, highest) = lock.range;
    lock.range = if is_low { (guess + 1, highest) } else { (lowest, guess - 1) };
    lock.misses += 1;
    cx.store(pos, "lock", &lock);
    cx.noise(pos, 10 * lock.misses, "bell");
    let clue = if is_low { "Too low." } else { "Too high." };
    if lock.misses < 2 {
        return offer_dial(&lock).after(format!("{clue} A bell rings inside the box."));
    }
    cx.spawn(Spawn::new("core:skeleton", pos));
    offer_dial(&lock).after(format!("{clue} The bell rings again, and one of the crew answers it."))
}

fn open_box(cx: &Context, gold: i32) {
    cx.change_stat(ActorId::PLAYER, "gold", gold);
    cx.forget(encounter_cell(cx), "lock");
    let empty_box = Cell::of("core:floor").name("empty strongbox");
    cx.set_tile(encounter_cell(cx), empty_box);
}
