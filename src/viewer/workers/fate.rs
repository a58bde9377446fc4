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
    /// The board last searched, and whether that search is final: it finished or used the longer
    /// time limit.
    searched: Option<(Snapshot, bool)>,
    search: Option<Task<Option<Analysis>>>,
}

impl FateWorker {
    pub(super) fn is_busy(&self) -> bool {
        self.search.is_some()
    }

    /// Never waits. Returns whether the viewer has changed.
    pub(super) fn poll(&mut self, viewer: &mut Viewer, resources: Resources) -> io::Result<bool> {
        let start = viewer.revision.start.clone();
        let searched = self.searched.as_mut().filter(|(searched, _)| searched.is(&start));
        let (Some(search), Some((_, is_final))) = (&self.search, searched) else {
            self.start_if_due(viewer, start, resources)?;
            return Ok(false);
        };
        let time_limit =
            if viewer.playback.is_running { RUNNING_TIME_LIMIT } else { PAUSED_TIME_LIMIT };
        if search.started.elapsed() > time_limit {
            search.cancel.cancel();
        }
        let Some(analysis) = search.result(Duration::ZERO) else { return Ok(false) };
        *is_final = !search.cancel.is_cancelled() || search.started.elapsed() > RUNNING_TIME_LIMIT;
        self.search = None;
        viewer.playback.fate = analysis.and_then(|analysis| describe(&analysis, &start));
        Ok(viewer.playback.fate.is_some())
    }

    fn start_if_due(
        &mut self,
        viewer: &Viewer,
        start: Snapshot,
        resources: Resources,
    ) -> io::Result<()> {
        let is_due = self.searched.as_ref().is_none_or(|(searched, is_final)| {
            !searched.is(&start)
                || (viewer.playback.is_running && !is_final && viewer.playback.fate.is_none())
        });
        if is_due {
            let max_memory = resources.max_memory.min(MAX_MEMORY);
            let resources = Resources { threads: Some(NonZeroUsize::MIN), max_memory };
            let board = Arc::clone(&start.board);
            self.search = Some(Task::start(move |cancel| {
                analyse(&board, DEFAULT_LIMIT, resources, &Progress::new(cancel)).ok()
            })?);
            self.searched = Some((start, false));
        }
        Ok(())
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
