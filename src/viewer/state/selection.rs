//! Selecting a rectangle of cells, and copying, cutting, erasing, moving and pasting it.

use super::{ActionError, Mode, Stamp, Viewer, error::MAX_STAMP_CELLS, stamp::Source};
use crate::{
    board::{Board, PlaneBuilder, Point, Rectangle, Rule, random::Random},
    formats::Format,
    text::number::counted,
    viewer::Camera,
};

#[derive(Debug, Clone, Copy)]
pub(crate) struct Selection {
    /// The corner that stays still. When zoomed out it is as many cells as the user pointed at.
    anchor: Rectangle,
    pub(crate) area: Rectangle,
}

impl Selection {
    /// Whether it has not been extended yet.
    pub(crate) fn is_only_a_corner(&self) -> bool {
        self.area == self.anchor
    }
}

impl Viewer {
    pub(crate) fn selected_area(&self) -> Option<Rectangle> {
        let Mode::Select(selection) = self.editor.mode else { return None };
        Some(selection.area)
    }

    /// Starts a selection at the cursor, or drops the one that there is.
    pub(crate) fn toggle_selecting(&mut self) {
        if self.selected_area().is_some() {
            self.editor.mode = Mode::CURSOR;
        } else {
            self.clamp_cursor_to_view();
            self.start_selection(self.view.camera.dot_around(self.editor.cursor));
        }
    }

    pub(crate) fn start_selection(&mut self, corner: Rectangle) {
        let anchor = self.board().boundary().clip(corner);
        self.editor.mode = Mode::Select(Selection { anchor, area: anchor });
    }

    /// Moves the selection's free corner, which must be at least partly on the board.
    pub(crate) fn extend_selection(&mut self, corner: Rectangle) {
        let corner = self.board().boundary().clip(corner);
        if let Mode::Select(Selection { anchor, area }) = &mut self.editor.mode {
            *area = anchor.union(corner);
        }
    }

    /// Selects what is on the board of `area`, with the cursor at its bottom right.
    pub(super) fn select(&mut self, area: Rectangle) {
        self.start_selection(self.nearest_cell(area.top_left()).into());
        self.editor.cursor = self.nearest_cell(area.bottom_right());
        self.extend_selection(self.editor.cursor.into());
    }

    pub(crate) fn select_all(&mut self) -> Result<(), ActionError> {
        let live = self.current().bounds.ok_or(ActionError::NothingAlive)?;
        if !self.view.camera.shows(live, self.board_area()) {
            self.view.camera = Camera::fitting(live.grown(1), self.board_area());
            self.view.is_fitted = false;
        }
        self.select(live);
        Ok(())
    }

    /// The selection, and its live cells, of which there is at least one.
    fn selected_cells(&self) -> Result<(Selection, Vec<Point>), ActionError> {
        let Mode::Select(selection) = self.editor.mode else { Err(ActionError::NoSelection)? };
        match self.board().live_points_in(selection.area, MAX_STAMP_CELLS) {
            None => Err(ActionError::SelectionTooLarge),
            Some(cells) if cells.is_empty() => Err(ActionError::EmptySelection),
            Some(cells) => Ok((selection, cells)),
        }
    }

    pub(crate) fn copy(&mut self) -> Result<(), ActionError> {
        let (_, cells) = self.selected_cells()?;
        self.put_on_clipboard(&cells)?;
        let count = counted(cells.len() as u64, "cell");
        self.show_message(format_args!(
            "Copied {count}, also as RLE for other programs. P pastes."
        ));
        Ok(())
    }

    pub(crate) fn cut(&mut self) -> Result<(), ActionError> {
        let (_, cells) = self.selected_cells()?;
        self.put_on_clipboard(&cells)?;
        let board = self.with_cells(&cells, &[])?;
        self.commit(board)?;
        let count = counted(cells.len() as u64, "cell");
        self.show_message(format_args!("Cut {count}. P pastes, and u undoes."));
        Ok(())
    }

    pub(crate) fn erase_selection(&mut self) -> Result<(), ActionError> {
        let (_, cells) = self.selected_cells()?;
        let board = self.with_cells(&cells, &[])?;
        self.commit(board)?;
        self.show_message(format_args!(
            "Erased {}. u undoes.",
            counted(cells.len() as u64, "cell")
        ));
        Ok(())
    }

    pub(super) fn fill_selection(
        &mut self,
        area: Rectangle,
        density: f64,
    ) -> Result<(), ActionError> {
        let is_small = area.rows().saturating_mul(area.cols()) <= MAX_STAMP_CELLS as u64;
        let old = is_small.then(|| self.board().live_points_in(area, MAX_STAMP_CELLS)).flatten();
        let old = old.ok_or(ActionError::SelectionTooLarge)?;
        let size = area.size()?;
        let soup = Board::bounded(
            Random::new(Random::fresh_seed()).soup(size, density)?,
            false,
            Rule::LIFE,
        );
        let new: Vec<_> = soup.live_points().map(|cell| area.top_left() + cell).collect();
        let board = self.with_cells(&old, &new)?;
        self.commit(board)?;
        self.show_message(format_args!("Filled {size} cells at random. u undoes."));
        Ok(())
    }

    fn put_on_clipboard(&mut self, cells: &[Point]) -> Result<(), ActionError> {
        let bounds = Rectangle::around(cells.iter().copied()).ok_or(ActionError::EmptySelection)?;
        let stamp = Stamp::new("copied cells".into(), bounds, cells)?;
        let (mut plane, mut rle) = (PlaneBuilder::new(self.resources.max_memory), Vec::new());
        // From 0, 0 the RLE needs no line for its position, unless it would reach too far.
        let cells = if bounds.longer_side() > 1 << 62 { cells } else { &stamp.cells };
        cells.iter().try_for_each(|cell| plane.add_run(cell.row, cell.col, 1))?;
        Board::plane(plane.finish()?, self.board().rule()).write(&mut rle, Format::Rle)?;
        self.editor.rle_for_terminal = Some(String::from_utf8_lossy(&rle).into());
        self.editor.clipboard = Some(stamp);
        Ok(())
    }

    /// Takes what was last copied as a stamp, in the middle of the selection if there is one.
    pub(crate) fn paste_copy(&mut self) -> Result<(), ActionError> {
        let stamp = self.editor.clipboard.clone().ok_or(ActionError::NothingCopied)?;
        if let Some(area) = self.selected_area() {
            self.editor.cursor = area.centre();
        }
        self.hold(stamp);
        Ok(())
    }

    /// Picks up the selected cells, where they are.
    pub(crate) fn start_move(&mut self) -> Result<(), ActionError> {
        let (selection, cells) = self.selected_cells()?;
        let mut stamp = Stamp::new(counted(cells.len() as u64, "cell"), selection.area, &cells)?;
        stamp.source = Some(Source { selection, cursor: self.editor.cursor, cells });
        self.stop();
        self.editor.cursor = selection.area.top_left() + stamp.centre();
        (self.editor.mode, self.view.follow) = (Mode::Stamp(stamp), None);
        Ok(())
    }

    /// Puts back the cells that are being moved, and returns whether there were any.
    pub(crate) fn cancel_move(&mut self) -> bool {
        let Some(&Source { selection, cursor, .. }) = self.source_of_move() else { return false };
        (self.editor.mode, self.editor.cursor) = (Mode::Select(selection), cursor);
        self.editor.drag = None;
        true
    }
}
