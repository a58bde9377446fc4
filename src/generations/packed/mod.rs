//! The engine for boards with edges: 64 cells to an operation.

use std::num::NonZeroUsize;

use super::Progress;
use crate::board::{Grid, Rule, SizeError};

/// Steps a grid, keeping its working memory from one call to the next.
#[derive(Debug)]
pub(super) struct Stepper {
    next: Option<Grid>,
}

impl Stepper {
    pub(super) fn new(_threads: Option<NonZeroUsize>) -> Self {
        Self { next: None }
    }

    /// Steps `grid` `count` times, or fewer if cancelled, and returns how many.
    pub(super) fn advance(
        &mut self,
        grid: &mut Grid,
        wraps: bool,
        rule: Rule,
        count: u64,
        progress: &Progress,
    ) -> Result<u64, SizeError> {
        let next = match &mut self.next {
            Some(next) if next.size() == grid.size() => next,
            stale => stale.insert(Grid::new(grid.size())?),
        };
        for done in 0..count {
            if progress.is_cancelled() {
                return Ok(done);
            }
            step(grid, wraps, rule, next);
            std::mem::swap(grid, next);
            progress.report(done + 1);
        }
        Ok(count)
    }
}

fn step(grid: &Grid, wraps: bool, rule: Rule, next: &mut Grid) {
    let (rows, last) = (grid.size().rows(), grid.words_per_row() - 1);
    for row in 0..rows {
        let above = (wraps || row > 0).then_some((row + rows - 1) % rows);
        let below = (wraps || row + 1 < rows).then_some((row + 1) % rows);
        for index in 0..=last {
            // The live cells of each 3x3 block, counted in binary across four words.
            let mut total = [0; 4];
            for neighbour in [above, Some(row), below].into_iter().flatten() {
                for mut carry in west_centre_east(grid, neighbour, index, wraps) {
                    for digit in &mut total {
                        (*digit, carry) = (*digit ^ carry, *digit & carry);
                    }
                }
            }
            next.row_mut(row)[index] = apply(rule, grid.row(row)[index], total);
        }
        next.row_mut(row)[last] &= grid.last_word_mask();
    }
}

/// A word of cells, with their western and eastern neighbours moved into the same bits.
fn west_centre_east(grid: &Grid, row: usize, index: usize, wraps: bool) -> [u64; 3] {
    let (words, last_col) = (grid.row(row), grid.size().cols() - 1);
    let wrapped = |col| u64::from(wraps && grid.get(row, col));
    let from_west = index.checked_sub(1).map_or_else(|| wrapped(last_col), |i| words[i] >> 63);
    let from_east = words.get(index + 1).map_or_else(|| wrapped(0) << (last_col % 64), |w| w << 63);
    [words[index] << 1 | from_west, words[index], words[index] >> 1 | from_east]
}

fn apply(rule: Rule, cells: u64, total: [u64; 4]) -> u64 {
    let total_is = |count: u32| {
        let digit =
            |place: usize| if count >> place & 1 == 1 { total[place] } else { !total[place] };
        digit(0) & digit(1) & digit(2) & digit(3)
    };
    (0..=8).fold(0, |next, neighbours| {
        let born = if rule.lives(false, neighbours) { !cells & total_is(neighbours) } else { 0 };
        let kept = if rule.lives(true, neighbours) { cells & total_is(neighbours + 1) } else { 0 };
        next | born | kept
    })
}
