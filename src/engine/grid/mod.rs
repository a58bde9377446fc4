//! The engine that steps boards with edges, using bitwise logic on many cells at once. The cells
//! themselves are stored in a [`Grid`], which belongs to `board` and knows nothing of stepping.
//!
//! | Module | Job |
//! |---|---|
//! | `direct` | One generation, straight from one grid to another |
//! | `passes` | Several generations of a large grid, on every core |
//! | `dirty_areas` | Which areas a pass must step, and which it can skip |
//! | `workspace` | One area through one pass, in the cache |
//! | `simd_layout` | The layout that the vector instructions work on |
//! | `quiet` | Stepping a quiet grid with the tile engine instead |
//! | `cycle_detector` | Detecting that the whole board repeats |

mod cycle_detector;
mod direct;
mod dirty_areas;
mod passes;
mod quiet;
mod simd_layout;
#[cfg(test)]
mod tests;
mod workspace;

use std::{mem, num::NonZeroUsize};

use fearless_simd::Level;

use self::{cycle_detector::CycleDetector, passes::Passes};
use super::{Progress, rules::CompiledRule};
use crate::board::{Grid, Rule, Size, SizeError};

/// The generations in a pass over a busy grid, where the cost is in copying.
const LONG_PASS: usize = 32;
/// The generations in a pass over a quiet grid, where the cost is in the margins.
const SHORT_PASS: usize = 8;
/// The largest area that is stepped at once. It fits a second-level cache.
const MAX_REGION_ROWS: usize = 1024;
const MAX_REGION_COLS: usize = 2048;

/// The grid to step, and how.
#[derive(Debug, Clone, Copy)]
struct Input<'a> {
    grid: &'a Grid,
    wraps: bool,
    rule: &'a CompiledRule,
    has_b0: bool,
    level: Level,
}

/// Choices that change the speed and never the result. Tests vary them to reach every path.
#[derive(Debug, Clone, Copy)]
struct Tuning {
    level: Level,
    region_rows: usize,
    /// A multiple of 64.
    region_cols: usize,
    /// How many cell updates take as long as starting a thread.
    thread_cost: u64,
    /// Whether passes are worth setting up for a grid of this size and this many generations.
    use_passes: fn(Size, u64) -> bool,
    /// Whether tiles are worth setting up, if the grid is quiet.
    use_tiles: fn(Size, u64) -> bool,
}

impl Tuning {
    fn fastest() -> Self {
        Self {
            level: Level::new(),
            region_rows: MAX_REGION_ROWS,
            region_cols: MAX_REGION_COLS,
            thread_cost: 4_000_000,
            use_passes: |size, count| {
                count >= 4 && size.rows() >= 16 && size.rows() * size.cols().div_ceil(64) > 64
            },
            use_tiles: |size, count| count >= 256 && size.rows().min(size.cols()) >= 256,
        }
    }
}

/// Steps a grid, keeping its working memory from one call to the next, but nothing about the cells.
#[derive(Debug)]
pub(super) struct Stepper {
    tuning: Tuning,
    threads: Option<NonZeroUsize>,
    next: Option<Grid>,
    passes: Passes,
}

impl Stepper {
    /// A stepper that uses at most so many threads, or else every core.
    pub(super) fn new(threads: Option<NonZeroUsize>) -> Self {
        Self { tuning: Tuning::fastest(), threads, next: None, passes: Passes::new(threads) }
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
        let (has_b0, rule) = (rule.has_b0(), &CompiledRule::new(&rule));
        let out_of_memory = || SizeError::OutOfMemory(size);
        let mut cycles = CycleDetector::new(grid.words().len(), count).ok_or_else(out_of_memory)?;
        self.next.take_if(|next| next.size() != size);
        let next = match &mut self.next {
            Some(next) => next,
            none => none.insert(Grid::new(size)?),
        };
        // Passes read words as bytes, lowest first.
        let in_passes = cfg!(target_endian = "little") && (self.tuning.use_passes)(size, count);
        if in_passes {
            let thread_cost = self.tuning.thread_cost.div_ceil(rule.relative_cost());
            let tuning = Tuning { thread_cost, ..self.tuning };
            self.passes.prepare(size, count, tuning).ok_or_else(out_of_memory)?;
        }

        let (mut done, mut tiles_from) = (0, 0);
        while done < count {
            let may_use_tiles = !wraps && !has_b0 && done >= tiles_from;
            if may_use_tiles && (self.tuning.use_tiles)(size, count - done) {
                if (done == 0 || self.passes.is_quiet())
                    && let Some(reached) =
                        quiet::advance(grid, rule, self.threads, done > 0, (done, count), progress)
                {
                    done = reached;
                    self.passes.forget_changes();
                }
                progress.report(done);
                // Each try may be wasted, so they come ever more rarely.
                tiles_from = done + (done / 2).max(LONG_PASS as u64);
                continue;
            }

            let input = Input { grid, wraps, rule, has_b0, level };
            let generations = if in_passes {
                self.passes.run(&input, count - done, next, progress)
            } else {
                direct::step(&input, next, progress);
                1
            };
            if progress.is_cancelled() {
                break;
            }
            mem::swap(grid, next);
            done += generations;

            let settled = (in_passes && self.passes.changed_nothing()).then_some(generations);
            if let Some(period) = settled.or_else(|| cycles.period(grid.words(), done, progress)) {
                done = count - (count - done) % period;
                cycles.stop();
            }
            progress.report(done);
        }
        Ok(done)
    }
}
