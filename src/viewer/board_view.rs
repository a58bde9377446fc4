//! The widget that draws the visible part of a board. Its cost depends only on the screen's size.

use ratatui::{buffer::Buffer, layout::Rect, style::Color, widgets::Widget};

use super::{
    Camera, Zoom,
    glyphs::{self, Dot, Mark},
    shading::shade,
};
use crate::{
    board::{Board, Edges, Grid, Point, Rectangle, Size},
    terminal::Capabilities,
};

/// A board as a widget.
#[derive(Debug, Clone, Copy)]
pub(crate) struct BoardView<'a> {
    pub(crate) board: &'a Board,
    /// The previous generation, for colouring births and deaths.
    pub(crate) previous: Option<&'a Board>,
    pub(crate) camera: Camera,
    pub(crate) cursor: Option<Point>,
    pub(crate) marks: &'a [(Point, Mark)],
    pub(crate) capabilities: Capabilities,
}

impl Widget for BoardView<'_> {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        self.render_with_selection(None, area, buffer);
    }
}

impl BoardView<'_> {
    pub(super) fn render_with_selection(
        self,
        selection: Option<Rectangle>,
        area: Rect,
        buffer: &mut Buffer,
    ) {
        self.draw_cells(selection, area, buffer);
        self.draw_edges(area, buffer);
    }

    fn draw_cells(
        &self,
        selection: Option<Rectangle>,
        area: Rect,
        buffer: &mut Buffer,
    ) -> Option<()> {
        let (height, width) = (usize::from(area.height), usize::from(area.width));
        let (rows, cols) = match self.camera.zoom {
            Zoom::BLOCKS => (height, width.div_ceil(2)),
            Zoom::HALF_BLOCKS => (height * 2, width),
            _ => (height * 4, width * 2),
        };
        let dots = self.dots(selection, area, Size::new(rows as u64, cols as u64).ok()?)?;
        let dot = |row: usize, col: usize| dots[row * cols + col];
        for position in area.positions() {
            let (y, x) = (usize::from(position.y - area.y), usize::from(position.x - area.x));
            let (symbol, style) = match self.camera.zoom {
                Zoom::BLOCKS => glyphs::block(dot(y, x / 2), x % 2, self.capabilities),
                Zoom::HALF_BLOCKS => {
                    glyphs::half_block([dot(y * 2, x), dot(y * 2 + 1, x)], self.capabilities)
                }
                _ => {
                    let eight = std::array::from_fn(|n| dot(y * 4 + n / 2, x * 2 + n % 2));
                    glyphs::braille(eight, self.capabilities)
                }
            };
            if symbol != ' ' || style != Default::default() {
                buffer[position].set_char(symbol).set_style(style);
            }
        }
        Some(())
    }

    /// The state of each dot on the screen, in reading order.
    fn dots(&self, selection: Option<Rectangle>, area: Rect, size: Size) -> Option<Vec<Dot>> {
        let ((top, left), power) = (self.camera.first_dot(area), self.camera.zoom.dot_size_log2());
        let overview = |board: &Board| {
            let mut grid = Grid::new(size).ok()?;
            board.copy_overview(top, left, power, &mut grid);
            Some(grid)
        };
        // Births and deaths are shown only when a dot is a single cell.
        let before = self.previous.filter(|_| power == 0).and_then(overview);
        let now = overview(self.board)?;
        let before = before.as_ref().unwrap_or(&now);

        let selection = selection.map(|cells| cells.zoomed_out(power));
        let is_selected = |row: usize, col: usize| {
            let dot = Point::new(top, left) + Point::new(row as i64, col as i64);
            selection.is_some_and(|selection| selection.contains(dot))
        };

        let mut dots = Vec::with_capacity(size.rows() * size.cols());
        for row in 0..size.rows() {
            dots.extend((0..size.cols()).map(|col| Dot {
                alive: now.get(row, col),
                was_alive: before.get(row, col),
                is_selected: is_selected(row, col),
                ..Dot::default()
            }));
        }
        if power > 0 {
            shade(&mut dots, self.board, (top, left), power, size);
        }
        let index = |Point { row, col }| {
            let within = |at: i64, first, length| {
                usize::try_from((at >> power).checked_sub(first)?).ok().filter(|&at| at < length)
            };
            Some(within(row, top, size.rows())? * size.cols() + within(col, left, size.cols())?)
        };
        for (at, mark) in self.marks.iter().filter_map(|&(cell, mark)| Some((index(cell)?, mark))) {
            match mark {
                Mark::Lifted => dots[at] = Dot::default(),
                _ => dots[at].mark = Some(mark),
            }
        }
        self.cursor.and_then(index).inspect(|&at| dots[at].has_cursor = true);
        Some(dots)
    }

    /// Draws a border around a bounded board, dashed if it wraps, and clears what lies outside it.
    fn draw_edges(&self, area: Rect, buffer: &mut Buffer) {
        let Some(size) = self.board.size() else { return };
        let (top, left) = self.camera.offset_of(Point::new(-1, -1), area);
        let last = Point::new(size.rows() as i64 - 1, size.cols() as i64 - 1);
        let (bottom, right) = self.camera.offset_of(last, area);
        let second_column = i128::from(self.camera.zoom == Zoom::BLOCKS);
        let (left, bottom, right) = (left + second_column, bottom + 1, right + second_column + 1);

        let lines = match self.board.edges() {
            Edges::Wrap => self.capabilities.pick(['╌', '╎'], ['~', ':']),
            _ => self.capabilities.pick(['─', '│'], ['-', '|']),
        };
        let corners = self.capabilities.pick([['┌', '┐'], ['└', '┘']], [['+'; 2]; 2]);
        for position in area.positions() {
            let (y, x) = (i128::from(position.y - area.y), i128::from(position.x - area.x));
            let side = |at, ends: [i128; 2]| ends.iter().position(|&end| end == at);
            let symbol = match (side(y, [top, bottom]), side(x, [left, right])) {
                _ if y < top || y > bottom || x < left || x > right => None,
                (Some(row), Some(col)) => Some(corners[row][col]),
                (Some(_), None) => Some(lines[0]),
                (None, Some(_)) => Some(lines[1]),
                (None, None) => continue,
            };
            buffer[position].reset();
            if let Some(symbol) = symbol {
                buffer[position]
                    .set_char(symbol)
                    .set_style(self.capabilities.coloured(Color::Blue));
            }
        }
    }
}
