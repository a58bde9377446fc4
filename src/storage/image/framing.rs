//! Chooses the part of a board that a picture shows.

use super::{Frames, ImageError};
use crate::engine::{
    Resources,
    board::{Board, Rectangle, Size},
};

const MARGIN: u64 = 3;
/// Up to this many cells a side, everything that lives can be shown at a good size.
const ROOMY_SIDE: u64 = 160;
/// Cells as near as this to the action are always part of it.
const NEAR: u64 = 32;
/// A larger population is shown whole, without looking for strays.
const MAX_CELLS_SORTED: u128 = 50_000;

/// All of a board with edges; on the plane, the action.
pub(super) fn still(board: &Board, size: Option<Size>) -> Rectangle {
    if board.size().is_some() || size.is_some() {
        return board.default_window(size);
    }
    Extent::of(board).map_or_else(|| board.default_window(size), Extent::worth_showing)
}

/// Like [`still`], for all the frames at once.
pub(super) fn moving(
    start: &Board,
    size: Option<Size>,
    frames: Frames,
    resources: Resources,
) -> Result<Rectangle, ImageError> {
    let Some(cells) = start.bounds().filter(|_| start.size().is_none() && size.is_none()) else {
        return Ok(start.default_window(size));
    };
    let mut extent = Extent { all: cells, action: cells };
    frames.visit(start, resources, |generations| {
        if let Some(Extent { all, action }) = Extent::of(generations.board()) {
            extent = Extent { all: extent.all.union(all), action: extent.action.union(action) };
        }
        Ok(())
    })?;
    Ok(extent.worth_showing())
}

#[derive(Debug, Clone, Copy)]
struct Extent {
    all: Rectangle,
    /// Without the strays: spaceships that have flown far from the rest.
    action: Rectangle,
}

impl Extent {
    fn of(board: &Board) -> Option<Self> {
        let all = board.bounds()?;
        if board.population() > MAX_CELLS_SORTED {
            return Some(Self { all, action: all });
        }
        let (rows, cols) = board.live_cells().unzip();
        let ((top, bottom), (left, right)) = (crowd(rows), crowd(cols));
        Some(Self { all, action: Rectangle { top, left, bottom, right } })
    }

    /// Strays are left out only where that gains much.
    fn worth_showing(self) -> Rectangle {
        let side = self.all.longer_side();
        let gains_much = side > ROOMY_SIDE && self.action.longer_side() < side / 2;
        if gains_much { self.action } else { self.all }.grown(MARGIN)
    }
}

/// The range of the middle half of `places`, and of all that follow on without a wide gap.
fn crowd(mut places: Vec<i64>) -> (i64, i64) {
    places.sort_unstable();
    let (mut first, mut last) = (places.len() / 4, places.len() * 3 / 4);
    let widest_gap = (places[last].abs_diff(places[first]) / 2).max(NEAR);
    let follows_on = |index: usize| places[index].abs_diff(places[index - 1]) <= widest_gap;
    while first > 0 && follows_on(first) {
        first -= 1;
    }
    while last + 1 < places.len() && follows_on(last + 1) {
        last += 1;
    }
    (places[first], places[last])
}
