//! Editing the cells, the rule and the boundary. Each edit starts a revision that can be undone.

use std::{mem, sync::Arc};

use ratatui::layout::Position;

use super::{ActionError, History, Revision, Stamp, Viewer};
use crate::{
    engine::{
        board::{Board, Boundary, Edges, Grid, Point, Quadtree, Rule, SetError, Size},
        random::{Random, parse_density},
    },
    storage::formats::{self, Overrides},
    viewer::Zoom,
};

/// The side of the largest area that can be filled at random without a noticeable wait.
const MAX_RANDOM_SIDE: u64 = 4096;

#[derive(Debug, Default)]
pub(crate) struct Editor {
    pub(crate) mode: Mode,
    pub(crate) cursor: Point,
    pub(crate) drag: Option<Drag>,
    history: History,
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
    Stamp(Stamp),
}

/// What the mouse is doing while its button is held down.
#[derive(Debug, Clone, Copy)]
pub(crate) enum Drag {
    Pan { from: Position, has_moved: bool },
    Paint { alive: bool },
    MoveStamp,
}

impl Mode {
    /// Edit mode with the pen up.
    pub(crate) const CURSOR: Self = Self::Edit { pen: None };
}

impl Editor {
    pub(crate) fn visible_cursor(&self) -> Option<Point> {
        (!matches!(self.mode, Mode::Watch)).then_some(self.cursor)
    }

    fn lift_pen(&mut self) {
        self.drag = None;
        if let Mode::Edit { pen } = &mut self.mode {
            *pen = None;
        }
    }
}

impl Viewer {
    pub(crate) fn toggle_editing(&mut self) {
        match self.editor.mode {
            Mode::Edit { .. } => self.editor.mode = Mode::Watch,
            _ => self.start_editing(),
        }
    }

    /// Shows the cursor, and zooms in if single cells cannot be told apart.
    fn start_editing(&mut self) {
        self.clamp_cursor_to_view();
        self.editor.mode = Mode::CURSOR;
        if self.view.camera.zoom > Zoom::HALF_BLOCKS {
            self.zoom_to(Zoom::BLOCKS, None);
        }
    }

    /// What Enter does. If the user cannot see which cell would change, it only shows the cursor.
    pub(crate) fn toggle_cell_or_stamp(&mut self) {
        let cells_are_distinct = self.view.camera.zoom <= Zoom::HALF_BLOCKS;
        match self.editor.mode {
            Mode::Stamp(_) => self.place_stamp(),
            Mode::Edit { .. } if cells_are_distinct => _ = self.toggle_cell(),
            _ => self.start_editing(),
        }
    }

    /// Toggles the cell at the cursor, and returns whether it is now alive.
    pub(crate) fn toggle_cell(&mut self) -> bool {
        let alive = !self.board().is_alive(self.editor.cursor.row, self.editor.cursor.col);
        self.paint(vec![self.editor.cursor], alive, true);
        alive
    }

    /// Lowers the pen that draws (`alive`) or erases, or lifts it if it is already down.
    pub(crate) fn toggle_pen(&mut self, alive: bool) {
        if matches!(self.editor.mode, Mode::Edit { pen } if pen == Some(alive)) {
            self.editor.mode = Mode::CURSOR;
        } else {
            self.start_editing();
            self.editor.mode = Mode::Edit { pen: Some(alive) };
            self.paint(vec![self.editor.cursor], alive, true);
        }
    }

    /// Continues the stroke in a straight line, and moves the cursor to its end.
    pub(crate) fn draw_line(&mut self, to: Point, alive: bool) {
        let from = mem::replace(&mut self.editor.cursor, to);
        let Point { row: down, col: across } = to - from;
        let steps = down.abs().max(across.abs());
        let rounded = |length: i64, step: i64| (2 * length * step + steps).div_euclid(2 * steps);
        let line = (1..=steps).map(|n| from + Point::new(rounded(down, n), rounded(across, n)));
        self.paint(line.collect(), alive, !self.current().is(&self.revision.start));
    }

    /// Makes these cells alive or dead. A stroke that is not new is undone together with the last one.
    fn paint(&mut self, cells: Vec<Point>, alive: bool, is_new_stroke: bool) {
        match self.with_cells(cells, alive) {
            Ok(board) if is_new_stroke => self.commit(board),
            Ok(board) => self.set_revision(self.current().generation, board),
            Err(error) => self.show_error(error),
        }
    }

    /// A copy of the board on which these cells are alive, or dead.
    pub(super) fn with_cells(&self, cells: Vec<Point>, alive: bool) -> Result<Board, SetError> {
        let mut board = self.board().clone();
        cells.iter().try_for_each(|cell| board.set(cell.row, cell.col, alive))?;
        Ok(board)
    }

    pub(crate) fn clear(&mut self) -> Result<(), ActionError> {
        self.replace_cells(&Grid::new(Size::new(1, 1)?)?, Point::ORIGIN)?;
        self.show_message("Cleared. u undoes.");
        if self.editor.visible_cursor().is_none() {
            self.start_editing();
        }
        Ok(())
    }

    /// Replaces the cells with random ones, on the whole board or on the visible part of the plane.
    pub(crate) fn fill(&mut self, density: &str) -> Result<(), ActionError> {
        let density = parse_density(density).map_err(ActionError::Density)?;
        let whole = self.board().boundary().rectangle();
        let area = whole.unwrap_or(self.view.camera.visible_cells(self.board_area()));
        let size = Size::new(area.rows().min(MAX_RANDOM_SIDE), area.cols().min(MAX_RANDOM_SIDE))?;
        let soup = Random::new(Random::fresh_seed()).soup(size, density)?;
        self.replace_cells(&soup, area.resized(size).top_left())?;
        self.show_message(format_args!("Filled {size} cells at random. u undoes."));
        Ok(())
    }

    pub(crate) fn set_rule(&mut self, rule: Rule) -> Result<(), ActionError> {
        self.board().boundary().check_rule(rule).map_err(ActionError::NewRuleNeedsEdges)?;
        if rule != self.board().rule() {
            let mut board = self.board().try_clone(self.resources.max_memory, 0)?;
            board.set_rule(rule);
            self.commit(board);
        }
        Ok(())
    }

    /// Changes the edges and, if `size` is given, the size. The cells are centred in a new size.
    pub(crate) fn set_boundary(
        &mut self,
        edges: Edges,
        size: Option<Size>,
    ) -> Result<(), ActionError> {
        let old_size = self.board().size();
        if edges == self.board().edges() && size.is_none_or(|size| Some(size) == old_size) {
            return Ok(());
        }
        if edges == Edges::None {
            Boundary::Plane.check_rule(self.board().rule())?;
        }
        if let Some((size, live)) = size.zip(self.current().bounds)
            && (live.rows() > size.rows() as u64 || live.cols() > size.cols() as u64)
        {
            return Err(ActionError::SizeTooSmall { live, size });
        }
        let overrides = Overrides {
            rule: None,
            edges: Some(edges),
            size,
            max_memory: self.resources.max_memory,
        };
        let board = self.board().try_clone(self.resources.max_memory, 0)?;
        self.commit(formats::with_overrides(board, &overrides)?);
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
        if !swap(&mut self.editor.history, &mut self.revision) {
            return self.show_message(otherwise);
        }
        self.reset_after_edit();
        self.editor.lift_pen();
        self.refit_if_resized(old_size);
    }

    fn refit_if_resized(&mut self, old_size: Option<Size>) {
        if self.board().size() != old_size {
            self.editor.lift_pen();
            self.fit();
            self.editor.cursor = self.nearest_cell(self.view.camera.centre);
        }
    }

    /// Replaces all the cells with `cells`, whose top left corner goes at `at`.
    fn replace_cells(&mut self, cells: &Grid, at: Point) -> Result<(), ActionError> {
        let (rule, max_memory) = (self.board().rule(), self.resources.max_memory);
        let board = match self.board().size() {
            None => Board::plane(Quadtree::from_grid(cells, at.row, at.col, max_memory)?, rule),
            Some(size) => {
                let mut grid = Grid::new(size)?;
                cells.copy_window(-at.row, -at.col, &mut grid);
                Board::bounded(grid, self.board().edges() == Edges::Wrap, rule)
            }
        };
        self.editor.history.push(self.revision.clone());
        // Nothing is left of the old cells, so the count of generations starts again.
        self.set_revision(0, board);
        Ok(())
    }

    /// Makes `board` the current one, as a new step in the undo history.
    pub(super) fn commit(&mut self, board: Board) {
        self.editor.history.push(self.revision.clone());
        self.set_revision(self.current().generation, board);
    }

    fn set_revision(&mut self, generation: u64, board: Board) {
        self.revision = Revision::new(generation, Arc::new(board));
        self.reset_after_edit();
    }

    /// Stops playback, and drops what was known about the previous revision.
    fn reset_after_edit(&mut self) {
        self.stop();
        (self.playback.fate, self.view.follow) = (None, None);
        self.playback.record_population(&self.revision.current);
    }
}
