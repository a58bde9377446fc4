//! Stamps: cells that follow the cursor until they are placed. They come from the library, a paste
//! or a selection that is being moved.

use super::{ActionError, Mode, Selection, Viewer, error::MAX_STAMP_CELLS};
use crate::{
    board::{Board, Edges, PlaneError, Point, Rectangle, Rule},
    formats::{self, Overrides},
    viewer::Camera,
};

pub(super) const MAX_PASTE_BYTES: u64 = 64 << 20;

#[derive(Debug, Clone)]
pub(crate) struct Stamp {
    pub(crate) name: String,
    /// The live cells, counted from the top left corner.
    pub(super) cells: Vec<Point>,
    /// The bottom right corner. A selection keeps its empty margins.
    last: Point,
    /// Where the cells came from, if they are being moved.
    pub(crate) source: Option<Source>,
}

/// The cells that a move takes away. They stay on the board until the stamp is placed, so that a
/// move is one edit, and cancelling it is none.
#[derive(Debug, Clone)]
pub(crate) struct Source {
    pub(super) selection: Selection,
    pub(super) cursor: Point,
    pub(crate) cells: Vec<Point>,
}

impl Stamp {
    /// A stamp of `area`, whose live cells are `cells`.
    pub(super) fn new(name: String, area: Rectangle, cells: &[Point]) -> Result<Self, PlaneError> {
        if area.longer_side() > i64::MAX as u64 {
            return Err(PlaneError::TooFar);
        }
        let cells = cells.iter().map(|&cell| cell - area.top_left()).collect();
        Ok(Self { name, cells, last: area.bottom_right() - area.top_left(), source: None })
    }

    /// A quarter turn clockwise.
    pub(crate) fn rotate(&mut self) {
        let last = self.last;
        self.cells.iter_mut().for_each(|cell| *cell = Point::new(cell.col, last.row - cell.row));
        self.last = Point::new(last.col, last.row);
    }

    /// Swaps left and right.
    pub(crate) fn mirror(&mut self) {
        self.cells.iter_mut().for_each(|cell| cell.col = self.last.col - cell.col);
    }

    /// The cell that the cursor holds, counted from the top left corner.
    pub(super) fn centre(&self) -> Point {
        Point::new(self.last.row / 2, self.last.col / 2)
    }

    /// What the stamp covers with the cursor at `cursor`.
    pub(super) fn area_at(&self, cursor: Point) -> Rectangle {
        Rectangle::from(Point::ORIGIN).union(self.last.into()).moved(cursor - self.centre())
    }
}

impl Viewer {
    /// Takes a whole pattern as a stamp.
    pub(crate) fn start_stamp(&mut self, name: String, pattern: &Board) -> Result<(), ActionError> {
        if pattern.population() > MAX_STAMP_CELLS as u128 {
            return Err(ActionError::StampTooLarge(pattern.population()));
        }
        let bounds = pattern.bounds().ok_or(ActionError::EmptyStamp)?;
        self.hold(Stamp::new(name, bounds, &pattern.live_points().collect::<Vec<_>>())?);
        let rule = pattern.rule();
        if rule != self.board().rule() {
            self.show_message(format_args!("This pattern is meant for {rule}. R sets the rule."));
        }
        Ok(())
    }

    /// Reads pasted text, in any format, as a stamp.
    pub(crate) fn paste(&mut self, text: &str) -> Result<(), ActionError> {
        // Terminals send each line ending as a carriage return.
        let text = text.replace("\r\n", "\n").replace('\r', "\n");
        let max_memory = self.resources.max_memory.min(MAX_PASTE_BYTES);
        let plane = Overrides { edges: Some(Edges::None), max_memory, ..Overrides::default() };
        let read = |rule| formats::read(text.as_bytes(), None, &Overrides { rule, ..plane });
        // A stamp needs only the cells, so a rule that cannot run on the plane is no obstacle.
        let (file, has_own_rule) = match read(None) {
            Ok(file) => (file, true),
            Err(_) => (read(Some(Rule::LIFE)).map_err(ActionError::Paste)?, false),
        };
        self.start_stamp(file.name.unwrap_or("pasted pattern".into()), &file.board)?;
        if !has_own_rule {
            self.show_message("Only the cells were taken, not the pattern's rule.");
        }
        Ok(())
    }

    /// Shows `stamp` at the cursor.
    pub(super) fn hold(&mut self, stamp: Stamp) {
        self.clamp_cursor_to_view();
        self.editor.mode = Mode::Stamp(stamp);
        self.show_whole_stamp();
    }

    /// Rotates or mirrors the stamp, or else the selection, which is picked up first.
    pub(crate) fn transform(&mut self, transform: fn(&mut Stamp)) -> Result<(), ActionError> {
        if !matches!(self.editor.mode, Mode::Stamp(_)) {
            self.start_move()?;
        }
        if let Mode::Stamp(stamp) = &mut self.editor.mode {
            transform(stamp);
        }
        self.show_whole_stamp();
        Ok(())
    }

    /// What the stamp covers, if there is one.
    pub(super) fn stamp_area(&self) -> Option<Rectangle> {
        let Mode::Stamp(stamp) = &self.editor.mode else { return None };
        Some(stamp.area_at(self.editor.cursor))
    }

    /// Scrolls the stamp into view, zooming out if it is too large for the screen.
    pub(super) fn show_whole_stamp(&mut self) {
        let Some(area) = self.stamp_area() else { return };
        self.scroll_to_cursor();
        if !self.view.camera.shows(area, self.board_area()) {
            let fitting = Camera::fitting(area, self.board_area());
            self.view.camera = Camera { zoom: fitting.zoom.max(self.view.camera.zoom), ..fitting };
            (self.view.is_fitted, self.view.follow) = (false, None);
        }
    }

    /// The cells that placing the stamp would make alive.
    pub(crate) fn stamped_cells(&self) -> Vec<Point> {
        let Mode::Stamp(stamp) = &self.editor.mode else { return Vec::new() };
        let (boundary, corner) = (self.board().boundary(), self.editor.cursor - stamp.centre());
        stamp.cells.iter().map(|&cell| boundary.wrap(corner + cell)).collect()
    }

    /// The cells that placing the stamp would take away.
    pub(crate) fn source_of_move(&self) -> Option<&Source> {
        let Mode::Stamp(stamp) = &self.editor.mode else { return None };
        stamp.source.as_ref()
    }

    /// Places the stamp and keeps it for another, or ends a move with the cells still selected.
    pub(crate) fn place_stamp(&mut self) -> Result<(), ActionError> {
        let (Some(area), source) = (self.stamp_area(), self.source_of_move()) else {
            return Ok(());
        };
        let (is_move, mut dead) = (source.is_some(), source.map_or(vec![], |it| it.cells.clone()));
        let mut alive = self.stamped_cells();
        alive.sort_unstable();
        dead.retain(|cell| alive.binary_search(cell).is_err());
        alive.retain(|cell| !self.board().is_alive(cell.row, cell.col));
        if !(dead.is_empty() && alive.is_empty()) {
            let board = self.with_cells(&dead, &alive)?;
            self.commit(board)?;
        }
        if is_move {
            self.select(area);
        } else {
            self.show_message("Placed. Move it to place another, or press Esc.");
        }
        Ok(())
    }
}
