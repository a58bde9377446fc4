//! Computes the board's generations.
//!
//! Each cell has eight neighbours, and all cells change at once:
//!
//! - a live cell with 2 or 3 live neighbours stays alive;
//! - a dead cell with exactly 3 live neighbours comes alive;
//! - every other cell is dead in the next generation.
//!
//! Those are Conway's rules, which apply unless the board names others. The fast code that applies
//! them is in `engine/`. For the same rules as a plain loop, see `tests/support/oracle.rs`.

use crate::{
    board::Board,
    engine::{Generations, Resources},
};

/// Starts `board` at generation 0. Call [`Generations::advance`] to go on.
pub fn generations(board: Board) -> Generations {
    Generations::new(board, Resources::default())
}
