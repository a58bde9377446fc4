//! The tests that run the real binary, or use the library from outside. They are one program, so
//! that they compile once. Most modules are named after the folder of `src/` that they test.

mod analysis;
mod api;
mod check;
mod cli;
mod duel;
mod engine;
mod files;
mod formats;
mod game;
mod layers;
mod ledger;
mod pictures;
mod puzzle;
mod readme;
mod released;
mod support;
mod terminal;
mod viewer;
