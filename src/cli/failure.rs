//! Everything that can stop a command, and the exit status that each deserves.

use std::io;

use crate::{
    engine::{StepError, board::SizeError},
    game::{board_init::BoardError, read_players::LedgerError, recorder::NotRecordedError},
    puzzle::UnknownPuzzle,
    storage::{image::ImageError, ledger::Ending, save_board::SaveError},
    terminal::{PromptError, is_disconnected},
    text::io_reason,
    viewer::ViewError,
};

#[derive(Debug, thiserror::Error)]
pub(crate) enum Failure {
    #[error("{0}")]
    Usage(String),
    #[error(transparent)]
    Board(#[from] BoardError),
    #[error("this board is too large to show: {0}. Choose a part of it with --window ROWSxCOLS")]
    Window(SizeError),
    #[error(transparent)]
    Step(#[from] StepError),
    #[error(transparent)]
    Save(#[from] SaveError),
    #[error(transparent)]
    Image(#[from] ImageError),
    #[error(transparent)]
    Ledger(#[from] LedgerError),
    #[error("no game was played")]
    NoGame,
    #[error(transparent)]
    NotRecorded(#[from] NotRecordedError),
    #[error("{count} of {total} puzzle records did not agree with their replay")]
    Disagreements { count: usize, total: usize },
    #[error("{} ({})", .0, match .0.suggestion() {
        Some(name) => format!("did you mean {name}?"),
        None => "`life puzzle --list` names them all".into(),
    })]
    Puzzle(#[from] UnknownPuzzle),
    #[error(transparent)]
    Prompt(#[from] PromptError),
    #[error(transparent)]
    View(#[from] ViewError),
    #[error("cannot write the output: {}", io_reason(.0))]
    Output(#[from] io::Error),
}

impl Failure {
    /// Whether the reader has left, as `head` does. That ends the program, but is no fault.
    pub(crate) fn is_closed_output(&self) -> bool {
        matches!(self, Self::Output(error) if is_disconnected(error))
    }

    /// How the ledger describes a game that this cut short.
    pub(crate) fn ending(&self) -> Ending {
        let has_left =
            self.is_closed_output() || matches!(self, Self::Prompt(PromptError::Disconnected));
        if has_left { Ending::Disconnected } else { Ending::Failed }
    }

    pub(crate) fn is_usage(&self) -> bool {
        matches!(self, Self::Usage(_)) || matches!(self, Self::Board(error) if error.is_usage())
    }
}
