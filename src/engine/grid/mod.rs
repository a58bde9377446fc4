//! The engine for boards with edges: a bit for each cell, and the rule as logic gates.
//!
//! | Module | Job |
//! |---|---|
//! | `circuit` | The rule, as gates |
//! | `direct` | One generation, straight from one grid to another |
//! | `passes` | Several generations of a large grid, on every core |
//! | `agenda` | Which areas a pass must step, and which it can skip |
//! | `workspace` | One area through one pass, in the cache |
//! | `sheets` | The layout that the vector instructions work on |
//! | `repeats` | Noticing that the whole grid has come round again |

mod agenda;
mod area;
pub(super) mod circuit;
mod direct;
mod passes;
mod repeats;
mod sheets;
#[cfg(test)]
mod tests;
mod workspace;

use std::mem;
use std::num::NonZeroUsize;

use fearless_simd::Level;

use super::Progress;
use crate::engine::board::{Grid, Rule, Size, SizeError};
use passes::Passes;
use repeats::Repeats;

/// The generations in a pass over a busy grid, where the cost is in copying.
const LONG_PASS: usize = 32;
/// The generations in a pass over a quiet grid, where the cost is in the margins.
const SHORT_PASS: usize = 8;
/// The largest area that is stepped at once. Two generations of it fit a second-level cache.
const MAX_PANEL_ROWS: usize = 512;
const MAX_PANEL_COLS: usize = 2048;

/// The grid to step, and how.
#[derive(Debug, Clone, Copy)]
struct Source<'a> {
    grid: &'a Grid,
    wraps: bool,
    rule: Rule,
    level: Level,
}

/// Choices that change the speed and never the result. Tests vary them to reach every path.
#[derive(Debug, Clone, Copy)]
struct Tuning {
    level: Level,
    panel_rows: usize,
    /// A multiple of 64.
    panel_cols: usize,
    /// How many cell updates take as long as starting a thread.
    thread_cost: u64,
    /// Whether so many generations of such a grid repay setting up passes.
    suits_passes: fn(Size, u64) -> bool,
}

impl Tuning {
    fn fastest() -> Self {
        Self {
            level: Level::new(),
            panel_rows: MAX_PANEL_ROWS,
            panel_cols: MAX_PANEL_COLS,
            thread_cost: 4_000_000,
            suits_passes: |size, count| {
                count >= 4 && size.rows() >= 16 && size.rows() * size.cols().div_ceil(64) > 64
            },
        }
    }
}

/// Steps a grid, keeping its working memory from one call to the next, but nothing about the cells.
#[derive(Debug)]
pub(super) struct Stepper {
    tuning: Tuning,
    next: Option<Grid>,
    passes: Passes,
}

impl Stepper {
    /// A stepper that uses at most so many threads, or else every core.
    pub(super) fn new(threads: Option<NonZeroUsize>) -> Self {
        Self { tuning: Tuning::fastest(), next: None, passes: Passes::new(threads) }
    }

    /// Steps `grid` `count` times, or fewer if cancelled, and returns how many.
    ///
    /// After an error the grid is as it was.
    pub(super) fn advance(
        &mut self,
        grid: &mut Grid,
        wraps: bool,
        rule: Rule,
        count: u64,
        progress: &Progress,
    ) -> Result<u64, SizeError> {
        let (size, level) = (grid.size(), self.tuning.level);
        let out_of_memory = || SizeError::OutOfMemory(size);
        let mut repeats = Repeats::new(grid, count).ok_or_else(out_of_memory)?;
        self.next.take_if(|next| next.size() != size);
        let next = match &mut self.next {
            Some(next) => next,
            none => none.insert(Grid::new(size)?),
        };
        // Passes read words as bytes, lowest first.
        let in_passes = cfg!(target_endian = "little") && (self.tuning.suits_passes)(size, count);
        if in_passes {
            self.passes.prepare(size, count, self.tuning).ok_or_else(out_of_memory)?;
        }

        let mut done = 0;
        while done < count {
            let source = Source { grid, wraps, rule, level };
            let generations = if in_passes {
                self.passes.run(&source, count - done, next, progress)
            } else {
                direct::step(&source, next, progress);
                1
            };
            if progress.is_cancelled() {
                break;
            }
            mem::swap(grid, next);
            done += generations;

            let settled = (in_passes && self.passes.have_settled()).then_some(generations);
            if let Some(period) = settled.or_else(|| repeats.period(grid, done, progress)) {
                done = count - (count - done) % period;
                repeats.stop();
            }
            progress.report(done);
        }
        Ok(done)
    }
}
