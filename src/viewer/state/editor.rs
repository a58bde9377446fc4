//! The editor's state: its mode, the cursor, the clipboard and the undo history.

use ratatui::layout::Position;

use super::{History, Selection, Stamp};
use crate::board::Point;

#[derive(Debug, Default)]
pub(crate) struct Editor {
    pub(crate) mode: Mode,
    pub(crate) cursor: Point,
    pub(crate) drag: Option<Drag>,
    pub(super) history: History,
    /// What was last copied or cut.
    pub(super) clipboard: Option<Stamp>,
    /// The same as RLE, until the event loop has sent it to the system's clipboard.
    pub(crate) rle_for_terminal: Option<String>,
}

/// What the arrow keys and the mouse act on. With the `pen` down, each cell that the cursor passes
/// becomes alive (`true`) or dead.
#[derive(Debug, Default)]
pub(crate) enum Mode {
    #[default]
    Watch,
    Edit {
        pen: Option<bool>,
    },
    Select(Selection),
    Stamp(Stamp),
}

/// What the mouse is doing while its button is held down.
#[derive(Debug, Clone, Copy)]
pub(crate) enum Drag {
    Pan {
        from: Position,
        has_moved: bool,
    },
    Paint {
        alive: bool,
    },
    Select,
    /// The stamp's centre stays at `offset` from the mouse.
    MoveStamp {
        offset: Point,
    },
}

impl Mode {
    /// Edit mode with the pen up.
    pub(crate) const CURSOR: Self = Self::Edit { pen: None };
}

impl Editor {
    pub(crate) fn visible_cursor(&self) -> Option<Point> {
        (!matches!(self.mode, Mode::Watch)).then_some(self.cursor)
    }

    pub(super) fn lift_pen(&mut self) {
        self.drag = None;
        if let Mode::Edit { pen } = &mut self.mode {
            *pen = None;
        }
    }
}
