//! The symbols that grids are written in. They are read in any two.

use crate::formats::Format;

/// A pair of symbols for live and dead cells.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Alphabet {
    /// `X` and `-`, with a space between cells.
    State,
    /// `1` and `0`.
    Binary,
    /// `*` and `.`.
    Stars,
}

impl Alphabet {
    pub(crate) const ALL: [Self; 3] = [Self::State, Self::Binary, Self::Stars];

    /// The word for this alphabet in `--format`.
    pub(crate) const fn name(self) -> &'static str {
        match self {
            Self::State => Format::State.name(),
            Self::Binary => Format::Binary.name(),
            Self::Stars => Format::Stars.name(),
        }
    }
}
