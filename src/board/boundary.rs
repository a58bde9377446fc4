//! Where a board ends: its [`Size`], its [`Edges`], and both together as a [`Boundary`].

use std::{fmt, str::FromStr};

use super::{Point, Rectangle, Rule};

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

/// Where a board ends, and what lies beyond.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Boundary {
    /// The infinite plane.
    Plane,
    /// Every cell outside is dead.
    Dead(Size),
    /// Opposite edges are joined.
    Torus(Size),
}

/// A rule with B0 would fill the whole infinite plane in one step.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[error("{0} brings empty space to life, so it needs a board with edges")]
pub(crate) struct NeedsEdges(pub(crate) Rule);

impl Boundary {
    pub(crate) fn size(self) -> Option<Size> {
        match self {
            Self::Plane => None,
            Self::Dead(size) | Self::Torus(size) => Some(size),
        }
    }

    pub(crate) fn edges(self) -> Edges {
        match self {
            Self::Plane => Edges::None,
            Self::Dead(_) => Edges::Dead,
            Self::Torus(_) => Edges::Wrap,
        }
    }

    /// The whole board, unless it is infinite.
    pub(crate) fn rectangle(self) -> Option<Rectangle> {
        self.size().map(Rectangle::whole)
    }

    /// Whether this cell could ever be alive, which beyond a dead edge it cannot.
    pub(crate) fn can_live_at(self, point: Point) -> bool {
        !matches!(self, Self::Dead(size) if !Rectangle::whole(size).contains(point))
    }

    /// The part of `area` that is on the board. The two must overlap.
    pub(crate) fn clip(self, area: Rectangle) -> Rectangle {
        self.rectangle().map_or(area, |board| Rectangle {
            top: area.top.max(board.top),
            left: area.left.max(board.left),
            bottom: area.bottom.min(board.bottom),
            right: area.right.min(board.right),
        })
    }

    /// On a torus, the cell that `point` wraps to. Elsewhere, `point` itself.
    pub(crate) fn wrap(self, point: Point) -> Point {
        let Self::Torus(size) = self else { return point };
        Point::new(
            point.row.rem_euclid(size.rows() as i64),
            point.col.rem_euclid(size.cols() as i64),
        )
    }

    /// Whether `rule` can run here.
    pub(crate) fn check_rule(self, rule: Rule) -> Result<(), NeedsEdges> {
        if self == Self::Plane && rule.has_b0() { Err(NeedsEdges(rule)) } else { Ok(()) }
    }
}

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
