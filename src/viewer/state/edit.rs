//! Editing the cells, the rule and the boundary. Each edit starts a revision that can be undone.

use std::{mem, sync::Arc};

use ratatui::layout::Position;

use super::{ActionError, History, Revision, Selection, Stamp, Viewer};
use crate::{
    board::{
        Board, Boundary, Edges, Grid, Point, Quadtree, Rule, Size, World,
        random::{Random, parse_density},
    },
    formats::{self, Overrides},
    viewer::Zoom,
};

/// The side of the largest area that can be filled at random without a noticeable wait.
const MAX_RANDOM_SIDE: u64 = 4096;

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

    /// What Enter does: places a stamp, picks up a selection or toggles a cell. If the user cannot
    /// see which cell would change, it only shows the cursor.
    pub(crate) fn enter(&mut self) {
        let cells_are_distinct = self.view.camera.zoom <= Zoom::HALF_BLOCKS;
        match self.editor.mode {
            Mode::Stamp(_) => self.attempt(Self::place_stamp),
            Mode::Select(_) => {
                self.attempt(Self::start_move);
                self.show_whole_stamp();
            }
            Mode::Edit { .. } if cells_are_distinct => _ = self.toggle_cell(),
            _ => self.start_editing(),
        }
    }

    /// Toggles the cell at the cursor, and returns whether it is now alive.
    pub(crate) fn toggle_cell(&mut self) -> bool {
        let alive = !self.board().is_alive(self.editor.cursor.row, self.editor.cursor.col);
        self.paint(&[self.editor.cursor], alive, true);
        alive
    }

    /// Lowers the pen that draws (`alive`) or erases, or lifts it if it is already down.
    pub(crate) fn toggle_pen(&mut self, alive: bool) {
        if matches!(self.editor.mode, Mode::Edit { pen } if pen == Some(alive)) {
            self.editor.mode = Mode::CURSOR;
        } else {
            self.start_editing();
            self.editor.mode = Mode::Edit { pen: Some(alive) };
            self.paint(&[self.editor.cursor], alive, true);
        }
    }

    /// Continues the stroke in a straight line, and moves the cursor to its end.
    pub(crate) fn draw_line(&mut self, to: Point, alive: bool) {
        let from = mem::replace(&mut self.editor.cursor, to);
        let Point { row: down, col: across } = to - from;
        let steps = down.abs().max(across.abs());
        let rounded = |length: i64, step: i64| (2 * length * step + steps).div_euclid(2 * steps);
        let line = (1..=steps).map(|n| from + Point::new(rounded(down, n), rounded(across, n)));
        self.paint(&line.collect::<Vec<Point>>(), alive, !self.current().is(&self.revision.start));
    }

    /// Makes these cells alive or dead. A stroke that is not new is undone together with the last one.
    fn paint(&mut self, cells: &[Point], alive: bool, is_new_stroke: bool) {
        self.attempt(|viewer| {
            let (dead, alive) = if alive { (&[][..], cells) } else { (cells, &[][..]) };
            let board = viewer.with_cells(dead, alive)?;
            if is_new_stroke {
                return viewer.commit(board);
            }
            viewer.set_revision(viewer.current().generation, board);
            Ok(())
        });
    }

    /// A copy of the board on which some cells are `dead` and others `alive`.
    pub(super) fn with_cells(
        &mut self,
        dead: &[Point],
        alive: &[Point],
    ) -> Result<Board, ActionError> {
        let mut board = self.copy_of_board()?;
        dead.iter().try_for_each(|cell| board.set(cell.row, cell.col, false))?;
        alive.iter().try_for_each(|cell| board.set(cell.row, cell.col, true))?;
        if let World::Plane(tree) = board.world_mut() {
            tree.collect_garbage();
        }
        Ok(board)
    }

    /// Kills the selected cells or, with no selection, all of them.
    pub(crate) fn clear(&mut self) -> Result<(), ActionError> {
        if self.selected_area().is_some() {
            return self.erase_selection();
        }
        self.replace_cells(&Grid::new(Size::new(1, 1)?)?, Point::ORIGIN)?;
        self.show_message("Cleared. u undoes.");
        if self.editor.visible_cursor().is_none() {
            self.start_editing();
        }
        Ok(())
    }

    /// Replaces the cells with random ones: in the selection, or else on the whole board or on the
    /// visible part of the plane.
    pub(crate) fn fill(&mut self, density: &str) -> Result<(), ActionError> {
        let density = parse_density(density).map_err(ActionError::Density)?;
        if let Some(area) = self.selected_area() {
            return self.fill_selection(area, density);
        }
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
            let mut board = self.copy_of_board()?;
            board.set_rule(rule);
            self.commit(board)?;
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
        let board = formats::with_overrides(self.copy_of_board()?, &overrides)?;
        self.commit(board)?;
        self.refit_if_resized(old_size);
        Ok(())
    }

    /// Undoes the last edit, or else only the move that has not been finished.
    pub(crate) fn undo(&mut self) {
        if !self.cancel_move() {
            self.undo_or_redo(History::undo, "Nothing to undo.");
        }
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
            if self.selected_area().is_some() {
                self.editor.mode = Mode::CURSOR;
            }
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
        // Nothing is left of the old cells, so the count of generations starts again.
        self.commit_as(0, board)
    }

    /// Makes `board` the current one, as a new step in the undo history.
    pub(super) fn commit(&mut self, board: Board) -> Result<(), ActionError> {
        self.commit_as(self.current().generation, board)
    }

    fn commit_as(&mut self, generation: u64, board: Board) -> Result<(), ActionError> {
        self.make_room(board.heap_bytes())?;
        self.editor.history.push(self.revision.clone());
        self.set_revision(generation, board);
        Ok(())
    }

    fn set_revision(&mut self, generation: u64, board: Board) {
        self.revision = Revision::new(generation, Arc::new(board));
        self.reset_after_edit();
    }

    /// Stops playback, and drops what was known about the previous revision.
    fn reset_after_edit(&mut self) {
        self.cancel_move();
        self.stop();
        (self.playback.fate, self.view.follow) = (None, None);
        self.playback.record_population(&self.revision.current);
    }
}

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
