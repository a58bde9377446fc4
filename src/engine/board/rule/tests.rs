use super::Rule;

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

#[test]
fn every_rule_reads_back_as_it_is_shown() {
    for birth in 0..512 {
        let rule = Rule::from_masks(birth, birth * 37 % 512);
        assert_eq!(rule.to_string().parse(), Ok(rule));
    }
}

#[test]
fn other_rules_are_refused_by_family_and_quoted() {
    for (text, family) in [
        ("B2c/S", "non-totalistic"),
        ("B3/S2-i34q", "non-totalistic"),
        ("/2/3", "Generations"),
        ("B3/S23/C4", "Generations"),
        ("R5,C0,M1,S34..58,B34..45,NM", "Larger than Life"),
        ("MAPARYXfhZofugWaH7oaIDogBZofuhogOiAaIDogIAAgAAWaH7oaIDogGiA6", "MAP"),
        ("B2/S34H", "hexagonal"),
        ("B2/S23V", "von Neumann"),
        ("W22", "one-dimensional"),
        ("B39/S23", "9 neighbours"),
        ("B3/S23:T10,10", "--size"),
        ("WireWorld", "unknown"),
        ("B3/B3", "unknown"),
        ("23", "unknown"),
        ("", "unknown"),
    ] {
        let message = read(text);
        assert!(message.contains(&format!("`{text}`")) && message.contains(family), "{message}");
    }
}
