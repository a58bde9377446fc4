//! Steps the plane with the grid engine, which is faster than HashLife where nothing repeats.
//!
//! Each round copies the cells to a grid, steps that, and builds the tree again. Nothing travels
//! more than a cell a generation, so a margin of one cell for each generation keeps the grid's
//! edges from affecting the result.

use super::{Cost, active_tiles};
use crate::engine::board::{Grid, Quadtree, Rectangle, Rule};
use crate::engine::grid::{batch::Batch, circuit::CompiledRule};
use crate::engine::{Progress, Resources, grid};

/// A round of fewer generations would be mostly copying.
const MIN_GENERATIONS: u64 = 256;
/// Copying to a grid and back costs as much as this many generations.
const COPY_GENERATIONS: u64 = 64;
const SETUP_COST: Cost = 100_000;
/// The grid engine keeps two grids beside ours, and a little more.
const GRIDS: u64 = 3;
const WORKSPACE_BYTES: u64 = 4 << 20;

fn words(area: Rectangle) -> u64 {
    area.rows().saturating_mul(area.cols().div_ceil(64))
}

fn bytes_needed(window: Rectangle) -> u64 {
    words(window).saturating_mul(8 * GRIDS).saturating_add(WORKSPACE_BYTES)
}

/// The generations in one round on the cells in `area`. Any more, and the grid would be mostly
/// margin. `None` if even a short round would leave too little memory for the tree.
pub(super) fn round_length(area: Rectangle, max_memory: u64) -> Option<u64> {
    let fits =
        |window: Rectangle| window.size().is_ok() && bytes_needed(window) <= max_memory / 4 * 3;
    let side = area.rows().min(area.cols());
    let longest = side.clamp(MIN_GENERATIONS, 4 * MIN_GENERATIONS).max(side / 4);
    [longest, MIN_GENERATIONS].into_iter().find(|&round_length| fits(area.grown(round_length)))
}

/// Roughly what the grid engine would cost, if gliders spread from `area` meanwhile.
pub(super) fn cost(area: Rectangle, generations: u64) -> Cost {
    let on_average = area.grown(32 + generations / 8);
    words(on_average).saturating_mul(generations + COPY_GENERATIONS).saturating_add(SETUP_COST)
}

/// Steps `tree` at most `max_count` times, and returns how many.
///
/// If that is cancelled or meets any limit, the result is `None` and the cells are as they were.
pub(super) fn advance(
    tree: &mut Quadtree,
    rule: Rule,
    max_count: u64,
    Resources { threads, max_memory }: Resources,
    progress: &Progress,
) -> Option<u64> {
    let Some(area) = tree.bounds() else { return Some(max_count) };
    let generations = max_count.min(round_length(area, max_memory)?);
    let window = area.grown(generations);
    let mut grid = make_grid(tree, window, max_memory)?;
    tree.copy_window(window.top, window.left, &mut grid);

    let done = match CompiledRule::new(&rule) {
        CompiledRule::Diagram(diagram) => {
            active_tiles::advance(&mut grid, &mut Batch::new(&diagram), generations, progress)?
        }
        _ => 0,
    };
    let left = generations - done;
    let step = || grid::Stepper::new(threads).advance(&mut grid, false, rule, left, progress);
    if left > 0 && progress.counting_from(done, step) != Ok(left) {
        return None;
    }
    tree.set_max_memory(max_memory - 8 * words(window));
    let outcome = tree.replace_with(&grid, window.top, window.left);
    tree.set_max_memory(max_memory);
    outcome.ok().map(|()| generations)
}

/// A grid for `window`, if there is memory to step it, after collecting garbage if need be.
fn make_grid(tree: &mut Quadtree, window: Rectangle, max_memory: u64) -> Option<Grid> {
    let size = window.size().ok()?;
    let spare = max_memory.checked_sub(bytes_needed(window))?;
    if tree.heap_bytes() > spare {
        tree.collect_garbage();
    }
    (tree.heap_bytes() <= spare).then(|| Grid::new(size).ok())?
}
