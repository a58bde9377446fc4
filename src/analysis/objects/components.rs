//! Splits a list of live cells, in reading order, into its connected components.

use super::budget::{Budget, OverBudget};
use crate::engine::board::Rectangle;

/// A row and a column.
pub(in crate::analysis) type Cell = (i64, i64);

/// The smallest window that holds these cells, of which there must be at least one.
pub(in crate::analysis) fn bounds_of(cells: &[Cell]) -> Rectangle {
    let windows = cells.iter().map(|&cell| window_at(cell));
    windows.reduce(Rectangle::union).unwrap_or(window_at((0, 0)))
}

fn window_at((row, col): Cell) -> Rectangle {
    Rectangle { top: row, bottom: row, left: col, right: col }
}

pub(super) fn holds(window: Rectangle, cell: Cell) -> bool {
    overlap(window, window_at(cell))
}

pub(super) fn overlap(a: Rectangle, b: Rectangle) -> bool {
    a.top <= b.bottom && b.top <= a.bottom && a.left <= b.right && b.left <= a.right
}

pub(super) fn moved((row, col): Cell, (down, across): Cell) -> Cell {
    (row + down, col + across)
}

pub(super) fn moved_back((row, col): Cell, (down, across): Cell) -> Cell {
    (row - down, col - across)
}

/// A cell and its eight neighbours.
pub(super) fn around((row, col): Cell) -> impl Iterator<Item = Cell> {
    (0..9).map(move |index| (row - 1 + index / 3, col - 1 + index % 3))
}

/// The sets of cells that are joined by their sides or corners.
pub(super) fn pieces(cells: &[Cell], budget: &mut Budget) -> Result<Vec<Vec<Cell>>, OverBudget> {
    let mut sets = UnionFind::new(cells.len());
    let mut above = 0;
    for (index, &(row, col)) in cells.iter().enumerate() {
        budget.spend(2)?;
        if index > 0 && cells[index - 1] == (row, col - 1) {
            sets.join(index - 1, index);
        }
        while cells[above] < (row - 1, col - 1) {
            above += 1;
        }
        for neighbour in (above..).take_while(|&other| cells[other] <= (row - 1, col + 1)) {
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
    pub(super) fn partition(&mut self, cells: &[Cell]) -> Vec<Vec<Cell>> {
        let (mut sorted, mut places) = (Vec::<Vec<Cell>>::new(), vec![0; cells.len()]);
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
