//! Tests that old and new versions of a type read each other, and that bad bytes are refused.

use super::error::CUT_SHORT;
use super::*;
use crate::Text;
use crate::abi::{Query, Reply, View};
use proptest::prelude::*;
use std::fmt;

mod old {
    crate::record! { pub struct Seen { pub id: u32 } }
    crate::choice! { pub enum Deed { 1 => Wait, 2 => Hit { who: Seen } } }
    crate::record! { pub struct View { pub seen: Vec<Seen>, pub deeds: Vec<Deed>, pub turn: u32 } }
}

mod new {
    crate::record! { pub struct Seen { pub id: u32, pub name: crate::Text } }
    crate::choice! { pub enum Deed { 1 => Wait, 2 => Hit { who: Seen, hard: bool }, 3 => Sing(note: u64) } }
    crate::record! {
        pub struct View { pub seen: Vec<Seen>, pub deeds: Vec<Deed>, pub turn: u32, pub fog: bool }
    }
}

fn old_view(deeds: Vec<old::Deed>) -> old::View {
    old::View { seen: vec![old::Seen { id: 7 }, old::Seen { id: 900 }], deeds, turn: 41 }
}

#[test]
fn old_code_skips_new_fields_and_variants_even_inside_lists() {
    let seen = |id| new::Seen { id, name: "x".repeat(300).into() };
    let deeds = vec![
        new::Deed::Sing(1 << 40),
        new::Deed::Hit { who: seen(3), hard: true },
        new::Deed::Wait,
    ];
    let view = new::View { seen: vec![seen(7), seen(900)], deeds, turn: 41, fog: true };
    let hit = old::Deed::Hit { who: old::Seen { id: 3 } };
    assert_eq!(
        decode(&encode(&view)),
        Ok(old_view(vec![old::Deed::Unknown, hit, old::Deed::Wait]))
    );
}

#[test]
fn new_code_gives_missing_fields_their_defaults() {
    let view = old_view(vec![old::Deed::Hit { who: old::Seen { id: 3 } }, old::Deed::Wait]);
    let seen = |id| new::Seen { id, name: "".into() };
    let deeds = vec![new::Deed::Hit { who: seen(3), hard: false }, new::Deed::Wait];
    let expected = new::View { seen: vec![seen(7), seen(900)], deeds, turn: 41, fog: false };
    assert_eq!(decode(&encode(&view)), Ok(expected));
}

#[test]
fn bytes_after_the_end_are_refused() {
    assert_eq!(decode::<old::Seen>(&[1, 5, 0]), Err(Malformed("bytes follow its end")));
}

#[test]
fn a_list_cannot_claim_more_than_it_holds() {
    assert_eq!(decode::<Vec<old::Seen>>(&[252, 255, 255, 255, 255, 0]), Err(Malformed(CUT_SHORT)));
}

#[test]
fn interned_texts_come_back() {
    let mut table: Vec<Text> = Vec::new();
    let mut intern = |text: &str| {
        table.push(text.into());
        table.len() as u32 - 1
    };
    let mut out = Writer::interning(&mut intern);
    let value = new::Seen { id: 2, name: "a long name".into() };
    value.put(&mut out);
    let bytes = out.finish();
    assert_eq!(bytes, [2, 2, 0]);
    assert_eq!(Reader::new(&bytes).with_interned(&table).finish(), Ok(value));
}

fn check_round_trip<T: Wire + PartialEq + fmt::Debug>(bytes: &[u8]) {
    if let Ok(value) = decode::<T>(bytes) {
        assert_eq!(decode(&encode(&value)), Ok(value));
    }
}

proptest! {
    #![proptest_config(crate::geometry::tests::seeded(2000))]

    #[test]
    fn whatever_decodes_encodes_again(inside in prop::collection::vec(0..6_u8, 0..24)) {
        let bytes = encode(&Bytes(inside));
        check_round_trip::<Reply>(&bytes);
        check_round_trip::<View>(&bytes);
        check_round_trip::<Query>(&bytes);
    }
}
