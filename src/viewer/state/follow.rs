//! Follow mode, which keeps a spaceship or the whole pattern in the centre of the screen.

use super::Viewer;
use crate::{
    analysis::{Spaceship, spaceship_near},
    engine::board::Rectangle,
    viewer::camera::offset_point,
};

#[derive(Debug)]
pub(crate) enum Follow {
    /// A spaceship, as it was in generation `since`.
    Spaceship { ship: Spaceship, since: u64 },
    /// The centre of all the live cells.
    Pattern,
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
        self.show_message(match ship {
            Some(_) => "Following the spaceship. F or panning stops.",
            None => "Following the whole pattern. For one spaceship, click it and press F.",
        });
        self.view.follow =
            Some(ship.map_or(Follow::Pattern, |ship| Follow::Spaceship { ship, since }));
        self.view.is_fitted = false;
        self.update_follow();
    }

    /// Moves the camera and the cursor to where the followed object is now.
    pub(super) fn update_follow(&mut self) {
        let centre = match &self.view.follow {
            None => None,
            Some(Follow::Pattern) => self.current().bounds.map(Rectangle::centre),
            Some(Follow::Spaceship { ship: Spaceship { bounds, shift, period }, since }) => {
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
