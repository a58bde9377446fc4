//! Reads a rule in any of its spellings.

use std::str::FromStr;

use super::{
    Neighbourhood, Rule, Shape,
    error::{Character, Reason, RuleError},
    letters::letters,
    names,
    notation::BASE64,
};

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
    let text = Vec::from_iter(all.filter(|c| !c.written.is_whitespace()));
    let lower_case = String::from_iter(text.iter().map(lower));
    if lower_case.contains(':') {
        Err(Reason::Grid)
    } else if lower_case.starts_with("map") {
        parse_map(&text[3..])
    } else if let Some(rule) = names::named(&lower_case) {
        parse(rule)
    } else if let Some(reason) = names::other_family(&lower_case) {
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
