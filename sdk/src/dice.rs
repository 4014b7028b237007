//! Dice that are made from a key, so that no generator's state is ever stored.

use crate::{Pos, Rect};
use rand::{Rng, SeedableRng, TryRng};
use rand_xoshiro::Xoshiro256PlusPlus;
use std::cell::RefCell;
use std::convert::Infallible;
use std::ops::RangeInclusive;

/// A hook's source of chance. The same hook, in the same situation of the same run, rolls the
/// same numbers, and its rolls change nobody else's.
///
/// The methods here give the same results in every release. `rand`'s traits work too, as in
/// `cells.shuffle(&mut turn.dice())`, but their sampling may change with `rand`'s version.
///
/// ```
/// let dice = shiver_sdk::Dice::new(7);
/// assert!((1..=6).contains(&dice.roll(1..=6)));
/// ```
#[derive(Debug, Clone)]
pub struct Dice(RefCell<Xoshiro256PlusPlus>);

impl Dice {
    /// Makes dice from `key`. The same key always gives the same rolls.
    pub fn new(key: u64) -> Self {
        Self(Xoshiro256PlusPlus::seed_from_u64(key).into())
    }

    /// Rolls a number in `range`. If the range is empty, the result is its start.
    pub fn roll(&self, range: RangeInclusive<i32>) -> i32 {
        let low = i64::from(*range.start());
        let high = i64::from(*range.end());
        let sides = (high - low + 1).max(1) as u64;
        (low + self.below(sides) as i64) as i32
    }

    /// Rolls a number from 0 up to, but not including, `sides`.
    #[doc(hidden)]
    pub fn below(&self, sides: u64) -> u64 {
        // The 64 random bits are a fraction from 0 up to 1, which is scaled to the number of sides.
        let fraction = u128::from(self.0.borrow_mut().next_u64());
        ((fraction * u128::from(sides)) >> 64) as u64
    }

    /// Returns true `percent` times in a hundred.
    pub fn chance(&self, percent: i32) -> bool {
        self.roll(1..=100) <= percent
    }

    /// Picks one of `options` at random, or returns `None` if there are none.
    pub fn pick<'a, T>(&self, options: &'a [T]) -> Option<&'a T> {
        options.get(self.roll(0..=options.len() as i32 - 1) as usize)
    }

    /// Picks a cell of `area` at random.
    pub fn cell_in(&self, area: Rect) -> Pos {
        let x = self.roll(area.x..=area.x + area.width - 1);
        let y = self.roll(area.y..=area.y + area.height - 1);
        Pos::new(x, y)
    }
}

impl TryRng for &Dice {
    type Error = Infallible;

    fn try_next_u32(&mut self) -> Result<u32, Infallible> {
        self.0.borrow_mut().try_next_u32()
    }

    fn try_next_u64(&mut self) -> Result<u64, Infallible> {
        self.0.borrow_mut().try_next_u64()
    }

    fn try_fill_bytes(&mut self, bytes: &mut [u8]) -> Result<(), Infallible> {
        self.0.borrow_mut().try_fill_bytes(bytes)
    }
}

#[cfg(test)]
mod tests {
    use crate::prelude::*;

    #[test]
    fn rolls_are_pinned() {
        let dice = Dice::new(42);
        let rolls: Vec<i32> = (0..6).map(|_| dice.roll(0..=100)).collect();
        assert_eq!(rolls, [82, 32, 99, 70, 80, 59]);
    }

    #[test]
    fn both_ends_of_a_range_come_up_and_nothing_beyond() {
        let dice = Dice::new(1);
        let rolls: std::collections::BTreeSet<i32> =
            (0..5000).map(|_| dice.roll(0..=100)).collect();
        assert!(rolls.into_iter().eq(0..=100));
    }

    #[test]
    fn they_work_with_rand() {
        let mut cards = [1, 2, 3, 4, 5, 6, 7, 8];
        cards.shuffle(&mut &Dice::new(1));
        assert!(!cards.is_sorted());
    }
}
