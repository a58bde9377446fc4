//! Moving the camera and the cursor.

use ratatui::layout::Rect;

use super::{Mode, Viewer};
use crate::{
    engine::board::{Rectangle, Size},
    viewer::{Camera, Place, Zoom, camera::clamp_to_plane},
};

impl Viewer {
    /// The screen less the two lines below the board. A tiny screen gives them up.
    pub(crate) fn board_area(&self) -> Rect {
        let lines = (self.area.height / 2).min(2);
        Rect { height: self.area.height - lines, ..self.area }
    }

    pub(crate) fn resize(&mut self, area: Rect) {
        if area != self.area {
            self.area = area;
            if self.is_fitted {
                self.fit();
            }
            self.scroll_to_cursor();
        }
    }

    /// Shows a board whole if each cell can have a dot, and otherwise all its live cells.
    pub(crate) fn fit(&mut self) {
        let fitting = |window: Rectangle| Camera::fitting(window.grown(1), self.board_area());
        let whole = self.board().size().map(|size| fitting(Rectangle::at(0, 0, size)));
        let live = self.current().bounds.map(fitting);
        let readable = whole.filter(|camera| camera.zoom <= Zoom::BRAILLE);
        self.camera = readable.or(live).or(whole).unwrap_or_default();
        self.is_fitted = true;
        self.clamp_cursor_to_view();
    }

    /// Moves the view by rows and columns of the screen.
    pub(crate) fn pan(&mut self, rows: i128, cols: i128) {
        self.camera.pan(rows, cols);
        self.camera.centre = self.nearest_cell(self.camera.centre);
        (self.is_fitted, self.follow) = (false, None);
        self.clamp_cursor_to_view();
    }

    /// Zooms around `anchor`, or else the cursor, or else the middle.
    pub(crate) fn zoom(&mut self, zoom: Zoom, anchor: Option<Place>) {
        if zoom == self.camera.zoom {
            return;
        }
        match anchor.or(self.has_cursor().then_some(self.cursor)).filter(|_| self.follow.is_none())
        {
            Some(anchor) => {
                self.camera.zoom_about(zoom, self.nearest_cell(anchor), self.board_area());
            }
            None => self.camera.zoom = zoom,
        }
        self.is_fitted = false;
        self.clamp_cursor_to_view();
    }

    /// Moves the cursor by dots, drawing on the way if the pen is down.
    pub(crate) fn move_cursor(&mut self, rows: i128, cols: i128) {
        let power = self.camera.zoom.dot_size_log2();
        let (row, col) = (i128::from(self.cursor.0), i128::from(self.cursor.1));
        let to = self.nearest_cell(clamp_to_plane((row + (rows << power), col + (cols << power))));
        match self.mode {
            Mode::Edit { pen: Some(alive) } if power == 0 => self.draw_line(to, alive),
            _ => self.cursor = to,
        }
        self.scroll_to_cursor();
    }

    pub(crate) fn nearest_cell(&self, (row, col): Place) -> Place {
        let within = |at: i64, length: usize| at.clamp(0, length as i64 - 1);
        let on_board = |size: Size| (within(row, size.rows()), within(col, size.cols()));
        self.board().size().map_or((row, col), on_board)
    }

    /// Keeps the cursor on the board and in sight after the view has changed.
    pub(super) fn clamp_cursor_to_view(&mut self) {
        let view = self.camera.visible_cells(self.board_area());
        let (row, col) = self.cursor;
        let in_sight = (row.clamp(view.top, view.bottom), col.clamp(view.left, view.right));
        let is_lost = !self.has_cursor() && in_sight != self.cursor;
        self.cursor = self.nearest_cell(if is_lost { self.camera.centre } else { in_sight });
    }

    fn scroll_to_cursor(&mut self) {
        if self.has_cursor() && !self.camera.shows(self.cursor, self.board_area()) {
            self.camera.reveal(self.cursor, self.board_area());
            (self.is_fitted, self.follow) = (false, None);
        }
    }
}
