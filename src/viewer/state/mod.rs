//! The viewer's state, and the operations that change it. Nothing here draws or starts a thread:
//! the state records which generation it wants, or which save, and `workers` does the work.

mod dialog;
mod document;
mod edit;
mod error;
mod history;
mod picker;
mod playback;
mod selection;
mod stamp;
#[cfg(test)]
mod tests;
mod viewport;

use std::{fmt::Display, path::PathBuf};

use ratatui::layout::Rect;

use self::{
    history::{History, Revision},
    playback::Playback,
    selection::Selection,
    viewport::Viewport,
};
use super::{Afterwards, snapshot::Snapshot};
use crate::{board::Board, engine::Resources, formats::LoadedBoard, text::printable};
pub(super) use dialog::{Choice, Dialog, Prompt, PromptKind, TextField};
pub(super) use document::{Document, SaveRequest, Saved};
pub(super) use edit::{Drag, Editor, Mode};
pub(super) use error::ActionError;
pub(super) use picker::{Entry, Picker};
pub(super) use stamp::Stamp;

#[derive(Debug)]
pub(super) struct Viewer {
    pub(super) revision: Revision,
    pub(super) document: Document,
    pub(super) playback: Playback,
    pub(super) editor: Editor,
    pub(super) view: Viewport,
    pub(super) dialog: Option<Dialog>,
    pub(super) message: Option<Message>,
    pub(super) afterwards: Afterwards,
    pub(super) exit: Option<Exit>,
    pub(super) resources: Resources,
    /// Lists the files to offer as stamps.
    pub(super) find_boards: fn() -> Vec<(PathBuf, String)>,
}

/// Text that is shown under the board until the next key press.
#[derive(Debug)]
pub(super) struct Message {
    pub(super) text: String,
    pub(super) is_error: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Exit {
    Quit,
    Interrupt,
}

impl Viewer {
    /// Starts paused, with the whole pattern in view. An empty board starts in edit mode.
    pub(super) fn new(
        loaded: LoadedBoard,
        area: Rect,
        resources: Resources,
        afterwards: Afterwards,
    ) -> Self {
        // These may advise a flag, since they are about how `life view` opened the file.
        let notices: Vec<_> = loaded.notice.iter().cloned().chain(loaded.warnings()).collect();
        let (document, board) = Document::open(loaded);
        let mut viewer = Self {
            revision: Revision::new(0, board),
            document,
            playback: Playback::default(),
            editor: Editor::default(),
            view: Viewport { area, ..Viewport::default() },
            dialog: None,
            message: None,
            afterwards,
            exit: None,
            resources,
            find_boards: Vec::new,
        };
        if viewer.board().is_empty() {
            viewer.editor.mode = Mode::CURSOR;
        }
        viewer.playback.record_population(&viewer.revision.current);
        viewer.fit();
        viewer.editor.cursor = viewer.view.camera.centre;
        if !notices.is_empty() {
            viewer.show_message(format_args!("{}  (? for keys)", notices.join(" ")));
        }
        viewer
    }

    /// The generation on the screen.
    pub(super) fn current(&self) -> &Snapshot {
        &self.revision.current
    }

    pub(super) fn board(&self) -> &Board {
        &self.current().board
    }

    /// What Esc does: cancels a jump, or else a move, or else a stamp, a selection or the pen, or
    /// else edit mode, or else a run.
    pub(super) fn escape(&mut self) {
        match self.editor.mode {
            _ if self.playback.target.is_some() && !self.playback.is_running => self.stop(),
            Mode::Stamp(Stamp { source: Some(_), .. }) => _ = self.cancel_move(),
            Mode::Stamp(_) | Mode::Select(_) | Mode::Edit { pen: Some(_) } => {
                self.editor.mode = Mode::CURSOR;
            }
            Mode::Edit { pen: None } => self.editor.mode = Mode::Watch,
            Mode::Watch => self.stop(),
        }
    }

    /// Runs an action that can fail, and shows the error if it does.
    pub(super) fn attempt(&mut self, action: impl FnOnce(&mut Self) -> Result<(), ActionError>) {
        action(self).unwrap_or_else(|error| self.show_error(error));
    }

    pub(super) fn show_message(&mut self, text: impl Display) {
        self.message = Some(Message::new(text, false));
    }

    pub(super) fn show_error(&mut self, error: impl Display) {
        self.message = Some(Message::new(error, true));
    }
}

impl Message {
    fn new(text: impl Display, is_error: bool) -> Self {
        Self {
            text: printable(text.to_string().lines().next().unwrap_or_default()).into(),
            is_error,
        }
    }
}
