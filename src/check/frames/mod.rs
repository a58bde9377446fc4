//! Finds the frames in whatever a program printed.
//!
//! `screen` plays the output on a terminal, and gives the lines that a person would have seen.
//! `row` reads a line as cells, and `label` reads the text between frames. Where the board is known,
//! `search` finds how it is laid out, and `stack` then makes frames of rows. Where it is not, `own`
//! does both.

mod codes;
mod label;
mod own;
mod row;
mod screen;
mod search;
mod stack;

use crate::board::{Grid, Size};
pub(super) use label::{Caption, Label, label_in, words};
pub(super) use own::{OwnFrames, own_frames};
pub(super) use screen::{Line, Screen, ScreenSize, as_cells, encoding_of, plain_lines};
pub(super) use search::find_layout;
pub(super) use stack::{Remains, Stack};

#[derive(Debug, Clone)]
pub(super) struct Frame {
    pub(super) cells: Grid,
    /// The line of its first row, in an output that only scrolls.
    pub(super) line: Option<u64>,
    pub(super) caption: Caption,
    /// How many answers had been typed before it.
    pub(super) answers: usize,
    /// It was drawn over the last one, so it may have been caught half drawn, or some missed.
    pub(super) is_redrawn: bool,
    /// Rows that made no frame came before it, from this line on.
    pub(super) damage: Option<u64>,
}

/// How cells are drawn. They are the program's own text, and must be escaped for printing.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Symbols {
    pub(crate) dead: char,
    /// `None` if no cell was alive.
    pub(crate) alive: Option<char>,
}

/// `rows` have one length. `None` if there are none.
fn grid_of(rows: &[Vec<bool>]) -> Option<Grid> {
    let size = Size::new(rows.len() as u64, rows.first()?.len() as u64);
    let mut grid = size.and_then(Grid::new).ok()?;
    for (row, cells) in rows.iter().enumerate() {
        for (col, &alive) in cells.iter().enumerate() {
            grid.set(row, col, alive);
        }
    }
    Some(grid)
}

/// A line that is all one symbol may be a divider or an empty line. One with both is surely a row.
fn is_mixed(row: &[bool]) -> bool {
    row.contains(&true) && row.contains(&false)
}
