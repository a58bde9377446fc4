//! The errors that can stop a game.

use std::io;

use super::{board_init::BoardError, read_players::LedgerError};
use crate::{
    board::SizeError,
    engine::StepError,
    ledger::{Ending, recorder::NotRecordedError},
    terminal::{PromptError, is_disconnected},
    text::io_reason,
};

#[derive(Debug, thiserror::Error)]
pub(crate) enum GameError {
    #[error(transparent)]
    Board(#[from] BoardError),
    #[error("this board is too large to show: {0}. Choose a part of it with --window ROWSxCOLS")]
    Window(#[from] SizeError),
    #[error(transparent)]
    Step(#[from] StepError),
    #[error(transparent)]
    Ledger(#[from] LedgerError),
    /// The ledger cannot be used, and the player chose to quit.
    #[error("no game was played")]
    Declined,
    #[error(transparent)]
    NotRecorded(#[from] NotRecordedError),
    #[error(transparent)]
    Prompt(#[from] PromptError),
    #[error("cannot write the output: {}", io_reason(.0))]
    Output(#[from] io::Error),
}

impl GameError {
    /// How the ledger describes a game that this error stopped.
    pub(crate) fn ending(&self) -> Ending {
        match self {
            Self::Output(error) if is_disconnected(error) => Ending::Disconnected,
            Self::Prompt(PromptError::Disconnected) => Ending::Disconnected,
            _ => Ending::Failed,
        }
    }
}
