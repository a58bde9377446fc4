//! Conway's Game of Life: the library behind the `life` command.

mod board;
mod formats;
mod generations;
mod text;

#[cfg(test)]
#[path = "../tests/support/oracle.rs"]
mod oracle;

pub use board::{Board, Edges, Rule, Size, SizeError};
pub use generations::{Generations, StepError, generations};
