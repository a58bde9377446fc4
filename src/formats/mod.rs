//! Bytes to boards and back, in every format.

mod decode;
mod fault;
mod format;
mod grid;
mod notes;
mod output;
mod preamble;
mod source;
mod world;

use std::io::{Read, Write};

use crate::board::{Board, Edges, Rule, Window};
pub use fault::{ReadError, WriteError};
pub use format::Format;
pub(crate) use grid::{Alphabet, write_rows};
use output::Output;
use preamble::Preamble;
use source::Source;
pub(crate) use world::{Overrides, reworld};

/// A board, with what its file said about it.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct BoardFile {
    pub(crate) board: Board,
    pub(crate) format: Format,
    /// As the file had it: show it through `text::printable`, like the comments.
    pub(crate) name: Option<String>,
    pub(crate) comments: Vec<String>,
    /// What the reader had to assume.
    pub(crate) warnings: Vec<String>,
}

impl BoardFile {
    pub(crate) fn new(board: Board, format: Format) -> Self {
        Self { board, format, name: None, comments: Vec::new(), warnings: Vec::new() }
    }
}

/// Reads a board in any format. The content tells which; `hint` only breaks ties.
pub(crate) fn read(
    input: impl Read,
    _hint: Option<Format>,
    overrides: &Overrides,
) -> Result<BoardFile, ReadError> {
    let mut source = Source::new(input)?;
    let mut preamble = Preamble::read(&mut source)?;
    let (grid, format) = grid::read(&mut source, &mut preamble)?;
    let board = reworld(&Board::bounded(grid, false, Rule::LIFE), overrides)?;
    let notes::Notes { name, comments, warnings, .. } = preamble.notes;
    Ok(BoardFile { board, format, name, comments, warnings })
}

/// Writes a board, and returns notices of what `format` could not hold.
pub(crate) fn write(
    mut out: impl Write,
    file: &BoardFile,
    format: Format,
) -> Result<Vec<String>, WriteError> {
    let board = &file.board;
    let unsupported = || std::io::Error::from(std::io::ErrorKind::Unsupported);
    let alphabet = match format {
        Format::State => Alphabet::State,
        Format::Binary => Alphabet::Binary,
        Format::Stars => Alphabet::Stars,
        _ => return Err(unsupported().into()),
    };
    let window = Window::at(0, 0, board.size().ok_or_else(unsupported)?);
    let mut out = Output::new(&mut out);
    grid::write(&mut out, board, window, alphabet)?;
    out.finish()?;
    let mut notices = Vec::new();
    if board.rule() != Rule::LIFE {
        notices.push(format!("the {format} format leaves out the rule, {}", board.rule()));
    }
    if board.edges() != Edges::Dead {
        notices.push(format!("the {format} format leaves out the edges, {}", board.edges()));
    }
    Ok(notices)
}
