//! Keys for dice. Each roll's key says whose it is and what it is for, so none depends on another.

use crate::world::{Actor, State};
use shiver_sdk::Dice;
use shiver_sdk::rand::Rng;

#[derive(Debug, Clone, Copy)]
pub struct DiceKey(pub u64);

impl DiceKey {
    pub fn new(world: &State, purpose: &str) -> Self {
        Self(0).and(world.seed).and_text(purpose)
    }

    /// For something that `actor` does as its next action.
    pub fn of(world: &State, actor: &Actor, purpose: &str) -> Self {
        Self::new(world, purpose).and(actor.id.0).and(actor.actions)
    }

    pub fn of_level(world: &State, level: &str) -> Self {
        Self::new(world, "level").and_text(level)
    }

    /// One round of SplitMix64 over the key so far and `number`.
    pub fn and(self, number: impl Into<u64>) -> Self {
        let mut bits = (self.0 ^ number.into()).wrapping_add(0x9e37_79b9_7f4a_7c15);
        bits = (bits ^ bits >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        bits = (bits ^ bits >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        Self(bits ^ bits >> 31)
    }

    pub fn and_text(self, text: &str) -> Self {
        let word =
            |bytes: &[u8]| bytes.iter().fold(0_u64, |word, &byte| word << 8 | u64::from(byte));
        text.as_bytes().chunks(8).map(word).fold(self.and(text.len() as u64), Self::and)
    }

    pub fn dice(self) -> Dice {
        Dice::new(self.0)
    }
}

/// The place of one of `weights`, each as likely as it is heavy. `None` if none is above 0.
pub fn draw(dice: &Dice, weights: &[i32]) -> Option<usize> {
    let weights = weights.iter().map(|&weight| weight.max(0) as u128);
    let mut roll = (u128::from((&mut &*dice).next_u64()) * weights.clone().sum::<u128>()) >> 64;
    weights
        .into_iter()
        .position(|weight| roll.checked_sub(weight).map(|left| roll = left).is_none())
}

#[cfg(test)]
mod tests {
    use super::DiceKey;

    #[test]
    fn keys_are_pinned() {
        assert_eq!(
            DiceKey(0).and(0_u64).0,
            0xe220_a839_7b1d_cdaf,
            "SplitMix64's first output for 0"
        );
        assert_eq!(
            DiceKey(0).and(u64::MAX).and_text("a purpose in words").0,
            16_329_420_307_167_809_577
        );
    }
}
