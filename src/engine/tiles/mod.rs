//! The engine for scattered activity. It steps only the tiles of 16×16 cells that are near a change,
//! in place, however far apart they lie.
//!
//! A tile whose surroundings are as they were two generations ago will become what it was one
//! generation ago. So two generations are kept, and such a tile needs no work at all. That covers
//! empty space, still lifes and blinkers.
//!
//! `block` stores the cells, `kernel` steps them, and `store` passes changes between blocks.

pub(super) mod block;
mod kernel;
mod store;
#[cfg(test)]
mod tests;

use std::{mem, num::NonZeroUsize};

use fearless_simd::{Level, dispatch};
use rayon_core::{ThreadPool, ThreadPoolBuilder};

use self::{
    block::{Block, COLS, Changes, EVEN, ODD, ROWS, TILES},
    kernel::{Job, Kernel, Share},
    store::Store,
};
use super::{Cost, rules::CompiledRule, threads};
use crate::board::{PlacedLeaf, Size};
pub(super) use store::BLOCK_BYTES;

/// The cost of one generation of a tile.
fn tile_cost(rule: &CompiledRule) -> Cost {
    8 * rule.relative_cost()
}

/// The cost of visiting a block.
const BLOCK_COST: Cost = 20;
/// The cost of sharing one generation with one more thread, which is often kept waiting for a core.
const THREAD_COST: Cost = 20_000;
/// Over fewer generations than this, waking the threads costs more than sharing with them.
const WAKING_GENERATIONS: u64 = 32;
/// [`Tiles::advance`] returns after this much work, so that its caller can report or cancel.
const MAX_COST: Cost = 10_000_000;

/// A board as tiles. The rule must not have B0.
pub(super) struct Tiles<'a> {
    rule: &'a CompiledRule,
    level: Level,
    /// The size of the board, if it has dead edges.
    edges: Option<Size>,
    threads: Option<NonZeroUsize>,
    thread_cost: Cost,
    pool: Option<ThreadPool>,
    kernels: Vec<Kernel<'a>>,
    store: Store,
    jobs: Vec<Job>,
    has_started: bool,
    /// What a generation has cost of late.
    rate: Cost,
    /// Empty blocks are freed when more than this many are in use.
    max_blocks: usize,
}

impl<'a> Tiles<'a> {
    /// An empty board. It uses at most so many `threads`, or else every core.
    pub(super) fn new(
        rule: &'a CompiledRule,
        edges: Option<Size>,
        threads: Option<NonZeroUsize>,
    ) -> Self {
        Self {
            rule,
            level: Level::new(),
            edges,
            threads,
            thread_cost: THREAD_COST,
            pool: None,
            kernels: Vec::new(),
            store: Store::default(),
            jobs: Vec::new(),
            has_started: false,
            rate: 0,
            max_blocks: 0,
        }
    }

    /// Makes memory run out at so many `bytes`.
    pub(super) fn set_limit(&mut self, bytes: u64) {
        self.store.limit = Some(bytes);
    }

    /// Fills tiles, before the first step. `None` if there is no memory for them.
    pub(super) fn add_leaves(&mut self, leaves: impl Iterator<Item = PlacedLeaf>) -> Option<()> {
        for (place, leaf) in leaves {
            let (block, tile) = block::locate(place);
            let number = self.store.number(block).or_else(|| self.store.add(block))?;
            self.store.blocks[number].set_tile(tile, leaf);
        }
        Some(())
    }

    /// Every tile of every block, dead ones too.
    pub(super) fn leaves(&self) -> impl Iterator<Item = PlacedLeaf> {
        let numbered = self.store.blocks.iter().enumerate();
        let placed =
            numbered.filter_map(|(number, cells)| Some((self.store.place(number)?, cells)));
        placed.flat_map(|(place, cells)| block::tile_places(place).zip(cells.tiles()))
    }

    /// All that is stored. With edges no block is ever freed, so if this repeats, so does the board.
    pub(super) fn memory(&self) -> &[Block] {
        &self.store.blocks
    }

    pub(super) fn bytes(&self) -> u64 {
        self.store.blocks.len() as u64 * BLOCK_BYTES
    }

    /// What a generation costs at present.
    pub(super) fn rate(&self) -> Cost {
        self.rate
    }

    /// Whether more than about one tile in `share` is being stepped, out of so many `blocks`.
    pub(super) fn is_busy(&self, blocks: usize, share: u64) -> bool {
        self.rate * share > (blocks * TILES) as Cost * tile_cost(self.rule)
    }

    pub(super) fn block_count(&self) -> usize {
        self.store.blocks_in_use()
    }

    /// Whether every further two generations will change nothing.
    pub(super) fn has_settled(&self) -> bool {
        self.has_started && !self.store.has_marks()
    }

    /// Goes on by at most `count` generations, which must be even, and returns how many, with their
    /// cost. Stops early after some milliseconds, once it has settled, or past `max_bytes`.
    ///
    /// If memory runs out, the result is `None` and the cells are lost.
    pub(super) fn advance(&mut self, count: u64, max_bytes: u64) -> Option<(u64, Cost)> {
        let overhead = self.thread_cost * WAKING_GENERATIONS.div_ceil(count.max(1));
        let threads = threads::worth_using(self.rate / overhead, self.threads);
        let pool = self.pool.take().filter(|pool| pool.current_num_threads() >= threads);
        let pool = pool.or_else(|| (threads > 1).then(|| start_pool(threads))?);
        let threads = if pool.is_some() { threads } else { 1 };
        self.kernels.resize_with(threads, || Kernel::new(self.rule, self.level));

        let mut work = || {
            let (mut done, mut cost) = (0, 0);
            while done < count
                && cost < MAX_COST
                && !self.has_settled()
                && self.bytes() <= max_bytes
            {
                (done, cost) = (done + 2, cost + self.step_twice()?);
            }
            Some((done, cost))
        };
        let outcome = match &pool {
            Some(pool) if threads > 1 => pool.install(work),
            _ => work(),
        };
        self.pool = pool;
        outcome
    }

    fn step_twice(&mut self) -> Option<Cost> {
        // There are no earlier generations to compare the first two with.
        let is_first = !mem::replace(&mut self.has_started, true);
        if is_first {
            self.mark_live_tiles()?;
        }
        let mut cost = dispatch!(self.level, _simd => self.step::<EVEN>())?;
        if is_first {
            self.mark_live_tiles()?;
        }
        cost += dispatch!(self.level, _simd => self.step::<ODD>())?;
        self.rate = (self.rate + cost / 2) / 2;
        if self.edges.is_none() && self.store.blocks_in_use() > self.max_blocks {
            self.store.free_empty_blocks();
            self.max_blocks = self.store.blocks_in_use() * 3 / 2 + 16;
        }
        Some(cost)
    }

    fn mark_live_tiles(&mut self) -> Option<()> {
        (0..self.store.blocks.len()).try_for_each(|number| {
            self.store.spread(number, EVEN, Changes::since_empty(&self.store.blocks[number]))
        })
    }

    /// Inlined, so that counting bits and copying borders use the best instructions too.
    #[inline(always)]
    fn step<const PARITY: usize>(&mut self) -> Option<Cost> {
        let tiles = self.store.take_marks(&mut self.jobs, self.kernels.len() > 1)?;
        let cost = tiles * tile_cost(self.rule) + self.jobs.len() as Cost * BLOCK_COST;
        let share = Share { first: 0, blocks: &mut self.store.blocks, jobs: &mut self.jobs };
        run_shared::<PARITY>(&mut self.kernels, share);
        if let Some(size) = self.edges {
            self.clear_beyond_edges(1 - PARITY, size);
        }
        for job in &self.jobs {
            self.store.spread(job.block, 1 - PARITY, job.changes)?;
        }
        Some(cost)
    }

    /// Kills the cells just outside the board. None can be born further out.
    fn clear_beyond_edges(&mut self, parity: usize, size: Size) {
        let [rows, cols] = [size.rows(), size.cols()].map(|side| side as i64);
        for job in &self.jobs {
            let Some(place) = self.store.place(job.block) else { continue };
            let top = place.row * ROWS as i64 + parity as i64;
            let left = place.col * COLS as i64 + parity as i64;
            if top.min(left) < 0 || rows - top < ROWS as i64 || cols - left < COLS as i64 {
                let block = &mut self.store.blocks[job.block];
                [-1, rows].iter().for_each(|row| block.clear_row(parity, row - top));
                [-1, cols].iter().for_each(|col| block.clear_column(parity, col - left));
            }
        }
    }
}

/// A pool of so many threads, unless they cannot start. A generation may take only microseconds,
/// which is less than a thread takes to wake, and a pool stays awake through many of them.
fn start_pool(threads: usize) -> Option<ThreadPool> {
    ThreadPoolBuilder::new().num_threads(threads).build().ok()
}

/// Gives each of `kernels` an equal part of `share`, whose jobs must be sorted by block. With more
/// than one, this must be called in a pool.
///
/// Each job touches one block, so the result cannot depend on how they are shared.
fn run_shared<const PARITY: usize>(kernels: &mut [Kernel], share: Share) {
    if let [only] = kernels {
        return only.run::<PARITY>(share);
    }
    let Share { first, blocks, jobs } = share;
    let (Some(start), Some(end)) = (jobs.first(), jobs.last()) else { return };
    let (count, half) = (kernels.len() as u64, kernels.len() / 2);
    let middle = start.tiles_before + (end.tiles_before - start.tiles_before) * half as u64 / count;
    let (early, late) = jobs.split_at_mut(jobs.partition_point(|job| job.tiles_before < middle));
    let (early_blocks, late_blocks) = blocks.split_at_mut(late[0].block - first);
    let (some, others) = kernels.split_at_mut(half);
    rayon_core::join(
        || run_shared::<PARITY>(some, Share { first, blocks: early_blocks, jobs: early }),
        || {
            run_shared::<PARITY>(
                others,
                Share { first: late[0].block, blocks: late_blocks, jobs: late },
            )
        },
    );
}
