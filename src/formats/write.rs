//! Writes a board in any format, after checking the limits, and reports what the format leaves out.

use std::{
    io::{self, Write},
    path::{Path, PathBuf},
};

use flate2::{Compression, write::GzEncoder};

use super::{
    Alphabet, BoardFile, Format, WriteError, life105, life106, macrocell, output::Output,
    plaintext, rle, rows,
};
use crate::{
    board::{Board, Boundary, Edges, Point, Rectangle, Rule},
    files::{self, Consent},
    text::{io_reason, printable_path},
};

const MAX_LIVE_CELLS: u128 = 1 << 32;

/// Something about a board that the format it was written in cannot hold.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Omission {
    #[error("the {0} format leaves out the rule, {1}")]
    Rule(Format, Rule),
    #[error("the {} format leaves out {}", .0, match .1 {
        Boundary::Torus(size) => format!("the edges, a {size} torus"),
        Boundary::Dead(size) => format!("the edges, dead around {size}"),
        Boundary::Plane => "that there are no edges".into(),
    })]
    Edges(Format, Boundary),
    /// Where the pattern's top left corner was on the plane.
    #[error("the {} format leaves out the position, x = {}, y = {}", .0, .1.col, .1.row)]
    Position(Format, Point),
    #[error("the {0} format leaves out the name and comments")]
    Comments(Format),
}

/// Writes a board, and returns what `format` could not hold.
///
/// A board that is past a limit is refused before any byte is written.
pub(crate) fn write(
    mut out: impl Write,
    file: &BoardFile<impl AsRef<Board>>,
    format: Format,
) -> Result<Vec<Omission>, WriteError> {
    let mut out = Output::new(&mut out);
    let board = file.board.as_ref();
    if format != Format::Macrocell && board.population() > MAX_LIVE_CELLS {
        return Err(WriteError::TooManyCells { format, population: board.population() });
    }
    let window = || window(board, format);
    match format {
        Format::State => rows::write(&mut out, board, window()?, Alphabet::State)?,
        Format::Binary => rows::write(&mut out, board, window()?, Alphabet::Binary)?,
        Format::Stars => rows::write(&mut out, board, window()?, Alphabet::Stars)?,
        Format::Cells => plaintext::write(&mut out, file, window()?)?,
        Format::Rle => rle::write(&mut out, file)?,
        Format::Life105 => life105::write(&mut out, file)?,
        Format::Life106 => life106::write(&mut out, board)?,
        Format::Macrocell => macrocell::write(&mut out, file)?,
    }
    out.unbuffered()?.flush()?;
    Ok(omissions(file, format))
}

/// The area to write: the whole grid or, on the plane, the bounding box (one cell if empty).
fn window(board: &Board, format: Format) -> Result<Rectangle, WriteError> {
    let window = board.boundary().rectangle().or_else(|| board.bounds());
    let window = window.unwrap_or(Point::ORIGIN.into());
    let too_wide = WriteError::TooWide { format, rows: window.rows(), cols: window.cols() };
    window.size().map(|_| window).map_err(|_| too_wide)
}

fn omissions(file: &BoardFile<impl AsRef<Board>>, format: Format) -> Vec<Omission> {
    let board = file.board.as_ref();
    let (holds_rule, own_edges, holds_position) = match format {
        Format::Rle | Format::Macrocell => return Vec::new(),
        Format::State | Format::Binary | Format::Stars => (false, Edges::Dead, false),
        Format::Cells => (false, Edges::None, false),
        Format::Life105 => (life105::rule_line(board.rule()).is_some(), Edges::None, true),
        Format::Life106 => (false, Edges::None, true),
    };
    let mut omissions = Vec::new();
    if !holds_rule && board.rule() != Rule::LIFE {
        omissions.push(Omission::Rule(format, board.rule()));
    }
    if board.edges() != own_edges {
        omissions.push(Omission::Edges(format, board.boundary()));
    }
    if !holds_position && board.size().is_none() {
        let corner = board.bounds().map(Rectangle::top_left).filter(|&at| at != Point::ORIGIN);
        omissions.extend(corner.map(|corner| Omission::Position(format, corner)));
    }
    let holds_comments = matches!(format, Format::Cells | Format::Life105);
    if !holds_comments && (file.name.is_some() || !file.comments.is_empty()) {
        omissions.push(Omission::Comments(format));
    }
    omissions
}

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
    consent: Consent,
) -> Result<Vec<Omission>, SaveError> {
    let saved = files::replace(path, consent, |file| {
        if !path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("gz")) {
            return write(file, board, format);
        }
        let mut gzip = GzEncoder::new(file, Compression::default());
        let omissions = write(&mut gzip, board, format)?;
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
