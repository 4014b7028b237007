//! Keys for dice. Each roll's key says whose it is and what it is for, so none depends on another.

use crate::world::{Actor, WorldState};
use shiver_sdk::Dice;
use shiver_sdk::rand::Rng;

#[derive(Debug, Clone, Copy)]
pub struct DiceKey(pub u64);

impl DiceKey {
    pub fn new(world: &WorldState, purpose: &str) -> Self {
        Self(0).and(world.seed).and_text(purpose)
    }

    /// For something that `actor` does as its next action.
    pub fn of(world: &WorldState, actor: &Actor, purpose: &str) -> Self {
        Self::new(world, purpose).and(actor.id.0).and(actor.actions)
    }

    pub fn of_level(world: &WorldState, level: &str) -> Self {
        Self::new(world, "level").and_text(level)
    }

    /// One round of SplitMix64 over the key so far and `number`.
    pub fn and(self, number: impl Into<u64>) -> Self {
        let mut bits = (self.0 ^ number.into()).wrapping_add(0x9e37_79b9_7f4a_7c15);
        bits = (bits ^ (bits >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        bits = (bits ^ (bits >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        Self(bits ^ (bits >> 31))
    }

    pub fn and_text(self, text: &str) -> Self {
        let mut key = self.and(text.len() as u64);
        for chunk in text.as_bytes().chunks(8) {
            let mut word = 0_u64;
            for &byte in chunk {
                word = (word << 8) | u64::from(byte);
            }
            key = key.and(word);
        }
        key
    }

    pub fn dice(self) -> Dice {
        Dice::new(self.0)
    }
}

/// Picks an index of `weights` at random, each with a chance in proportion to its weight. Returns
/// `None` if no weight is above 0.
pub fn pick_by_weight(dice: &Dice, weights: &[i32]) -> Option<usize> {
    let total: u128 = weights.iter().map(|&weight| weight.max(0) as u128).sum();
    let mut roll = (u128::from((&mut &*dice).next_u64()) * total) >> 64;
    for (index, &weight) in weights.iter().enumerate() {
        let weight = weight.max(0) as u128;
        if roll < weight {
            return Some(index);
        }
        roll -= weight;
    }
    None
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
