//! The errors of reading and writing boards, with the messages that users see.

use std::{fmt, io};

use super::{Format, symbols::BLANK};
use crate::{
    board::{Edges, PlaneError, RuleError, Size, SizeError},
    text::{number::plural, printable},
};

/// Why a board could not be read: where in the file, what was found and what would be right.
#[derive(Debug, thiserror::Error)]
#[error("{}{kind}", location.map(|location| format!("{location}: ")).unwrap_or_default())]
#[non_exhaustive]
pub struct ReadError {
    location: Option<Location>,
    pub(super) kind: Box<ErrorKind>,
    /// Names a flag with which the file can be read.
    remedy: Option<&'static str>,
}

impl ReadError {
    /// Whether the command-line options are wrong, rather than the file.
    pub(crate) fn is_usage(&self) -> bool {
        matches!(*self.kind, ErrorKind::EdgesNeedSize(_) | ErrorKind::PlaneHasNoSize)
    }

    pub(super) fn is_about_a_symbol(&self) -> bool {
        matches!(*self.kind, ErrorKind::ThirdSymbol(_) | ErrorKind::SymbolsInDoubt(_))
    }

    /// The same error, at another place.
    pub(super) fn at(self, location: Location) -> Self {
        Self { location: Some(location), ..self }
    }

    pub(super) fn with_remedy(self, remedy: &'static str) -> Self {
        Self { remedy: Some(remedy), ..self }
    }

    pub(super) fn is_out_of_memory(&self) -> bool {
        matches!(*self.kind, ErrorKind::OutOfMemory)
    }

    /// How the message ends on the command line, where a flag may help.
    pub(crate) fn advice(&self) -> &'static str {
        self.remedy.unwrap_or(self.kind.advice())
    }
}

impl<F: Into<ErrorKind>> From<F> for ReadError {
    fn from(kind: F) -> Self {
        Self { location: None, remedy: None, kind: Box::new(kind.into()) }
    }
}

/// A position in a file. Both numbers count from 1, and columns count characters.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Location {
    pub(super) line: u64,
    pub(super) column: u64,
}

impl Location {
    pub(super) const START: Self = Self { line: 1, column: 1 };

    /// The location just past `text`, if `text` starts here.
    pub(super) fn after(self, text: &str) -> Self {
        let Some(last_break) = memchr::memrchr(b'\n', text.as_bytes()) else {
            return Self { column: self.column + text.chars().count() as u64, ..self };
        };
        let breaks = memchr::memchr_iter(b'\n', text.as_bytes()).count() as u64;
        Self { line: self.line + breaks, column: text[last_break..].chars().count() as u64 }
    }

    pub(super) fn error(self, kind: impl Into<ErrorKind>) -> ReadError {
        ReadError { location: Some(self), remedy: None, kind: Box::new(kind.into()) }
    }
}

impl fmt::Display for Location {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {}, column {}", self.line, self.column)
    }
}

#[derive(Debug, thiserror::Error)]
pub(super) enum ErrorKind {
    #[error("{0}")]
    Io(io::Error),
    #[error("the gzip data is damaged or cut short ({0})")]
    Gzip(io::Error),
    #[error("the file is over the limit of 1 GiB for a board, after decompression")]
    TooLong,
    #[error("there is not enough memory to hold the board")]
    OutOfMemory,
    #[error("found a NUL byte, so this is not text; expected a board file")]
    NotText,
    #[error("the file is empty; expected a board")]
    NoBoard,
    #[error("every line was read as a comment or a border; expected a board")]
    OnlyComments,
    #[error("this seems to be {0}, which cannot be read; expected a drawing, `x y` pairs or RLE")]
    Foreign(&'static str),
    #[error("this is not {0}, which --from names")]
    NotFormat(Format),
    #[error("this line is over the limit of 4 MiB for a row that is not plain cells")]
    LineTooLong,

    #[error("found {}; expected {} (alive) or {} (dead)", .0[0], .0[1], .0[2])]
    ThirdSymbol([String; 3]),
    #[error("the cells are {} and {}, and either could be alive", quoted(&.0[0]), quoted(&.0[1]))]
    SymbolsInDoubt([String; 2]),
    #[error(
        "this is not a rectangle of two symbols, nor `x y` pairs or RLE; it may be one program's own format"
    )]
    NoDrawing,
    #[error("--alive names {}, but the cells are {} and {}", .0[0], .0[1], .0[2])]
    NoSuchSymbol([String; 3]),
    #[error("this seems to be a list of numbers; expected a drawing, or one `x y` pair to a line")]
    OnlyNumbers,
    #[error("found a size but no rows")]
    NoRows,
    #[error("this seems to be a size above `x y` pairs; if so, remove it")]
    SizeAbovePairs,
    #[error(
        "the header says {}, but the grid has {rows}; if these are a program's frames, use `life check`",
        count(*.header, "row")
    )]
    Frames { header: u64, rows: u64 },
    #[error("found {found}; expected {expected}")]
    Unexpected { found: String, expected: &'static str },

    #[error("row {row} has {}, but the first row has {first}", count(*.cells, "cell"))]
    RaggedRow { row: u64, cells: u64, first: u64 },
    #[error("row {row} has {}, but the header says {}", count(*.cells, "cell"), count(*.cols, "column"))]
    WrongWidth { row: u64, cells: u64, cols: u64 },
    #[error("the header says {}, but the grid has {rows}", count(*.header, "row"))]
    WrongHeight { header: u64, rows: u64 },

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

    /// `found` is quoted, made safe to show, and cut short if it is long.
    pub(super) fn unexpected(found: &str, expected: &'static str) -> Self {
        const MAX_QUOTED: usize = 40;
        let found = match found.char_indices().nth(MAX_QUOTED) {
            Some((end, _)) => format!("`{}...`", printable(&found[..end])),
            None if found.is_empty() => "nothing".into(),
            None => format!("`{}`", printable(found)),
        };
        Self::Unexpected { found, expected }
    }

    pub(super) fn unexpected_char(found: char, expected: &'static str) -> Self {
        Self::unexpected(found.encode_utf8(&mut [0; 4]), expected)
    }
}

/// Unlike `counted`, leaves the digits ungrouped, as they are in the file's header.
fn count(number: u64, noun: &str) -> String {
    format!("{number} {}", plural(number, noun))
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

pub(super) fn quoted(symbol: &str) -> String {
    if symbol == BLANK { "a space".into() } else { format!("`{:.40}`", printable(symbol)) }
}
