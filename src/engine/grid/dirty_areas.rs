//! Tracks the dirty areas of the grid: those that the next pass must step.
//!
//! If nothing within `n` cells of a place changed over the last `n` generations, the place will not
//! change over the next `n`. So a pass steps only what is near the last pass's changes, and skips
//! what is empty, still, or has a period that divides `n`.

use std::mem;

use super::{MAX_REGION_COLS, SHORT_PASS, workspace::Band};
use crate::board::{Grid, Point, Rectangle, Size};

/// The grid, cut into regions that fit a workspace. A row of regions makes a band.
#[derive(Debug, Default)]
pub(super) struct DirtyAreas {
    region_rows: usize,
    region_cols: usize,
    regions_across: usize,
    regions: Vec<Region>,
}

#[derive(Debug)]
pub(super) struct Region {
    pub(super) area: Rectangle,
    /// The areas to step, in whole bytes. They may overlap.
    pub(super) jobs: Vec<Rectangle>,
    changes: Vec<Rectangle>,
}

impl DirtyAreas {
    /// Cuts a grid into regions, all of them dirty. `None` if there is no memory for that.
    pub(super) fn reset(
        &mut self,
        size: Size,
        region_rows: usize,
        region_cols: usize,
    ) -> Option<()> {
        let regions_across = size.cols().div_ceil(region_cols);
        let count = size.rows().div_ceil(region_rows) * regions_across;
        let board = Rectangle::whole(size).in_whole_bytes();
        let mut regions = mem::take(&mut self.regions);
        regions.try_reserve(count.saturating_sub(regions.len())).ok()?;
        regions.resize_with(count, || Region {
            area: board,
            jobs: Vec::new(),
            changes: Vec::new(),
        });
        for (index, region) in regions.iter_mut().enumerate() {
            let top = (index / regions_across * region_rows) as i64;
            let left = (index % regions_across * region_cols) as i64;
            let bottom = board.bottom.min(top + region_rows as i64 - 1);
            let right = board.right.min(left + region_cols as i64 - 1);
            region.area = Rectangle { top, left, bottom, right };
            region.changes.clear();
            region.jobs.clear();
            region.jobs.try_reserve(1).ok()?;
            region.changes.try_reserve(1).ok()?;
        }
        *self = Self { region_rows, region_cols, regions_across, regions };
        self.mark_all_dirty();
        Some(())
    }

    pub(super) fn mark_all_dirty(&mut self) {
        self.regions.iter_mut().for_each(Region::mark_all_dirty);
    }

    /// Replaces the jobs with the surroundings of the changes that they found.
    pub(super) fn mark_around_changes(&mut self, size: Size, wraps: bool, reach: usize) {
        self.regions.iter_mut().for_each(|region| region.jobs.clear());
        let board = Rectangle::whole(size);
        let wrap_offsets: &[i64] = if wraps { &[-1, 0, 1] } else { &[0] };
        for index in 0..self.regions.len() {
            while let Some(change) = self.regions[index].changes.pop() {
                let reached = change.grown(reach as u64);
                for (down, across) in
                    wrap_offsets.iter().flat_map(|d| wrap_offsets.iter().map(move |a| (d, a)))
                {
                    let image = reached.moved(Point::new(
                        down * board.rows() as i64,
                        across * board.cols() as i64,
                    ));
                    if let Some(area) = image.intersection(board) {
                        self.mark_dirty(area.in_whole_bytes());
                    }
                }
            }
        }
    }

    fn mark_dirty(&mut self, area: Rectangle) {
        let rows = area.row_range();
        for band in rows.start / self.region_rows..rows.end.div_ceil(self.region_rows) {
            let regions = &mut self.regions[band * self.regions_across..];
            regions[area.columns_in(self.region_cols)]
                .iter_mut()
                .for_each(|region| region.mark_dirty(area));
        }
    }

    /// About how many cells one generation of the jobs amounts to.
    pub(super) fn cost(&self) -> u64 {
        self.regions.iter().map(|region| region.cost() as u64).sum()
    }

    /// The cost of the jobs, as a percentage of the cost of skipping nothing.
    pub(super) fn busy_percent(&self) -> u64 {
        100 * self.cost() / self.regions.iter().map(|region| cost(region.area) as u64).sum::<u64>()
    }

    pub(super) fn band_count(&self) -> usize {
        self.regions.len() / self.regions_across
    }

    /// Each band of `grid`, with its regions.
    pub(super) fn bands<'a>(
        &'a mut self,
        grid: &'a mut Grid,
    ) -> impl Iterator<Item = (Band<'a>, &'a mut [Region])> {
        let words_per_row = grid.words_per_row();
        let bands = grid.words_mut().chunks_mut(self.region_rows * words_per_row);
        bands.zip(self.regions.chunks_mut(self.regions_across)).map(move |(words, regions)| {
            (Band { top: regions[0].area.top as usize, words_per_row, words }, regions)
        })
    }
}

impl Region {
    fn cost(&self) -> usize {
        self.jobs.iter().map(|&job| cost(job)).sum()
    }

    fn mark_all_dirty(&mut self) {
        self.jobs.clear();
        self.jobs.push(self.area);
    }

    /// Adds a job, merging it with others wherever one large job is cheaper than two small ones.
    fn mark_dirty(&mut self, area: Rectangle) {
        let Some(mut job) = area.intersection(self.area) else { return };
        let joins = |a: Rectangle, b: Rectangle| cost(a.union(b)) <= cost(a) + cost(b);
        while let Some(index) = self.jobs.iter().rposition(|&other| joins(job, other)) {
            job = job.union(self.jobs.swap_remove(index));
        }
        if self.cost() + cost(job) < cost(self.area) && self.jobs.try_reserve(1).is_ok() {
            self.jobs.push(job);
        } else {
            self.mark_all_dirty();
        }
    }

    /// Notes a change wherever there can be one, without looking.
    pub(super) fn assume_changes(&mut self) {
        self.changes.extend(self.jobs.iter().copied().reduce(Rectangle::union));
    }

    /// Notes where `after` differs from `before`, which it can do only inside the jobs.
    #[inline(always)]
    pub(super) fn find_changes(&mut self, before: &Grid, after: &mut Band) {
        for &job in &self.jobs {
            // A large job is probably busy, and not worth a close look.
            let strip_rows = (job.rows() as usize / 32).max(8);
            for top in job.row_range().step_by(strip_rows) {
                let bottom = job.bottom.min((top + strip_rows) as i64 - 1);
                let strip = Rectangle { top: top as i64, bottom, ..job };
                record_changes(strip, before, after, &mut self.changes);
            }
        }
    }
}

/// About how many cells' worth of time a generation of this job takes.
fn cost(job: Rectangle) -> usize {
    /// Copying a row in and out takes as long as stepping this many more cells of it.
    const ROW_OVERHEAD: usize = 96;
    (job.rows() as usize + 2 * SHORT_PASS) * (job.cols() as usize + 2 * SHORT_PASS + ROW_OVERHEAD)
}

/// Adds to `changes` each run of words in which a strip changed, trimmed to its changed columns.
#[inline(always)]
fn record_changes(strip: Rectangle, before: &Grid, after: &mut Band, changes: &mut Vec<Rectangle>) {
    let words = strip.columns_in(64);
    let changed = &mut [0; MAX_REGION_COLS / 64][..words.len()];
    for row in strip.row_range() {
        let (old, new) = (&before.row(row)[words.clone()], &after.row(row)[words.clone()]);
        for (changed, (old, new)) in changed.iter_mut().zip(old.iter().zip(new)) {
            *changed |= old ^ new;
        }
    }
    let mut start = words.start as i64 * 64;
    for run in changed.split(|&word| word == 0) {
        let end = start + run.len() as i64 * 64;
        if let (Some(first), Some(last)) = (run.first(), run.last()) {
            let left = start + i64::from(first.trailing_zeros());
            let change =
                Rectangle { left, right: end - 1 - i64::from(last.leading_zeros()), ..strip };
            // Short of memory, a coarser record will do.
            match (changes.try_reserve(1), changes.last_mut()) {
                (Err(_), Some(last)) => *last = last.union(change),
                _ => changes.push(change),
            }
        }
        start = end + 64;
    }
}
