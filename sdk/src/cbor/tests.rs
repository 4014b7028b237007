//! State comes back as it was stored, and its types can gain fields.

use crate::hooks::{decode_memory, encode_memory};
use crate::{ActorId, Id, Pos};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// Declares types that can be stored.
macro_rules! stored {
    ($($item:item)*) => {$(
        #[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
        $item
    )*};
}

/// What a later version, whose type is `New`, makes of `old`.
fn reread<New: crate::Memory>(old: &impl Serialize) -> New {
    decode_memory(&encode_memory(old))
}

// `D` is the struct that grows, and the others hold it in every way that there is.
stored! {
    #[derive(Default)]
    struct Wolf<D> {
        speed: f32,
        scent: f64,
        den: D,
        pair: (u8, D),
        boxed: Box<Wrapped<D>>,
        maybe: Option<D>,
        known: Vec<D>,
        by_place: BTreeMap<Pos, Vec<Option<D>>>,
        plans: Vec<Plan<D>>,
        name: String,
        extremes: (i128, u128, i64, char, bool, ()),
    }

    #[derive(Default)]
    struct Wrapped<D>(D);

    enum Plan<D> {
        Rest,
        Guard(D),
        Move(D, D),
        Raid { target: D, odds: f32 },
    }

    #[derive(Default)]
    struct OldDen {
        damp: f32,
    }

    #[derive(Default)]
    struct NewDen {
        bones: u32,
        damp: f32,
        mood: Mood,
        door: Door,
        extras: (Vec<u8>, Option<Pos>, [f64; 2], char, Id, ActorId),
    }

    #[derive(Default)]
    enum Mood {
        #[default]
        Calm,
        Angry { turns: u32 },
    }

    #[derive(Default)]
    struct Door {
        pos: Pos,
        is_open: bool,
    }
}

/// A wolf with `count` of each collection. `den` makes a den from a number.
fn wolf<D>(numbers: (f32, i128, i32), count: usize, den: impl Fn(f32) -> D) -> Wolf<D> {
    let (float, large, small) = numbers;
    let mut wolf = Wolf {
        speed: float,
        scent: f64::from(float) / 3.0,
        den: den(float),
        pair: (small as u8, den(1.5)),
        boxed: Box::new(Wrapped(den(2.5))),
        maybe: if count > 0 { Some(den(3.5)) } else { None },
        known: Vec::new(),
        by_place: BTreeMap::new(),
        plans: vec![Plan::Rest, Plan::Guard(den(4.5)), Plan::Move(den(5.5), den(6.5))],
        name: "é".repeat(count * 9),
        extremes: (large, large as u128, large as i64, 'ß', small > 0, ()),
    };
    for index in 0..count {
        wolf.known.push(den(index as f32));
        wolf.by_place.insert(Pos::new(index as i32, small % 99), vec![None, Some(den(float))]);
        wolf.plans.push(Plan::Raid { target: den(float), odds: 0.1 });
    }
    wolf
}

proptest! {
    #![proptest_config(Config {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    })]

    #[test]
    fn a_struct_gains_and_loses_fields_wherever_it_is(numbers: (f32, i128, i32), count in 0..30usize) {
        let old = wolf(numbers, count, |damp| OldDen { damp });
        let new = wolf(numbers, count, |damp| NewDen { damp, ..NewDen::default() });
        prop_assert_eq!(&reread::<Wolf<OldDen>>(&old), &old);
        prop_assert_eq!(&reread::<Wolf<NewDen>>(&old), &new);
        prop_assert_eq!(&reread::<Wolf<OldDen>>(&new), &old);
    }

    /// The first release stored state with the library's own serde layer.
    #[test]
    fn the_bytes_are_those_of_the_first_release(numbers: (f32, i128, i32), count in 0..30usize) {
        let wolf = wolf(numbers, count, |damp| NewDen { damp, ..NewDen::default() });
        let long_text = "a".repeat(count * 20);
        let value = (wolf, format_args!("{long_text}{count}"));
        prop_assert_eq!(encode_memory(&value), cbor4ii::serde::to_vec(Vec::new(), &value).unwrap());
    }

    #[test]
    fn damaged_bytes_never_cause_a_panic(index: prop::sample::Index, byte: u8) {
        let mut bytes = encode_memory(&wolf((0.5, 7, 7), 2, |damp| OldDen { damp }));
        let default = encode_memory(&Wolf::<NewDen>::default());
        let at = index.index(bytes.len());
        prop_assert_eq!(super::decode_grown::<Wolf<NewDen>>(&bytes[..at], &default), None);
        bytes[at] = byte;
        super::decode_grown::<Wolf<NewDen>>(&bytes, &default);
    }
}

#[test]
fn each_depth_of_none_is_kept_apart() {
    let options = vec![None, Some(None), Some(Some(None)), Some(Some(Some(1)))];
    assert_eq!(reread::<Vec<Option<Option<Option<u8>>>>>(&options), options);
    assert_eq!(encode_memory(&options), b"\x84\xf6\xc6\xf6\xc6\xc6\xf6\x01");

    let wrapped = Some(Wrapped(None::<u8>));
    assert_eq!(reread::<Option<Wrapped<Option<u8>>>>(&wrapped), wrapped);
}

stored! {
    struct RoomyDen {
        damp: f32,
        size: u32,
        guard: Option<u32>,
    }

    #[serde(default)]
    struct MarkedDen {
        damp: f32,
        size: u32,
    }
}

impl Default for RoomyDen {
    fn default() -> Self {
        Self { damp: 0.0, size: 5, guard: Some(9) }
    }
}

impl Default for MarkedDen {
    fn default() -> Self {
        Self { damp: 0.0, size: 5 }
    }
}

#[test]
fn a_new_field_takes_its_place_in_the_default_of_the_whole_or_else_is_blank() {
    let new: Wolf<RoomyDen> = reread(&wolf((0.1, 0, 0), 1, |damp| OldDen { damp }));
    assert_eq!(new.den, RoomyDen { damp: 0.1, size: 5, guard: Some(9) });
    assert_eq!([new.pair.1.size, new.boxed.0.size], [5, 5]);
    assert_eq!(new.known, [RoomyDen { damp: 0.0, size: 0, guard: None }]);
}

#[test]
fn a_struct_that_is_marked_takes_its_own_default_inside_a_collection() {
    let new: Wolf<MarkedDen> = reread(&wolf((0.1, 0, 0), 1, |damp| OldDen { damp }));
    assert_eq!([new.known[0].size, new.maybe.unwrap().size], [5, 5]);
}

#[test]
fn a_collection_does_not_regain_its_default_entries_nor_an_enum_its_default_variant() {
    stored! {
        struct Larder<D> {
            food: BTreeMap<String, u32>,
            plan: Plan<D>,
            den: D,
        }
    }
    impl<D: Default> Default for Larder<D> {
        fn default() -> Self {
            let food = BTreeMap::from([("bones".into(), 3)]);
            Self { food, plan: Plan::Guard(D::default()), den: D::default() }
        }
    }

    let plan = Plan::Raid { target: OldDen::default(), odds: 0.5 };
    let new: Larder<NewDen> =
        reread(&Larder { food: BTreeMap::new(), plan, den: OldDen::default() });
    assert_eq!(new.food, BTreeMap::new());
    assert_eq!(new.plan, Plan::Raid { target: NewDen::default(), odds: 0.5 });

    let same_variant: Larder<RoomyDen> = reread(&Larder::<OldDen>::default());
    assert_eq!(same_variant.plan, Plan::Guard(RoomyDen::default()));
}

#[test]
fn a_struct_or_a_variant_gains_its_first_field_and_loses_its_last() {
    stored! {
        #[derive(Default)]
        struct BareDen;

        enum BareMood {
            Angry,
        }
    }
    let old = (BareDen, vec![BareMood::Angry], 7);
    let new = (RoomyDen::default(), vec![Mood::Angry { turns: 0 }], 7);
    assert_eq!(reread::<(RoomyDen, Vec<Mood>, u8)>(&old), new);
    assert_eq!(reread::<(BareDen, Vec<BareMood>, u8)>(&new), old);
}

#[test]
fn an_option_that_replaces_a_field_takes_its_default_and_one_that_was_skipped_stays_none() {
    stored! {
        struct Swapped {
            guard: Option<u32>,
        }

        struct Sparse {
            #[serde(skip_serializing_if = "Option::is_none")]
            guard: Option<u32>,
        }
    }
    impl Default for Swapped {
        fn default() -> Self {
            Self { guard: Some(9) }
        }
    }
    impl Default for Sparse {
        fn default() -> Self {
            Self { guard: Some(9) }
        }
    }
    assert_eq!(reread::<Swapped>(&OldDen::default()).guard, Some(9));
    assert_eq!(reread::<Sparse>(&Sparse { guard: None }).guard, None);
}

#[test]
fn a_field_that_is_renamed_with_an_alias_keeps_its_value() {
    stored! {
        #[derive(Default)]
        struct RenamedDen {
            #[serde(alias = "damp")]
            wetness: f32,
            size: u32,
        }
    }
    assert_eq!(reread::<RenamedDen>(&OldDen { damp: 0.5 }), RenamedDen { wetness: 0.5, size: 0 });
}

#[test]
fn flattened_and_tagged_types_grow_too() {
    stored! {
        #[derive(Default)]
        struct Flat<D> {
            #[serde(flatten)]
            den: D,
            target: Option<Option<u8>>,
            stance: Tagged<D>,
        }

        #[serde(tag = "type")]
        enum Tagged<D> {
            Home(D),
        }
    }
    impl<D: Default> Default for Tagged<D> {
        fn default() -> Self {
            Self::Home(D::default())
        }
    }

    let stance = Tagged::Home(OldDen { damp: 1.5 });
    let old = Flat { den: OldDen { damp: 0.5 }, target: Some(None), stance };
    let plain = Flat { target: None, ..old.clone() };
    assert_eq!(encode_memory(&plain), cbor4ii::serde::to_vec(Vec::new(), &plain).unwrap());
    assert_eq!(reread::<Flat<OldDen>>(&old), old);

    let new: Flat<RoomyDen> = reread(&old);
    let Tagged::Home(home) = new.stance;
    assert_eq!([(new.den.damp, new.den.size), (home.damp, home.size)], [(0.5, 5), (1.5, 5)]);
}

#[test]
fn a_new_field_with_no_blank_value_does_not_fit() {
    stored! {
        struct Counted {
            count: std::num::NonZeroU8,
        }

        struct Endless {
            chain: Chain,
        }

        enum Chain {
            Link(Box<Chain>),
            End,
        }
    }
    let old = encode_memory(&[OldDen::default()]);
    assert_eq!(super::decode_grown::<Vec<Counted>>(&old, &[]), None);
    assert_eq!(super::decode_grown::<Vec<Endless>>(&old, &[]), None);
}
