//! The errors that can stop a command, and the exit status of each.

use super::check::CheckError;
use crate::{
    analysis::AnalysisError,
    board::CopyError,
    formats::SaveError,
    game::GameError,
    ledger::{Ending, edit_players::EditError},
    pictures::{ImageError, looping::LoopError},
    puzzle::UnknownPuzzle,
    terminal::is_disconnected,
    viewer::ViewError,
};

#[derive(Debug, thiserror::Error)]
pub(crate) enum Failure {
    #[error(transparent)]
    Usage(#[from] UsageError),
    /// Other commands load, step and print boards as the game does, and so share its errors.
    #[error(transparent)]
    Game(GameError),
    #[error(transparent)]
    Edit(#[from] EditError),
    #[error(transparent)]
    Save(#[from] SaveError),
    #[error(transparent)]
    Image(#[from] ImageError),
    #[error(transparent)]
    Loop(#[from] LoopError),
    #[error("{0}. Finding a fate takes up to four copies. Raise the limit with --max-memory")]
    Copy(CopyError),
    #[error("{count} of {total} puzzle records did not agree with their replay")]
    Disagreements { count: usize, total: usize },
    #[error("{} ({})", .0, match .0.suggestion() {
        Some(name) => format!("did you mean {name}?"),
        None => "`life puzzle --list` names them all".into(),
    })]
    Puzzle(#[from] UnknownPuzzle),
    #[error(transparent)]
    Check(#[from] CheckError),
    #[error(transparent)]
    View(#[from] ViewError),
}

/// A mistake in the arguments that clap cannot detect.
#[derive(Debug, thiserror::Error)]
pub(crate) enum UsageError {
    #[error("{argument} goes after the command: life {command} {argument} ...")]
    BeforeCommand { argument: String, command: String },
    #[error("there is no command `{typed}`. Did you mean `life {closest}`?")]
    UnknownCommand { typed: String, closest: String },
    #[error(
        "the number of generations, N, is missing. To animate this board: life {0} 100. \
         To play it: life play {0}"
    )]
    MissingCount(String),
    #[error("the game reads its answers from standard input, so the board cannot be -")]
    BoardFromStdin,
    #[error("--json takes standard output, so -o must name a file")]
    JsonAndBoardToStdout,
    #[error("--date goes with `life puzzle daily`")]
    DateWithoutDaily,
    #[error("a picture can be written only as .png or .gif")]
    UnsupportedImage,
    #[error("--delay and --every go with an output such as life.gif")]
    GifFlagsWithoutGif,
    #[error("--loop goes with an output such as -o life.gif")]
    LoopWithoutGif,
    #[error("--scale, --width and --window go with an output such as life.png or life.gif")]
    ImageFlagsWithoutImage,
}

impl<E: Into<GameError>> From<E> for Failure {
    fn from(error: E) -> Self {
        Self::Game(error.into())
    }
}

impl From<AnalysisError> for Failure {
    fn from(error: AnalysisError) -> Self {
        match error {
            AnalysisError::Step(error) => error.into(),
            AnalysisError::Copy(error) => Self::Copy(error),
        }
    }
}

impl Failure {
    /// 2 for wrong usage, and otherwise 1. A reader that stops early, as `head` does, is no error.
    pub(super) fn exit_status(&self) -> u8 {
        match self {
            Self::Game(GameError::Output(error)) if is_disconnected(error) => 0,
            Self::Game(GameError::Board(error)) if error.is_usage() => 2,
            Self::Check(error) if error.is_usage() => 2,
            Self::Usage(_) => 2,
            _ => 1,
        }
    }

    /// How the ledger describes a puzzle that this error stopped.
    pub(crate) fn ending(&self) -> Ending {
        if let Self::Game(error) = self { error.ending() } else { Ending::Failed }
    }
}
