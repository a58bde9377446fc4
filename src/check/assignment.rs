//! What a program was asked to do, and the right answer.

use std::num::NonZeroUsize;

use crate::{
    board::{Board, Edges, Grid, Neighbourhood, Point, Rule, Size, World},
    engine::{Generations, Resources},
};

/// The mistakes are simulated a cell at a time, which is too slow for more.
const MAX_CELLS: usize = 1 << 24;

/// A board with edges, and how many generations of it were asked for, if that is known.
#[derive(Debug, Clone)]
pub(crate) struct Assignment {
    pub(crate) start: Grid,
    pub(crate) rules: Rules,
    pub(crate) generations: Option<u64>,
}

/// How one generation follows from another.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Rules {
    pub(crate) rule: Rule,
    pub(crate) wraps: bool,
}

/// Why no output can be checked against a board.
#[derive(Debug, thiserror::Error)]
pub(crate) enum UnsuitableBoard {
    #[error("this board has no edges, so its frames have no size. Give one with --size ROWSxCOLS")]
    NoEdges,
    #[error("a {0} board is too large to check: the limit is 2^24 cells, such as 4096x4096")]
    TooLarge(Size),
}

impl Assignment {
    pub(crate) fn new(board: &Board, generations: Option<u64>) -> Result<Self, UnsuitableBoard> {
        let World::Bounded { grid, .. } = board.world() else {
            return Err(UnsuitableBoard::NoEdges);
        };
        if grid.size().rows() * grid.size().cols() > MAX_CELLS {
            return Err(UnsuitableBoard::TooLarge(grid.size()));
        }
        let rules = Rules { rule: board.rule(), wraps: board.edges() == Edges::Wrap };
        Ok(Self { start: grid.clone(), rules, generations })
    }

    pub(super) fn board(&self) -> Board {
        Board::bounded(self.start.clone(), self.rules.wraps, self.rules.rule)
    }

    /// The right cells for this generation.
    pub(super) fn generation(&self, number: u64) -> Grid {
        self.rules.advance(&self.start, number)
    }
}

impl Rules {
    /// Whether `cell`, which may be beyond the edges, is alive.
    pub(super) fn is_alive(&self, grid: &Grid, Point { row, col }: Point) -> bool {
        let (rows, cols) = dimensions(grid);
        match self.wraps {
            true => is_alive(grid, row.rem_euclid(rows), col.rem_euclid(cols)),
            false => is_alive(grid, row, col),
        }
    }

    /// The block around `cell`.
    pub(crate) fn neighbourhood(&self, grid: &Grid, cell: Point) -> Neighbourhood {
        Neighbourhood::around(cell, |other| self.is_alive(grid, other))
    }

    /// The right next generation, computed plainly.
    pub(super) fn step(&self, grid: &Grid) -> Grid {
        map_cells(grid, |cell| self.rule.lives(self.neighbourhood(grid, cell)))
    }

    /// The right cells `count` generations later. All but the smallest jobs go to the fast engine.
    pub(super) fn advance(&self, grid: &Grid, count: u64) -> Grid {
        if area(grid).saturating_mul(count) > 256 {
            let board = Board::bounded(grid.clone(), self.wraps, self.rule);
            let resources = Resources { threads: Some(NonZeroUsize::MIN), ..Resources::default() };
            let mut generations = Generations::new(board, resources);
            if generations.advance(count).is_ok()
                && let World::Bounded { grid, .. } = generations.board().world()
            {
                return grid.clone();
            }
        }
        (0..count).fold(grid.clone(), |grid, _| self.step(&grid))
    }
}

/// The rows and the columns.
pub(crate) fn dimensions(grid: &Grid) -> (i64, i64) {
    (grid.size().rows() as i64, grid.size().cols() as i64)
}

pub(super) fn area(grid: &Grid) -> u64 {
    (grid.size().rows() * grid.size().cols()) as u64
}

/// Beyond the edges, no cell is alive.
pub(crate) fn is_alive(grid: &Grid, row: i64, col: i64) -> bool {
    let (rows, cols) = dimensions(grid);
    (0..rows).contains(&row) && (0..cols).contains(&col) && grid.get(row as usize, col as usize)
}

pub(crate) fn is_on_border(grid: &Grid, Point { row, col }: Point) -> bool {
    let (rows, cols) = dimensions(grid);
    row == 0 || col == 0 || row == rows - 1 || col == cols - 1
}

/// Every cell, row by row.
pub(crate) fn cells(grid: &Grid) -> impl Iterator<Item = Point> + use<> {
    let (rows, cols) = dimensions(grid);
    (0..rows).flat_map(move |row| (0..cols).map(move |col| Point { row, col }))
}

/// A grid as large as `grid`, with the cells for which `lives` holds.
pub(super) fn map_cells(grid: &Grid, lives: impl Fn(Point) -> bool) -> Grid {
    let mut next = grid.clone();
    cells(grid).for_each(|cell| next.set(cell.row as usize, cell.col as usize, lives(cell)));
    next
}

/// How many cells differ. Between grids of two sizes, all do.
pub(super) fn distance(a: &Grid, b: &Grid) -> u64 {
    if a.size() != b.size() {
        return area(a);
    }
    a.words().iter().zip(b.words()).map(|(a, b)| u64::from((a ^ b).count_ones())).sum()
}
