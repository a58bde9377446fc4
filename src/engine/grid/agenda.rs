//! Which areas of the grid the next pass must step.
//!
//! If nothing within `n` cells of a place changed over the last `n` generations, the place will not
//! change over the next `n`. So a pass steps only what is near the last pass's changes, and skips
//! what is empty, still, or has a period that divides `n`.

use std::mem;

use super::area::Area;
use super::workspace::Band;
use super::{MAX_PANEL_COLS, SHORT_PASS};
use crate::engine::board::{Grid, Size};

/// The grid, cut into panels that fit a workspace. A row of panels makes a band.
#[derive(Debug, Default)]
pub(super) struct Agenda {
    panel_rows: usize,
    panel_cols: usize,
    panels_across: usize,
    panels: Vec<Panel>,
}

#[derive(Debug)]
pub(super) struct Panel {
    pub(super) area: Area,
    /// The areas to step, in whole bytes. They may overlap.
    pub(super) jobs: Vec<Area>,
    changes: Vec<Area>,
}

impl Agenda {
    /// Cuts up a grid afresh, with every panel to do. `None` if there is no memory for that.
    pub(super) fn reset(&mut self, size: Size, panel_rows: usize, panel_cols: usize) -> Option<()> {
        let panels_across = size.cols().div_ceil(panel_cols);
        let count = size.rows().div_ceil(panel_rows) * panels_across;
        let board = Area::whole(size).in_whole_bytes();
        let mut panels = mem::take(&mut self.panels);
        panels.try_reserve(count.saturating_sub(panels.len())).ok()?;
        panels.resize_with(count, || Panel { area: board, jobs: Vec::new(), changes: Vec::new() });
        for (index, panel) in panels.iter_mut().enumerate() {
            let top = (index / panels_across * panel_rows) as i64;
            let left = (index % panels_across * panel_cols) as i64;
            let bottom = board.bottom.min(top + panel_rows as i64);
            let right = board.right.min(left + panel_cols as i64);
            panel.area = Area { top, left, bottom, right };
            panel.changes.clear();
            panel.jobs.clear();
            panel.jobs.try_reserve(1).ok()?;
            panel.changes.try_reserve(1).ok()?;
        }
        *self = Self { panel_rows, panel_cols, panels_across, panels };
        self.wake_everything();
        Some(())
    }

    pub(super) fn wake_everything(&mut self) {
        self.panels.iter_mut().for_each(Panel::wake_whole);
    }

    /// Replaces the jobs with the surroundings of the changes that they found.
    pub(super) fn follow_changes(&mut self, size: Size, wraps: bool, reach: usize) {
        self.panels.iter_mut().for_each(|panel| panel.jobs.clear());
        let board = Area::whole(size);
        let laps: &[i64] = if wraps { &[-1, 0, 1] } else { &[0] };
        for index in 0..self.panels.len() {
            while let Some(change) = self.panels[index].changes.pop() {
                let reached = change.grown(reach as i64);
                for (down, across) in laps.iter().flat_map(|d| laps.iter().map(move |a| (d, a))) {
                    let image = reached.moved(down * board.bottom, across * board.right);
                    if let Some(area) = image.within(board) {
                        self.wake(area.in_whole_bytes());
                    }
                }
            }
        }
    }

    fn wake(&mut self, area: Area) {
        let rows = area.rows();
        for band in rows.start / self.panel_rows..rows.end.div_ceil(self.panel_rows) {
            let panels = &mut self.panels[band * self.panels_across..];
            panels[area.columns_in(self.panel_cols)].iter_mut().for_each(|panel| panel.wake(area));
        }
    }

    /// About how many cells one generation of the jobs amounts to.
    pub(super) fn cost(&self) -> u64 {
        self.panels.iter().map(|panel| panel.cost() as u64).sum()
    }

    /// The cost of the jobs, as a percentage of the cost of skipping nothing.
    pub(super) fn busy_percent(&self) -> u64 {
        100 * self.cost() / self.panels.iter().map(|panel| cost(panel.area) as u64).sum::<u64>()
    }

    pub(super) fn band_count(&self) -> usize {
        self.panels.len() / self.panels_across
    }

    /// Each band of `grid`, with its panels.
    pub(super) fn bands<'a>(
        &'a mut self,
        grid: &'a mut Grid,
    ) -> impl Iterator<Item = (Band<'a>, &'a mut [Panel])> {
        let words_per_row = grid.words_per_row();
        let bands = grid.words_mut().chunks_mut(self.panel_rows * words_per_row);
        bands.zip(self.panels.chunks_mut(self.panels_across)).map(move |(words, panels)| {
            (Band { top: panels[0].area.top as usize, words_per_row, words }, panels)
        })
    }
}

impl Panel {
    fn cost(&self) -> usize {
        self.jobs.iter().map(|&job| cost(job)).sum()
    }

    fn wake_whole(&mut self) {
        self.jobs.clear();
        self.jobs.push(self.area);
    }

    /// Adds a job, joined to any others with which it is cheaper than apart.
    fn wake(&mut self, area: Area) {
        let Some(mut job) = area.within(self.area) else { return };
        let joins = |a: Area, b: Area| cost(a.union(b)) <= cost(a) + cost(b);
        while let Some(index) = self.jobs.iter().rposition(|&other| joins(job, other)) {
            job = job.union(self.jobs.swap_remove(index));
        }
        if self.cost() + cost(job) < cost(self.area) && self.jobs.try_reserve(1).is_ok() {
            self.jobs.push(job);
        } else {
            self.wake_whole();
        }
    }

    /// Notes where `after` differs from `before`, which it can do only inside the jobs.
    #[inline(always)]
    pub(super) fn find_changes(&mut self, before: &Grid, after: &mut Band) {
        for &job in &self.jobs {
            // A large job is probably busy, and not worth a close look.
            let strip_rows = (job.height() / 16).max(8);
            for top in job.rows().step_by(strip_rows) {
                let bottom = job.bottom.min((top + strip_rows) as i64);
                let strip = Area { top: top as i64, bottom, ..job };
                note_changes(strip, before, after, &mut self.changes);
            }
        }
    }
}

/// About how many cells' worth of time a generation of this job takes.
fn cost(job: Area) -> usize {
    /// Copying a row in and out takes as long as stepping this many more cells of it.
    const ROW_OVERHEAD: usize = 96;
    (job.height() + 2 * SHORT_PASS) * (job.width() + 2 * SHORT_PASS + ROW_OVERHEAD)
}

/// Adds to `changes` each run of words in which a strip changed, trimmed to its changed columns.
#[inline(always)]
fn note_changes(strip: Area, before: &Grid, after: &mut Band, changes: &mut Vec<Area>) {
    let words = strip.columns_in(64);
    let changed = &mut [0; MAX_PANEL_COLS / 64][..words.len()];
    for row in strip.rows() {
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
            let change = Area { left, right: end - i64::from(last.leading_zeros()), ..strip };
            // Short of memory, a coarser record will do.
            match (changes.try_reserve(1), changes.last_mut()) {
                (Err(_), Some(last)) => *last = last.union(change),
                _ => changes.push(change),
            }
        }
        start = end + 64;
    }
}
