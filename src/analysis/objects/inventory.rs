//! Finds the objects on any board, settled or not, within a budget.

use std::collections::BTreeSet;

use super::{
    Budget, Cycle, Object, bounds_of,
    collision::{ALL_FUTURE, NEAR_FUTURE},
    grouping::Grouping,
    object_cache::ObjectCache,
};
use crate::{
    board::{Board, Boundary, Point, Rectangle, Size},
    engine::Progress,
};

/// How far past its seams a torus is unrolled, at most.
const MAX_UNROLL: u64 = 64;

/// How hard to look for objects.
#[derive(Debug, Clone, Copy)]
pub(in crate::analysis) struct SearchLimits {
    pub(super) max_cells: u128,
    budget: u64,
    /// The period of the whole board, if it is known to have one.
    pub(in crate::analysis) period: Option<u64>,
}

impl SearchLimits {
    /// For someone who is waiting at a prompt.
    pub(in crate::analysis) fn quick(period: Option<u64>) -> Self {
        Self { max_cells: 1 << 18, budget: 1 << 25, period }
    }

    pub(in crate::analysis) fn thorough(period: Option<u64>) -> Self {
        Self { max_cells: 1 << 21, budget: 1 << 28, period }
    }

    fn max_period(self) -> u64 {
        self.period.map_or(64, |period| period.min(4096))
    }
}

/// The objects that were found on a board.
pub(in crate::analysis) struct Inventory {
    pub(in crate::analysis) objects: Vec<Object>,
    /// Whether every other cell was tried, and found to be part of none.
    pub(in crate::analysis) is_thorough: bool,
}

impl Inventory {
    /// `None` if there are too many cells, or under B0, where space does not separate objects.
    pub(in crate::analysis) fn of(
        board: &Board,
        limits: SearchLimits,
        progress: &Progress,
    ) -> Option<Self> {
        if board.population() > limits.max_cells || board.rule().has_b0() {
            return None;
        }
        let cells: Vec<Point> = board.live_points().collect();
        let budget = &mut Budget::new(limits.budget, progress);
        match board.boundary() {
            Boundary::Torus(size) => on_torus(
                cells,
                size,
                ObjectCache::new(board.rule(), Boundary::Plane, budget),
                limits,
            ),
            boundary => {
                without_wrapping(&cells, ObjectCache::new(board.rule(), boundary, budget), limits)
            }
        }
    }

    pub(in crate::analysis) fn population(&self) -> u128 {
        self.objects.iter().map(|object| object.cycle.phases[0].len() as u128).sum()
    }
}

fn without_wrapping(
    cells: &[Point],
    cache: ObjectCache,
    limits: SearchLimits,
) -> Option<Inventory> {
    // On a board that repeats, a ship that will hit something is part of an oscillator.
    let times = if limits.period.is_some() { ALL_FUTURE } else { NEAR_FUTURE };
    let mut grouping = Grouping::new(cells, cache, limits.max_period()).ok()?;
    let is_thorough = grouping.find_objects(bounds_of(cells), &times).ok()?;
    let mut inventory = Inventory { objects: grouping.undisturbed_objects(), is_thorough };
    if limits.period.is_some()
        && inventory.population() < cells.len() as u128
        && let Ok(Some(objects)) = grouping.cache.identify(cells, limits.max_period())
    {
        inventory.objects = objects;
    }
    Some(inventory)
}

/// Unrolls the torus past its seams, and counts the objects that start on the board itself.
fn on_torus(
    cells: Vec<Point>,
    size: Size,
    cache: ObjectCache,
    limits: SearchLimits,
) -> Option<Inventory> {
    let (torus, all) = (Boundary::Torus(size), Rectangle::whole(size));
    let margin = MAX_UNROLL.min(4 * all.longer_side());
    let unrolled = unroll(&cells, all, margin, limits)?;
    let mut grouping = Grouping::new(&unrolled, cache, limits.max_period()).ok()?;
    let is_thorough = grouping.find_objects(all.grown(margin / 2), &NEAR_FUTURE).ok()?;

    let mut others: BTreeSet<Point> = cells.into_iter().collect();
    let mut objects = grouping.undisturbed_objects();
    objects.retain(|object| {
        let own: BTreeSet<Point> = object.cells_at(0).map(|cell| torus.wrap(cell)).collect();
        let counts = object.cells_at(0).next().is_some_and(|first| all.contains(first))
            && own.len() == object.cycle.phases[0].len()
            && own.is_subset(&others);
        counts && own.iter().all(|cell| others.remove(cell))
    });

    // What is left may be one object that wraps all the way round the torus.
    let others: Vec<Point> = others.into_iter().collect();
    let ObjectCache { rule, budget, .. } = &mut grouping.cache;
    if !others.is_empty()
        && let Ok(Some(cycle)) = Cycle::find(&others, *rule, torus, limits.max_period(), budget)
    {
        objects.push(Object::new(cycle));
    }
    Some(Inventory { objects, is_thorough })
}

/// `None` if that makes too many cells, as it can of a thin torus.
fn unroll(
    cells: &[Point],
    all: Rectangle,
    margin: u64,
    limits: SearchLimits,
) -> Option<Vec<Point>> {
    let copies = |at: i64, last: i64| {
        let (length, margin) = (last + 1, margin as i64);
        ((at + margin) % length - margin..=last + margin).step_by(length as usize)
    };
    let unrolled = cells.iter().flat_map(|&Point { row, col }| {
        copies(row, all.bottom)
            .flat_map(move |row| copies(col, all.right).map(move |col| Point { row, col }))
    });
    let most = 2 * limits.max_cells as usize;
    let mut unrolled: Vec<Point> = unrolled.take(most).collect();
    unrolled.sort_unstable();
    (unrolled.len() < most).then_some(unrolled)
}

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
