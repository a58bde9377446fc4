//! Writes grids as text, eight cells to a table lookup.

use std::{
    fmt,
    io::{self, Write},
};

use super::{error::WriteError, format::Format, output::Output};
use crate::board::{Board, Grid, Rectangle, Size, SizeError};

static STATE: [[u8; 16]; 256] = byte_table(b'-', b'X');
static BINARY: [[u8; 8]; 256] = byte_table(b'0', b'1');
static CELLS: [[u8; 8]; 256] = byte_table(b'.', b'O');
static STARS: [[u8; 8]; 256] = byte_table(b'.', b'*');

/// The text of every byte of cells, with a space after each cell if `N` leaves room for one.
const fn byte_table<const N: usize>(dead: u8, live: u8) -> [[u8; N]; 256] {
    let mut table = [[b' '; N]; 256];
    let mut index = 0;
    while index < 256 * 8 {
        let (byte, cell) = (index / 8, index % 8);
        table[byte][cell * N / 8] = if byte >> cell & 1 == 1 { live } else { dead };
        index += 1;
    }
    table
}

/// Writes a window of a board as rows of symbols. It keeps its buffers, so that showing a
/// generation allocates nothing.
#[derive(Debug)]
pub(crate) struct RowWriter {
    window: Rectangle,
    /// Many whole rows of the window, or part of one long row.
    piece: Grid,
    text: Vec<u8>,
}

impl RowWriter {
    pub(crate) fn from_window(window: Rectangle) -> Result<Self, SizeError> {
        const PIECE_CELLS: u64 = 1 << 18;
        let cols = (window.size()?.cols() as u64).min(PIECE_CELLS);
        let rows = (PIECE_CELLS / cols.max(64)).min(window.rows());
        Ok(Self { window, piece: Grid::new(Size::new(rows, cols)?)?, text: Vec::new() })
    }

    pub(crate) fn window(&self) -> Rectangle {
        self.window
    }

    /// Writes the visible cells between `before` and `after`. A small board takes one write, so
    /// that a pipe gets all of it or none.
    pub(crate) fn write(
        &mut self,
        out: &mut dyn Write,
        board: &Board,
        alphabet: Alphabet,
        [before, after]: [fmt::Arguments<'_>; 2],
    ) -> io::Result<()> {
        self.text.clear();
        self.text.write_fmt(before)?;
        let Rectangle { top, left, bottom, right } = self.window;
        let (rows, cols) = (self.piece.size().rows(), self.piece.size().cols());
        for piece_top in (top..=bottom).step_by(rows) {
            for piece_left in (left..=right).step_by(cols) {
                if (piece_top, piece_left) != (top, left) {
                    out.write_all(&self.text)?;
                    self.text.clear();
                }
                board.copy_window(piece_top, piece_left, &mut self.piece);
                let cols_left = right.abs_diff(piece_left) as usize + 1;
                for words in self.piece.rows().take(bottom.abs_diff(piece_top) as usize + 1) {
                    alphabet.push_cells(&mut self.text, words, cols.min(cols_left));
                    if cols_left <= cols {
                        self.text.pop_if(|last| *last == b' ');
                        self.text.push(b'\n');
                    }
                }
            }
        }
        self.text.write_fmt(after)?;
        out.write_all(&self.text)
    }
}

/// Writes the cells of `board` that are in `window` as the rows of a file.
pub(super) fn write(
    out: &mut Output,
    board: &Board,
    window: Rectangle,
    alphabet: Alphabet,
) -> Result<(), WriteError> {
    if alphabet == Alphabet::State {
        out.line(format_args!("{} {}", window.rows(), window.cols()))?;
    }
    let mut viewport = RowWriter::from_window(window).map_err(|_| WriteError::OutOfMemory)?;
    Ok(viewport.write(out.unbuffered()?, board, alphabet, [format_args!(""); 2])?)
}

/// The line above a generation of a game or a puzzle.
pub(crate) struct Heading(pub(crate) u64);

impl fmt::Display for Heading {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.0 == 0 { f.write_str("Initial state") } else { write!(f, "Generation: {}", self.0) }
    }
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
    /// `O` and `.`, which only the plaintext format uses.
    Cells,
}

impl Alphabet {
    pub(crate) const ALL: [Self; 3] = [Self::State, Self::Binary, Self::Stars];

    /// The word for this alphabet in `--format`.
    pub(crate) const fn name(self) -> &'static str {
        match self {
            Self::State => Format::State.name(),
            Self::Binary => Format::Binary.name(),
            Self::Stars => Format::Stars.name(),
            Self::Cells => Format::Cells.name(),
        }
    }

    fn push_cells(self, out: &mut Vec<u8>, words: &[u64], cells: usize) {
        match self {
            Self::State => push_cells(out, words, cells, &STATE),
            Self::Binary => push_cells(out, words, cells, &BINARY),
            Self::Stars => push_cells(out, words, cells, &STARS),
            Self::Cells => push_cells(out, words, cells, &CELLS),
        }
    }
}
