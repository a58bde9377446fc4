//! Settles the world that a board lives in, from its own and from what the user asks for.

use super::fault::{Fault, ReadError};
use crate::engine::board::{Board, Edges, Grid, Quadtree, Rule, Size, World};

/// What the user asks for in place of a board's own rule and world.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Overrides {
    pub(crate) rule: Option<Rule>,
    pub(crate) edges: Option<Edges>,
    /// Gives dead edges, unless `edges` says otherwise, and centres the cells.
    pub(crate) size: Option<Size>,
    /// The bytes that the plane may take.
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
    pub(super) fn world(&self, own: Option<Bounds>) -> Result<Option<Bounds>, Fault> {
        match (self.edges, self.size) {
            (None, None) => Ok(own),
            (Some(Edges::None), None) => Ok(None),
            (Some(Edges::None), Some(_)) => Err(Fault::PlaneHasNoSize),
            (None, Some(size)) => Ok(Some(Bounds { size, wraps: false })),
            (Some(edges), size) => {
                let size = size.or(own.map(|own| own.size)).ok_or(Fault::EdgesNeedSize(edges))?;
                Ok(Some(Bounds { size, wraps: edges == Edges::Wrap }))
            }
        }
    }
}

/// The cells of `board` under the rule and in the world that `overrides` asks for.
///
/// A grid that already has the size asked for keeps its cells where they are, and one that is put
/// on the plane has its top left at 0, 0.
pub(crate) fn with_overrides(board: &Board, overrides: &Overrides) -> Result<Board, ReadError> {
    Ok(impose(board.clone(), overrides)?)
}

/// [`with_overrides`], copying no cell that need not move.
pub(super) fn impose(mut board: Board, overrides: &Overrides) -> Result<Board, Fault> {
    let rule = overrides.rule.unwrap_or(board.rule());
    match (overrides.world(Bounds::of(&board))?, board.world_mut()) {
        (None, _) if rule.has_b0() => return Err(Fault::FillsThePlane(rule.to_string())),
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

/// [`impose`], for a file whose grid is centred on 0, 0, as its cells must stay on the plane.
pub(super) fn impose_on_centred(board: Board, overrides: &Overrides) -> Result<Board, Fault> {
    let own = Bounds::of(&board);
    let (World::Bounded { grid, .. }, Some(own), None) =
        (board.world(), own, overrides.world(own)?)
    else {
        return impose(board, overrides);
    };
    let (top, left) = own.corner();
    let tree = Quadtree::from_grid(grid, top, left, overrides.max_memory)?;
    impose(Board::plane(tree, board.rule()), overrides)
}

fn centred(board: &Board, size: Size) -> Result<Grid, Fault> {
    let Some(cells) = board.bounds() else { return Ok(Grid::new(size)?) };
    let (rows, cols) = (cells.rows(), cells.cols());
    if rows > size.rows() as u64 || cols > size.cols() as u64 {
        return Err(Fault::DoesNotFit { rows, cols, size });
    }
    let (window, mut grid) = (cells.resized(size), Grid::new(size)?);
    board.copy_window(window.top, window.left, &mut grid);
    Ok(grid)
}
