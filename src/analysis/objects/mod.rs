//! Splits cells into still lifes, oscillators and spaceships, and proves that they never collide.
//!
//! An object is a group of cells that repeats when it is run alone, and that cannot be split into
//! smaller such groups which neither touch nor affect each other.
//!
//! | Module | Job |
//! |---|---|
//! | `cycle` | Runs a group alone, and keeps its phases if it repeats |
//! | `object_cache` | Splits a group that repeats into its objects, and caches the answers |
//! | `grouping` | Chooses which groups of connected pieces to test |
//! | `collision` | Whether, and when, objects affect each other |
//! | `ash` | Proves that a plane is nothing but objects that never collide |
//! | `streams` | Proves that a plane is a gun or a puffer, and what it has emitted |
//! | `inventory` | Finds the objects on any board, settled or not, or the spaceship at one place |

mod ash;
mod collision;
mod cycle;
mod grouping;
mod inventory;
mod object_cache;
mod streams;

use std::collections::HashMap;

use crate::{
    board::{Point, Rectangle},
    engine::Progress,
};
pub(super) use ash::Ash;
pub(super) use cycle::{Cycle, Object};
pub(super) use grouping::busiest_place;
pub(super) use inventory::{Inventory, SearchLimits};
pub(crate) use inventory::{Spaceship, spaceship_near};
pub(super) use streams::{OBSERVE_EVERY, Streams};

/// The work ran out, or was cancelled.
#[derive(Debug)]
pub(in crate::analysis) struct OverBudget;

/// The outcome of work that has a [`Budget`].
type Budgeted<T> = Result<T, OverBudget>;

/// The work that may still be done. A unit is about as much as stepping 64 cells.
pub(in crate::analysis) struct Budget<'a> {
    left: u64,
    progress: &'a Progress,
}

impl<'a> Budget<'a> {
    pub(in crate::analysis) fn new(units: u64, progress: &'a Progress) -> Self {
        Self { left: units, progress }
    }

    pub(in crate::analysis) fn spend(&mut self, units: usize) -> Budgeted<()> {
        self.left = self.left.checked_sub(units as u64).ok_or(OverBudget)?;
        if self.progress.is_cancelled() { Err(OverBudget) } else { Ok(()) }
    }
}

/// A bucket covers a square 2^this cells across.
const BUCKET_LEVEL: u32 = 5;

/// Numbered rectangles, each listed in every bucket that it overlaps.
#[derive(Default)]
struct SpatialIndex {
    buckets: HashMap<Point, Vec<(usize, Rectangle)>>,
}

impl SpatialIndex {
    fn add(&mut self, number: usize, area: Rectangle) {
        for bucket in buckets(area) {
            self.buckets.entry(bucket).or_default().push((number, area));
        }
    }

    /// The numbers of the rectangles that overlap this one, in order.
    fn overlapping(&self, area: Rectangle) -> Vec<usize> {
        let listed = buckets(area).filter_map(|bucket| self.buckets.get(&bucket));
        let found = listed.flatten().filter(|(_, other)| area.overlaps(*other));
        let mut numbers: Vec<usize> = found.map(|&(number, _)| number).collect();
        numbers.sort_unstable();
        numbers.dedup();
        numbers
    }
}

fn buckets(area: Rectangle) -> impl Iterator<Item = Point> {
    let Rectangle { top, left, bottom, right } = area.zoomed_out(BUCKET_LEVEL);
    (top..=bottom).flat_map(move |row| (left..=right).map(move |col| Point { row, col }))
}

/// The smallest rectangle that holds these cells, of which there must be at least one.
pub(in crate::analysis) fn bounds_of(cells: &[Point]) -> Rectangle {
    Rectangle::around(cells.iter().copied()).unwrap_or(Point::ORIGIN.into())
}

/// The sets of cells that are joined by their sides or corners.
fn pieces(cells: &[Point], budget: &mut Budget) -> Budgeted<Vec<Vec<Point>>> {
    let mut sets = UnionFind::new(cells.len());
    let mut above = 0;
    for (index, &Point { row, col }) in cells.iter().enumerate() {
        budget.spend(2)?;
        if index > 0 && cells[index - 1] == Point::new(row, col - 1) {
            sets.join(index - 1, index);
        }
        while cells[above] < Point::new(row - 1, col - 1) {
            above += 1;
        }
        for neighbour in (above..).take_while(|&other| cells[other] <= Point::new(row - 1, col + 1))
        {
            sets.join(neighbour, index);
        }
    }
    Ok(sets.partition(cells))
}

/// A union-find structure over `0..count`. Each set is identified by its least member.
struct UnionFind {
    parents: Vec<usize>,
}

impl UnionFind {
    fn new(count: usize) -> Self {
        Self { parents: (0..count).collect() }
    }

    fn find(&mut self, mut member: usize) -> usize {
        while self.parents[member] != member {
            self.parents[member] = self.parents[self.parents[member]];
            member = self.parents[member];
        }
        member
    }

    fn join(&mut self, a: usize, b: usize) {
        let (a, b) = (self.find(a), self.find(b));
        self.parents[a.max(b)] = a.min(b);
    }

    /// Groups `cells` by set, where cell `i` is member `i`.
    fn partition(&mut self, cells: &[Point]) -> Vec<Vec<Point>> {
        let (mut sorted, mut places) = (Vec::<Vec<Point>>::new(), vec![0; cells.len()]);
        for (index, &cell) in cells.iter().enumerate() {
            let least = self.find(index);
            if least == index {
                places[index] = sorted.len();
                sorted.push(Vec::new());
            }
            sorted[places[least]].push(cell);
        }
        sorted
    }
}
