//! The board `probe`, on which the usual mistakes in a Game of Life all give different results.

use super::{Grid, Size, SizeError, random::Random};

/// Wide, so that it shows up swapped sizes.
const PROBE: &str = "11000101 10010011 00111000 10000101 11001011";

/// At another size it is a fixed soup, which is busy at every edge.
pub(crate) fn probe(size: Option<Size>) -> Result<Grid, SizeError> {
    match size {
        Some(size) => Random::new(0).soup(size, 0.45),
        None => drawn(PROBE),
    }
}

/// A grid from its rows of `1` and `0`, parted by spaces.
pub(crate) fn drawn(rows: &str) -> Result<Grid, SizeError> {
    let width = rows.find(' ').unwrap_or(rows.len());
    let mut grid = Grid::new(Size::new(rows.split(' ').count() as u64, width as u64)?)?;
    for (row, cells) in rows.split(' ').enumerate() {
        for (col, _) in cells.match_indices('1') {
            grid.set(row, col, true);
        }
    }
    Ok(grid)
}
