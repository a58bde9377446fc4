//! Reads and writes boards in every file format.
//!
//! `find` turns a name into a board. `read` takes a file whole, and hands its text to one format's
//! module: `rle`, `macrocell`, `plaintext`, `life105`, `life106`, or `drawing` for whatever a person
//! has typed. `write` goes the other way.

mod apgcode;
mod board_file;
mod decode;
mod detect;
mod drawing;
mod error;
pub(crate) mod find;
mod format;
mod header;
mod hints;
mod life105;
mod life106;
mod loaded;
mod macrocell;
pub(crate) mod nearby;
mod notes;
mod output;
mod overrides;
pub(crate) mod patterns;
mod plaintext;
mod read;
mod request;
mod rle;
mod rows;
mod rule_spec;
mod scan;
#[cfg(test)]
mod tests;
mod write;

use std::io::{Read, Write};

use crate::board::Board;
pub(crate) use board_file::BoardFile;
pub(crate) use drawing::FileLayout;
pub use error::{ReadError, WriteError};
pub use find::BoardError;
pub use format::Format;
pub(crate) use hints::Hints;
pub use loaded::LoadedBoard;
pub(crate) use loaded::Origin;
pub(crate) use overrides::{Overrides, with_overrides};
pub(crate) use read::{read, read_with_hints};
pub use request::BoardRequest;
pub(crate) use rows::{Alphabet, Heading, RowWriter};
pub(crate) use write::{Omission, SaveError, check_saveable, save_board, write};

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
