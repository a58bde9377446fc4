//! `life convert`, and the writing of boards that `life run` shares.

use std::{
    io,
    path::{Path, PathBuf},
};

use super::args::{FormatArg, WorldArgs};
use crate::{
    failure::Failure,
    formats::{self, BoardFile, Format, WriteError},
    save_board::{SaveError, save_board},
    terminal,
};

#[derive(Debug, clap::Args)]
pub(super) struct Convert {
    /// A file, a name from `life patterns`, `random`, or - for standard input
    board: PathBuf,
    /// The file to write (.rle, .cells, .lif or .mc, with .gz to compress), or - for standard output
    out: PathBuf,
    #[command(flatten)]
    format: FormatArg,
    #[command(flatten)]
    world: WorldArgs,
}

impl Convert {
    pub(super) fn run(self) -> Result<(), Failure> {
        write_board(&self.world.load(self.board)?.file, &self.out, self.format.format)
    }
}

pub(super) fn is_standard_output(path: &Path) -> bool {
    path == Path::new("-")
}

/// Writes `board` in the format asked for, else the one that `path` names, else its own.
pub(super) fn write_board(
    board: &BoardFile,
    path: &Path,
    format: Option<Format>,
) -> Result<(), Failure> {
    let format = format.or_else(|| Format::from_path(path)).unwrap_or(board.format);
    let left_out = if is_standard_output(path) {
        formats::write(io::stdout().lock(), board, format).map_err(|error| match error {
            WriteError::Io(error) => Failure::Output(error),
            refusal => SaveError::Refused(refusal).into(),
        })?
    } else {
        save_board(path, board, format)?
    };
    left_out.iter().for_each(terminal::notice);
    Ok(())
}
