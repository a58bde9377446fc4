//! Conway's Game of Life: the library behind the `life` command.
//!
//! ```
//! use conway_life::{Board, Format, generations};
//!
//! let glider = Board::read("bo$2bo$3o!".as_bytes())?;
//! let mut life = generations(glider);
//! life.advance(1_000_000_000_000)?;
//! assert_eq!(life.board().population(), 5);
//! assert!(life.board().is_alive(250_000_000_000, 250_000_000_001));
//!
//! life.board().write(std::io::stdout(), Format::Rle)?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! The game is made of six functions: [`board_init()`], [`read_players()`], [`player_info()`],
//! [`generations()`], [`display_generation()`] and [`display_summary()`]. [`save_player()`]
//! records it. `examples/game.rs` puts them together in about 30 lines.

mod analysis;
mod board;
mod check;
mod cli;
mod duel;
mod engine;
mod files;
mod formats;
mod game;
mod ledger;
#[cfg(test)]
#[path = "../tests/support/oracle.rs"]
mod oracle;
mod pictures;
mod puzzle;
mod standings;
mod terminal;
mod text;
mod viewer;

pub use board::{Board, Edges, PlaneError, Rule, RuleError, Size, SizeError};
#[doc(hidden)]
pub use cli::main;
pub use engine::{Generations, StepError};
pub use formats::{BoardError, BoardRequest, Format, LoadedBoard, ReadError, WriteError};
pub use game::{
    board_init::board_init,
    display_generation::{Viewport, display_generation},
    display_summary::display_summary,
    generations::generations,
    player_info::player_info,
    read_players::read_players,
};
pub use ledger::{
    Ledger, LedgerError, PlayerRecord, SyntaxError, save_player::save_player, session::Player,
};
pub use terminal::{PromptError, Prompter};
pub use text::date::{Date, DateError};
