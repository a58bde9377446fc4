//! The errors that can stop a command, with the exit status of each and the flags that may help.

use std::io;

use crate::{
    analysis::AnalysisError,
    board::SizeError,
    check::CheckError,
    engine::StepError,
    formats::{BoardError, SaveError, WriteError},
    game::GameError,
    ledger::{LedgerError, edit_players::EditError, session::SessionError},
    pictures::ImageError,
    puzzle::{UnknownPuzzle, error::PlayError},
    terminal::{self, PromptError, is_disconnected},
    text::io_reason,
    viewer::ViewError,
};

#[rustfmt::skip]
#[derive(Debug, thiserror::Error)]
pub(super) enum Failure {
    #[error("cannot write the output: {}", io_reason(.0))]
    Output(#[from] io::Error),
    #[error("this board is too large to show: {0}")]
    Window(SizeError),
    #[error("{count} of {total} puzzles and duels did not agree with their replay")]
    Disagreements { count: usize, total: usize },
    #[error("{0} cannot be played before its day")]
    FutureDaily(String),
    #[error(transparent)] Usage(#[from] UsageError),
    #[error(transparent)] Game(#[from] GameError),
    #[error(transparent)] Board(#[from] BoardError),
    #[error(transparent)] Step(#[from] StepError),
    #[error(transparent)] Ledger(#[from] LedgerError),
    #[error(transparent)] Session(#[from] SessionError),
    #[error(transparent)] Prompt(#[from] PromptError),
    #[error(transparent)] Edit(#[from] EditError),
    #[error(transparent)] Save(#[from] SaveError),
    #[error(transparent)] Image(#[from] ImageError),
    #[error(transparent)] Analysis(#[from] AnalysisError),
    #[error(transparent)] UnknownPuzzle(#[from] UnknownPuzzle),
    #[error(transparent)] Play(#[from] PlayError),
    #[error(transparent)] Check(#[from] CheckError),
    #[error(transparent)] View(#[from] ViewError),
}

/// A mistake in the arguments that clap cannot detect.
#[derive(Debug, thiserror::Error)]
pub(super) enum UsageError {
    #[error("{argument} goes after the command: life {command} {argument} ...")]
    BeforeCommand { argument: String, command: String },
    #[error("there is no command `{typed}`. Did you mean `life {closest}`?")]
    UnknownCommand { typed: String, closest: String },
    #[error(
        "the number of generations, N, is missing. To animate this board: life {0} 100. \
         To play it: life play {0}"
    )]
    MissingCount(String),
    #[error("the board is missing. To animate {count} generations of one: life {board} {count}")]
    MissingBoard { board: &'static str, count: String },
    #[error("the game reads its answers from standard input, so the board cannot be -")]
    BoardFromStdin,
    #[error("--json takes standard output, so -o must name a file")]
    JsonAndBoardToStdout,
    #[error("a duel needs two players, so --against must name someone else")]
    DuelWithOneself,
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

impl Failure {
    /// 2 for wrong usage, and otherwise 1. A reader that stops early, as `head` does, is no error.
    pub(super) fn exit_status(&self) -> u8 {
        match self {
            Self::Output(error)
            | Self::Game(GameError::Output(error))
            | Self::Play(PlayError::Output(error))
                if is_disconnected(error) =>
            {
                0
            }
            Self::Board(error) | Self::Game(GameError::Board(error)) if error.is_usage() => 2,
            Self::Check(error) if error.is_usage() => 2,
            Self::Usage(_) => 2,
            _ => 1,
        }
    }

    pub(super) fn print(&self) {
        match self {
            Self::Board(BoardError::Faulty(name, error))
            | Self::Game(GameError::Board(BoardError::Faulty(name, error))) => {
                terminal::error(format_args!("{name}: {}", error.with_advice()));
            }
            _ => terminal::error(format_args!("{self}{}", self.advice())),
        }
    }

    /// What to type instead. The errors leave this out, since the viewer and the library have no
    /// command line.
    fn advice(&self) -> String {
        use AnalysisError::{Copy, Step};
        use StepError::Plane;
        match self {
            Self::Step(Plane(error))
            | Self::Game(GameError::Step(Plane(error)))
            | Self::Analysis(Step(Plane(error)))
            | Self::Image(
                ImageError::Step(Plane(error)) | ImageError::Analysis(Step(Plane(error))),
            ) => error.advice().into(),
            Self::Analysis(Copy(_)) | Self::Image(ImageError::Analysis(Copy(_))) => {
                ". Finding a fate takes up to four copies. Raise the limit with --max-memory".into()
            }
            Self::Window(_) | Self::Game(GameError::Window(_)) => {
                ". Choose a part of it with --window ROWSxCOLS".into()
            }
            Self::Save(SaveError::Refused(WriteError::TooManyCells { .. })) => {
                "; use mc (-o FILE.mc or --format mc), or --json for the population alone".into()
            }
            Self::Image(ImageError::TooLarge { remedy, .. }) => format!(". {remedy}"),
            Self::UnknownPuzzle(error) => match error.suggestion() {
                Some(name) => format!(" (did you mean {name}?)"),
                None => " (`life puzzle --list` names them all)".into(),
            },
            _ => String::new(),
        }
    }
}
