//! Reads and writes boards in every file format.
//!
//! Reading is a pipeline: `decode` turns the bytes into text, `source` buffers that text, `detect`
//! finds the format, that format's module reads the cells, and `overrides` applies the user's
//! `--rule`, `--edges` and `--size`. `write` goes the other way.

mod decode;
mod detect;
mod dot_rows;
pub(crate) mod drawing;
mod error;
mod format;
mod hash_lines;
mod life105;
mod life106;
mod list;
mod macrocell;
mod metadata;
pub(crate) mod origin;
mod output;
mod overrides;
mod pairs;
pub(crate) mod patterns;
mod pbm;
mod plaintext;
mod preamble;
mod rle;
mod rule_spec;
pub(crate) mod save_board;
mod source;
pub(crate) mod symbols;
#[cfg(test)]
mod tests;
mod write;

use std::io::{Read, Write};

use self::{detect::Content, metadata::Metadata, preamble::Preamble, source::Source};
use crate::board::{Board, Point};
pub(crate) use decode::Decoder;
pub(crate) use drawing::{Alphabet, write_rows};
pub use error::{ReadError, WriteError};
pub use format::Format;
pub(crate) use origin::Origin;
pub(crate) use overrides::{Overrides, with_overrides};
pub(crate) use write::{Omission, write};

/// A board, with what its file said about it. To write a board without copying it, `B` can be a
/// reference or an `Arc`.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct BoardFile<B = Board> {
    pub(crate) board: B,
    pub(crate) format: Format,
    /// Unescaped, like the comments: pass it through `text::printable` before showing it.
    pub(crate) name: Option<String>,
    pub(crate) comments: Vec<String>,
    /// The generation that the file says the board has reached, or 0.
    pub(crate) generation: u128,
    /// What the reader had to assume.
    pub(crate) warnings: Vec<String>,
}

impl AsRef<Board> for Board {
    fn as_ref(&self) -> &Board {
        self
    }
}

impl<B> BoardFile<B> {
    pub(crate) fn new(board: B, format: Format) -> Self {
        Self {
            board,
            format,
            name: None,
            comments: Vec::new(),
            generation: 0,
            warnings: Vec::new(),
        }
    }

    /// Keeps only the comments that name an author.
    pub(crate) fn drop_description(&mut self) {
        self.comments.retain(|comment| comment.starts_with(metadata::AUTHOR));
    }
}

/// What is known of a file apart from its content.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub(crate) struct Hints {
    /// The format that the extension names. It only breaks ties.
    pub(crate) extension: Option<Format>,
    /// The format that `--from` names.
    pub(crate) from: Option<Format>,
    /// The symbol that `--alive` names.
    pub(crate) alive: Option<String>,
}

impl Board {
    /// Reads a board in any [`Format`], gzipped or not, with the rule and edges that it states.
    ///
    /// `board_init` also gives the warnings, and can override both.
    pub fn read(input: impl Read) -> Result<Self, ReadError> {
        Ok(read(input, None, &Overrides::default())?.board)
    }

    /// Writes the board, and returns a notice for each thing that `format` cannot hold, such as
    /// the rule.
    pub fn write(&self, out: impl Write, format: Format) -> Result<Vec<String>, WriteError> {
        let omissions = write(out, &BoardFile::new(self, format), format)?;
        Ok(omissions.iter().map(Omission::to_string).collect())
    }
}

/// Refuses a file by its length alone, so that none of it need be read.
pub(crate) fn check_length(bytes: u64) -> Result<(), ReadError> {
    if bytes > decode::MAX_BYTES { Err(error::ErrorKind::TooLong.into()) } else { Ok(()) }
}

/// Reads a board in any format. The content tells which; `hint` only breaks ties.
pub(crate) fn read(
    input: impl Read,
    hint: Option<Format>,
    overrides: &Overrides,
) -> Result<BoardFile, ReadError> {
    read_with_hints(input, Hints { extension: hint, ..Hints::default() }, overrides)
}

/// Like [`read`], but the user may have named the format or the live symbol.
pub(crate) fn read_with_hints(
    input: impl Read,
    hints: Hints,
    overrides: &Overrides,
) -> Result<BoardFile, ReadError> {
    let mut source = Source::new(input)?;
    let file = read_text(&mut source, hints, overrides);
    // A file over the size limit may exhaust memory first. The limit is the better error.
    if file.as_ref().err().is_none_or(ReadError::is_out_of_memory) {
        source.finish()?;
    }
    file
}

fn read_text(
    source: &mut Source,
    hints: Hints,
    overrides: &Overrides,
) -> Result<BoardFile, ReadError> {
    let mut preamble = Preamble { overrides: *overrides, hints, ..Preamble::default() };
    let (board, format) = read_cells(source, &mut preamble)?;
    preamble.check_rule(&board);
    let corner = match (format, board.size()) {
        (Format::Rle | Format::Macrocell, Some(size)) => overrides::centred_corner(size),
        _ => Point::ORIGIN,
    };
    let board = overrides::apply_overrides(board, corner, overrides)?;
    let Metadata { name, comments, warnings, .. } = preamble.metadata;
    Ok(BoardFile { board, format, name, comments, generation: preamble.generation, warnings })
}

fn read_cells(source: &mut Source, preamble: &mut Preamble) -> Result<(Board, Format), ReadError> {
    let format = match detect::detect_content(source, preamble)? {
        Content::Format(format) => format,
        Content::Bitmap => return Ok((pbm::read(source)?, Format::Binary)),
        Content::List => {
            let start = source.location();
            let rows = list::read_rows(source, &mut preamble.metadata)?;
            preamble.is_list = true;
            if preamble.is_json {
                preamble.metadata.warn(&format!(
                    "this is JSON: only a list on line {} was read, and no size or rule",
                    start.line
                ));
            }
            let cells = read_cells(&mut Source::new(rows.as_bytes())?, preamble);
            return cells.map_err(|error| error.at(start));
        }
    };
    let board = match format {
        Format::State | Format::Binary | Format::Stars => return drawing::read(source, preamble),
        Format::Rle => rle::read(source, preamble)?,
        Format::Cells => plaintext::read(source, preamble)?,
        Format::Life105 => life105::read(source, preamble)?,
        Format::Life106 => life106::read(source, preamble)?,
        Format::Macrocell => macrocell::read(source, preamble)?,
    };
    if preamble.hints.alive.is_some() {
        preamble
            .metadata
            .warn(&format!("--alive was ignored, as this is {format} and not a drawing"));
    }
    Ok((board, format))
}
