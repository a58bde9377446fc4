//! Applies `--rule`, `--edges` and `--size` to a board.

use super::error::{ErrorKind, ReadError};
use crate::engine::board::{Board, Edges, Grid, Quadtree, Rule, Size, World};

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
        Self { rule: None, edges: None, size: None, max_memory: 2 << 30 }
    }
}

/// A world with edges.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Bounds {
    pub(super) size: Size,
    pub(super) wraps: bool,
}

impl Bounds {
    pub(super) fn of(board: &Board) -> Option<Self> {
        board.size().map(|size| Self { size, wraps: board.edges() == Edges::Wrap })
    }

    /// The row and column that pattern files give the top left cell: they centre a grid on 0, 0.
    pub(super) fn corner(self) -> (i64, i64) {
        (-(self.size.rows() as i64 / 2), -(self.size.cols() as i64 / 2))
    }
}

impl Overrides {
    /// The world for a board whose own is `own`. `None` is the infinite plane.
    pub(super) fn world(&self, own: Option<Bounds>) -> Result<Option<Bounds>, ErrorKind> {
        match (self.edges, self.size) {
            (None, None) => Ok(own),
            (Some(Edges::None), None) => Ok(None),
            (Some(Edges::None), Some(_)) => Err(ErrorKind::PlaneHasNoSize),
            (None, Some(size)) => Ok(Some(Bounds { size, wraps: false })),
            (Some(edges), size) => {
                let size =
                    size.or(own.map(|own| own.size)).ok_or(ErrorKind::EdgesNeedSize(edges))?;
                Ok(Some(Bounds { size, wraps: edges == Edges::Wrap }))
            }
        }
    }
}

/// A copy of `board` with the rule, edges and size that `overrides` asks for.
///
/// A grid that already has the size asked for keeps its cells where they are, and one that is put
/// on the plane has its top left at 0, 0.
pub(crate) fn with_overrides(board: &Board, overrides: &Overrides) -> Result<Board, ReadError> {
    Ok(apply_overrides(board.clone(), overrides)?)
}

/// Like [`with_overrides`], but takes the board, so cells are copied only if they have to move.
pub(super) fn apply_overrides(mut board: Board, overrides: &Overrides) -> Result<Board, ErrorKind> {
    let rule = overrides.rule.unwrap_or(board.rule());
    match (overrides.world(Bounds::of(&board))?, board.world_mut()) {
        (None, _) if rule.has_b0() => return Err(ErrorKind::B0OnPlane(rule.to_string())),
        (None, World::Plane(tree)) => tree.set_max_memory(overrides.max_memory),
        (None, World::Bounded { grid, .. }) => {
            return Ok(Board::plane(Quadtree::from_grid(grid, 0, 0, overrides.max_memory)?, rule));
        }
        (Some(new), World::Bounded { grid, wraps }) if grid.size() == new.size => {
            *wraps = new.wraps
        }
        (Some(new), _) => return Ok(Board::bounded(centred(&board, new.size)?, new.wraps, rule)),
    }
    board.set_rule(rule);
    Ok(board)
}

/// Like [`apply_overrides`], for formats that centre a grid on 0, 0. A grid that moves to the plane
/// keeps those coordinates.
pub(super) fn apply_overrides_keeping_centre(
    board: Board,
    overrides: &Overrides,
) -> Result<Board, ErrorKind> {
    let own = Bounds::of(&board);
    let (World::Bounded { grid, .. }, Some(own), None) =
        (board.world(), own, overrides.world(own)?)
    else {
        return apply_overrides(board, overrides);
    };
    let (top, left) = own.corner();
    let tree = Quadtree::from_grid(grid, top, left, overrides.max_memory)?;
    apply_overrides(Board::plane(tree, board.rule()), overrides)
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
