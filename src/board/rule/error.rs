//! Why some text is not a rule that can be run.

use super::letters::letters;
use crate::text::printable;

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
    match String::from_iter(letters(count).map(|(letter, _)| letter)) {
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
