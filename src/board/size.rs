//! The rows and columns of a grid, known to be within the limit.

use std::{fmt, str::FromStr};

/// The rows and columns of a grid: at least one of each, and at most 2^32 cells.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Size {
    rows: usize,
    cols: usize,
}

/// Why there can be no grid of some size.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message says it all")]
pub enum SizeError {
    #[error("expected ROWSxCOLS, such as 20x40")]
    Malformed,
    #[error("a {rows}x{cols} grid has no cells: it needs at least one row and one column")]
    Empty { rows: u64, cols: u64 },
    #[error("a {rows}x{cols} grid is over the limit of 2^32 cells")]
    TooLarge { rows: u64, cols: u64 },
    #[error("there is not enough memory for a {0} grid")]
    OutOfMemory(Size),
}

impl Size {
    const MAX_CELLS: u64 = 1 << 32;

    /// Checks the two numbers against the limits.
    pub fn new(rows: u64, cols: u64) -> Result<Self, SizeError> {
        match (rows.saturating_mul(cols), rows.try_into(), cols.try_into()) {
            (0, ..) => Err(SizeError::Empty { rows, cols }),
            (..=Self::MAX_CELLS, Ok(rows), Ok(cols)) => Ok(Self { rows, cols }),
            _ => Err(SizeError::TooLarge { rows, cols }),
        }
    }

    /// The height.
    pub fn rows(self) -> usize {
        self.rows
    }

    /// The width.
    pub fn cols(self) -> usize {
        self.cols
    }

    /// This size, less any rows and columns that `other` has no room for.
    pub(crate) fn within(self, other: Self) -> Self {
        Self { rows: self.rows.min(other.rows), cols: self.cols.min(other.cols) }
    }
}

impl FromStr for Size {
    type Err = SizeError;

    fn from_str(text: &str) -> Result<Self, SizeError> {
        let number = |digits: &str| digits.trim().parse().map_err(|_| SizeError::Malformed);
        let (rows, cols) = text.split_once(['x', 'X', '×']).ok_or(SizeError::Malformed)?;
        Self::new(number(rows)?, number(cols)?)
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.rows, self.cols)
    }
}
