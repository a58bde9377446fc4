//! Finds the spaceship at a given place, for the viewer to follow.

use std::collections::BTreeSet;

use super::Cycle;
use crate::board::{Board, Boundary, Point, Rectangle};

/// How far from the given place a live cell is looked for.
const SEARCH_RADIUS: i64 = 40;
/// Cells this close belong to one cluster.
const GAP: i64 = 2;
const MAX_CELLS: usize = 2000;
const MAX_PERIOD: u64 = 100;

/// A spaceship that is now within `bounds`, and moves by `shift` in each `period`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Spaceship {
    pub(crate) bounds: Rectangle,
    pub(crate) shift: Point,
    pub(crate) period: u64,
}

/// Takes the first of `places` that has a small cluster of cells near it, and returns that cluster
/// if, alone on the plane, it is a spaceship.
pub(crate) fn spaceship_near(
    board: &Board,
    places: impl IntoIterator<Item = Point>,
) -> Option<Spaceship> {
    Boundary::Plane.check_rule(board.rule()).ok()?;
    let cells = places.into_iter().find_map(|place| cluster_near(board, place))?;
    let cycle = Cycle::on_plane(&cells, board.rule(), MAX_PERIOD)?;
    let (bounds, shift) = (Rectangle::around(cells)?, cycle.shift);
    (shift != Point::ORIGIN).then(|| Spaceship { bounds, shift, period: cycle.period() })
}

/// The live cell nearest to `place` and all that are linked to it, unless they are too many.
fn cluster_near(board: &Board, place: Point) -> Option<Vec<Point>> {
    let live_around = |centre: Point, radius: i64| {
        let offsets = (-radius..=radius)
            .flat_map(move |row| (-radius..=radius).map(move |col| Point::new(row, col)));
        offsets.map(move |offset| centre + offset).filter(|&cell| {
            let Point { row, col } = board.boundary().wrap(cell);
            board.is_alive(row, col)
        })
    };
    let distance = |cell: &Point| (cell.row - place.row).pow(2) + (cell.col - place.col).pow(2);
    let nearest = live_around(place, SEARCH_RADIUS).min_by_key(distance)?;
    let (mut found, mut unvisited) = (BTreeSet::from([nearest]), vec![nearest]);
    while let Some(cell) = unvisited.pop().filter(|_| found.len() <= MAX_CELLS) {
        unvisited.extend(live_around(cell, GAP).filter(|&cell| found.insert(cell)));
    }
    (found.len() <= MAX_CELLS).then(|| found.into_iter().collect())
}
