//! All that the viewer knows, and what can be done to it. No terminal, thread or clock is here:
//! the state says which generation it wants, and `work` brings it.

mod dialog;
mod document;
mod edit;
mod follow;
mod history;
mod playback;
mod speed;
mod stamp;
#[cfg(test)]
mod tests;
mod viewport;

use std::{collections::VecDeque, fmt::Display, sync::Arc, time::Instant};

pub(super) use dialog::{Choice, Dialog, Picker, Prompt, PromptKind};
pub(super) use document::{Document, SaveRequest};
pub(super) use edit::ActionError;
use follow::Follow;
use history::{History, Revision};
use ratatui::layout::{Position, Rect};
use speed::Speed;
pub(super) use stamp::Stamp;

use super::{Afterwards, Camera, Place, snapshot::Snapshot};
use crate::{engine::board::Board, game::board_init::LoadedBoard, text::printable};

#[derive(Debug)]
pub(super) struct Viewer {
    pub(super) revision: Revision,
    history: History,
    pub(super) document: Document,
    max_memory: u64,

    pub(super) is_running: bool,
    pub(super) speed: Speed,
    /// The generation that is wanted in place of the one shown.
    pub(super) target: Option<u64>,
    /// How far a slow jump to the target has got.
    pub(super) jump_progress: Option<u64>,
    next_frame: Option<Instant>,
    /// The generations lately shown, and their populations.
    pub(super) populations: VecDeque<(u64, u128)>,
    pub(super) fate: Option<String>,

    /// The whole screen.
    pub(super) area: Rect,
    pub(super) camera: Camera,
    /// Whether the camera is still where fitting put it, and so should be fitted to a new size.
    is_fitted: bool,
    pub(super) follow: Option<Follow>,
    pub(super) shows_chart: bool,

    pub(super) mode: Mode,
    pub(super) cursor: Place,
    pub(super) drag: Option<Drag>,
    pub(super) dialog: Option<Dialog>,
    pub(super) message: Option<Message>,
    pub(super) afterwards: Afterwards,
    pub(super) exit: Option<Exit>,
}

/// What the arrows and the mouse act on.
#[derive(Debug, Clone)]
pub(super) enum Mode {
    Watch,
    /// With a pen, each cell that the cursor passes becomes alive (`true`) or dead.
    Edit {
        pen: Option<bool>,
    },
    Stamp(Stamp),
}

/// What the mouse has been doing since its button went down.
#[derive(Debug, Clone, Copy)]
pub(super) enum Drag {
    Pan { from: Position, has_moved: bool },
    Paint { alive: bool },
    MoveStamp,
}

/// A line for the person, until their next key.
#[derive(Debug, Clone, PartialEq, Eq)]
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
    /// Paused, with the whole pattern in view; or, if there is none, ready to draw.
    pub(super) fn new(
        loaded: LoadedBoard,
        area: Rect,
        max_memory: u64,
        afterwards: Afterwards,
    ) -> Self {
        let notices: Vec<_> = loaded.notice.iter().cloned().chain(loaded.warnings()).collect();
        let (document, board) = Document::open(loaded);
        let start = Snapshot::new(0, Arc::clone(&board));
        let mut viewer = Self {
            populations: [(0, start.population)].into(),
            mode: if start.population == 0 { Mode::Edit { pen: None } } else { Mode::Watch },
            revision: Revision::new(start),
            history: History::default(),
            document,
            max_memory,
            is_running: false,
            speed: Speed::DEFAULT,
            target: None,
            jump_progress: None,
            next_frame: None,
            fate: None,
            area,
            camera: Camera::default(),
            is_fitted: false,
            follow: None,
            shows_chart: false,
            cursor: (0, 0),
            drag: None,
            dialog: None,
            message: None,
            afterwards,
            exit: None,
        };
        viewer.fit();
        viewer.cursor = viewer.camera.centre;
        if !notices.is_empty() {
            viewer.show_message(format_args!("{}  (? for keys)", notices.join(" ")));
        }
        viewer
    }

    pub(super) fn current(&self) -> &Snapshot {
        &self.revision.current
    }

    pub(super) fn board(&self) -> &Board {
        &self.revision.current.board
    }

    pub(super) fn has_cursor(&self) -> bool {
        !matches!(self.mode, Mode::Watch)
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
        Self { text: printable(&text.to_string().replace('\n', " ")).into(), is_error }
    }
}
