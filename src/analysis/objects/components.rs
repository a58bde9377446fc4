//! Splits a list of live cells, in reading order, into its connected components.

use super::budget::{Budget, Budgeted};
use crate::board::{Point, Rectangle};

/// The smallest rectangle that holds these cells, of which there must be at least one.
pub(in crate::analysis) fn bounds_of(cells: &[Point]) -> Rectangle {
    Rectangle::around(cells.iter().copied()).unwrap_or(Point::ORIGIN.into())
}

/// The sets of cells that are joined by their sides or corners.
pub(super) fn pieces(cells: &[Point], budget: &mut Budget) -> Budgeted<Vec<Vec<Point>>> {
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
pub(super) struct UnionFind {
    parents: Vec<usize>,
}

impl UnionFind {
    pub(super) fn new(count: usize) -> Self {
        Self { parents: (0..count).collect() }
    }

    pub(super) fn find(&mut self, mut member: usize) -> usize {
        while self.parents[member] != member {
            self.parents[member] = self.parents[self.parents[member]];
            member = self.parents[member];
        }
        member
    }

    pub(super) fn join(&mut self, a: usize, b: usize) {
        let (a, b) = (self.find(a), self.find(b));
        self.parents[a.max(b)] = a.min(b);
    }

    /// Groups `cells` by set, where cell `i` is member `i`.
    pub(super) fn partition(&mut self, cells: &[Point]) -> Vec<Vec<Point>> {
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
