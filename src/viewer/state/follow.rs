//! Keeping a spaceship in the middle of the screen.

use std::collections::BTreeSet;

use super::Viewer;
use crate::{
    analysis::wrapped,
    engine::board::{Board, Quadtree, Rectangle},
    game::generations::generations,
    viewer::{Place, camera::clamp_to_plane},
};

/// How far from the cursor a spaceship is looked for.
const REACH: i64 = 40;
/// Cells this close belong to one object.
const GAP: i64 = 2;
const MAX_CELLS: usize = 2000;
const LONGEST_PERIOD: u64 = 100;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Follow {
    /// Something that was at `from` in generation `since`, and moves `by` in each `period`.
    Spaceship { from: Place, since: u64, by: Place, period: u64 },
    /// The middle of all the live cells.
    Pattern,
}

impl Viewer {
    /// Follows the object nearest the cursor, if on its own it is a spaceship; or else everything.
    pub(crate) fn toggle_follow(&mut self) {
        if self.follow.take().is_some() {
            return self.show_message("No longer following.");
        }
        let near = if self.has_cursor() { self.cursor } else { self.camera.centre };
        let centre = self.current().bounds.map(middle);
        let object = object_near(self.board(), near).or_else(|| object_near(self.board(), centre?));
        self.follow = object.and_then(|object| flight(object, self.current().generation));
        match self.follow {
            Some(_) => self.show_message("Following the spaceship. F or panning stops."),
            None => self.show_message(
                "Following the whole pattern. For one spaceship, click it and press F.",
            ),
        }
        self.follow.get_or_insert(Follow::Pattern);
        self.is_fitted = false;
        self.update_follow();
    }

    pub(super) fn update_follow(&mut self) {
        let centre = match self.follow {
            None => None,
            Some(Follow::Pattern) => self.current().bounds.map(middle),
            Some(Follow::Spaceship { from, since, by, period }) => {
                let elapsed = i128::from(self.current().generation) - i128::from(since);
                let along = |from: i64, by: i64| {
                    i128::from(from) + (elapsed * i128::from(by)).div_euclid(period.into())
                };
                Some(wrapped(
                    self.board(),
                    clamp_to_plane((along(from.0, by.0), along(from.1, by.1))),
                ))
            }
        };
        if let Some(centre) = centre {
            self.camera.centre = self.nearest_cell(centre);
            self.cursor = self.camera.centre;
        }
    }
}

fn middle(window: Rectangle) -> Place {
    (window.top.midpoint(window.bottom), window.left.midpoint(window.right))
}

/// The nearest live cell and all that are joined to it, alone on the plane, unless they are many.
fn object_near(board: &Board, near: Place) -> Option<Board> {
    let live_around = |(row, col): Place, reach: i64| {
        let square = (row - reach..=row + reach)
            .flat_map(move |row| (col - reach..=col + reach).map(move |col| (row, col)));
        square.filter(|&cell| {
            let (row, col) = wrapped(board, cell);
            board.is_alive(row, col)
        })
    };
    let distance = |&(row, col): &Place| (row - near.0).pow(2) + (col - near.1).pow(2);
    let first = live_around(near, REACH).min_by_key(distance)?;
    let (mut found, mut unvisited) = (BTreeSet::from([first]), vec![first]);
    let mut object = Board::plane(Quadtree::new(u64::MAX), board.rule());
    while let Some(cell) = unvisited.pop() {
        object.set(cell.0, cell.1, true).ok().filter(|()| found.len() <= MAX_CELLS)?;
        unvisited.extend(live_around(cell, GAP).filter(|&cell| found.insert(cell)));
    }
    Some(object)
}

/// How `object` moves, if it soon comes back to its shape in another place.
fn flight(object: Board, since: u64) -> Option<Follow> {
    let shape = |board: &Board, Rectangle { top, left, .. }| -> Vec<Place> {
        board.live_cells().map(|(row, col)| (row - top, col - left)).collect()
    };
    let start = object.bounds()?;
    let (population, first_shape) = (object.population(), shape(&object, start));
    let mut future = generations(object);
    for period in 1..=LONGEST_PERIOD {
        future.advance(1).ok()?;
        let (board, now) = (future.board(), future.board().bounds()?);
        if board.population() == population && shape(board, now) == first_shape {
            let by = (now.top - start.top, now.left - start.left);
            return (by != (0, 0)).then_some(Follow::Spaceship {
                from: middle(start),
                since,
                by,
                period,
            });
        }
    }
    None
}
