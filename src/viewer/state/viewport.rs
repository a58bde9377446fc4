//! The part of the board that is on the screen: fitting, panning, zooming and moving the cursor.

use ratatui::layout::Rect;

use super::{Mode, Viewer};
use crate::{
    analysis::{Fate, Spaceship, census, spaceship_near},
    board::{Board, PlaneBuilder, Point, Rectangle},
    viewer::{Camera, Zoom, camera::offset_point},
};

/// How many cells the cursor moves with Shift.
const CURSOR_FAST_STEP: i128 = 8;

#[derive(Debug, Default)]
pub(crate) struct Viewport {
    /// The whole screen.
    pub(crate) area: Rect,
    pub(crate) camera: Camera,
    /// Whether the camera has not moved since it was fitted. If so, a resize fits it again.
    pub(super) is_fitted: bool,
    pub(crate) follow: Option<Follow>,
    pub(crate) shows_chart: bool,
}

impl Viewer {
    /// The screen without the two footer lines. A tiny screen has fewer of those.
    pub(crate) fn board_area(&self) -> Rect {
        let lines = (self.view.area.height / 2).min(2);
        Rect { height: self.view.area.height - lines, ..self.view.area }
    }

    pub(crate) fn resize(&mut self, area: Rect) {
        if area != self.view.area {
            self.view.area = area;
            if self.view.is_fitted {
                self.fit();
            }
            self.scroll_to_cursor();
        }
    }

    /// Fits the whole board if every cell gets a dot of its own, and otherwise the live cells.
    pub(crate) fn fit(&mut self) {
        let fitting = |cells: Rectangle| Camera::fitting(cells.grown(1), self.board_area());
        let whole = self.board().boundary().rectangle().map(fitting);
        let live = self.current().bounds.map(fitting);
        let readable = whole.filter(|camera| camera.zoom <= Zoom::BRAILLE);
        self.view.camera = readable.or(live).or(whole).unwrap_or_default();
        self.view.is_fitted = true;
        self.clamp_cursor_to_view();
    }

    /// Moves the view by rows and columns of the screen.
    pub(crate) fn pan(&mut self, rows: i128, cols: i128) {
        self.view.camera.pan(rows, cols);
        self.view.camera.centre = self.nearest_cell(self.view.camera.centre);
        (self.view.is_fitted, self.view.follow) = (false, None);
        self.clamp_cursor_to_view();
    }

    /// Zooms out by `steps`, or in if `steps` is negative.
    pub(crate) fn zoom_by(&mut self, steps: i32, anchor: Option<Point>) {
        self.zoom_to(self.view.camera.zoom.out_by(steps), anchor);
    }

    /// Zooms around `anchor`, or else the cursor, or else the centre.
    pub(crate) fn zoom_to(&mut self, zoom: Zoom, anchor: Option<Point>) {
        if zoom == self.view.camera.zoom {
            return;
        }
        let anchor = anchor.or(self.editor.visible_cursor()).filter(|_| self.view.follow.is_none());
        match anchor.map(|anchor| self.nearest_cell(anchor)) {
            Some(anchor) => self.view.camera.zoom_about(zoom, anchor, self.board_area()),
            None => self.view.camera.zoom = zoom,
        }
        self.view.is_fitted = false;
        self.clamp_cursor_to_view();
        if self.stamp_area().is_some() {
            self.scroll_to_cursor();
        }
    }

    /// Moves the cursor by dots, drawing or selecting on the way. With no cursor, pans.
    pub(crate) fn move_or_pan(&mut self, down: i128, across: i128, is_far: bool) {
        if self.editor.visible_cursor().is_none() {
            let rows = (i128::from(self.board_area().height) / if is_far { 2 } else { 10 }).max(1);
            return self.pan(down * rows, across * rows * 2);
        }
        let dot_size_log2 = self.view.camera.zoom.dot_size_log2();
        let cells = if is_far { CURSOR_FAST_STEP } else { 1 } << dot_size_log2;
        let to = self.nearest_cell(offset_point(self.editor.cursor, down * cells, across * cells));
        match self.editor.mode {
            Mode::Edit { pen: Some(alive) } if dot_size_log2 == 0 => self.draw_line(to, alive),
            _ => self.editor.cursor = to,
        }
        self.extend_selection(self.view.camera.dot_around(to));
        self.scroll_to_cursor();
    }

    pub(crate) fn nearest_cell(&self, point: Point) -> Point {
        self.board().boundary().rectangle().map_or(point, |board| board.clamp(point))
    }

    /// Keeps the cursor on the board and on the screen. A hidden one that leaves it is recentred.
    pub(super) fn clamp_cursor_to_view(&mut self) {
        let (camera, cursor) = (self.view.camera, self.editor.cursor);
        let clamped = camera.visible_cells(self.board_area()).clamp(cursor);
        let recentre = self.editor.visible_cursor().is_none() && clamped != cursor;
        self.editor.cursor = self.nearest_cell(if recentre { camera.centre } else { clamped });
    }

    /// Scrolls just far enough to show the cursor, or all of a stamp that fits on the screen.
    pub(crate) fn scroll_to_cursor(&mut self) {
        let Some(cursor) = self.editor.visible_cursor() else { return };
        let (camera, screen) = (self.view.camera, self.board_area());
        let stamp = self.stamp_area();
        // A margin keeps the stamp clear of a message, which covers the last row.
        let margin = camera.character_around(cursor).rows();
        let choices = [stamp.map(|stamp| stamp.grown(margin)), stamp, Some(cursor.into())];
        let scrolled =
            choices.into_iter().flatten().find_map(|cells| camera.showing(cells, screen));
        if let Some(scrolled) = scrolled.filter(|&scrolled| scrolled != camera) {
            (self.view.camera, self.view.is_fitted, self.view.follow) = (scrolled, false, None);
        }
    }
}

#[derive(Debug)]
pub(crate) enum Follow {
    /// A spaceship, as it was in generation `since`.
    Spaceship { ship: Spaceship, name: String, since: u64 },
    /// The centre of all the live cells.
    Pattern,
}

impl Follow {
    pub(crate) fn name(&self) -> &str {
        match self {
            Self::Spaceship { name, .. } => name,
            Self::Pattern => "all",
        }
    }
}

impl Viewer {
    /// Starts or stops following the spaceship nearest the cursor, or else the whole pattern.
    pub(crate) fn toggle_follow(&mut self) {
        if self.view.follow.take().is_some() {
            return self.show_message("No longer following.");
        }
        let near = self.editor.visible_cursor().unwrap_or(self.view.camera.centre);
        let places = [near].into_iter().chain(self.current().bounds.map(Rectangle::centre));
        let (ship, since) = (spaceship_near(self.board(), places), self.current().generation);
        self.view.follow = Some(match ship {
            Some(ship @ Spaceship { shift, period, .. }) => {
                let name = self.name_of(ship).unwrap_or("spaceship".into());
                let (dx, dy, is_isotropic) =
                    (shift.col, shift.row, self.board().rule().is_isotropic());
                let speed = Fate::Spaceship { period, dx, dy, is_isotropic }.speed();
                let speed = speed.map(|speed| format!(", {speed}")).unwrap_or_default();
                self.show_message(format_args!("Following the {name}{speed}. F or panning stops."));
                Follow::Spaceship { ship, name, since }
            }
            None => {
                self.show_message(
                    "Following the whole pattern. For one spaceship, click it and press F.",
                );
                Follow::Pattern
            }
        });
        self.view.is_fitted = false;
        self.update_follow();
    }

    /// What the census calls the spaceship, if it is alone within its bounds.
    fn name_of(&self, Spaceship { bounds, period, .. }: Spaceship) -> Option<String> {
        let (board, mut alone) = (self.board(), PlaneBuilder::new(self.resources.max_memory));
        for row in bounds.top..=bounds.bottom {
            for col in bounds.left..=bounds.right {
                let cell = board.boundary().wrap(Point::new(row, col));
                alone.add_run(row, col, board.is_alive(cell.row, cell.col).into()).ok()?;
            }
        }
        let alone = Board::plane(alone.finish().ok()?, board.rule());
        match &census(&alone, Some(period)).objects[..] {
            [(name, 1)] => Some(name.clone()),
            _ => None,
        }
    }

    /// Moves the camera and the cursor to where the followed object is now.
    pub(super) fn update_follow(&mut self) {
        let centre = match &self.view.follow {
            None => None,
            Some(Follow::Pattern) => self.current().bounds.map(Rectangle::centre),
            Some(Follow::Spaceship {
                ship: Spaceship { bounds, shift, period }, since, ..
            }) => {
                let elapsed = i128::from(self.current().generation) - i128::from(*since);
                let moved = |by: i64| (elapsed * i128::from(by)).div_euclid((*period).into());
                let centre = offset_point(bounds.centre(), moved(shift.row), moved(shift.col));
                Some(self.board().boundary().wrap(centre))
            }
        };
        if let Some(centre) = centre.map(|centre| self.nearest_cell(centre)) {
            (self.view.camera.centre, self.editor.cursor) = (centre, centre);
        }
    }
}
