//! The engine for boards with edges: 64 cells to an operation.

pub(super) mod circuit;
#[cfg(test)]
mod tests;

use std::num::NonZeroUsize;

use super::Progress;
use crate::board::{Grid, Rule, SizeError};
use circuit::{AnyRule, Circuit, Conway, Pair, Triple};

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
            match rule {
                Rule::LIFE => step(grid, wraps, Conway, next),
                _ => step(grid, wraps, AnyRule::new(rule), next),
            }
            std::mem::swap(grid, next);
            progress.report(done + 1);
        }
        Ok(count)
    }
}

fn step(grid: &Grid, wraps: bool, circuit: impl Circuit, next: &mut Grid) {
    let (rows, last) = (grid.size().rows(), grid.words_per_row() - 1);
    for row in 0..rows {
        let above = (wraps || row > 0).then_some((row + rows - 1) % rows);
        let below = (wraps || row + 1 < rows).then_some((row + 1) % rows);
        for index in 0..=last {
            let [above, centre, below] = [above, Some(row), below].map(|row| {
                let [west, centre, east] =
                    row.map_or([0; 3], |row| west_centre_east(grid, row, index, wraps));
                Triple::of(west, centre, east)
            });
            next.row_mut(row)[index] =
                circuit.next(grid.row(row)[index], Pair::of(above, centre), below);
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
