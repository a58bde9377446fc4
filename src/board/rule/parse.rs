//! Reads a rule in any of its spellings.

use std::str::FromStr;

use super::{BASE64, Neighbourhood, Rule, Shape, neighbourhood::letters};
use crate::text::printable;

impl FromStr for Rule {
    type Err = RuleError;

    /// Reads `B3/S23`, `b3s23`, `S23/B3`, `23/3` (survival first), `B3/S2-i34q`, `B2/S34H`,
    /// `B13/S012V`, a `MAP` rule, or a name such as `HighLife`.
    fn from_str(written: &str) -> Result<Self, RuleError> {
        parse(written).map_err(|reason| RuleError::new(written, reason))
    }
}

fn parse(written: &str) -> Result<Rule, Reason> {
    let all =
        (1..).zip(written.trim().chars()).map(|(place, written)| Character { written, place });
    let text: Vec<_> = all.filter(|c| !c.written.is_whitespace()).collect();
    let lower_case: String = text.iter().map(lower).collect();
    if lower_case.contains(':') {
        Err(Reason::Grid)
    } else if lower_case.starts_with("map") {
        parse_map(&text[3..])
    } else if let Some(rule) = lower_case
        .strip_suffix("history")
        .filter(|rule| !rule.is_empty() && !rule.contains("history"))
    {
        // The further states of a rule such as `LifeHistory` only mark cells.
        parse(rule)
    } else if let Some(rule) = named(&lower_case) {
        parse(rule)
    } else if let Some(reason) = other_family(&lower_case) {
        Err(reason)
    } else {
        parse_counts(&text)
    }
}

fn lower(character: &Character) -> char {
    character.written.to_ascii_lowercase()
}

/// Reads what follows `MAP`.
fn parse_map(text: &[Character]) -> Result<Rule, Reason> {
    let text = match text {
        [text @ .., a, b] if [a.written, b.written] == ['='; 2] => text,
        _ => text,
    };
    let value = |&c: &Character| BASE64.find(c.written).ok_or(Reason::NotBase64(c));
    let values: Vec<usize> = text.iter().map(value).collect::<Result<_, _>>()?;
    let shape_of = |length: usize| {
        Shape::ALL.into_iter().find(|shape| shape.blocks().count().div_ceil(6) == length)
    };
    let Some(shape) = shape_of(values.len()) else {
        // A Generations rule has a slash and its number of states after the table.
        let slash = text.iter().rposition(|c| !c.written.is_ascii_digit());
        let has_states = slash.filter(|&at| text[at].written == '/').and_then(shape_of).is_some();
        return Err(if has_states { Reason::GENERATIONS } else { Reason::MapLength(text.len()) });
    };
    let mut lives = [false; Neighbourhood::COUNT as usize];
    for (bit, block) in shape.blocks().enumerate() {
        lives[usize::from(block.0)] = values[bit / 6] >> (5 - bit % 6) & 1 == 1;
    }
    Ok(Rule::from_fn(|block| lives[usize::from(block.within(shape).0)]))
}

/// Reads counts, with letters or with a suffix for the shape.
fn parse_counts(text: &[Character]) -> Result<Rule, Reason> {
    let (text, shape) = match text {
        [text @ .., last] if lower(last) == 'h' => (text, Shape::Hexagonal),
        [text @ .., last] if lower(last) == 'v' => (text, Shape::VonNeumann),
        _ => (text, Shape::Moore),
    };
    let (birth, survival) = halves(text).ok_or(Reason::Unknown)?;
    let halves = [parse_half(birth, shape)?, parse_half(survival, shape)?];
    Ok(Rule::from_fn(|block| {
        let block = block.within(shape);
        let clause = &halves[usize::from(block.is_alive())][block.neighbours() as usize];
        clause.as_ref().is_some_and(|clause| clause.includes(block))
    }))
}

/// What the text says about birth, and about survival. `None` if it looks like a name instead.
fn halves(text: &[Character]) -> Option<(&[Character], &[Character])> {
    let find = |wanted: &[char]| text.iter().position(|c| wanted.contains(&lower(c)));
    let starts_with = |half: &[Character], letter| half.first().map(lower) == Some(letter);
    let (first, second) = match (find(&['/', '_']), lower(text.first()?)) {
        (Some(at), _) => (&text[..at], &text[at + 1..]),
        (None, 'b') => text.split_at(find(&['s']).unwrap_or(text.len())),
        (None, 's') => text.split_at(find(&['b']).unwrap_or(text.len())),
        (None, _) => return None,
    };
    let birth_first = starts_with(first, 'b') || starts_with(second, 's');
    let (birth, survival) = if birth_first { (first, second) } else { (second, first) };
    let birth = &birth[usize::from(starts_with(birth, 'b'))..];
    let survival = &survival[usize::from(starts_with(survival, 's'))..];
    let opening = if birth_first { birth } else { survival }.first();
    let has_both_letters = find(&['/']).is_some() && birth.len() + survival.len() + 3 == text.len();
    (has_both_letters || opening.is_none_or(|c| c.written.is_ascii_digit()))
        .then_some((birth, survival))
}

/// What a rule says about one count, such as the `-i` of `2-i`.
#[derive(Debug, Default)]
struct Clause {
    letters: String,
    has_minus: bool,
}

impl Clause {
    fn includes(&self, block: Neighbourhood) -> bool {
        self.letters.is_empty()
            || block.letter().is_some_and(|letter| self.letters.contains(letter)) != self.has_minus
    }
}

/// The clause for each count that is given. As in Golly, a count that is given twice has one clause.
fn parse_half(text: &[Character], shape: Shape) -> Result<[Option<Clause>; 9], Reason> {
    let mut clauses: [Option<Clause>; 9] = Default::default();
    for part in text.chunk_by(|_, next| !next.written.is_ascii_digit()) {
        let count = part[0].written.to_digit(10).ok_or(Reason::NotACount(part[0]))?;
        if count > shape.neighbours() {
            return Err(Reason::TooManyNeighbours { count, most: shape.neighbours() });
        }
        let clause = clauses[count as usize].get_or_insert_default();
        for (index, character) in part[1..].iter().enumerate() {
            match (lower(character), shape) {
                ('-', Shape::Moore) if index == 0 => clause.has_minus = true,
                (letter, Shape::Moore) if letters(count).any(|(known, _)| known == letter) => {
                    if !clause.letters.contains(letter) {
                        clause.letters.push(letter);
                    }
                }
                (_, Shape::Moore) => return Err(Reason::Letter(*character, count)),
                ('-' | 'o' | 'm' | 'p', Shape::Hexagonal) => return Err(Reason::HexagonalLetters),
                _ => return Err(Reason::NotACount(*character)),
            }
        }
    }
    Ok(clauses)
}

/// Why some text is not a rule that can be run.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("the rule `{written}` {reason}")]
#[non_exhaustive]
pub struct RuleError {
    written: String,
    reason: Reason,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
pub(super) enum Reason {
    #[error("is {0}; only rules of two states and a 3x3 neighbourhood, such as B3/S23, can be run")]
    Family(&'static str),
    #[error("is a rule table, which cannot be run; a rule such as B3/S23 or B3/S2-i34q can")]
    Table,
    #[error("is a rule table or a misspelt name; only rules such as B3/S23 or HighLife can be run")]
    UnknownName,
    #[error("is one-dimensional; only rules of two dimensions, such as B3/S23, can be run")]
    OneDimensional,
    #[error("is hexagonal with letters, which can be run only if written as a MAP rule")]
    HexagonalLetters,
    #[error("counts {count} neighbours, but a cell has {most}")]
    TooManyNeighbours { count: u32, most: u32 },
    #[error("has {0}, but {allowed}", allowed = allowed_after(*.1))]
    Letter(Character, u32),
    #[error("has {0}, where a number of neighbours is expected")]
    NotACount(Character),
    #[error("has {0}, but a MAP rule has only letters, digits, + and /")]
    NotBase64(Character),
    #[error("needs 86 characters after MAP (22 if hexagonal, 6 if von Neumann), but has {0}")]
    MapLength(usize),
    #[error("names a grid; give the rule alone, and the grid with --edges and --size")]
    Grid,
    #[error("is unknown; expected a rule such as B3/S23 or B3/S2-i34q, or a name such as HighLife")]
    Unknown,
}

impl Reason {
    pub(super) const GENERATIONS: Self = Self::Family("a Generations rule");
}

/// A character of a rule as it was written, and its place, counted from 1.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[error("`{}` at character {place}", printable(&.written.to_string()))]
pub(super) struct Character {
    pub(super) written: char,
    pub(super) place: usize,
}

fn allowed_after(count: u32) -> String {
    match letters(count).map(|(letter, _)| letter).collect::<String>() {
        letters if letters.is_empty() => format!("{count} takes no letters"),
        letters => format!("the letters allowed after {count} are {letters}"),
    }
}

impl RuleError {
    /// The same error for a rule in a file, quoting the longer text that it was the start of.
    pub(crate) fn within(self, written: &str) -> Self {
        // Golly takes any other name in a file to be that of a rule table.
        let is_name = self.written.starts_with(|c: char| c.is_ascii_alphabetic())
            && self.written.chars().all(|c| c.is_ascii_alphanumeric() || "-_".contains(c));
        match self.reason {
            Reason::Unknown if is_name => Self::new(written, Reason::UnknownName),
            reason => Self::new(written, reason),
        }
    }

    pub(super) fn new(written: &str, reason: Reason) -> Self {
        const MAX_QUOTED: usize = 200;
        let written: String = written.trim().chars().take(MAX_QUOTED).collect();
        Self { written: printable(&written).into_owned(), reason }
    }
}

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
    let name = without_punctuation(text);
    if TABLES.iter().any(|part| name.contains(part)) {
        Some(Reason::Table)
    } else if starts_with_numbered('r', text) || text.matches(',').count() == 4 {
        Some(Reason::Family("a Larger than Life rule"))
    } else if starts_with_numbered('w', text) {
        Some(Reason::OneDimensional)
    } else if starts_with_numbered('g', text) || text.matches('/').count() == 2 {
        Some(Reason::GENERATIONS)
    } else if text.ends_with("super") {
        Some(Reason::Family("a Super rule, of 26 states"))
    } else {
        None
    }
}

/// As `w110` starts with a numbered `w`.
fn starts_with_numbered(letter: char, text: &str) -> bool {
    text.strip_prefix(letter).is_some_and(|rest| rest.starts_with(|c: char| c.is_ascii_digit()))
}
