//! Changing the cells and their world. Each change starts a new version, which can be undone.

use std::{error::Error, mem, sync::Arc};

use super::{History, Mode, Revision, Stamp, Viewer};
use crate::{
    analysis::wrapped,
    engine::{
        board::{Board, Edges, Grid, Quadtree, Rectangle, Rule, SetError, Size},
        random::Random,
    },
    storage::formats::{self, Overrides},
    viewer::{Camera, Place, Zoom, snapshot::Snapshot},
};

/// Why an edit was not made. It is only ever shown.
pub(crate) type ActionError = Box<dyn Error>;

/// The side of the largest area that can be filled at random without a noticeable wait.
const MAX_RANDOM_SIDE: u64 = 4096;
const MAX_PASTE_BYTES: u64 = 64 << 20;

impl Viewer {
    /// Shows the cursor, close enough to tell cells apart.
    pub(crate) fn start_editing(&mut self) {
        self.clamp_cursor_to_view();
        self.mode = Mode::Edit { pen: None };
        if self.camera.zoom > Zoom::HALF_BLOCKS {
            self.zoom(Zoom::BLOCKS, None);
        }
    }

    /// Whether the cursor is plainly on one cell. If not, it now is, and nothing should change yet.
    pub(crate) fn ensure_cursor(&mut self) -> bool {
        let is_aimed = self.has_cursor() && self.camera.zoom <= Zoom::HALF_BLOCKS;
        if !is_aimed {
            self.start_editing();
        }
        is_aimed
    }

    /// Sets the cell at the cursor, beginning a stroke that is undone as one.
    pub(crate) fn begin_stroke(&mut self, alive: bool) {
        match self.with_cells([self.cursor], alive) {
            Ok(board) => self.commit(board),
            Err(error) => self.show_error(error),
        }
    }

    /// Carries the stroke on in a straight line, taking the cursor along.
    pub(crate) fn draw_line(&mut self, to: Place, alive: bool) {
        let from = mem::replace(&mut self.cursor, to);
        let steps = (to.0 - from.0).abs().max((to.1 - from.1).abs());
        let along = |from: i64, to: i64, step: i64| {
            from + (2 * (to - from) * step + steps).div_euclid(2 * steps)
        };
        let line = (1..=steps).map(|step| (along(from.0, to.0, step), along(from.1, to.1, step)));
        let is_same_stroke = self.current().is(&self.revision.start);
        match self.with_cells(line, alive) {
            Ok(board) if is_same_stroke => self.amend(board),
            Ok(board) => self.commit(board),
            Err(error) => self.show_error(error),
        }
    }

    pub(crate) fn is_cursor_alive(&self) -> bool {
        self.board().is_alive(self.cursor.0, self.cursor.1)
    }

    /// Holds a pattern at the cursor, zooming out if it would not be seen whole.
    pub(crate) fn start_stamp(&mut self, name: String, pattern: &Board) -> Result<(), ActionError> {
        let stamp = Stamp::new(name, pattern)?;
        self.clamp_cursor_to_view();
        let (window, area) = (stamp.bounds_at(self.cursor), self.board_area());
        if !self.camera.shows_all(window, area) {
            let zoom = Camera::fitting(window, area).zoom.max(self.camera.zoom);
            (self.camera, self.is_fitted) = (Camera { centre: self.cursor, zoom }, false);
        }
        if pattern.rule() != self.board().rule() {
            self.show_message(format_args!(
                "This pattern is meant for {}. R sets the rule.",
                pattern.rule()
            ));
        }
        self.mode = Mode::Stamp(stamp);
        Ok(())
    }

    /// Holds pasted text as a stamp. Any format will do.
    pub(crate) fn paste(&mut self, text: &str) -> Result<(), ActionError> {
        let max_memory = self.max_memory.min(MAX_PASTE_BYTES);
        let on_the_plane =
            Overrides { edges: Some(Edges::None), max_memory, ..Overrides::default() };
        // Terminals send each line's end as a carriage return.
        let text = text.replace("\r\n", "\n").replace('\r', "\n");
        let file = formats::read(text.as_bytes(), None, &on_the_plane)
            .map_err(|error| format!("cannot read what was pasted: {error}"))?;
        self.start_stamp(file.name.unwrap_or("pasted pattern".into()), &file.board)
    }

    /// The cells that the stamp would bring to life.
    pub(crate) fn stamped_cells(&self) -> Vec<Place> {
        let Mode::Stamp(stamp) = &self.mode else { return Vec::new() };
        stamp.cells_at(self.cursor).map(|cell| wrapped(self.board(), cell)).collect()
    }

    pub(crate) fn place_stamp(&mut self) {
        match self.with_cells(self.stamped_cells(), true) {
            Ok(board) => {
                self.commit(board);
                self.mode = Mode::Edit { pen: None };
            }
            Err(SetError::OffTheBoard(size)) => self.show_error(format_args!(
                "it reaches past the edges of this {size} board: move it, or press S for another \
                 size or E for no edges"
            )),
            Err(error) => self.show_error(error),
        }
    }

    pub(crate) fn clear(&mut self) -> Result<(), ActionError> {
        self.replace_cells(&Grid::new(Size::new(1, 1)?)?, (0, 0))?;
        self.show_message("Cleared. u undoes.");
        if !self.has_cursor() {
            self.start_editing();
        }
        Ok(())
    }

    /// Replaces the cells with random ones: on the whole of a board, or what is seen of the plane.
    pub(crate) fn fill(&mut self, density: f64, seed: u64) -> Result<(), ActionError> {
        let whole = self.board().size().map(|size| Rectangle::at(0, 0, size));
        let area = whole.unwrap_or(self.camera.visible_cells(self.board_area()));
        let size = Size::new(area.rows().min(MAX_RANDOM_SIDE), area.cols().min(MAX_RANDOM_SIDE))?;
        let Rectangle { top, left, .. } = area.resized(size);
        self.replace_cells(&Random::new(seed).soup(size, density)?, (top, left))?;
        self.show_message(format_args!("Filled {size} cells at random. u undoes."));
        Ok(())
    }

    pub(crate) fn set_rule(&mut self, rule: Rule) -> Result<(), ActionError> {
        if rule.has_b0() && self.board().size().is_none() {
            Err(format!(
                "{rule} brings empty space to life, so it needs edges: press Esc, then E"
            ))?;
        }
        if rule != self.board().rule() {
            let mut board = self.board().clone();
            board.set_rule(rule);
            self.commit(board);
        }
        Ok(())
    }

    /// Moves the cells to a world with these edges, centring them if it has a new `size`.
    pub(crate) fn set_boundary(
        &mut self,
        edges: Edges,
        size: Option<Size>,
    ) -> Result<(), ActionError> {
        let (rule, old_size) = (self.board().rule(), self.board().size());
        if edges == self.board().edges() && size.is_none_or(|size| Some(size) == old_size) {
            return Ok(());
        }
        if edges == Edges::None && rule.has_b0() {
            Err(format!("{rule} brings empty space to life, so it needs edges"))?;
        }
        if let Some((size, live)) = size.zip(self.current().bounds)
            && (live.rows() > size.rows() as u64 || live.cols() > size.cols() as u64)
        {
            Err(format!("the live cells span {}x{}, more than {size}", live.rows(), live.cols()))?;
        }
        let world = Overrides { rule: None, edges: Some(edges), size, max_memory: self.max_memory };
        self.commit(formats::with_overrides(self.board(), &world)?);
        self.refit_if_resized(old_size);
        Ok(())
    }

    pub(crate) fn undo(&mut self) {
        self.undo_or_redo(History::undo, "Nothing to undo.");
    }

    pub(crate) fn redo(&mut self) {
        self.undo_or_redo(History::redo, "Nothing to redo.");
    }

    fn undo_or_redo(&mut self, swap: fn(&mut History, &mut Revision) -> bool, otherwise: &str) {
        let old_size = self.board().size();
        if !swap(&mut self.history, &mut self.revision) {
            return self.show_message(otherwise);
        }
        self.reset_after_edit();
        self.lift_pen();
        self.refit_if_resized(old_size);
    }

    fn lift_pen(&mut self) {
        self.drag = None;
        if let Mode::Edit { pen } = &mut self.mode {
            *pen = None;
        }
    }

    fn refit_if_resized(&mut self, old_size: Option<Size>) {
        if self.board().size() != old_size {
            self.lift_pen();
            self.fit();
            self.cursor = self.nearest_cell(self.camera.centre);
        }
    }

    fn with_cells(
        &self,
        cells: impl IntoIterator<Item = Place>,
        alive: bool,
    ) -> Result<Board, SetError> {
        let mut board = self.board().clone();
        cells.into_iter().try_for_each(|(row, col)| board.set(row, col, alive))?;
        Ok(board)
    }

    /// Makes `cells`, with their top left at the given place, the only live ones.
    fn replace_cells(&mut self, cells: &Grid, (top, left): Place) -> Result<(), ActionError> {
        let rule = self.board().rule();
        let board = match self.board().size() {
            None => Board::plane(Quadtree::from_grid(cells, top, left, self.max_memory)?, rule),
            Some(size) => {
                let mut grid = Grid::new(size)?;
                cells.copy_window(-top, -left, &mut grid);
                Board::bounded(grid, self.board().edges() == Edges::Wrap, rule)
            }
        };
        self.history.push(self.revision.clone());
        // Nothing is left of the old cells, so the count of generations starts again.
        self.revision = Revision::new(Snapshot::new(0, Arc::new(board)));
        self.reset_after_edit();
        Ok(())
    }

    fn commit(&mut self, board: Board) {
        self.history.push(self.revision.clone());
        self.amend(board);
    }

    /// Like `commit`, but as part of the last edit.
    fn amend(&mut self, board: Board) {
        self.revision = Revision::new(Snapshot::new(self.current().generation, Arc::new(board)));
        self.reset_after_edit();
    }

    /// Forgets what held for the version before.
    fn reset_after_edit(&mut self) {
        self.stop();
        (self.fate, self.follow) = (None, None);
        self.record_population();
    }
}
