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
//! [`generations()`], [`display_generation()`] and [`display_summary()`].

// A module imports only from its own layer and those below it.

// Commands
mod cli;

// Flows
mod animation;
mod failure;
mod game;
mod menu;
mod play_puzzle;
mod sitting;
mod viewer;

// Steps
mod board_init;
mod player_info;
mod read_players;
mod save_board;
mod save_player;
mod scorecard;

// Devices
mod files;
mod terminal;

// Views
mod commentary;
mod display_fate;
mod display_generation;
mod display_summary;
mod picture;
mod table;

// Knowledge
mod analysis;
mod library;
mod puzzle;

// Engine and codecs
mod formats;
mod generations;
mod ledger;

// Values
mod board;
mod count;
mod date;
mod random;
mod text;

#[cfg(test)]
#[path = "../tests/support/oracle.rs"]
mod oracle;

pub use board::{Board, Edges, PlaneError, Rule, RuleError, Size, SizeError};
pub use board_init::{BoardError, BoardRequest, LoadedBoard, board_init};
#[doc(hidden)]
pub use cli::main;
pub use date::{Date, DateError};
pub use display_generation::{Viewport, display_generation};
pub use display_summary::display_summary;
pub use formats::{Format, ReadError, WriteError};
pub use generations::{Generations, StepError, generations};
pub use ledger::{Ledger, PlayerRecord, SyntaxError};
pub use player_info::{Player, player_info};
pub use read_players::{LedgerError, read_players};
pub use terminal::{PromptError, Prompter};
