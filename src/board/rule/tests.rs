use proptest::{prelude::*, test_runner::RngSeed};

use super::{Neighbourhood, Rule, Shape};
use crate::board::random::Random;

/// Random rules: Life-like, totalistic in any shape, isotropic, or any table in any shape.
fn any_family() -> impl Strategy<Value = Rule> {
    (0..4, prop::sample::select(&Shape::ALL), any::<u64>()).prop_map(|(family, shape, seed)| {
        Rule::from_fn(|block| {
            let count = |shape| 2 * block.within(shape).neighbours() + u32::from(block.is_alive());
            let class = match family {
                0 => count(Shape::Moore),
                1 => count(shape),
                2 => count(Shape::Moore) << 8 | block.letter().map_or(0, u32::from),
                _ => block.within(shape).0.into(),
            };
            Random::new(seed ^ u64::from(class)).next() & 1 == 1
        })
    })
}

fn read(text: &str) -> String {
    text.parse::<Rule>().map_or_else(|error| error.to_string(), |rule| rule.to_string())
}

#[test]
fn every_spelling_of_life_is_one_rule() {
    for text in ["B3/S23", "b3/s23", "B3S23", "S23/B3", "s32b3", "23/3", " Life ", "B3 / S23"] {
        assert_eq!(text.parse(), Ok(Rule::LIFE), "{text}");
    }
}

#[test]
fn either_half_may_be_empty() {
    for (text, rule) in [("B2/S", "B2/S"), ("/2", "B2/S"), ("B234", "B234/S"), ("23/", "B/S23")] {
        assert_eq!(read(text), rule);
    }
}

#[test]
fn well_known_names_are_understood() {
    assert_eq!(read("HighLife"), "B36/S23");
    assert_eq!(read("seeds"), "B2/S");
    assert_eq!(read("Day & Night"), "B3678/S34678");
    assert_eq!(read("day-and-night"), "B3678/S34678");
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn every_rule_reads_back_as_it_is_shown(rule in any_family()) {
        prop_assert_eq!(rule.to_string().parse(), Ok(rule));
    }
}

/// The second of each pair is what bgolly 3.3 makes of the first.
#[test]
fn rules_are_spelt_as_golly_spells_them() {
    for (text, canonical) in [
        ("B4-qjrtwz/S", "B4aceikny/S"),
        ("B4aceijknq/S", "B4-rtwyz/S"),
        ("B2cekin/S", "B2-a/S"),
        ("B2ace/S", "B2ace/S"),
        ("B3aceijk/S", "B3-nqry/S"),
        ("B1-c/S", "B1e/S"),
        ("B2-3/S", "B23/S"),
        ("B2a2c/S", "B2ac/S"),
        ("B22a/S", "B2a/S"),
        ("B2-a2-c/S", "B2-ac/S"),
        ("b2a/s1E", "B2a/S1e"),
        ("2a/3j", "B3j/S2a"),
        ("B3/2a34", "B3/S2a34"),
        ("34/2h", "B2/S34H"),
        ("B2H", "B2/SH"),
        ("B3/S23V", "B3/S23V"),
        ("mapAAD//w==", "MAPAAD//w"),
    ] {
        assert_eq!(read(text), canonical);
    }
}

#[test]
fn a_rule_is_shown_in_the_simplest_notation_that_holds_it() {
    let life =
        "MAPARYXfhZofugWaH7oaIDogBZofuhogOiAaIDogIAAgAAWaH7oaIDogGiA6ICAAIAAaIDogIAAgACAAIAAAAAAAA";
    assert_eq!(life.parse(), Ok(Rule::LIFE));
    assert_eq!(read("MAPARYXfhZofugWaH7oaIDogA"), "MAPARYXfhZofugWaH7oaIDogA");
    assert_eq!(read("B/S01234V"), "B/S012345678");
}

#[test]
fn only_some_families_have_every_symmetry() {
    let is_isotropic = |text: &str| text.parse::<Rule>().unwrap().is_isotropic();
    assert!(["Life", "tlife", "B13/S012V"].into_iter().all(is_isotropic));
    assert!(!["B2/S34H", "MAPAAD//w"].into_iter().any(is_isotropic));
    assert_eq!(Neighbourhood(0b110_011_000).letter(), Some('j'));
}

#[test]
fn a_refusal_quotes_the_rule_and_says_why() {
    for (text, reason) in [
        ("/2/3", "Generations"),
        ("B3/S23/C4", "Generations"),
        ("MAPAAD//w/3", "Generations"),
        ("R5,C0,M1,S34..58,B34..45,NM", "Larger than Life"),
        ("W22", "one-dimensional"),
        ("WireWorld", "is a rule table"),
        ("Banks-I", "is a rule table"),
        ("B2o/S2m34H", "hexagonal with letters"),
        ("B3/S2-z", "has `z` at character 7, but the letters allowed after 2 are aceikn"),
        ("B1A / S", "has `A` at character 3, but the letters allowed after 1 are ce"),
        ("B3 / S2a-c", "has `-` at character 9"),
        ("B3/S8c", "8 takes no letters"),
        ("B3/B3", "has `B` at character 4, where a number"),
        ("Bx/S23", "has `x` at character 2, where a number"),
        ("B2a/SV", "has `a` at character 3, where a number"),
        ("B39/S23", "counts 9 neighbours, but a cell has 8"),
        ("B2/S7H", "counts 7 neighbours, but a cell has 6"),
        ("B5/SV", "counts 5 neighbours, but a cell has 4"),
        ("MAPARYXfhZ", "but has 7"),
        ("MAPAAé//w", "has `é` at character 6"),
        ("B3/S23:T10,10", "--size"),
        ("Sunshine", "unknown"),
        ("23", "unknown"),
        ("", "unknown"),
    ] {
        let message = read(text);
        assert!(message.contains(&format!("`{text}`")) && message.contains(reason), "{message}");
    }
}

/// A rule for testing an engine. Conway's and HighLife have gates of their own.
pub(crate) fn any_rule() -> impl Strategy<Value = Rule> {
    prop_oneof![2 => Just(Rule::LIFE), 1 => Just("B36/S23".parse().unwrap()), 7 => any_family()]
}

pub(crate) fn any_rule_without_b0() -> impl Strategy<Value = Rule> {
    any_rule()
        .prop_map(|rule| Rule::from_fn(|block| block != Neighbourhood(0) && rule.lives(block)))
}
