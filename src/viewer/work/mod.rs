//! Everything slow: stepping, finding the fate and saving. Each runs on a thread that ends with
//! its job and never touches the terminal.

mod fate;
mod stepping;
mod task;
#[cfg(test)]
mod tests;
mod timeline;

use std::{io, time::Duration};

use fate::FateFinder;
use stepping::Stepping;
use task::Task;

use super::state::{SaveOrder, Viewer};
use crate::{
    engine::Resources,
    storage::{files, formats::Omission, image, save_board::save_board},
    text::printable_path,
};

/// Does for the viewer what its state asks for.
#[derive(Debug)]
pub(super) struct Workers {
    resources: Resources,
    stepping: Stepping,
    fate: FateFinder,
    saving: Option<Task<Result<(Vec<String>, bool), String>>>,
}

impl Workers {
    pub(super) fn new(resources: Resources) -> Self {
        Self { resources, stepping: Stepping::default(), fate: FateFinder::default(), saving: None }
    }

    /// Whether [`serve`](Self::serve) should be called again soon.
    pub(super) fn are_busy(&self) -> bool {
        self.stepping.is_busy() || self.fate.is_busy() || self.saving.is_some()
    }

    /// Starts what is wanted, and waits a little for results. Says whether the viewer has changed.
    pub(super) fn serve(&mut self, viewer: &mut Viewer, patience: Duration) -> io::Result<bool> {
        let has_stepped = self.stepping.serve(viewer, self.resources, patience)?;
        let has_fate = self.fate.serve(viewer, self.resources)?;
        Ok(has_stepped | has_fate | self.serve_saving(viewer, patience)?)
    }

    fn serve_saving(&mut self, viewer: &mut Viewer, patience: Duration) -> io::Result<bool> {
        if let (None, Some(order)) = (&self.saving, &viewer.document.order) {
            let order = order.clone();
            self.saving = Some(Task::start(move || save(&order))?);
        }
        let Some(outcome) = self.saving.as_ref().and_then(|task| task.result(patience)) else {
            return Ok(false);
        };
        self.saving = None;
        viewer.finish_saving(outcome);
        Ok(true)
    }
}

/// Returns what had to be left out and whether the rule and edges were kept, or why the save failed.
fn save(order: &SaveOrder) -> Result<(Vec<String>, bool), String> {
    let SaveOrder { path, board, .. } = order;
    match order.format {
        Some(format) => save_board(path, &order.file(format), format)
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
