//! Searches for the board's fate. The time limit is short, so that a paused viewer is soon idle.

use std::{io, num::NonZeroUsize, sync::Arc, time::Duration};

use super::task::Task;
use crate::{
    analysis::{Analysis, DEFAULT_LIMIT, Fate, analyse},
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
    searched: Option<Snapshot>,
    /// Whether the last search finished or used up the longer time limit.
    is_final: bool,
    pub(super) search: Option<Task<Option<Analysis>>>,
}

impl FateWorker {
    /// Never waits. Returns whether the viewer has changed.
    pub(super) fn poll(&mut self, viewer: &mut Viewer) -> io::Result<bool> {
        let (start, playback) = (&viewer.revision.start, &mut viewer.playback);
        let is_new = !self.searched.as_ref().is_some_and(|searched| searched.is(start));
        let may_retry = self.search.is_none() && !self.is_final && playback.fate.is_none();
        if is_new || (may_retry && playback.is_running) {
            let max_memory = viewer.resources.max_memory.min(MAX_MEMORY);
            let resources = Resources { threads: Some(NonZeroUsize::MIN), max_memory };
            let board = Arc::clone(&start.board);
            let job = move |cancel| {
                analyse(&board, DEFAULT_LIMIT, resources, &Progress::new(cancel)).ok()
            };
            (self.search, self.searched) = (Some(Task::start(job)?), Some(start.clone()));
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

fn describe(analysis: &Analysis, start: &Snapshot) -> Option<String> {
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
