//! Checks another program's Game of Life, and finds out why it is wrong.
//!
//! `frames` finds the grids in whatever the program printed. `judge` compares them with the right
//! generations, while `suspects` runs each of the `mistakes` beside them and keeps those that
//! reproduce every frame. `program` runs the program itself, on the boards of `probe`.

pub(crate) mod assignment;
pub(crate) mod diagnosis;
mod frames;
mod judge;
mod mistakes;
pub(crate) mod probe;
pub(crate) mod program;
pub(crate) mod report;
pub(crate) mod sources;
pub(crate) mod stream;
pub(crate) mod summary;
mod suspects;

pub(crate) use judge::{Extent, check_output};
