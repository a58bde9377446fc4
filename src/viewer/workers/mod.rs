//! Everything slow: stepping, finding the fate and saving. Each runs on a thread that ends with
//! its job and never touches the terminal.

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

use super::state::{SaveRequest, Viewer};
use crate::{
    engine::Resources,
    storage::{files, formats::Omission, image, save_board::save_board},
    text::printable_path,
};

/// Does for the viewer what its state asks for.
#[derive(Debug)]
pub(super) struct Workers {
    resources: Resources,
    stepping: StepWorker,
    fate: FateWorker,
    saving: Option<Task<Result<(Vec<String>, bool), String>>>,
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

    /// Starts what is wanted, and waits a little for results. Says whether the viewer has changed.
    pub(super) fn poll(&mut self, viewer: &mut Viewer, timeout: Duration) -> io::Result<bool> {
        let has_stepped = self.stepping.poll(viewer, self.resources, timeout)?;
        let has_fate = self.fate.poll(viewer, self.resources)?;
        Ok(has_stepped | has_fate | self.poll_save(viewer, timeout)?)
    }

    fn poll_save(&mut self, viewer: &mut Viewer, timeout: Duration) -> io::Result<bool> {
        if let (None, Some(request)) = (&self.saving, &viewer.document.pending_save) {
            let request = request.clone();
            self.saving = Some(Task::start(move || save(&request))?);
        }
        let Some(outcome) = self.saving.as_ref().and_then(|task| task.result(timeout)) else {
            return Ok(false);
        };
        self.saving = None;
        viewer.finish_saving(outcome);
        Ok(true)
    }
}

/// Returns what had to be left out and whether the rule and edges were kept, or why the save failed.
fn save(request: &SaveRequest) -> Result<(Vec<String>, bool), String> {
    let SaveRequest { path, board, .. } = request;
    match request.format {
        Some(format) => save_board(path, &request.file(format), format)
            .map(|omissions| {
                let is_whole = omissions.iter().all(|it| matches!(it, Omission::Position(..)));
                (omissions.iter().map(Omission::to_string).collect(), is_whole)
            })
            .map_err(|e| e.to_string()),
        None => files::replace(path, |file| image::write_png(file, board, Default::default()))
            .map(|notices| (notices, false))
            .map_err(|error| format!("cannot write {}: {error}", printable_path(path))),
    }
}
