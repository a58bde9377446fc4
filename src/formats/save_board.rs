//! Writes a board to a file, atomically.

use std::{
    io,
    path::{Path, PathBuf},
};

use flate2::{Compression, write::GzEncoder};

use super::{BoardFile, Format, Omission, WriteError};
use crate::{
    board::Board,
    files, formats,
    text::{io_reason, printable_path},
};

#[derive(Debug, thiserror::Error)]
pub(crate) enum SaveError {
    #[error("cannot write {}: {}", printable_path(.0), io_reason(.1))]
    Unwritable(PathBuf, io::Error),
    #[error(transparent)]
    Refused(WriteError),
}

/// Saves the board, gzipped if `path` ends in `.gz`. Returns what `format` had to leave out.
pub(crate) fn save_board(
    path: &Path,
    board: &BoardFile<impl AsRef<Board>>,
    format: Format,
) -> Result<Vec<Omission>, SaveError> {
    let saved = files::replace(path, |file| {
        if !path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("gz")) {
            return formats::write(file, board, format);
        }
        let mut gzip = GzEncoder::new(file, Compression::default());
        let omissions = formats::write(&mut gzip, board, format)?;
        gzip.finish()?;
        Ok(omissions)
    });
    saved.map_err(|error| match error {
        WriteError::Io(error) => SaveError::Unwritable(path.into(), error),
        refusal => SaveError::Refused(refusal),
    })
}

/// Checks that `path` can be written, so that a long computation is not wasted.
pub(crate) fn check_saveable(path: &Path) -> Result<(), SaveError> {
    files::check_replaceable(path).map_err(|error| SaveError::Unwritable(path.into(), error))
}
