//! Settles the world that a board lives in, from what its file says and what the user asks for.

use super::fault::{Fault, ReadError};
use crate::board::{Board, Edges, Grid, Rule, Size};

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

/// The cells of `board` under the rule and in the world that `overrides` asks for.
///
/// A grid that already has the size asked for keeps its cells where they are.
pub(crate) fn reworld(board: &Board, overrides: &Overrides) -> Result<Board, ReadError> {
    let rule = overrides.rule.unwrap_or(board.rule());
    let own_edges = if overrides.size.is_some() { Edges::Dead } else { board.edges() };
    let edges = overrides.edges.unwrap_or(own_edges);
    let size = overrides.size.or(board.size()).ok_or(Fault::EdgesNeedSize(edges))?;
    if edges == Edges::None {
        return Err(Fault::PlaneHasNoSize.into());
    }
    Ok(Board::bounded(centred(board, size)?, edges == Edges::Wrap, rule))
}

fn centred(board: &Board, size: Size) -> Result<Grid, Fault> {
    let mut grid = Grid::new(size)?;
    if board.size() == Some(size) {
        board.copy_window(0, 0, &mut grid);
    } else if let Some(cells) = board.bounds() {
        let (rows, cols) = (cells.rows(), cells.cols());
        if rows > size.rows() as u64 || cols > size.cols() as u64 {
            return Err(Fault::DoesNotFit { rows, cols, size });
        }
        let window = cells.resized(size);
        board.copy_window(window.top, window.left, &mut grid);
    }
    Ok(grid)
}
