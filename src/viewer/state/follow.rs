//! Follow mode, which keeps a spaceship or the whole pattern in the centre of the screen.

use super::Viewer;
use crate::{
    analysis::{Fate, Spaceship, census, spaceship_near},
    board::{Board, PlaneBuilder, Point, Rectangle},
    viewer::camera::offset_point,
};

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
