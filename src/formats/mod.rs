//! Reads and writes boards in every file format.
//!
//! Reading is a pipeline: `decode` turns the bytes into text, `source` buffers that text, `detect`
//! finds the format, that format's module reads the cells, and `overrides` applies the user's
//! `--rule`, `--edges` and `--size`. `write` goes the other way.

mod apgcode;
mod decode;
mod detect;
pub(crate) mod drawing;
mod error;
pub(crate) mod find;
mod hash_lines;
mod life105;
mod life106;
mod list;
pub(crate) mod loaded;
mod macrocell;
pub(crate) mod nearby;
mod overrides;
mod pairs;
pub(crate) mod patterns;
mod pbm;
mod plaintext;
mod preamble;
mod remedy;
mod request;
mod rle;
mod rule_spec;
mod source;
pub(crate) mod symbols;
#[cfg(test)]
mod tests;
mod write;

use std::{
    fmt,
    io::{Read, Write},
    path::Path,
};

use self::{
    detect::Content,
    preamble::{Metadata, Preamble},
    source::Source,
};
use crate::board::{Board, Point};
pub(crate) use decode::Decoder;
pub(crate) use drawing::{Alphabet, FileLayout, Heading, RowWriter};
pub use error::{ReadError, WriteError};
pub use find::BoardError;
pub use loaded::LoadedBoard;
pub(crate) use loaded::Origin;
pub(crate) use overrides::{Overrides, with_overrides};
pub use request::BoardRequest;
pub(crate) use write::{Omission, SaveError, check_saveable, save_board, write};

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
        self.comments.retain(|comment| comment.starts_with(preamble::AUTHOR));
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
    /// Each pair has its row first, as `--row-first` or a title such as `row,col` says.
    pub(crate) is_row_first: bool,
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
    let start = remedy::Start::of(&source);
    let file = read_text(&mut source, hints.clone(), overrides);
    // A file over the size limit may exhaust memory first. The limit is the better error.
    if file.as_ref().err().is_none_or(ReadError::is_out_of_memory) {
        source.finish()?;
    }
    file.map_err(|error| start.advise(error, &hints, overrides))
}

fn read_text(
    source: &mut Source,
    hints: Hints,
    overrides: &Overrides,
) -> Result<BoardFile, ReadError> {
    let is_row_first = hints.is_row_first;
    let mut preamble = Preamble { overrides: *overrides, hints, ..Preamble::default() };
    let (mut board, format) = read_cells(source, &mut preamble)?;
    // A drawing has its own edges, so its `#R` line gives only the rule.
    if preamble.rule.is_some() && preamble.is_drawing {
        board.set_rule(preamble.rule_spec()?.rule);
    }
    if is_row_first && format != Format::Life106 {
        preamble.metadata.warn("--row-first was ignored, as this is not a list of pairs");
    }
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
    let content = detect::detect_content(source, preamble)?;
    preamble.is_drawing = matches!(content, Content::Bitmap | Content::Format(Format::State));
    let format = match content {
        Content::Format(format) => format,
        Content::Bitmap => return Ok((pbm::read(source, preamble)?, Format::Binary)),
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

/// A file format for boards.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// `rows cols`, then rows of `X` and `-`.
    State,
    /// Rows of `1` and `0`.
    Binary,
    /// Rows of `*` and `.`.
    Stars,
    /// Run-length encoding, as LifeWiki and Golly use.
    Rle,
    /// Plaintext: `!` comments, then rows of `O` and `.`.
    Cells,
    /// Life 1.05: blocks of `*` and `.`.
    Life105,
    /// Life 1.06: an `x y` pair for each live cell.
    Life106,
    /// Golly's macrocell: a quadtree, for huge patterns.
    Macrocell,
}

impl Format {
    pub(crate) const ALL: [Self; 8] = [
        Self::State,
        Self::Binary,
        Self::Stars,
        Self::Rle,
        Self::Cells,
        Self::Life105,
        Self::Life106,
        Self::Macrocell,
    ];

    /// The word for this format in `--format`.
    pub(crate) const fn name(self) -> &'static str {
        match self {
            Self::State => "state",
            Self::Binary => "binary",
            Self::Stars => "stars",
            Self::Rle => "rle",
            Self::Cells => "cells",
            Self::Life105 => "life105",
            Self::Life106 => "life106",
            Self::Macrocell => "mc",
        }
    }

    /// The usual extension of a file in this format.
    pub(crate) const fn extension(self) -> &'static str {
        match self {
            Self::State | Self::Binary | Self::Stars => "txt",
            Self::Life105 | Self::Life106 => "lif",
            Self::Rle | Self::Cells | Self::Macrocell => self.name(),
        }
    }

    /// The format for saving a board of this format at `path`: the extension's, or else this.
    pub(crate) fn for_saving_at(self, path: &Path) -> Self {
        match (self, Self::from_path(path)) {
            // Both versions use `.lif`. Keep 1.05, since 1.06 cannot hold the rule or comments.
            (Self::Life105, Some(Self::Life106)) | (_, None) => self,
            (_, Some(named)) => named,
        }
    }

    /// The format that a path's extension names, looking through a `.gz`.
    pub(crate) fn from_path(path: &Path) -> Option<Self> {
        let name = path.file_name()?.to_string_lossy().to_lowercase();
        match name.strip_suffix(".gz").unwrap_or(&name).rsplit_once('.')?.1 {
            "rle" => Some(Self::Rle),
            "cells" => Some(Self::Cells),
            "lif" | "life" => Some(Self::Life106),
            "mc" => Some(Self::Macrocell),
            _ => None,
        }
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}
