//! Steps the plane with the tile engine for a while, which is faster where little repeats.
//!
//! The cells are copied to tiles, stepped, and copied back. Until then the tree stays as it was, so
//! a round can be dropped at any point.

use super::Stepping;
use crate::{
    board::PlaneError,
    engine::{
        Cost,
        tiles::{
            BLOCK_BYTES, Tiles,
            block::{COLS, ROWS},
        },
    },
};

/// Fewer generations would not repay the copying.
pub(super) const MIN_GENERATIONS: u64 = 32;
/// The generations that it takes for still lifes to be skipped, and so for the true cost to show.
const TRIAL: u64 = 12;
const FIRST_ROUND: u64 = 1024;
/// A round leaves a multiple of this many generations, since each binary digit costs HashLife a jump.
const ALIGNMENT: u64 = 256;

impl Stepping<'_> {
    /// After a `jump` has run out of budget, measures what the tiles cost now. Gives them a round,
    /// unless that raises the budget enough to go on.
    pub(super) fn try_tiles(&mut self, jump: u32) -> Result<(), PlaneError> {
        let (tile_bytes, tree_bytes) = (self.tile_bytes(), self.tree.heap_bytes());
        if !self.stepper.budget.allows_tiles(tile_bytes, tree_bytes) {
            return Ok(());
        }
        self.step_tiles(tile_bytes, |run| {
            // A budget that is less than the cost of copying to tiles again is not worth using.
            let copying: Cost = tile_bytes;
            run.stepper.budget.for_jump(1 << jump, run.left()) <= copying
        })
    }

    /// Gives the tiles a round, if there is memory for them.
    pub(super) fn use_tiles(&mut self) -> Result<(), PlaneError> {
        self.step_tiles(self.tile_bytes(), |_| true)
    }

    fn tile_bytes(&self) -> u64 {
        let for_a_square = BLOCK_BYTES * COLS as u64 / ROWS as u64;
        self.tree.count_squares(COLS.ilog2()).saturating_mul(for_a_square)
    }

    fn step_tiles(
        &mut self,
        bytes: u64,
        is_wanted: impl Fn(&Self) -> bool,
    ) -> Result<(), PlaneError> {
        let limit = self.stepper.resources.max_memory;
        let mut tiles = Tiles::new(self.compiled, None, self.stepper.resources.threads);
        let Some((max_bytes, tried)) = self.start_tiles(&mut tiles, bytes) else {
            self.may_use_tiles = false;
            return Ok(());
        };
        if !is_wanted(self) {
            return Ok(());
        }
        let Some(generations) = self.finish_round(&mut tiles, tried, max_bytes) else {
            self.may_use_tiles = false;
            return Ok(());
        };
        self.tree.set_max_memory(limit.saturating_sub(tiles.bytes()));
        let copied = self.tree.set_leaves(tiles.leaves());
        self.tree.set_max_memory(limit);
        if let Err(PlaneError::OutOfMemory { .. }) = copied {
            self.may_use_tiles = false;
            return Ok(());
        }
        copied?;
        self.done += generations;
        self.done_by_tiles += generations;
        self.stepper.policy.restart();

        if self.left() > self.done {
            self.growth.record(self.done, self.tree);
            if self.may_trust_forecast() && self.growth.refuses_early(self.tree, self.count, limit)
            {
                return Err(PlaneError::ForecastTooLarge { limit });
            }
        }
        Ok(())
    }

    /// Copies the cells to `tiles`, and measures their cost for a few generations. Returns the
    /// bytes that they may grow to, and those generations. `None` if memory is short.
    fn start_tiles(&mut self, tiles: &mut Tiles, bytes: u64) -> Option<(u64, u64)> {
        // The other half is for the tree that they are copied back to.
        let room =
            |run: &Self| run.stepper.resources.max_memory.saturating_sub(run.tree.heap_bytes()) / 2;
        if bytes > room(self) / 2 {
            self.tree.collect_garbage();
        }
        let max_bytes = room(self);
        if bytes > max_bytes / 4 * 3 {
            return None;
        }
        // `max_bytes` ends a round between generations. This limit holds even within one.
        tiles.set_limit(max_bytes / 2 * 3);
        tiles.add_leaves(self.tree.leaves())?;
        let (generations, _) = tiles.advance(TRIAL.min(self.left() & !1), max_bytes)?;
        self.stepper.budget.measure(tiles);
        (generations > 0).then_some((max_bytes, generations))
    }

    /// Steps `tiles`, which are `done` generations ahead of the tree, and returns how far ahead they
    /// are then. `None` if that is cancelled or memory runs out.
    fn finish_round(&mut self, tiles: &mut Tiles, mut done: u64, max_bytes: u64) -> Option<u64> {
        // Rounds double, so that HashLife's failed attempts between them cost little in all.
        let length = self.done.min(4 * self.done_by_tiles).max(FIRST_ROUND);
        let rest = self.left().saturating_sub(length) / ALIGNMENT * ALIGNMENT;
        let length = (self.left() - if rest < length / 2 { 0 } else { rest }) & !1;

        // The forecast sees only the tree, so a run that may be refused comes back as it grows.
        let may_be_refused = self.left() > 16 * (self.done + length);
        let max_bytes = if may_be_refused {
            max_bytes.min(tiles.bytes() * 3 / 2 + 8 * BLOCK_BYTES)
        } else {
            max_bytes
        };

        let mut cost = 0;
        while done < length && tiles.bytes() <= max_bytes {
            if tiles.has_settled() {
                return Some(self.left() & !1);
            }
            let (generations, more) = tiles.advance(length - done, max_bytes)?;
            (done, cost) = (done + generations, cost + more);
            self.progress.report(self.done + done);
            if self.progress.is_cancelled() {
                return None;
            }
        }
        self.work += cost;
        self.stepper.budget.end_round(tiles, cost);
        Some(done)
    }
}
