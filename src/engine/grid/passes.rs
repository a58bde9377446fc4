//! Steps a large grid in passes of several generations, sharing each pass between threads.
//!
//! A pass reads one grid and writes another, so its jobs are independent, and the result cannot
//! depend on which thread does which.

use std::num::NonZeroUsize;

use fearless_simd::dispatch;

use super::{
    Input, LONG_PASS, Progress, SHORT_PASS, Tuning,
    dirty_areas::{DirtyAreas, Region},
    workspace::{Band, Workspace},
};
use crate::{
    board::{Grid, Size},
    engine::threads,
};

/// A busy grid stays busy for a while, so only one long pass in this many looks for what changed.
const LOOK_EVERY: u64 = 4;

#[derive(Debug)]
pub(super) struct Passes {
    threads: Option<NonZeroUsize>,
    dirty: DirtyAreas,
    workspaces: Vec<Workspace>,
    /// The generations in the pass whose changes `dirty` is based on, if any.
    last_length: Option<usize>,
    thread_cost: u64,
    /// The passes over this grid so far.
    count: u64,
}

impl Passes {
    pub(super) fn new(threads: Option<NonZeroUsize>) -> Self {
        let (dirty, workspaces) = (DirtyAreas::default(), Vec::new());
        Self { threads, dirty, workspaces, last_length: None, thread_cost: 1, count: 0 }
    }

    /// Gets ready for `count` generations of a new grid. `None` if there is no memory for that.
    pub(super) fn prepare(&mut self, size: Size, count: u64, tuning: Tuning) -> Option<()> {
        (self.last_length, self.thread_cost, self.count) = (None, tuning.thread_cost, 0);
        let cells = size.rows() as u64 * size.cols() as u64;
        let threads = self.threads_for(cells * count.min(LONG_PASS as u64));
        while self.workspaces.len() < threads {
            self.workspaces.push(Workspace::new()?);
        }
        // The same number of bands for each thread, and none so low as to be mostly margin.
        let bands = size.rows().div_ceil(tuning.region_rows).next_multiple_of(threads);
        let region_rows = size.rows().div_ceil(bands).max(tuning.region_rows.div_ceil(16));
        self.dirty.reset(size, region_rows, tuning.region_cols)
    }

    fn threads_for(&self, cell_updates: u64) -> usize {
        threads::worth_using(cell_updates / self.thread_cost, self.threads)
    }

    /// Whether the next pass will skip most of the grid.
    pub(super) fn is_quiet(&self) -> bool {
        self.last_length.is_some() && self.dirty.busy_percent() < 50
    }

    /// Must be called if something else has stepped the grid since the last pass.
    pub(super) fn forget_changes(&mut self) {
        self.last_length = None;
    }

    /// Whether the last pass changed nothing.
    pub(super) fn changed_nothing(&self) -> bool {
        self.last_length.is_some() && self.dirty.cost() == 0
    }

    /// Writes to `next` the grid up to `most` generations later, and returns how many. If
    /// `progress` is cancelled, `next` is left unfinished.
    ///
    /// After the first pass, `next` must be the grid that the last one read: what is skipped is
    /// already right there.
    pub(super) fn run(
        &mut self,
        input: &Input,
        most: u64,
        next: &mut Grid,
        progress: &Progress,
    ) -> u64 {
        if self.last_length.is_none() {
            self.mark_live_areas(input, most.min(LONG_PASS as u64) as usize, next, progress);
        }
        let generations = most.min(self.best_length() as u64) as usize;
        if self.last_length.is_some_and(|length| length != generations) {
            self.mark_live_areas(input, generations, next, progress);
        }
        let is_last = generations as u64 == most;
        let is_looking =
            !is_last && (generations < LONG_PASS || self.count.is_multiple_of(LOOK_EVERY));
        self.count += 1;
        self.for_each_dirty_region(generations, next, progress, |workspace, region, band| {
            region.jobs.iter().for_each(|&job| workspace.advance(input, generations, job, band));
            if is_looking {
                dispatch!(input.level, _simd => region.find_changes(input.grid, band));
            } else {
                region.assume_changes();
            }
        });
        self.dirty.mark_around_changes(input.grid.size(), input.wraps, generations);
        self.last_length = (!is_last).then_some(generations);
        generations as u64
    }

    /// Changing the length means scanning the whole grid, so the two thresholds are well apart.
    fn best_length(&self) -> usize {
        match (self.dirty.busy_percent(), self.last_length) {
            (90.., _) | (50.., Some(LONG_PASS)) => LONG_PASS,
            _ => SHORT_PASS,
        }
    }

    /// Marks as dirty everything within `reach` of a live cell, by comparing with an empty grid.
    fn mark_live_areas(
        &mut self,
        input: &Input,
        reach: usize,
        next: &mut Grid,
        progress: &Progress,
    ) {
        self.dirty.mark_all_dirty();
        if input.has_b0 {
            return;
        }
        self.for_each_dirty_region(1, next, progress, |_, region, band| {
            for row in region.area.row_range() {
                band.row(row)[region.area.columns_in(64)].fill(0);
            }
            dispatch!(input.level, _simd => region.find_changes(input.grid, band));
        });
        self.dirty.mark_around_changes(input.grid.size(), input.wraps, reach);
    }

    /// Does `work` for every region with jobs, on as many threads as are worth starting.
    fn for_each_dirty_region(
        &mut self,
        generations: usize,
        next: &mut Grid,
        progress: &Progress,
        work: impl Fn(&mut Workspace, &mut Region, &mut Band) + Sync,
    ) {
        let threads = self.threads_for(self.dirty.cost() * generations as u64);
        let threads = threads.min(self.dirty.band_count()).min(self.workspaces.len());
        let (workspaces, bands) = (&mut self.workspaces[..threads], self.dirty.bands(next));
        threads::share_out(workspaces, bands, |workspace, (mut band, regions)| {
            let dirty = regions.iter_mut().filter(|region| !region.jobs.is_empty());
            for region in dirty.take_while(|_| !progress.is_cancelled()) {
                work(workspace, region, &mut band);
            }
        });
    }
}
