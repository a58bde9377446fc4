//! Runs the viewer's slow work: stepping, searching for the fate, and saving. Each job has its own
//! thread, which never uses the terminal.

mod checkpoints;
mod fate;
mod stepping;
mod task;
#[cfg(test)]
mod tests;

use std::{io, time::Duration};

use self::{fate::FateWorker, stepping::StepWorker, task::Task};
use super::state::{ActionError, Saved, Viewer};

/// Carries out the work that the viewer's state requests.
#[derive(Debug, Default)]
pub(super) struct Workers {
    stepping: StepWorker,
    fate: FateWorker,
    saving: Option<Task<Result<Saved, ActionError>>>,
}

impl Workers {
    /// Whether [`serve`](Self::serve) should be called again soon.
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
