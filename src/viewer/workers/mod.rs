//! Runs the viewer's slow work: stepping, searching for the fate, and saving. Each job has its own
//! thread, which never uses the terminal.

mod checkpoints;
mod fate;
mod stepping;
mod task;
#[cfg(test)]
mod tests;

use std::{io, time::Duration};

use fate::FateWorker;
use stepping::StepWorker;
use task::Task;

use super::state::{ActionError, SaveRequest, Saved, Viewer};
use crate::{
    engine::Resources,
    storage::{files, image, save_board::save_board},
};

/// Carries out the work that the viewer's state requests.
#[derive(Debug)]
pub(super) struct Workers {
    resources: Resources,
    stepping: StepWorker,
    fate: FateWorker,
    saving: Option<Task<Result<Saved, ActionError>>>,
}

impl Workers {
    pub(super) fn new(resources: Resources) -> Self {
        Self {
            resources,
            stepping: StepWorker::default(),
            fate: FateWorker::default(),
            saving: None,
        }
    }

    /// Whether [`serve`](Self::serve) should be called again soon.
    pub(super) fn are_busy(&self) -> bool {
        self.stepping.is_busy() || self.fate.is_busy() || self.saving.is_some()
    }

    /// Starts requested jobs and waits briefly for results. Returns whether the viewer has changed.
    pub(super) fn poll(&mut self, viewer: &mut Viewer, timeout: Duration) -> io::Result<bool> {
        let has_stepped = self.stepping.poll(viewer, self.resources, timeout)?;
        let has_fate = self.fate.poll(viewer, self.resources)?;
        Ok(has_stepped | has_fate | self.poll_save(viewer, timeout)?)
    }

    fn poll_save(&mut self, viewer: &mut Viewer, timeout: Duration) -> io::Result<bool> {
        if let (None, Some(request)) = (&self.saving, &viewer.document.pending_save) {
            let request = request.clone();
            self.saving = Some(Task::start(move |_| save(&request))?);
        }
        let Some(outcome) = self.saving.as_ref().and_then(|task| task.result(timeout)) else {
            return Ok(false);
        };
        self.saving = None;
        viewer.finish_saving(outcome);
        Ok(true)
    }
}

fn save(request: &SaveRequest) -> Result<Saved, ActionError> {
    let SaveRequest { path, board, .. } = request;
    match request.format {
        Some(format) => Ok(Saved::Board(format, save_board(path, &request.file(format), format)?)),
        None => files::replace(path, |file| image::write_png(file, board, Default::default()))
            .map(|notices| Saved::Image { notices })
            .map_err(|error| ActionError::WriteImage(path.clone(), error)),
    }
}
