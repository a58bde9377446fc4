//! Bytes to boards and back, in every format.
//!
//! Reading is a pipeline: `decode` makes text of the bytes, `source` slides a window along it,
//! `recognise` names the format, that format's module reads the cells, and `world` puts them in
//! the world that the user asks for. `save` is the way back.

mod decode;
mod fault;
mod format;
mod grid;
mod life105;
mod life106;
mod macrocell;
mod notes;
mod output;
mod picture;
mod plaintext;
mod preamble;
mod recognise;
mod rle;
mod save;
mod setting;
mod source;
#[cfg(test)]
mod tests;
mod world;

use std::io::{Read, Write};

use crate::engine::board::{Board, Rule};
pub use fault::{ReadError, WriteError};
pub use format::Format;
pub(crate) use grid::{Alphabet, write_rows};
use notes::Notes;
use preamble::Preamble;
pub(crate) use save::{Omission, write};
use source::Source;
pub(crate) use world::{Overrides, with_overrides};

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

impl Board {
    /// Reads a board in any [`Format`], gzipped or not, in the world that the text means.
    ///
    /// [`board_init`](crate::board_init()) also gives the warnings, and can change the world.
    pub fn read(input: impl Read) -> Result<Self, ReadError> {
        Ok(read(input, None, &Overrides::default())?.board)
    }

    /// Writes the board, and returns a notice for each thing that `format` cannot hold, such as
    /// the rule.
    pub fn write(&self, out: impl Write, format: Format) -> Result<Vec<String>, WriteError> {
        let omissions = write(out, &BoardFile::new(self.clone(), format), format)?;
        Ok(omissions.iter().map(Omission::to_string).collect())
    }
}

/// Refuses a file by its length alone, so that none of it need be read.
pub(crate) fn check_length(bytes: u64) -> Result<(), ReadError> {
    if bytes > decode::MAX_BYTES { Err(fault::Fault::TooLong.into()) } else { Ok(()) }
}

/// Reads a board in any format. The content tells which; `hint` only breaks ties.
pub(crate) fn read(
    input: impl Read,
    hint: Option<Format>,
    overrides: &Overrides,
) -> Result<BoardFile, ReadError> {
    let mut source = Source::new(input)?;
    let file = read_text(&mut source, hint, overrides);
    // Running out of memory may only be how a file over the limit first shows.
    if file.as_ref().err().is_none_or(ReadError::is_out_of_memory) {
        source.finish()?;
    }
    file
}

fn read_text(
    source: &mut Source,
    hint: Option<Format>,
    overrides: &Overrides,
) -> Result<BoardFile, ReadError> {
    let mut preamble = Preamble::default();
    let mut format = recognise::recognise(source, hint, &mut preamble)?;
    let board = match format {
        Format::Rle => rle::read(source, &mut preamble, overrides)?,
        Format::Cells => plaintext::read(source, &mut preamble, overrides)?,
        Format::Life105 => life105::read(source, &mut preamble, overrides)?,
        Format::Life106 => life106::read(source, &mut preamble, overrides)?,
        Format::Macrocell => macrocell::read(source, &mut preamble, overrides)?,
        Format::State | Format::Binary | Format::Stars => {
            let grid;
            (grid, format) = grid::read(source, &mut preamble)?;
            Board::bounded(grid, false, Rule::LIFE)
        }
    };
    if overrides.rule.is_none() {
        preamble.warn_of_a_rule_in_a_comment();
    }
    let board = match format {
        Format::Rle | Format::Macrocell => world::impose_on_centred(board, overrides)?,
        _ => world::impose(board, overrides)?,
    };
    let Notes { name, comments, warnings, .. } = preamble.notes;
    Ok(BoardFile { board, format, name, comments, warnings })
}
