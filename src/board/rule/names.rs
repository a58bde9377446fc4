//! Rules that are known by name, and the families of those that cannot be run.

use super::error::Reason;

/// Well-known names, in lower case and without spaces or punctuation.
const NAMES: [(&str, &str); 31] = [
    ("life", "b3/s23"),
    ("conway", "b3/s23"),
    ("conwayslife", "b3/s23"),
    ("conwaylife", "b3/s23"),
    ("2x2", "b36/s125"),
    ("34life", "b34/s34"),
    ("amoeba", "b357/s1358"),
    ("anneal", "b4678/s35678"),
    ("assimilation", "b345/s4567"),
    ("coagulations", "b378/s235678"),
    ("coral", "b3/s45678"),
    ("dayandnight", "b3678/s34678"),
    ("daynight", "b3678/s34678"),
    ("diamoeba", "b35678/s5678"),
    ("dotlife", "b3/s023"),
    ("drylife", "b37/s23"),
    ("eightlife", "b3/s238"),
    ("flock", "b3/s12"),
    ("gnarl", "b1/s1"),
    ("highlife", "b36/s23"),
    ("honeylife", "b38/s238"),
    ("justfriends", "b2-a/s12"),
    ("lifewithoutdeath", "b3/s012345678"),
    ("maze", "b3/s12345"),
    ("mazectric", "b3/s1234"),
    ("morley", "b368/s245"),
    ("move", "b368/s245"),
    ("pedestrianlife", "b38/s23"),
    ("replicator", "b1357/s1357"),
    ("seeds", "b2/s"),
    ("tlife", "b3/s2-i34q"),
];

/// Parts of the names of well-known rule tables, which are files that Golly loads.
#[rustfmt::skip]
const TABLES: [&str; 22] = [
    "banks", "briansbrain", "caterpillars", "choureggia", "codd", "devore", "edrep", "emulated",
    "hpp", "hutton", "jvn", "langton", "lifeonthe", "loop", "margolus", "nobili", "perrier",
    "starwars", "tempesti", "turmite", "wireworld", "worm",
];

fn without_punctuation(text: &str) -> String {
    text.replace(['&', '-', '_', '\'', '’'], "")
}

/// The rule that `text` names. Here and below it is in lower case and has no spaces.
pub(super) fn named(text: &str) -> Option<&'static str> {
    let name = without_punctuation(text);
    NAMES.iter().find(|(known, _)| *known == name).map(|&(_, rule)| rule)
}

/// Why `text` is refused, if it belongs to a family that cannot be run.
pub(super) fn other_family(text: &str) -> Option<Reason> {
    let is_numbered = |letter| {
        text.strip_prefix(letter).is_some_and(|rest| rest.starts_with(|c: char| c.is_ascii_digit()))
    };
    let name = without_punctuation(text);
    Some(match text {
        _ if TABLES.iter().any(|part| name.contains(part)) => Reason::Table,
        _ if is_numbered('r') || text.matches(',').count() == 4 => {
            Reason::Family("a Larger than Life rule")
        }
        _ if is_numbered('w') => Reason::OneDimensional,
        _ if is_numbered('g') || text.matches('/').count() == 2 => Reason::GENERATIONS,
        _ if text.ends_with("super") => Reason::Family("a Super rule, of 26 states"),
        _ => return None,
    })
}
