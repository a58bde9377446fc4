//! Stamps: a pattern from the library or a paste, which follows the cursor until it is placed.

use super::{ActionError, Mode, Viewer, error::MAX_STAMP_CELLS};
use crate::{
    engine::board::{Board, Edges, Point, Rectangle, SetError},
    storage::formats::{self, Overrides},
    viewer::Camera,
};

const MAX_PASTE_BYTES: u64 = 64 << 20;

#[derive(Debug)]
pub(crate) struct Stamp {
    pub(crate) name: String,
    /// The live cells, relative to the centre of the pattern.
    offsets: Vec<Point>,
}

impl Stamp {
    /// A quarter turn clockwise.
    pub(crate) fn rotate(&mut self) {
        self.offsets.iter_mut().for_each(|cell| *cell = Point::new(cell.col, -cell.row));
    }

    /// Swaps left and right.
    pub(crate) fn mirror(&mut self) {
        self.offsets.iter_mut().for_each(|cell| cell.col = -cell.col);
    }
}

impl Viewer {
    /// Shows a pattern as a stamp at the cursor, zooming out if it does not fit the screen.
    pub(crate) fn start_stamp(&mut self, name: String, pattern: &Board) -> Result<(), ActionError> {
        if pattern.population() > MAX_STAMP_CELLS {
            return Err(ActionError::StampTooLarge(pattern.population()));
        }
        let centre = pattern.bounds().ok_or(ActionError::EmptyStamp)?.centre();
        let offsets: Vec<_> = pattern.live_cells().map(|cell| Point::from(cell) - centre).collect();
        self.clamp_cursor_to_view();
        let (cursor, area) = (self.editor.cursor, self.board_area());
        let bounds = Rectangle::around(offsets.iter().map(|&offset| cursor + offset));
        if let Some(bounds) = bounds.filter(|&bounds| !self.view.camera.shows(bounds, area)) {
            let zoom = Camera::fitting(bounds, area).zoom.max(self.view.camera.zoom);
            (self.view.camera, self.view.is_fitted) = (Camera { centre: cursor, zoom }, false);
        }
        let rule = pattern.rule();
        if rule != self.board().rule() {
            self.show_message(format_args!("This pattern is meant for {rule}. R sets the rule."));
        }
        self.editor.mode = Mode::Stamp(Stamp { name, offsets });
        Ok(())
    }

    /// Reads pasted text, in any format, as a stamp.
    pub(crate) fn paste(&mut self, text: &str) -> Result<(), ActionError> {
        let max_memory = self.resources.max_memory.min(MAX_PASTE_BYTES);
        let plane = Overrides { edges: Some(Edges::None), max_memory, ..Overrides::default() };
        // Terminals send each line ending as a carriage return.
        let text = text.replace("\r\n", "\n").replace('\r', "\n");
        let file = formats::read(text.as_bytes(), None, &plane).map_err(ActionError::Paste)?;
        self.start_stamp(file.name.unwrap_or("pasted pattern".into()), &file.board)
    }

    /// The cells that placing the stamp would make alive.
    pub(crate) fn stamped_cells(&self) -> Vec<Point> {
        let Mode::Stamp(stamp) = &self.editor.mode else { return Vec::new() };
        let boundary = self.board().boundary();
        stamp.offsets.iter().map(|&offset| boundary.wrap(self.editor.cursor + offset)).collect()
    }

    pub(crate) fn place_stamp(&mut self) {
        match self.with_cells(self.stamped_cells(), true) {
            Ok(board) => {
                self.commit(board);
                self.editor.mode = Mode::CURSOR;
            }
            Err(SetError::OffTheBoard(size)) => self.show_error(format_args!(
                "it reaches past the edges of this {size} board: move it, or press S for another \
                 size or E for no edges"
            )),
            Err(error) => self.show_error(error),
        }
    }
}
