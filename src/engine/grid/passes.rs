//! Steps a large grid in passes of several generations, sharing each pass between threads.
//!
//! A pass reads one grid and writes another, so its jobs are independent, and the result cannot
//! depend on which thread does which.

use std::num::NonZeroUsize;
use std::sync::{LazyLock, Mutex};
use std::thread;

use fearless_simd::dispatch;

use super::agenda::{Agenda, Panel};
use super::workspace::{Band, Workspace};
use super::{LONG_PASS, Progress, SHORT_PASS, Source, Tuning};
use crate::engine::board::{Grid, Size};

/// Finding this out takes as long as many generations of a small grid, so it is done at most once.
static CORES: LazyLock<usize> =
    LazyLock::new(|| thread::available_parallelism().map_or(1, NonZeroUsize::get));

#[derive(Debug)]
pub(super) struct Passes {
    threads: Option<NonZeroUsize>,
    agenda: Agenda,
    workspaces: Vec<Workspace>,
    /// The generations in the pass whose changes the agenda follows, if any.
    last_length: Option<usize>,
    thread_cost: u64,
}

impl Passes {
    pub(super) fn new(threads: Option<NonZeroUsize>) -> Self {
        let (agenda, workspaces) = Default::default();
        Self { threads, agenda, workspaces, last_length: None, thread_cost: 1 }
    }

    /// Gets ready for `count` generations of a new grid. `None` if there is no memory for that.
    pub(super) fn prepare(&mut self, size: Size, count: u64, tuning: Tuning) -> Option<()> {
        (self.last_length, self.thread_cost) = (None, tuning.thread_cost);
        let cells = size.rows() as u64 * size.cols() as u64;
        let threads = self.threads_for(cells * count.min(LONG_PASS as u64));
        while self.workspaces.len() < threads {
            self.workspaces.push(Workspace::new()?);
        }
        // The same number of bands for each thread, and none so low as to be mostly margin.
        let bands = size.rows().div_ceil(tuning.panel_rows).next_multiple_of(threads);
        let panel_rows = size.rows().div_ceil(bands).max(tuning.panel_rows / 8);
        self.agenda.reset(size, panel_rows, tuning.panel_cols)
    }

    /// Each thread divides the work but adds its start, so the best number is a square root.
    fn threads_for(&self, cell_updates: u64) -> usize {
        match (cell_updates / self.thread_cost).isqrt() as usize {
            0 | 1 => 1,
            useful => useful.min(self.threads.map_or_else(|| *CORES, NonZeroUsize::get)),
        }
    }

    /// Whether the last pass changed nothing.
    pub(super) fn have_settled(&self) -> bool {
        self.last_length.is_some() && self.agenda.cost() == 0
    }

    /// Writes to `next` the grid up to `most` generations later, and returns how many. If
    /// `progress` is cancelled, `next` is left unfinished.
    ///
    /// After the first pass, `next` must be the grid that the last one read: what is skipped is
    /// already right there.
    pub(super) fn run(
        &mut self,
        source: &Source,
        most: u64,
        next: &mut Grid,
        progress: &Progress,
    ) -> u64 {
        if self.last_length.is_none() {
            self.survey(source, most.min(LONG_PASS as u64) as usize, next, progress);
        }
        let generations = most.min(self.best_length() as u64) as usize;
        if self.last_length.is_some_and(|length| length != generations) {
            self.survey(source, generations, next, progress);
        }
        let is_last = generations as u64 == most;
        self.share_out(generations, next, progress, |workspace, panel, band| {
            panel.jobs.iter().for_each(|&job| workspace.advance(source, generations, job, band));
            if !is_last {
                dispatch!(source.level, _simd => panel.find_changes(source.grid, band));
            }
        });
        self.agenda.follow_changes(source.grid.size(), source.wraps, generations);
        self.last_length = (!is_last).then_some(generations);
        generations as u64
    }

    /// Changing the length costs a survey, so the two thresholds are well apart.
    fn best_length(&self) -> usize {
        match (self.agenda.busy_percent(), self.last_length) {
            (90.., _) | (50.., Some(LONG_PASS)) => LONG_PASS,
            _ => SHORT_PASS,
        }
    }

    /// Draws up an agenda from nothing, as if the pass before had started from an empty grid.
    fn survey(&mut self, source: &Source, reach: usize, next: &mut Grid, progress: &Progress) {
        self.agenda.wake_everything();
        if source.rule.has_b0() {
            return;
        }
        self.share_out(1, next, progress, |_, panel, band| {
            for row in panel.area.rows() {
                band.row(row)[panel.area.columns_in(64)].fill(0);
            }
            dispatch!(source.level, _simd => panel.find_changes(source.grid, band));
        });
        self.agenda.follow_changes(source.grid.size(), source.wraps, reach);
    }

    /// Does `work` for every panel with jobs, on as many threads as that deserves.
    fn share_out(
        &mut self,
        generations: usize,
        next: &mut Grid,
        progress: &Progress,
        work: impl Fn(&mut Workspace, &mut Panel, &mut Band) + Sync,
    ) {
        let threads = self.threads_for(self.agenda.cost() * generations as u64);
        let threads = threads.min(self.agenda.band_count()).min(self.workspaces.len());
        let bands = Mutex::new(self.agenda.bands(next));
        let take_bands = |workspace: &mut Workspace| {
            while let Some((mut band, panels)) = bands.lock().ok().and_then(|mut all| all.next()) {
                for panel in panels.iter_mut().filter(|panel| !panel.jobs.is_empty()) {
                    if progress.is_cancelled() {
                        return;
                    }
                    work(workspace, panel, &mut band);
                }
            }
        };
        match &mut self.workspaces[..threads] {
            [] => unreachable!("`prepare` makes at least one workspace"),
            [only] => take_bands(only),
            [mine, others @ ..] => thread::scope(|scope| {
                for workspace in others {
                    // A thread that cannot start leaves its share to the rest.
                    let _ = thread::Builder::new().spawn_scoped(scope, || take_bands(workspace));
                }
                take_bands(mine);
            }),
        }
    }
}
