//! Tests of parsing expressions and working them out.

use super::*;
use proptest::prelude::*;
use shiver_sdk::Dice;

fn inputs(seed: u64) -> FormulaInputs<'static> {
    FormulaInputs {
        read: &|variable| if *variable == Variable::Stat("gold".into()) { 7 } else { 0 },
        dice: Dice::new(seed),
    }
}

fn value(text: &str) -> i32 {
    ExpressionParser::new(text).expression().unwrap().value(&inputs(0))
}

/// The offset and the characters at fault, then the message and the hint.
fn error_in(form: ExpressionForm, text: &str) -> String {
    let ExpressionError { problem, span } = form.names_in(text).unwrap_err();
    format!("{}[{}] {}", span.start, &text[span.clone()], problem.brief())
}

#[test]
fn operators_bind_as_they_do_in_c() {
    let cases = [
        ("1 + 2 * 3", 7),
        ("(1 + 2) * 3", 9),
        ("10 - 3 - 2", 5),
        ("-gold / 2", -3),
        ("gold-1", 6),
        ("gold % 4 == 3", 1),
        ("gold > 0 && hp > 0", 0),
        ("1 || 0 && 0", 1),
        ("!has(m:key) + !!gold", 2),
        ("min(gold, 5) + max(true, false)", 6),
        ("3d1 + d1", 4),
    ];
    for (text, expected) in cases {
        assert_eq!(value(text), expected, "{text}");
    }
}

#[test]
fn overflow_stops_at_the_ends_and_dividing_by_zero_gives_zero() {
    let least = "(-2147483647 - 9)";
    assert_eq!(["2147483647 + 1", "65536 * 65536"].map(value), [i32::MAX; 2]);
    assert_eq!(
        [format!("{least} / -1"), format!("-{least}")].map(|text| value(&text)),
        [i32::MAX; 2]
    );
    assert_eq!(["7 / 0", "7 % 0", &format!("{least} % -1")].map(value), [0; 3]);
}

#[test]
fn dice_give_every_sum_and_no_other() {
    let formula = ExpressionParser::new("2d6").expression().unwrap();
    let sums: std::collections::BTreeSet<i32> =
        (0..500).map(|seed| formula.value(&inputs(seed))).collect();
    assert!(sums.into_iter().eq(2..=12));
}

#[test]
fn a_text_has_values_in_braces() {
    let parts = ExpressionParser::new(" Pay {gold * 2} {{now}}.\n").template().unwrap();
    assert_eq!(&*parts.text(&inputs(0)), "Pay 14 {now}.");
}

#[test]
fn an_error_is_at_its_exact_characters() {
    let cases = [
        (
            ExpressionForm::Condition,
            "gold >",
            "6[] expected a number or a name, found the end; put a number or a name here",
        ),
        (
            ExpressionForm::Condition,
            "gold = 3",
            "5[=] expected an operator, found `=`; to compare, write `==`",
        ),
        (
            ExpressionForm::Condition,
            "1 < gold < 9",
            "9[<] comparisons cannot be chained; join them with `&&`",
        ),
        (
            ExpressionForm::Condition,
            "hass(key)",
            "0[hass] unknown function `hass`; did you mean `has`?",
        ),
        (
            ExpressionForm::Condition,
            "has('key')",
            "4['] expected the item's name, found `'`; write names without quotes",
        ),
        (
            ExpressionForm::Condition,
            "1 + 0d6",
            "4[0d6] these dice are out of range; the limits are 1d1 and 100d1000000",
        ),
        (
            ExpressionForm::Condition,
            "2147483648",
            "0[2147483648] this number is too large; the limit is 2147483647",
        ),
        (
            ExpressionForm::Weight,
            "1 + d6",
            "4[d6] a weight cannot roll dice; it is a chance already",
        ),
        (ExpressionForm::Effects, "gold++ hp--", "7[hp] expected `;`, found `hp`; put `;` here"),
        (
            ExpressionForm::Effects,
            "gvie(key)",
            "0[gvie] unknown function `gvie`; did you mean `give`?",
        ),
        (ExpressionForm::Template, "é {gold", "8[] expected `}`, found the end; put `}` here"),
    ];
    for (form, text, expected) in cases {
        assert_eq!(error_in(form, text), expected);
    }
    assert!(
        error_in(ExpressionForm::Effects, "gold++; depth++")
            .starts_with("8[depth] `depth` cannot be changed")
    );
}

#[test]
fn nesting_has_a_limit_and_length_needs_none() {
    let nested = |depth| format!("{}1{}", "(".repeat(depth), ")".repeat(depth));
    assert_eq!(value(&nested(64)), 1);
    assert!(
        error_in(ExpressionForm::Condition, &nested(65))
            .starts_with("64[(] this is nested over the limit of 64")
    );
    assert!(error_in(ExpressionForm::Condition, &"!".repeat(100_000)).contains("limit of 64"));
    assert_eq!(value(&["1"; 100_000].join("+")), 100_000);
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: proptest::test_runner::RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::with_cases(2000)
    })]

    #[test]
    fn any_text_parses_or_has_an_error_inside_it(
        words in prop::collection::vec(prop::sample::select(
            "gold m:x 7 2d6 ( ) { } , ; - ! = += -- && < has( give( flag( min( é :".split(' ').collect::<Vec<_>>()
        ), 0..8),
    ) {
        let text = words.concat();
        for form in ExpressionForm::ALL {
            match form.names_in(&text) {
                Ok(names) => prop_assert!(names.into_iter().all(|name| text.get(name.span).is_some())),
                Err(ExpressionError { span, .. }) => prop_assert!(text.get(span).is_some()),
            }
        }
    }
}
