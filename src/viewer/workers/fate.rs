//! Looks for the board's fate, on a short allowance, since a paused viewer must soon be idle.

use std::{
    io,
    num::NonZeroUsize,
    sync::Arc,
    time::{Duration, Instant},
};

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
    /// The origin last searched, and whether it has had the second allowance in full.
    searched: Option<(Snapshot, bool)>,
    search: Option<Search>,
}

#[derive(Debug)]
struct Search {
    started: Instant,
    progress: Arc<Progress>,
    task: Task<Option<Analysis>>,
}

impl FateWorker {
    pub(super) fn is_busy(&self) -> bool {
        self.search.is_some()
    }

    /// Never waits. Says whether the viewer has changed.
    pub(super) fn poll(&mut self, viewer: &mut Viewer, resources: Resources) -> io::Result<bool> {
        let origin = viewer.revision.start.clone();
        let searched = self.searched.as_mut().filter(|(searched, _)| searched.is(&origin));
        let (Some(search), Some((_, is_exhausted))) = (&self.search, searched) else {
            self.start_if_due(viewer, origin, resources)?;
            return Ok(false);
        };
        let time_limit = if viewer.is_running { RUNNING_TIME_LIMIT } else { PAUSED_TIME_LIMIT };
        if search.started.elapsed() > time_limit {
            search.progress.cancel();
        }
        let Some(analysis) = search.task.result(Duration::ZERO) else { return Ok(false) };
        *is_exhausted =
            !search.progress.is_cancelled() || search.started.elapsed() > RUNNING_TIME_LIMIT;
        self.search = None;
        viewer.fate = analysis.and_then(|analysis| describe(&analysis, &origin));
        Ok(viewer.fate.is_some())
    }

    fn start_if_due(
        &mut self,
        viewer: &Viewer,
        origin: Snapshot,
        resources: Resources,
    ) -> io::Result<()> {
        let is_due = self.searched.as_ref().is_none_or(|(searched, is_exhausted)| {
            !searched.is(&origin) || (viewer.is_running && !is_exhausted && viewer.fate.is_none())
        });
        if is_due {
            let max_memory = resources.max_memory.min(MAX_MEMORY);
            let resources = Resources { threads: Some(NonZeroUsize::MIN), max_memory };
            let progress = Arc::<Progress>::default();
            let (board, watched) = (Arc::clone(&origin.board), Arc::clone(&progress));
            let task =
                Task::start(move || analyse(&board, DEFAULT_LIMIT, resources, &watched).ok())?;
            self.search = Some(Search { started: Instant::now(), progress, task });
            self.searched = Some((origin, false));
        }
        Ok(())
    }
}

impl Drop for Search {
    fn drop(&mut self) {
        self.progress.cancel();
    }
}

fn describe(analysis: &Analysis, origin: &Snapshot) -> Option<String> {
    let from = grouped(origin.generation + analysis.generation);
    match (analysis.fate, analysis.generation) {
        (Fate::Unsettled, _) | (Fate::Extinct, 0) => None,
        (fate, 0) => Some(fate.to_string()),
        (Fate::Extinct, _) => Some(format!("dies out at {from}")),
        (Fate::Settled, _) => Some(format!("settles at {from}")),
        (Fate::Oscillator { period }, _) => Some(format!("period {} from {from}", grouped(period))),
        (fate, _) => Some(format!("{} from {from}", fate.name())),
    }
}
