//! Steps the plane with the packed engine, which wins where nothing repeats.
//!
//! A burst copies the cells to a grid, steps that, and builds the tree again. Nothing travels more
//! than a cell a generation, so with a margin as wide as the burst is long, the edges are never felt.

use super::Cost;
use crate::engine::board::{Grid, Quadtree, Rectangle, Rule};
use crate::engine::{Progress, Resources, grid};

/// Shorter bursts would be mostly copying.
const SHORTEST: u64 = 256;
/// Copying to a grid and back costs as much as this many generations.
const COPYING: u64 = 64;
const SETTING_UP: Cost = 100_000;
/// The packed engine keeps two grids beside ours, and a little more.
const GRIDS: u64 = 3;
const WORKSPACE_BYTES: u64 = 4 << 20;

fn words(area: Rectangle) -> u64 {
    area.rows().saturating_mul(area.cols().div_ceil(64))
}

fn bytes_needed(window: Rectangle) -> u64 {
    words(window).saturating_mul(8 * GRIDS).saturating_add(WORKSPACE_BYTES)
}

/// The generations in a burst on the cells in `area`, unless even a short one would leave too
/// little memory for the tree. Any longer, and the grid would be mostly margin.
pub(super) fn length(area: Rectangle, max_memory: u64) -> Option<u64> {
    let fits =
        |window: Rectangle| window.size().is_ok() && bytes_needed(window) <= max_memory / 4 * 3;
    let side = area.rows().min(area.cols());
    let longest = side.clamp(SHORTEST, 4 * SHORTEST).max(side / 4);
    [longest, SHORTEST].into_iter().find(|&length| fits(area.grown(length)))
}

/// Roughly what bursts would cost, if gliders spread from `area` meanwhile.
pub(super) fn cost(area: Rectangle, generations: u64) -> Cost {
    let on_average = area.grown(32 + generations / 8);
    words(on_average).saturating_mul(generations + COPYING).saturating_add(SETTING_UP)
}

/// Steps `tree` at most `most` times, and returns how many.
///
/// If that is cancelled or meets any limit, the result is `None` and the cells are as they were.
pub(super) fn advance(
    tree: &mut Quadtree,
    rule: Rule,
    most: u64,
    Resources { threads, max_memory }: Resources,
    progress: &Progress,
) -> Option<u64> {
    let Some(area) = tree.bounds() else { return Some(most) };
    let generations = most.min(length(area, max_memory)?);
    let window = area.grown(generations);
    let mut grid = make_grid(tree, window, max_memory)?;
    tree.copy_window(window.top, window.left, &mut grid);

    let done = grid::Stepper::new(threads).advance(&mut grid, false, rule, generations, progress);
    if done != Ok(generations) {
        return None;
    }
    tree.set_max_memory(max_memory - 8 * words(window));
    let outcome = tree.replace_with(&grid, window.top, window.left);
    tree.set_max_memory(max_memory);
    outcome.ok().map(|()| generations)
}

/// A grid for `window`, if there is or can be made room for a burst on it.
fn make_grid(tree: &mut Quadtree, window: Rectangle, max_memory: u64) -> Option<Grid> {
    let size = window.size().ok()?;
    let spare = max_memory.checked_sub(bytes_needed(window))?;
    if tree.heap_bytes() > spare {
        tree.collect_garbage();
    }
    (tree.heap_bytes() <= spare).then(|| Grid::new(size).ok())?
}
