//! Writes grids as text, eight cells to a table lookup.

use std::ops::Range;

use crate::{
    board::{Board, Grid, Rectangle, Size},
    formats::{Format, error::WriteError, write::Output},
};

static STATE: [[u8; 16]; 256] = byte_table(b'-', b'X');
static BINARY: [[u8; 8]; 256] = byte_table(b'0', b'1');
static STARS: [[u8; 8]; 256] = byte_table(b'.', b'*');

/// The text of every byte of cells, with a space after each cell if `N` leaves room for one.
pub(in crate::formats) const fn byte_table<const N: usize>(dead: u8, live: u8) -> [[u8; N]; 256] {
    let mut table = [[b' '; N]; 256];
    let mut index = 0;
    while index < 256 * 8 {
        let (byte, cell) = (index / 8, index % 8);
        table[byte][cell * N / 8] = if byte >> cell & 1 == 1 { live } else { dead };
        index += 1;
    }
    table
}

/// Appends these rows of `grid` to `out` as text, each ending in `\n`.
pub(crate) fn write_rows(out: &mut Vec<u8>, grid: &Grid, rows: Range<usize>, alphabet: Alphabet) {
    let cols = grid.size().cols();
    for words in rows.map(|row| grid.row(row)) {
        match alphabet {
            Alphabet::State => push_row(out, words, cols, &STATE),
            Alphabet::Binary => push_row(out, words, cols, &BINARY),
            Alphabet::Stars => push_row(out, words, cols, &STARS),
        }
    }
}

/// Writes the cells of `board` that are in `window` as a grid file.
pub(in crate::formats) fn write(
    out: &mut Output,
    board: &Board,
    window: Rectangle,
    alphabet: Alphabet,
) -> Result<(), WriteError> {
    match alphabet {
        Alphabet::State => {
            out.line(format_args!("{} {}", window.rows(), window.cols()))?;
            write_window(out, board, window, &STATE)
        }
        Alphabet::Binary => write_window(out, board, window, &BINARY),
        Alphabet::Stars => write_window(out, board, window, &STARS),
    }
}

/// Writes the cells of `board` that are in `window`, a piece at a time.
pub(in crate::formats) fn write_window<const N: usize>(
    out: &mut Output,
    board: &Board,
    window: Rectangle,
    byte_table: &[[u8; N]; 256],
) -> Result<(), WriteError> {
    // A piece is many whole rows, or part of one long row.
    const PIECE: u64 = 1 << 20;
    let cols = window.cols().min(PIECE);
    let rows = (PIECE / cols.max(64)).min(window.rows());
    let mut piece =
        Size::new(rows, cols).and_then(Grid::new).map_err(|_| WriteError::OutOfMemory)?;
    for top in (window.top..=window.bottom).step_by(rows as usize) {
        for left in (window.left..=window.right).step_by(cols as usize) {
            board.copy_window(top, left, &mut piece);
            let cols_left = window.right.abs_diff(left) + 1;
            let push = if cols_left <= cols { push_row } else { push_cells };
            for row in 0..rows.min(window.bottom.abs_diff(top) + 1) as usize {
                push(out.buffer()?, piece.row(row), cols.min(cols_left) as usize, byte_table);
            }
        }
    }
    Ok(())
}

fn push_row<const N: usize>(
    out: &mut Vec<u8>,
    words: &[u64],
    cells: usize,
    byte_table: &[[u8; N]; 256],
) {
    push_cells(out, words, cells, byte_table);
    out.pop_if(|last| *last == b' ');
    out.push(b'\n');
}

fn push_cells<const N: usize>(
    out: &mut Vec<u8>,
    words: &[u64],
    cells: usize,
    byte_table: &[[u8; N]; 256],
) {
    let end = out.len() + cells * N / 8;
    for word in &words[..cells.div_ceil(64)] {
        let text = word.to_le_bytes().map(|byte| byte_table[usize::from(byte)]);
        out.extend_from_slice(text.as_flattened());
    }
    out.truncate(end);
}

/// A pair of symbols for live and dead cells.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Alphabet {
    /// `X` and `-`, with a space between cells.
    State,
    /// `1` and `0`.
    Binary,
    /// `*` and `.`.
    Stars,
}

impl Alphabet {
    pub(crate) const ALL: [Self; 3] = [Self::State, Self::Binary, Self::Stars];

    /// The word for this alphabet in `--format`.
    pub(crate) const fn name(self) -> &'static str {
        match self {
            Self::State => Format::State.name(),
            Self::Binary => Format::Binary.name(),
            Self::Stars => Format::Stars.name(),
        }
    }
}
