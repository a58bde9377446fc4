//! Plain PBM, the text form of a bitmap: `P1`, the width, the height, and a 1 for each live cell.
//! Line ends mean nothing in it.

use crate::{
    board::{Board, Grid, Rule, Size},
    formats::{
        error::{ReadError, fault, refusal, unexpected},
        hints::Hints,
    },
};

/// Whether `text` is a bitmap, and not some other drawing with the title `P1`.
pub(super) fn is_bitmap(text: &str) -> bool {
    let is_number = |word: &&str| word.bytes().all(|byte| byte.is_ascii_digit());
    let mut words = words(text);
    words.next() == Some("P1") && words.take(3).filter(is_number).count() == 3
}

fn words(text: &str) -> impl Iterator<Item = &str> + Clone {
    text.lines().flat_map(|line| line.split('#').take(1).flat_map(str::split_whitespace))
}

/// Whatever follows the last cell is skipped, as the format allows.
pub(super) fn read(text: &str, hints: &Hints) -> Result<Board, ReadError> {
    let mut words = words(text).skip(1);
    let mut number = || words.next().and_then(|word| word.parse().ok()).unwrap_or(u64::MAX);
    let (cols, rows) = (number(), number());
    let size = Size::new(rows, cols).map_err(|error| fault(text, error))?;
    let count = size.rows() * size.cols();
    let cells = words.flat_map(|word| word.matches(|_| true)).take(count);
    if cells.clone().count() < count {
        return Err(refusal(text, "this bitmap does not have as many cells as its size says"));
    }
    let alive = if hints.alive.as_deref() == Some("0") { "0" } else { "1" };
    let mut grid = Grid::new(size)?;
    for (index, cell) in cells.enumerate() {
        if cell != "0" && cell != "1" {
            return Err(unexpected(cell, "`1` (alive) or `0` (dead)"));
        }
        grid.set(index / size.cols(), index % size.cols(), cell == alive);
    }
    Ok(Board::bounded(grid, false, Rule::LIFE))
}
