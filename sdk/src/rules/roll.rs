//! Sums of dice, as the chance of each value.

use crate::Dice;
use std::ops::{Add, Sub};

/// Weights are scaled down to about this total, so that two totals can be multiplied.
const MAX_TOTAL: u128 = 1 << 60;

/// Every value that some dice can give, with its chance. Nothing is rolled until [`Self::draw`].
///
/// The chances are exact until they need more than 60 bits, and are then rounded.
///
/// ```
/// # use shiver_sdk::prelude::*;
/// let margin = (Roll::dice(1, 20) + 3) - Roll::dice(1, 20);
/// let wound = (Roll::dice(2, 6) + 1 - Roll::dice(1, 4)).at_least(0);
/// let damage = margin.and_then(|margin| if margin > 0 { wound.clone() } else { Roll::fixed(0) });
/// assert_eq!((damage.least(), damage.most()), (0, 12));
/// assert_eq!(margin.chance(|margin| margin > 0), 62);
/// ```
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Roll {
    /// Each value and its weight, lowest first. There is at least one, and no weight is 0.
    outcomes: Vec<(i32, u64)>,
}

impl Roll {
    /// Always `value`.
    pub fn fixed(value: i32) -> Self {
        Self { outcomes: vec![(value, 1)] }
    }

    /// The sum of `count` dice, each numbered from 1 to `sides`. With no dice or no sides, it is 0.
    pub fn dice(count: i32, sides: i32) -> Self {
        let die = Self::weighted((1..=sides).map(|face| (face, 1)));
        let mut sum = Self::fixed(0);
        for _ in 0..count {
            sum = sum.combine(&die, i32::saturating_add);
        }
        sum
    }

    /// Each value with a chance in proportion to its weight. With no weight above 0, it is 0.
    pub fn weighted(outcomes: impl IntoIterator<Item = (i32, u64)>) -> Self {
        let mut tally = Tally::default();
        for (value, weight) in outcomes {
            tally.add(value, weight.into());
        }
        tally.into_roll()
    }

    /// Each value and its weight, lowest first.
    pub fn outcomes(&self) -> &[(i32, u64)] {
        &self.outcomes
    }

    /// The sum of the weights.
    pub fn total(&self) -> u64 {
        self.outcomes.iter().map(|&(_, weight)| weight).sum()
    }

    /// The lowest value.
    pub fn least(&self) -> i32 {
        self.outcomes.first().map_or(0, |&(value, _)| value)
    }

    /// The highest value.
    pub fn most(&self) -> i32 {
        self.outcomes.last().map_or(0, |&(value, _)| value)
    }

    /// The chance that the value `is_wanted`, to the nearest percent.
    pub fn chance(&self, is_wanted: impl Fn(i32) -> bool) -> u32 {
        let mut wanted = 0;
        for &(value, weight) in &self.outcomes {
            if is_wanted(value) {
                wanted += u128::from(weight);
            }
        }
        let total = u128::from(self.total());
        ((wanted * 100 + total / 2) / total) as u32
    }

    /// Raises each value that is below `least` to it.
    pub fn at_least(&self, least: i32) -> Self {
        self.map(|value| value.max(least))
    }

    /// Replaces each value with what `change` makes of it.
    pub fn map(&self, change: impl Fn(i32) -> i32) -> Self {
        Self::weighted(self.outcomes.iter().map(|&(value, weight)| (change(value), weight)))
    }

    /// Rolls both, and makes one value of the two. `combine(&other, i32::max)` keeps the better.
    pub fn combine(&self, other: &Self, join: impl Fn(i32, i32) -> i32) -> Self {
        let mut tally = Tally::default();
        for &(first, first_weight) in &self.outcomes {
            for &(second, second_weight) in &other.outcomes {
                tally
                    .add(join(first, second), u128::from(first_weight) * u128::from(second_weight));
            }
        }
        tally.into_roll()
    }

    /// Rolls this, and then whatever `next` makes of its value.
    pub fn and_then(&self, next: impl Fn(i32) -> Self) -> Self {
        let branches: Vec<Self> = self.outcomes.iter().map(|&(value, _)| next(value)).collect();
        // Every branch is stretched to one total, so that only this roll decides among them.
        let mut common_total = 1;
        for branch in &branches {
            let total = u128::from(branch.total());
            common_total = (common_total / gcd(common_total, total) * total).min(MAX_TOTAL);
        }

        let mut tally = Tally::default();
        for (&(_, branch_weight), branch) in self.outcomes.iter().zip(&branches) {
            let total = u128::from(branch.total());
            for &(value, weight) in &branch.outcomes {
                let stretched = (u128::from(weight) * common_total / total).max(1);
                tally.add(value, stretched * u128::from(branch_weight));
            }
        }
        tally.into_roll()
    }

    /// Rolls it with `dice`.
    pub fn draw(&self, dice: &Dice) -> i32 {
        let mut left = dice.below(self.total());
        for &(value, weight) in &self.outcomes {
            if left < weight {
                return value;
            }
            left -= weight;
        }
        self.most()
    }
}

/// Adds up the weight of each value, and keeps the values in order.
#[derive(Default)]
struct Tally {
    outcomes: Vec<(i32, u128)>,
}

impl Tally {
    fn add(&mut self, value: i32, weight: u128) {
        match self.outcomes.binary_search_by_key(&value, |&(known, _)| known) {
            Ok(index) => self.outcomes[index].1 += weight,
            Err(index) if weight > 0 => self.outcomes.insert(index, (value, weight)),
            Err(_) => {}
        }
    }

    fn into_roll(self) -> Roll {
        let total: u128 = self.outcomes.iter().map(|&(_, weight)| weight).sum();
        if total == 0 {
            return Roll::fixed(0);
        }
        let divisor = total.div_ceil(MAX_TOTAL);
        let mut outcomes = Vec::new();
        for (value, weight) in self.outcomes {
            // Rounding up keeps a value possible, however unlikely it is.
            let scaled = if divisor == 1 { weight } else { weight.div_ceil(divisor) };
            outcomes.push((value, scaled as u64));
        }
        Roll { outcomes }
    }
}

fn gcd(mut first: u128, mut second: u128) -> u128 {
    while second != 0 {
        (first, second) = (second, first % second);
    }
    first
}

impl Add for Roll {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        self.combine(&other, i32::saturating_add)
    }
}

impl Sub for Roll {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        self.combine(&other, i32::saturating_sub)
    }
}

impl Add<i32> for Roll {
    type Output = Self;

    fn add(self, amount: i32) -> Self {
        self.map(|value| value.saturating_add(amount))
    }
}

impl Sub<i32> for Roll {
    type Output = Self;

    fn sub(self, amount: i32) -> Self {
        self.map(|value| value.saturating_sub(amount))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn two_dice_and_a_bonus() {
        let roll = Roll::dice(2, 3) + 1;
        assert_eq!(roll.outcomes(), [(3, 1), (4, 2), (5, 3), (6, 2), (7, 1)]);
        assert_eq!((Roll::dice(0, 6), Roll::dice(2, 0)), (Roll::fixed(0), Roll::fixed(0)));
    }

    #[test]
    fn a_second_roll_does_not_make_its_branch_likelier() {
        let roll = Roll::dice(1, 2).and_then(|coin| Roll::dice(coin - 1, 3));
        assert_eq!(roll.outcomes(), [(0, 3), (1, 1), (2, 1), (3, 1)]);
    }

    #[test]
    fn many_dice_keep_their_ends_and_their_middle() {
        let roll = Roll::dice(40, 20).and_then(|sum| Roll::dice(sum % 3, 7).map(|_| sum));
        assert_eq!((roll.least(), roll.most()), (40, 800));
        assert_eq!(roll.chance(|sum| sum < 420), roll.chance(|sum| sum > 420));
        assert_eq!(roll.chance(|sum| sum < 420), 49);
    }

    #[test]
    fn drawing_follows_the_weights() {
        let roll = Roll::weighted([(1, 1), (2, 0), (3, 3)]);
        let dice = Dice::new(5);
        let threes = (0..4000).filter(|_| roll.draw(&dice) == 3).count();
        assert!((2900..3100).contains(&threes), "{threes}");
    }
}
