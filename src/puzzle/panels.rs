//! The parts of a screen that puzzles and duels share: small boards side by side, and a bar of keys.

use ratatui::{
    buffer::Buffer,
    layout::{Constraint, Flex, Layout, Position, Rect},
    style::Stylize,
    text::Text,
    widgets::{Paragraph, Widget, Wrap},
};

use crate::{
    board::{Board, Point, Rectangle, Size},
    terminal::Capabilities,
    viewer::{BoardView, Camera, Zoom},
};

/// Room for a board's label, such as `Generation 1`, and a gap.
const MIN_PANEL_WIDTH: u16 = 14;

/// The place of one board on the screen, with its label above it.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Panel {
    label: Rect,
    board: Rect,
    cells: Rectangle,
}

/// The rows of a board with its label and its border.
pub(crate) fn panel_height(size: Size) -> u16 {
    size.rows() as u16 + 3
}

impl Panel {
    /// As many panels as fit side by side in `area`: at least one, and at most `most`.
    pub(crate) fn row(area: Rect, size: Size, most: u16) -> Vec<Self> {
        // Two columns a cell, the border, and a gap.
        let width = (2 * size.cols() as u16 + 4).max(MIN_PANEL_WIDTH);
        let (count, width) = ((area.width / width).clamp(1, most), width.min(area.width));
        let rows = [Constraint::Length(1), Constraint::Length(panel_height(size) - 1)];
        let [label, board] = Layout::vertical(rows).flex(Flex::Center).areas(area);
        let left = area.x + (area.width - count * width) / 2;
        let panel = |x: u16| Self {
            label: Rect { x, width, ..label },
            board: Rect { x, width, ..board },
            cells: Rectangle::whole(size),
        };
        (0..count).map(|index| panel(left + index * width)).collect()
    }

    pub(crate) fn bottom(&self) -> u16 {
        self.board.bottom()
    }

    /// The part of `row` that is in line with this panel.
    pub(crate) fn column_of(&self, row: Rect) -> Rect {
        Rect { x: self.board.x, width: self.board.width, ..row }
    }

    fn camera(&self) -> Camera {
        Camera::fitting(self.cells, self.board)
    }

    /// `board` in this panel, with no cursor and no marks.
    pub(crate) fn view<'a>(&self, board: &'a Board, capabilities: Capabilities) -> BoardView<'a> {
        let camera = self.camera();
        BoardView { board, previous: None, camera, cursor: None, marks: &[], capabilities }
    }

    pub(crate) fn draw(&self, label: &str, view: BoardView, buffer: &mut Buffer) {
        centred(label).render(self.label, buffer);
        view.render(self.board, buffer);
    }

    /// The cell under the mouse.
    pub(crate) fn cell_at(&self, position: Position) -> Option<Point> {
        self.camera().cell_at(self.board, position).filter(|&cell| self.cells.contains(cell))
    }

    /// The column and row of a cell's dot, if the panel has room for it and a mark on each side.
    pub(crate) fn place_of(&self, cell: Point) -> Option<(u16, u16)> {
        let camera = Some(self.camera()).filter(|camera| camera.zoom == Zoom::BLOCKS)?;
        let (down, across) = camera.offset_of(cell, self.board);
        let x = self.board.x.checked_add(across.try_into().ok()?)?;
        let y = self.board.y.checked_add(down.try_into().ok()?)?;
        self.board.contains(Position::new(x.checked_add(2)?, y)).then_some((x + 1, y))
    }
}

pub(crate) fn centred<'a>(text: impl Into<Text<'a>>) -> Paragraph<'a> {
    Paragraph::new(text).centered().wrap(Wrap { trim: true })
}

pub(crate) fn draw_keys(lines: &[&str], area: Rect, buffer: &mut Buffer) {
    centred(lines.iter().copied().collect::<Text>()).reversed().render(area, buffer);
}
