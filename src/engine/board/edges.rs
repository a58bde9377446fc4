//! What lies beyond a board's last row and column.

use std::fmt;

/// What lies beyond a board's last row and column.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Edges {
    /// Cells that are dead for ever.
    Dead,
    /// The opposite side: the board is a torus.
    Wrap,
    /// There is no last row or column: the board is the infinite plane.
    None,
}

impl Edges {
    /// The word for these edges in `--edges`, in JSON and in the ledger.
    pub(crate) const fn name(self) -> &'static str {
        match self {
            Self::Dead => "dead",
            Self::Wrap => "wrap",
            Self::None => "none",
        }
    }
}

impl fmt::Display for Edges {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}
