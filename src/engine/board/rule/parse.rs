//! Reads a rule in any of its spellings, and names the family of one that is not Life-like.

use std::str::FromStr;

use super::Rule;
use crate::text::printable;

/// Well-known names, in lower case and without spaces or punctuation.
const NAMES: [(&str, &str); 29] = [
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
    ("lifewithoutdeath", "b3/s012345678"),
    ("maze", "b3/s12345"),
    ("mazectric", "b3/s1234"),
    ("morley", "b368/s245"),
    ("move", "b368/s245"),
    ("pedestrianlife", "b38/s23"),
    ("replicator", "b1357/s1357"),
    ("seeds", "b2/s"),
];

/// Why some text is not a rule that can be run.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("the rule `{written}` {reason}")]
#[non_exhaustive]
pub struct RuleError {
    written: String,
    reason: Reason,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
enum Reason {
    #[error("is {0}; only Life-like rules, such as B3/S23, can be run")]
    Family(&'static str),
    #[error("counts 9 neighbours, but a cell has 8")]
    NineNeighbours,
    #[error("names a grid; give the rule alone, and the grid with --edges and --size")]
    Grid,
    #[error("is unknown; expected a Life-like rule, such as B3/S23, or a name, such as HighLife")]
    Unknown,
}

impl RuleError {
    /// The same error, quoting the longer text that the rule was part of.
    pub(crate) fn within(self, written: &str) -> Self {
        Self::new(written, self.reason)
    }

    fn new(written: &str, reason: Reason) -> Self {
        const MAX_QUOTED: usize = 200;
        let written: String = written.trim().chars().take(MAX_QUOTED).collect();
        Self { written: printable(&written).into_owned(), reason }
    }
}

impl FromStr for Rule {
    type Err = RuleError;

    /// Reads `B3/S23`, `b3s23`, `S23/B3`, `23/3` (survival first) or a name such as `HighLife`.
    fn from_str(written: &str) -> Result<Self, RuleError> {
        let text = written.to_lowercase().replace(char::is_whitespace, "");
        let name = text.replace(['&', '-', '_', '\'', '’'], "");
        let named = NAMES.iter().find(|(known, _)| *known == name);
        from_counts(named.map_or(&text, |(_, counts)| counts))
            .ok_or_else(|| RuleError::new(written, reason_to_refuse(&text)))
    }
}

fn from_counts(text: &str) -> Option<Rule> {
    let (birth, survival) = halves(text)?;
    Some(Rule::from_masks(mask(birth)?, mask(survival)?))
}

/// What the text says about birth, and about survival.
fn halves(text: &str) -> Option<(&str, &str)> {
    let (first, second) = text.split_once(['/', '_']).or_else(|| {
        let other_letter = match text.chars().next()? {
            'b' => 's',
            's' => 'b',
            _ => return None,
        };
        Some(text.split_at(text.find(other_letter).unwrap_or(text.len())))
    })?;
    let birth_first = first.starts_with('b') || second.starts_with('s');
    let (birth, survival) = if birth_first { (first, second) } else { (second, first) };
    Some((birth.strip_prefix('b').unwrap_or(birth), survival.strip_prefix('s').unwrap_or(survival)))
}

fn mask(counts: &str) -> Option<u16> {
    counts.chars().try_fold(0, |mask, count| Some(mask | 1 << count.to_digit(9)?))
}

fn reason_to_refuse(text: &str) -> Reason {
    let is_numbered = |letter| {
        text.strip_prefix(letter).is_some_and(|rest| rest.starts_with(|c: char| c.is_ascii_digit()))
    };
    let has_counts = |text: &str, extra: &str| {
        let is_counts = |half: &str| {
            half.chars().next().is_none_or(|first| first.is_ascii_digit())
                && half.chars().all(|c| c.is_ascii_digit() || extra.contains(c))
        };
        halves(text).is_some_and(|(birth, survival)| is_counts(birth) && is_counts(survival))
    };
    let ends_with =
        |letter, extra| text.strip_suffix(letter).is_some_and(|rest| has_counts(rest, extra));
    Reason::Family(match text {
        _ if text.contains(':') => return Reason::Grid,
        _ if text.starts_with("map") && text.len() > 8 => "a MAP rule",
        _ if is_numbered('r') || text.matches(',').count() == 4 => "a Larger than Life rule",
        _ if is_numbered('w') => "one-dimensional",
        _ if is_numbered('g') || text.matches('/').count() == 2 => "a Generations rule",
        _ if text.ends_with("super") => "a Super rule, of 26 states",
        _ if ends_with('h', "-omp") => "hexagonal",
        _ if ends_with('v', "") => "a von Neumann rule",
        _ if has_counts(text, "") => return Reason::NineNeighbours,
        _ if text == "tlife" || has_counts(text, "-aceijknqrtwyz") => "non-totalistic",
        _ => return Reason::Unknown,
    })
}
