//! Runs the viewer's slow work: stepping, searching for the fate, and saving. Each job has its own
//! thread, which never uses the terminal.

mod stepping;
#[cfg(test)]
mod tests;

use std::{
    io,
    num::NonZeroUsize,
    panic,
    sync::{
        Arc, Weak,
        mpsc::{self, Receiver, RecvTimeoutError},
    },
    thread,
    time::{Duration, Instant},
};

use self::stepping::StepWorker;
use super::{
    snapshot::Snapshot,
    state::{ActionError, Saved, Viewer},
};
use crate::{
    analysis::{Analysis, DEFAULT_LIMIT, Fate, analyse},
    board::Board,
    engine::{Cancel, Progress, Resources},
    text::number::grouped,
};

/// Carries out the work that the viewer's state requests.
#[derive(Debug, Default)]
pub(super) struct Workers {
    stepping: StepWorker,
    fate: FateWorker,
    saving: Option<Task<Result<Saved, ActionError>>>,
}

impl Workers {
    /// Whether [`poll`](Self::poll) should be called again soon.
    pub(super) fn are_busy(&self) -> bool {
        self.stepping.job.is_some() || self.fate.search.is_some() || self.saving.is_some()
    }

    /// Starts requested jobs and waits briefly for results. Returns whether the viewer has changed.
    pub(super) fn poll(&mut self, viewer: &mut Viewer, timeout: Duration) -> io::Result<bool> {
        let has_stepped = self.stepping.poll(viewer, self.fate.reserved_bytes(viewer), timeout)?;
        let has_fate = self.fate.poll(viewer)?;
        Ok(has_stepped | has_fate | self.poll_save(viewer, timeout)?)
    }

    fn poll_save(&mut self, viewer: &mut Viewer, timeout: Duration) -> io::Result<bool> {
        if let (None, Some(request)) = (&self.saving, &viewer.document.pending_save) {
            let request = request.clone();
            self.saving = Some(Task::start(move |_| request.write())?);
        }
        let Some(outcome) = self.saving.as_ref().and_then(|task| task.result(timeout)) else {
            return Ok(false);
        };
        self.saving = None;
        viewer.finish_saving(outcome);
        Ok(true)
    }
}

/// A running job. Dropping it sets its cancel flag.
#[derive(Debug)]
struct Task<T> {
    cancel: Cancel,
    started: Instant,
    receiver: Receiver<T>,
}

impl<T: Send + 'static> Task<T> {
    fn start(job: impl FnOnce(Cancel) -> T + Send + 'static) -> io::Result<Self> {
        let (sender, receiver) = mpsc::channel();
        let task = Self { cancel: Cancel::default(), started: Instant::now(), receiver };
        let cancel = task.cancel.clone();
        thread::Builder::new().spawn(move || drop(sender.send(job(cancel))))?;
        Ok(task)
    }

    /// Waits up to `timeout` for the result. Do not call it again once it has returned one.
    fn result(&self, timeout: Duration) -> Option<T> {
        match self.receiver.recv_timeout(timeout) {
            Ok(result) => Some(result),
            Err(RecvTimeoutError::Timeout) => None,
            // The job panicked. The panic hook has restored the terminal and printed the message.
            Err(RecvTimeoutError::Disconnected) => panic::resume_unwind(Box::new(())),
        }
    }
}

impl<T> Drop for Task<T> {
    fn drop(&mut self) {
        self.cancel.cancel();
    }
}

const PAUSED_TIME_LIMIT: Duration = Duration::from_millis(300);
/// A board that is running, and so using the processor anyway, gets one longer search.
const RUNNING_TIME_LIMIT: Duration = Duration::from_secs(10);
const MAX_MEMORY: u64 = 256 << 20;

#[derive(Debug, Default)]
struct FateWorker {
    /// Only compared by address, so that it keeps no memory from an edit.
    searched: Weak<Board>,
    /// Whether the last search finished or used up the longer time limit.
    is_final: bool,
    search: Option<Task<Option<Analysis>>>,
}

impl FateWorker {
    /// The memory that a search may be using.
    fn reserved_bytes(&self, viewer: &Viewer) -> u64 {
        if self.search.is_some() { max_memory(viewer) } else { 0 }
    }

    /// Never waits. Returns whether the viewer has changed.
    fn poll(&mut self, viewer: &mut Viewer) -> io::Result<bool> {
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
