//! The errors that puzzles and duels share.

use std::io;

use crate::{
    ledger::{LedgerError, recorder::NotRecordedError},
    terminal::PromptError,
    text::io_reason,
};

/// Why a puzzle or a duel cannot go on.
#[derive(Debug, thiserror::Error)]
pub(crate) enum PlayError {
    #[error(transparent)]
    Ledger(#[from] LedgerError),
    #[error(transparent)]
    NotRecorded(#[from] NotRecordedError),
    #[error(transparent)]
    Prompt(#[from] PromptError),
    #[error("cannot use the terminal: {}", io_reason(.0))]
    Terminal(io::Error),
    #[error("cannot write the output: {}", io_reason(.0))]
    Output(#[from] io::Error),
}
