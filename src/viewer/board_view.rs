//! The widget that draws the visible part of a board. Its cost depends only on the screen's size.

use ratatui::{buffer::Buffer, layout::Rect, style::Color, widgets::Widget};

use super::{
    Camera, Zoom,
    glyphs::{self, Dot, Mark, Shade},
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

/// How many parts of the board may be sampled, so that the cost follows the screen's size.
const SAMPLES_PER_FRAME: usize = 1 << 16;
const MAX_SAMPLES_PER_DOT: usize = 256;
/// Smaller dots than 2^this cells across show shapes, which leaving some out would spoil.
const MIN_THINNED_ZOOM: u32 = 3;

/// Shades `dots`, each 2^`zoom` cells across, of which the first is at `top`, `left`. Without
/// this, every dot that covers a live cell would look the same, and a large machine one solid shape.
///
/// A character has eight dots but one colour. So the colour gives the character's density, and
/// within it the dots that are much sparser than its densest are left out. The densest always
/// stays, so a lone glider can still be seen.
pub(super) fn shade(
    dots: &mut [Dot],
    board: &Board,
    (top, left): (i64, i64),
    zoom: u32,
    size: Size,
) -> Option<()> {
    let live_dots = dots.iter().filter(|dot| dot.alive).count();
    let samples = SAMPLES_PER_FRAME.checked_div(live_dots)?.min(MAX_SAMPLES_PER_DOT);
    let density = board.density(top, left, zoom, size, Some(samples as u64))?;
    let shares: Vec<_> = (0..size.rows()).flat_map(|row| density.row(row)).copied().collect();
    let full = full_density(&shares)?;
    for row in (0..size.rows()).step_by(4) {
        for col in (0..size.cols()).step_by(2) {
            let places = (0..8).map(|n| (row + n / 2) * size.cols() + col + n % 2);
            let densest = places.clone().map(|at| shares[at]).fold(0.0, f32::max);
            let shade = match densest / full {
                0.75.. => Shade::Dense,
                0.35.. => Shade::Medium,
                _ => Shade::Sparse,
            };
            for at in places {
                let is_left_out = zoom >= MIN_THINNED_ZOOM && shares[at] < densest / 2.0;
                let alive = dots[at].alive && !is_left_out;
                dots[at] = Dot { alive, was_alive: alive, shade, ..dots[at] };
            }
        }
    }
    Some(())
}

/// The density that the others are compared with: the one that a tenth of the live dots exceed.
fn full_density(shares: &[f32]) -> Option<f32> {
    let mut live: Vec<_> = shares.iter().copied().filter(|&share| share > 0.0).collect();
    let rank = live.len().checked_sub(1)? * 9 / 10;
    Some(*live.select_nth_unstable_by(rank, f32::total_cmp).1)
}
