//! Searches for the board's fate. The time limit is short, so that a paused viewer is soon idle.

use std::{
    io,
    num::NonZeroUsize,
    sync::{Arc, Weak},
    time::Duration,
};

use super::task::Task;
use crate::{
    analysis::{Analysis, DEFAULT_LIMIT, Fate, analyse},
    board::Board,
    engine::{Progress, Resources},
    text::number::grouped,
    viewer::{snapshot::Snapshot, state::Viewer},
};

const PAUSED_TIME_LIMIT: Duration = Duration::from_millis(300);
/// A board that is running, and so using the processor anyway, gets one longer search.
const RUNNING_TIME_LIMIT: Duration = Duration::from_secs(10);
const MAX_MEMORY: u64 = 256 << 20;

#[derive(Debug, Default)]
pub(super) struct FateWorker {
    /// Only compared by address, so that it keeps no memory from an edit.
    searched: Weak<Board>,
    /// Whether the last search finished or used up the longer time limit.
    is_final: bool,
    pub(super) search: Option<Task<Option<Analysis>>>,
}

impl FateWorker {
    /// The memory that a search may be using.
    pub(super) fn reserved_bytes(&self, viewer: &Viewer) -> u64 {
        if self.search.is_some() { max_memory(viewer) } else { 0 }
    }

    /// Never waits. Returns whether the viewer has changed.
    pub(super) fn poll(&mut self, viewer: &mut Viewer) -> io::Result<bool> {
        let max_memory = max_memory(viewer);
        let (start, playback) = (&viewer.revision.start, &mut viewer.playback);
        let is_new = !self.searched.ptr_eq(&Arc::downgrade(&start.board));
        let may_retry = self.search.is_none() && !self.is_final && playback.fate.is_none();
        if 2 * start.board.heap_bytes() > max_memory {
            // The search's copies would not fit.
            (self.search, self.searched) = (None, Weak::new());
        } else if is_new || (may_retry && playback.is_running) {
            let resources = Resources { threads: Some(NonZeroUsize::MIN), max_memory };
            let board = Arc::clone(&start.board);
            let job = move |cancel| {
                analyse(&board, DEFAULT_LIMIT, resources, &Progress::new(cancel)).ok()
            };
            (self.search, self.searched) = (Some(Task::start(job)?), Arc::downgrade(&start.board));
        }
        let Some(search) = &self.search else { return Ok(false) };
        let time_limit = if playback.is_running { RUNNING_TIME_LIMIT } else { PAUSED_TIME_LIMIT };
        if search.started.elapsed() > time_limit {
            search.cancel.cancel();
        }
        let Some(analysis) = search.result(Duration::ZERO) else { return Ok(false) };
        self.is_final =
            !search.cancel.is_cancelled() || search.started.elapsed() > RUNNING_TIME_LIMIT;
        self.search = None;
        playback.fate = analysis.and_then(|analysis| describe(&analysis, start));
        Ok(playback.fate.is_some())
    }
}

/// The search's share of the memory limit.
fn max_memory(viewer: &Viewer) -> u64 {
    (viewer.resources.max_memory / 8).min(MAX_MEMORY)
}

fn describe(analysis: &Analysis, start: &Snapshot) -> Option<String> {
    if let Some(growth) = &analysis.growth {
        return Some(growth.to_string());
    }
    let from = grouped(start.generation + analysis.generation);
    match (analysis.fate, analysis.generation) {
        (Fate::Unsettled, _) | (Fate::Extinct, 0) => None,
        (fate, 0) => Some(fate.to_string()),
        (Fate::Extinct, _) => Some(format!("dies out at {from}")),
        (Fate::Settled, _) => Some(format!("settles at {from}")),
        (Fate::Oscillator { period }, _) => Some(format!("period {} from {from}", grouped(period))),
        (fate, _) => Some(format!("{} from {from}", fate.name())),
    }
}
