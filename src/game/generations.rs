//! Computes the board's generations.
//!
//! Each cell has eight neighbours, and all cells change at once:
//!
//! - a live cell with 2 or 3 live neighbours stays alive;
//! - a dead cell with exactly 3 live neighbours comes alive;
//! - every other cell is dead in the next generation.
//!
//! Those are Conway's rules, which apply unless the board names others. The fast code that applies
//! them is in `engine/`.

use super::pace::Pace;
use crate::{
    board::Board,
    engine::{Generations, Resources, StepError},
};

/// Starts `board` at generation 0. Call [`Generations::advance`] to go on.
///
/// With dead edges, each generation is what this double loop makes of the one before:
///
/// ```
/// # use conway_life::{BoardRequest, board_init, generations};
/// # let board = board_init(BoardRequest::from("random").seed(1))?.into_board();
/// # let (rows, cols) = (20, 38);
/// let mut next = Vec::new();
/// for row in 0..rows {
///     for col in 0..cols {
///         let around = [(-1, -1), (-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0), (1, 1)];
///         let neighbours = around.iter().filter(|(r, c)| board.is_alive(row + r, col + c)).count();
///         if neighbours == 3 || (neighbours == 2 && board.is_alive(row, col)) {
///             next.push((row, col));
///         }
///     }
/// }
///
/// let mut life = generations(board);
/// life.advance(1)?;
/// assert_eq!(life.board().live_cells().collect::<Vec<_>>(), next);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn generations(board: Board) -> Generations {
    Generations::new(board, Resources::default())
}

/// Runs `count` generations, and calls `display` with each. It stops early if every cell has died,
/// or if the player presses Esc.
pub(super) fn run_generations<E: From<StepError>>(
    life: &mut Generations,
    count: u64,
    mut pace: Pace,
    mut display: impl FnMut(&Generations) -> Result<(), E>,
) -> Result<(), E> {
    for _ in 0..count {
        if life.board().is_extinct() || pace.wait().is_break() {
            break;
        }
        life.advance(1)?;
        display(life)?;
    }
    Ok(())
}
