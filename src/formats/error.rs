//! The errors of reading and writing boards, with the messages that users see.

use std::io;

use super::{format::Format, scan::line_number};
use crate::{
    board::{Edges, PlaneError, RuleError, Size, SizeError},
    text::{marked_line, printable, shortened},
};

/// Why a board could not be read: where in the file, what was found and what would be right.
#[derive(Debug, thiserror::Error)]
#[error("{}", self.message(""))]
#[non_exhaustive]
pub struct ReadError {
    pub(super) kind: Box<ErrorKind>,
    place: Place,
    /// Names a flag with which the file can be read.
    pub(super) remedy: Option<&'static str>,
}

#[derive(Debug)]
enum Place {
    Nowhere,
    /// The address of the slice of the text that is at fault. Only an error needs its line counted.
    Slice(usize),
    Line {
        number: usize,
        column: usize,
        shown: String,
    },
}

impl ReadError {
    /// Whether the command-line options are wrong, rather than the file.
    pub(crate) fn is_usage(&self) -> bool {
        matches!(*self.kind, ErrorKind::EdgesNeedSize(_) | ErrorKind::PlaneHasNoSize)
    }

    /// The message for the command line, where a flag may help.
    pub(crate) fn with_advice(&self) -> String {
        self.message(self.remedy.unwrap_or(self.kind.advice()))
    }

    fn message(&self, advice: &str) -> String {
        match &self.place {
            Place::Line { number, column, shown } => {
                format!("line {number}, column {column}: {}{advice}\n{shown}", self.kind)
            }
            _ => format!("{}{advice}", self.kind),
        }
    }

    /// Finds the line and column of the fault in `text`, which was being read.
    pub(super) fn located_in(self, text: &str) -> Self {
        let Place::Slice(address) = self.place else { return self };
        let offset = address.wrapping_sub(text.as_ptr().addr());
        let Some((before, rest)) = text.split_at_checked(offset) else { return self };
        let start = before.rfind('\n').map_or(0, |at| at + 1);
        let end = offset + rest.find('\n').unwrap_or(rest.len());
        let column = 1 + before[start..].chars().count();
        let (number, shown) = (line_number(text, rest), marked_line(&text[start..end], column));
        Self { place: Place::Line { number, column, shown }, ..self }
    }
}

impl<F: Into<ErrorKind>> From<F> for ReadError {
    fn from(kind: F) -> Self {
        Self { kind: Box::new(kind.into()), place: Place::Nowhere, remedy: None }
    }
}

/// An error at `part`, which is a slice of the text that is being read.
pub(super) fn fault(part: &str, kind: impl Into<ErrorKind>) -> ReadError {
    ReadError { place: Place::Slice(part.as_ptr().addr()), ..kind.into().into() }
}

/// The error for a line that breaks a rule of the grammar of drawings.
pub(super) fn refusal(line: &str, cause: &'static str) -> ReadError {
    fault(line, ErrorKind::Drawing(cause))
}

/// The error for finding `part` in place of what was expected.
pub(super) fn unexpected(part: &str, expected: &'static str) -> ReadError {
    fault(part, ErrorKind::Unexpected { found: quoted(part), expected })
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum ErrorKind {
    #[error("{0}")]
    Io(io::Error),
    #[error("the gzip data is damaged or cut short ({0})")]
    Gzip(io::Error),
    #[error("the file is over the limit of 1 GiB for a board, after decompression")]
    TooLong,
    #[error("there is not enough memory to hold the board")]
    OutOfMemory,
    #[error("found a NUL byte, so this is not text, or is UTF-16 with no mark; save it as UTF-8")]
    NotText,
    #[error("the file is empty; expected a board")]
    Empty,
    #[error("this is not {0}, which --from names")]
    NotFormat(Format),
    #[error("found {found}; expected {expected}")]
    Unexpected { found: String, expected: &'static str },

    /// A rule of the grammar of drawings, in words that need no value.
    #[error("{0}")]
    Drawing(&'static str),
    #[error("{0}")]
    MayBePairs(&'static str),
    #[error("these may be pairs, or rows of two cells")]
    PairsOrRows,
    #[error("an empty line parts the rows. For a program's frames, use `life check`")]
    EmptyLine,
    #[error("found {}, a third symbol beside {} and {}", quoted(&.0[0]), quoted(&.0[1]), quoted(&.0[2]))]
    ThirdSymbol([String; 3]),
    #[error("the cells are {} and {}, and either could be alive", quoted(&.0[0]), quoted(&.0[1]))]
    AmbiguousSymbols([String; 2]),
    #[error("--alive names {}, but the cells are {} and {}", quoted(&.0[0]), quoted(&.0[1]), quoted(&.0[2]))]
    NoSuchSymbol([String; 3]),
    #[error("this row is {cells} wide, but the board is {usual} wide")]
    UnevenRow { cells: usize, usual: usize },
    #[error(
        "this is no row, and as a size, {stated}, it does not fit: the drawing is {rows}x{cols}"
    )]
    WrongSize { stated: String, rows: usize, cols: usize },

    #[error("this count is over the limit of ±2^62 for coordinates on the plane")]
    CountTooLarge,
    #[error("a live cell falls outside the rule's grid, which is {} wide and {} high", .0.cols(), .0.rows())]
    OutsideGrid(Size),
    #[error(
        "node {node} refers to node {child}, which comes later or not at all; expected an earlier node, or 0"
    )]
    ForwardReference { node: usize, child: u64 },
    #[error("node {node} is of level {level}, so its quarter, node {child}, must be of level {}", level - 1)]
    WrongLevel { node: usize, child: u64, level: u32 },
    #[error("found state {0}; expected only dead and live cells")]
    State(u64),
    #[error(
        "found state 6 (`F`), a boundary that kills its neighbours, so this pattern does not run as Life"
    )]
    BoundaryState,
    #[error("this is an MCell file{0}, which cannot be read{1}")]
    Mcell(String, &'static str),

    #[error(transparent)]
    Plane(#[from] PlaneError),
    #[error(
        "the rule `{written}` names {topology}; only `:Pw,h` (dead edges) and `:Tw,h` (a torus) \
         can be run"
    )]
    Topology { written: String, topology: &'static str },
    #[error(transparent)]
    Size(#[from] SizeError),
    #[error("{0}")]
    Rule(#[from] RuleError),
    #[error("the rule `{0}` has B0, which would fill the infinite plane")]
    B0OnPlane(String),
    #[error("--edges {0} needs --size ROWSxCOLS, since this pattern is on the infinite plane")]
    EdgesNeedSize(Edges),
    #[error("--edges none means the infinite plane, which has no --size")]
    PlaneHasNoSize,
    #[error("the live cells span {rows}x{cols}, which does not fit in --size {size}")]
    DoesNotFit { rows: u64, cols: u64, size: Size },
}

impl ErrorKind {
    fn advice(&self) -> &'static str {
        match self {
            Self::Plane(error) => error.advice(),
            Self::Topology { .. } => ", or the world that --size or --edges none asks for",
            Self::Rule(_) => " (--rule overrides the file's)",
            Self::B0OnPlane(_) => "; give it edges with --size ROWSxCOLS",
            _ => "",
        }
    }
}

/// Why a board could not be written.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message says it all")]
pub enum WriteError {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error(
        "the pattern spans {rows}x{cols}, over the limit of 2^32 cells that {format} can spell \
         out one by one; use rle or mc"
    )]
    TooWide { format: Format, rows: u64, cols: u64 },
    #[error("{population} live cells are over the limit of 2^32 for {format}")]
    TooManyCells { format: Format, population: u128 },
    #[error("there is not enough memory to write the board")]
    OutOfMemory,
}

/// `text` in quotes, safe to show, and cut short if it is long.
pub(super) fn quoted(text: &str) -> String {
    match text {
        "" => "nothing".into(),
        " " => "a space".into(),
        "\u{fffd}" => "a byte that is not UTF-8".into(),
        _ => format!("`{}`", printable(&shortened(&text[..text.floor_char_boundary(400)], 40))),
    }
}
