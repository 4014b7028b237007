//! Dice for what a seed must decide however the run is played: its variants, stock and chests.

use shiver_sdk::prelude::*;

/// Dice that depend only on the run's seed, the `purpose` and the `numbers`.
pub fn fated_dice(cx: &Context, purpose: &str, numbers: &[i32]) -> Dice {
    let mut key = fortune(cx) as u64;
    for number in purpose.bytes().map(i32::from).chain(numbers.iter().copied()) {
        key = key.wrapping_mul(1_000_003).wrapping_add(number as u64);
    }
    Dice::new(key)
}

/// The run's own number. It is rolled the first time that it is needed.
fn fortune(cx: &Context) -> i32 {
    let mut fortune = cx.load(Scope::Mod, "run_number");
    if fortune == 0 {
        fortune = cx.dice().roll(1..=i32::MAX);
        cx.store(Scope::Mod, "run_number", &fortune);
    }
    fortune
}

/// Takes one of `list` out of it, at random.
pub fn draw(dice: &Dice, list: &mut Vec<Id>) -> Option<Id> {
    if list.is_empty() {
        return None;
    }
    Some(list.swap_remove(dice.roll(0..=list.len() as i32 - 1) as usize))
}

/// Rolls the run's number as the player is made, before any choice could change the dice.
#[derive(Default, Serialize, Deserialize)]
pub struct Fortune;

impl Behaviour for Fortune {
    const TOPICS: &[Topic] = &[Topic::Spawned];

    fn on_event(&mut self, cx: &mut Context, _: &Event) {
        fortune(cx);
    }
}
