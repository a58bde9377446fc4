//! Writes a board in any format: checks the limits first, and says what the format leaves out.

use std::io::Write;

use super::output::Output;
use super::{Alphabet, BoardFile, Format, WriteError};
use super::{grid, life105, life106, macrocell, plaintext, rle};
use crate::engine::board::{Board, Edges, Rectangle, Rule};

const MAX_LIVE_CELLS: u128 = 1 << 32;

/// Writes a board, and returns notices of what `format` could not hold.
///
/// A board that is past a limit is refused before any byte is written.
pub(crate) fn write(
    mut out: impl Write,
    file: &BoardFile,
    format: Format,
) -> Result<Vec<String>, WriteError> {
    write_buffered(Output::new(&mut out), file, format)?;
    Ok(left_out(&file.board, format))
}

fn write_buffered(mut out: Output, file: &BoardFile, format: Format) -> Result<(), WriteError> {
    let board = &file.board;
    if format != Format::Macrocell && board.population() > MAX_LIVE_CELLS {
        return Err(WriteError::TooManyCells { format, population: board.population() });
    }
    let window = || window(board, format);
    match format {
        Format::State => grid::write(&mut out, board, window()?, Alphabet::State)?,
        Format::Binary => grid::write(&mut out, board, window()?, Alphabet::Binary)?,
        Format::Stars => grid::write(&mut out, board, window()?, Alphabet::Stars)?,
        Format::Cells => plaintext::write(&mut out, file, window()?)?,
        Format::Rle => rle::write(&mut out, file)?,
        Format::Life105 => life105::write(&mut out, file)?,
        Format::Life106 => life106::write(&mut out, board)?,
        Format::Macrocell => macrocell::write(&mut out, file)?,
    }
    Ok(out.finish()?)
}

/// The cells to spell out: the whole grid, or on the plane the live ones, or else one dead one.
fn window(board: &Board, format: Format) -> Result<Rectangle, WriteError> {
    let window = board.size().map(|size| Rectangle::at(0, 0, size)).or_else(|| board.bounds());
    let window = window.unwrap_or(Rectangle { top: 0, left: 0, bottom: 0, right: 0 });
    let too_wide = WriteError::TooWide { format, rows: window.rows(), cols: window.cols() };
    window.size().map(|_| window).map_err(|_| too_wide)
}

fn left_out(board: &Board, format: Format) -> Vec<String> {
    let (holds_rule, own_edges, holds_position) = match format {
        Format::Rle | Format::Macrocell => return Vec::new(),
        Format::State | Format::Binary | Format::Stars => (false, Edges::Dead, false),
        Format::Cells => (false, Edges::None, false),
        Format::Life105 => (true, Edges::None, true),
        Format::Life106 => (false, Edges::None, true),
    };
    let rule =
        (!holds_rule && board.rule() != Rule::LIFE).then(|| format!("the rule, {}", board.rule()));
    let edges = (board.edges() != own_edges).then(|| match (board.size(), board.edges()) {
        (Some(size), Edges::Wrap) => format!("the edges, a {size} torus"),
        (Some(size), _) => format!("the edges, dead around {size}"),
        (None, _) => "that there are no edges".into(),
    });
    let position = (!holds_position && board.size().is_none()).then(|| board.bounds()).flatten();
    let position = position
        .filter(|cells| (cells.top, cells.left) != (0, 0))
        .map(|cells| format!("the position, x = {}, y = {}", cells.left, cells.top));
    let notice = |what| format!("the {format} format leaves out {what}");
    [rule, edges, position].into_iter().flatten().map(notice).collect()
}
