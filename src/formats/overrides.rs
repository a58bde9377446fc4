//! Applies `--rule`, `--edges` and `--size` to a board.

use super::error::{ErrorKind, ReadError};
use crate::{
    board::{Board, Boundary, Edges, Grid, Point, Quadtree, Rule, Size, World},
    engine::DEFAULT_MAX_MEMORY,
};

/// What the user asks for in place of a board's own rule, edges and size.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Overrides {
    pub(crate) rule: Option<Rule>,
    pub(crate) edges: Option<Edges>,
    /// Gives dead edges, unless `edges` says otherwise, and centres the cells.
    pub(crate) size: Option<Size>,
    /// The memory limit for a board on the infinite plane, in bytes.
    pub(crate) max_memory: u64,
}

impl Default for Overrides {
    fn default() -> Self {
        Self { rule: None, edges: None, size: None, max_memory: DEFAULT_MAX_MEMORY }
    }
}

impl Overrides {
    /// The boundary to use for a board whose own is `own`.
    pub(super) fn boundary(&self, own: Boundary) -> Result<Boundary, ErrorKind> {
        let size = |edges| self.size.or(own.size()).ok_or(ErrorKind::EdgesNeedSize(edges));
        match self.edges {
            None => Ok(self.size.map_or(own, Boundary::Dead)),
            Some(Edges::None) if self.size.is_some() => Err(ErrorKind::PlaneHasNoSize),
            Some(Edges::None) => Ok(Boundary::Plane),
            Some(Edges::Dead) => size(Edges::Dead).map(Boundary::Dead),
            Some(Edges::Wrap) => size(Edges::Wrap).map(Boundary::Torus),
        }
    }
}

/// The coordinates of a grid's top left cell in RLE and macrocell files, which centre it on 0, 0.
pub(super) fn centred_corner(size: Size) -> Point {
    Point::new(-(size.rows() as i64 / 2), -(size.cols() as i64 / 2))
}

/// `board` with the rule, edges and size that `overrides` asks for.
///
/// A grid that already has the size asked for keeps its cells where they are, and one that is put
/// on the plane has its top left at 0, 0.
pub(crate) fn with_overrides(board: Board, overrides: &Overrides) -> Result<Board, ReadError> {
    Ok(apply_overrides(board, Point::ORIGIN, overrides)?)
}

/// Like [`with_overrides`], but a grid that is put on the plane has its top left at `corner`.
pub(super) fn apply_overrides(
    mut board: Board,
    corner: Point,
    overrides: &Overrides,
) -> Result<Board, ErrorKind> {
    let rule = overrides.rule.unwrap_or(board.rule());
    let boundary = overrides.boundary(board.boundary())?;
    boundary.check_rule(rule).map_err(|_| ErrorKind::B0OnPlane(rule.to_string()))?;
    let is_torus = boundary.edges() == Edges::Wrap;
    match (boundary.size(), board.world_mut()) {
        (None, World::Plane(tree)) => tree.set_max_memory(overrides.max_memory),
        (None, World::Bounded { grid, .. }) => {
            let tree = Quadtree::from_grid(grid, corner.row, corner.col, overrides.max_memory)?;
            return Ok(Board::plane(tree, rule));
        }
        (Some(size), World::Bounded { grid, wraps }) if grid.size() == size => *wraps = is_torus,
        (Some(size), _) => return Ok(Board::bounded(centred(&board, size)?, is_torus, rule)),
    }
    board.set_rule(rule);
    Ok(board)
}

fn centred(board: &Board, size: Size) -> Result<Grid, ErrorKind> {
    let Some(cells) = board.bounds() else { return Ok(Grid::new(size)?) };
    let (rows, cols) = (cells.rows(), cells.cols());
    if rows > size.rows() as u64 || cols > size.cols() as u64 {
        return Err(ErrorKind::DoesNotFit { rows, cols, size });
    }
    let (window, mut grid) = (cells.resized(size), Grid::new(size)?);
    board.copy_window(window.top, window.left, &mut grid);
    Ok(grid)
}
