//! Chooses the part of a board that an image shows, cropping spaceships that have flown far away.

use super::{GifCamera, GifFrames, ImageError};
use crate::{
    board::{Board, Rectangle, Size},
    engine::Resources,
};

const MARGIN: u64 = 3;
/// A pattern up to this many cells a side is never cropped.
const MAX_UNCROPPED_SIDE: u64 = 160;
/// A gap of up to this many cells never separates outliers from the core.
const MIN_GAP: u64 = 32;
/// A larger population is shown whole, without looking for outliers.
const MAX_CELLS_SORTED: u128 = 50_000;

/// All of a board with edges or, on the plane, the pattern without its distant outliers.
pub(super) fn for_png(board: &Board, size: Option<Size>) -> Rectangle {
    let extent = (board.size().is_none() && size.is_none()).then(|| Extent::of(board)).flatten();
    extent.map_or_else(|| board.default_window(size), Extent::window)
}

/// Like [`for_png`], for all the frames at once, as `camera` sees them.
pub(super) fn for_gif(
    start: &Board,
    size: Option<Size>,
    frames: GifFrames,
    camera: GifCamera,
    resources: Resources,
) -> Result<Rectangle, ImageError> {
    if let Some(view) = camera.view {
        return Ok(view);
    }
    let Some(cells) = start.bounds().filter(|_| start.size().is_none() && size.is_none()) else {
        return Ok(start.default_window(size));
    };
    let mut extent = Extent { all: cells, core: cells };
    frames.visit(start, resources, |generations| {
        if let Some(Extent { all, core }) = Extent::of(generations.board()) {
            let [all, core] =
                [all, core].map(|area| area.moved(-camera.motion.after(generations.number())));
            extent = Extent { all: extent.all.union(all), core: extent.core.union(core) };
        }
        Ok(())
    })?;
    // In a loop nothing flies away, so nothing is cropped.
    Ok(if frames.is_loop { extent.all.grown(MARGIN) } else { extent.window() })
}

#[derive(Debug, Clone, Copy)]
struct Extent {
    all: Rectangle,
    /// The bounding box without outliers, such as spaceships that have flown far from the rest.
    core: Rectangle,
}

impl Extent {
    fn of(board: &Board) -> Option<Self> {
        let all = board.bounds()?;
        if board.population() > MAX_CELLS_SORTED {
            return Some(Self { all, core: all });
        }
        let (rows, cols) = board.live_cells().unzip();
        let ((top, bottom), (left, right)) = (central_cluster(rows), central_cluster(cols));
        Some(Self { all, core: Rectangle { top, left, bottom, right } })
    }

    /// Outliers are cropped only if the pattern is large and cropping halves its longer side.
    fn window(self) -> Rectangle {
        let side = self.all.longer_side();
        let should_crop = side > MAX_UNCROPPED_SIDE && self.core.longer_side() < side / 2;
        if should_crop { self.core } else { self.all }.grown(MARGIN)
    }
}

/// The range of the middle half of `coordinates`, extended both ways up to the first wide gap.
fn central_cluster(mut coordinates: Vec<i64>) -> (i64, i64) {
    coordinates.sort_unstable();
    let (mut first, mut last) = (coordinates.len() / 4, coordinates.len() * 3 / 4);
    let widest_gap = (coordinates[last].abs_diff(coordinates[first]) / 2).max(MIN_GAP);
    let is_close_to_previous =
        |index: usize| coordinates[index].abs_diff(coordinates[index - 1]) <= widest_gap;
    while first > 0 && is_close_to_previous(first) {
        first -= 1;
    }
    while last + 1 < coordinates.len() && is_close_to_previous(last + 1) {
        last += 1;
    }
    (coordinates[first], coordinates[last])
}
