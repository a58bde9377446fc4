//! The camera decides which cells the screen shows, and how large they are.
//!
//! The board is tiled with characters from row 0, column 0, and the camera moves by whole
//! characters, so that panning never changes how a pattern looks.

use ratatui::layout::{Position, Rect};

use crate::board::{Point, Rectangle};

/// The plane has no cell further out than this.
const MAX_COORDINATE: i128 = 1 << 62;

/// How large a cell is drawn. Cells are square at every zoom, and each step halves their side.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Zoom(u32);

impl Zoom {
    /// Two columns for a cell.
    pub(crate) const BLOCKS: Self = Self(0);
    /// Two cells in a character, one above the other.
    pub(crate) const HALF_BLOCKS: Self = Self(1);
    /// Eight dots in a character. At each further zoom level a dot covers twice as many rows.
    pub(super) const BRAILLE: Self = Self(2);
    const MAX: Self = Self(64);

    /// The zoom that is `steps` further out, or closer if `steps` is negative.
    pub(super) fn out_by(self, steps: i32) -> Self {
        Self(self.0.saturating_add_signed(steps)).min(Self::MAX)
    }

    /// The base-2 logarithm of the width of a dot, in cells.
    pub(super) fn dot_size_log2(self) -> u32 {
        self.0.saturating_sub(Self::BRAILLE.0)
    }

    /// Converts rows and columns of the board to those of the screen, rounding down.
    fn to_screen(self, (rows, cols): (i128, i128)) -> (i128, i128) {
        (rows >> self.0, (cols * 2) >> self.0)
    }

    /// Converts rows and columns of the screen to those of the board, rounding down.
    fn to_board(self, (rows, cols): (i128, i128)) -> (i128, i128) {
        (rows << self.0, (cols << self.0) >> 1)
    }
}

/// The cell in the middle of the screen, and the zoom.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Camera {
    pub(crate) centre: Point,
    pub(crate) zoom: Zoom,
}

impl Camera {
    /// The closest view that shows all of `cells` in `area`.
    pub(crate) fn fitting(cells: Rectangle, area: Rect) -> Self {
        let middle = |first: i64, last: i64| (i128::from(first) + i128::from(last) + 1) >> 1;
        let centre =
            clamp_to_plane((middle(cells.top, cells.bottom), middle(cells.left, cells.right)));
        // In a tiny area the cells may span two characters at every zoom, so stop once one
        // character is as wide as they are.
        let is_enough = |camera: &Self| {
            let (_, across) = camera.zoom.to_board((1, 1));
            camera.shows(cells, area) || across >= cells.longer_side().into()
        };
        let mut cameras = (0..Zoom::MAX.0).map(|zoom| Self { centre, zoom: Zoom(zoom) });
        cameras.find(is_enough).unwrap_or(Self { centre, zoom: Zoom::MAX })
    }

    /// The cell at a position on the screen, such as the mouse's: the top left one, if several.
    pub(crate) fn cell_at(self, area: Rect, position: Position) -> Option<Point> {
        area.contains(position).then(|| {
            let (top, left) = self.screen_origin(area);
            let (down, across) = (position.y - area.y, position.x - area.x);
            clamp_to_plane(self.zoom.to_board((top + i128::from(down), left + i128::from(across))))
        })
    }

    /// Pans just far enough to bring `cell` into `area`.
    pub(crate) fn scroll_to(&mut self, cell: Point, area: Rect) {
        let (row, col) = self.offset_of(cell, area);
        let excess = |at: i128, length: u16| at - at.clamp(0, (i128::from(length) - 1).max(0));
        let col = if col > 0 && self.zoom == Zoom::BLOCKS { col + 1 } else { col };
        let across = excess(col, area.width);
        let whole_cells = if self.zoom == Zoom::BLOCKS { across + across % 2 } else { across };
        self.pan(excess(row, area.height), whole_cells);
    }

    /// The nearest camera at this zoom that shows all of `cells`, if they fit in `area`.
    pub(super) fn showing(mut self, cells: Rectangle, area: Rect) -> Option<Self> {
        let cells = Rectangle::around(
            [cells.top_left(), cells.bottom_right()].map(|corner| offset_point(corner, 0, 0)),
        )?;
        if !self.shows(cells, area) {
            self.scroll_to(cells.bottom_right(), area);
            self.scroll_to(cells.top_left(), area);
        }
        self.shows(cells, area).then_some(self)
    }

    /// The cells that share a dot with `cell`.
    pub(super) fn dot_around(self, cell: Point) -> Rectangle {
        aligned_around(cell, [self.zoom.dot_size_log2(); 2])
    }

    /// The cells that share a character with `cell`.
    pub(super) fn character_around(self, cell: Point) -> Rectangle {
        aligned_around(cell, [self.zoom.0, self.zoom.0.saturating_sub(1)])
    }

    /// Moves by rows and columns of the screen.
    pub(super) fn pan(&mut self, rows: i128, cols: i128) {
        let (down, across) = self.zoom.to_board((rows, cols));
        self.centre = offset_point(self.centre, down, across);
    }

    /// Changes the zoom, leaving `anchor` where it is on the screen.
    pub(super) fn zoom_about(&mut self, zoom: Zoom, anchor: Point, area: Rect) {
        let (row, col) = self.offset_of(anchor, area);
        *self = Self { centre: anchor, zoom };
        let (new_row, new_col) = self.offset_of(anchor, area);
        self.pan(new_row - row, new_col - col);
    }

    /// The cells that `area` shows.
    pub(super) fn visible_cells(self, area: Rect) -> Rectangle {
        let (top, left) = self.screen_origin(area);
        let end = (top + i128::from(area.height), left + i128::from(area.width));
        let (first, end) =
            (clamp_to_plane(self.zoom.to_board((top, left))), self.zoom.to_board(end));
        let last = clamp_to_plane((end.0 - 1, end.1 - 1));
        Rectangle {
            bottom: last.row.max(first.row),
            right: last.col.max(first.col),
            ..first.into()
        }
    }

    pub(super) fn shows(self, cells: Rectangle, area: Rect) -> bool {
        self.visible_cells(area).covers(cells)
    }

    /// How many rows and columns of the screen lie between the corner of `area` and a cell.
    pub(crate) fn offset_of(self, Point { row, col }: Point, area: Rect) -> (i128, i128) {
        let (top, left) = self.screen_origin(area);
        let (row, col) = self.zoom.to_screen((row.into(), col.into()));
        (row - top, col - left)
    }

    /// The first dot in `area`, counted in dots from row 0, column 0.
    pub(super) fn first_dot(self, area: Rect) -> (i64, i64) {
        let (row, col) = self.zoom.to_board(self.screen_origin(area));
        ((row >> self.zoom.dot_size_log2()) as i64, (col >> self.zoom.dot_size_log2()) as i64)
    }

    /// The first character in `area`, counted in characters from row 0, column 0.
    fn screen_origin(self, area: Rect) -> (i128, i128) {
        let (row, col) = self.zoom.to_screen((self.centre.row.into(), self.centre.col.into()));
        let half_width =
            if self.zoom == Zoom::BLOCKS { area.width / 4 * 2 } else { area.width / 2 };
        (row - i128::from(area.height / 2), col - i128::from(half_width))
    }
}

/// `point` moved by rows and columns, stopping at the limits of the plane.
pub(super) fn offset_point(point: Point, rows: i128, cols: i128) -> Point {
    clamp_to_plane((i128::from(point.row) + rows, i128::from(point.col) + cols))
}

/// The tile that holds `cell`, if the board is tiled with 2^`rows_log2` by 2^`cols_log2` cells.
fn aligned_around(cell: Point, [rows_log2, cols_log2]: [u32; 2]) -> Rectangle {
    let (row, col) = (i128::from(cell.row), i128::from(cell.col));
    let (down, across) = ((1 << rows_log2) - 1, (1 << cols_log2) - 1);
    let first = Rectangle::from(clamp_to_plane((row & !down, col & !across)));
    first.union(clamp_to_plane((row | down, col | across)).into())
}

fn clamp_to_plane((row, col): (i128, i128)) -> Point {
    let clamp = |at: i128| at.clamp(-MAX_COORDINATE, MAX_COORDINATE) as i64;
    Point::new(clamp(row), clamp(col))
}
