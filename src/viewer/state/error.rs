//! Why the viewer could not do what the user asked. The message is shown under the board.

use std::path::PathBuf;

use crate::{
    board::{CopyError, NeedsEdges, PlaneError, Rectangle, RuleError, SetError, Size, SizeError},
    engine::StepError,
    formats::{ReadError, SaveError, WriteError},
    pictures::ImageError,
    text::{
        number::{CountError, grouped},
        printable_path,
    },
};

/// A stamp is previewed and placed cell by cell, which must not take longer than a frame or two.
pub(super) const MAX_STAMP_CELLS: usize = 100_000;

#[rustfmt::skip]
#[derive(Debug, thiserror::Error)]
pub(crate) enum ActionError {
    #[error("{} brings empty space to life, so it needs edges: press Esc, then E", .0.0)]
    NewRuleNeedsEdges(NeedsEdges),
    #[error("{} brings empty space to life, so it needs edges", .0.0)]
    RuleNeedsEdges(#[from] NeedsEdges),
    #[error("the live cells span {}x{}, more than {size}", live.rows(), live.cols())]
    SizeTooSmall { live: Rectangle, size: Size },
    #[error("cannot read what was pasted: {0}")]
    Paste(ReadError),
    #[error("that pattern has no live cell")]
    EmptyStamp,
    #[error(
        "a stamp has at most {} cells, not {}; put it in a file and open that with `life view`",
        grouped(MAX_STAMP_CELLS as u64), grouped(*.0)
    )]
    StampTooLarge(u128),
    #[error("select some cells first: v starts a selection, and a selects all")]
    NoSelection,
    #[error("no cell is alive")]
    NothingAlive,
    #[error("no live cell is selected")]
    EmptySelection,
    #[error("select less: the limit is {} cells", grouped(MAX_STAMP_CELLS as u64))]
    SelectionTooLarge,
    #[error("nothing has been copied yet: v selects, and y copies")]
    NothingCopied,
    #[error(
        "it reaches past the edges of this {0} board: move it, or press S for another size or E \
         for no edges"
    )]
    OffTheBoard(Size),
    #[error("cannot read {}: {}", .0, crate::text::io_reason(.1))]
    Unopened(String, std::io::Error),
    #[error("give the rule alone: E sets the edges, and S the size")]
    RuleWithGrid,
    #[error("{0}. Nothing is lost, and s still saves")]
    Copy(#[from] CopyError),
    #[error("the last save has not finished yet")]
    SaveInProgress,
    #[error("{} is not a file", printable_path(.0))]
    NotAFile(PathBuf),
    #[error("save the cells, then make a GIF with `life run FILE N -o x.gif`")]
    SaveAsGif,
    #[error("a picture cannot be opened again: try a name in .rle")]
    QuitWithOnlyAnImage,
    #[error("cannot write {}: {}", printable_path(.0), .1)]
    WriteImage(PathBuf, ImageError),
    #[error("{}{}", .0, match .0 {
        SaveError::Refused(WriteError::TooManyCells { .. }) => ": try a name in .mc",
        _ => "",
    })]
    Save(#[from] SaveError),
    #[error("{0}")] Density(&'static str),
    #[error(transparent)] Count(#[from] CountError),
    #[error(transparent)] Rule(#[from] RuleError),
    #[error(transparent)] Size(#[from] SizeError),
    #[error(transparent)] Step(#[from] StepError),
    #[error(transparent)] Write(#[from] WriteError),
    #[error(transparent)] Plane(#[from] PlaneError),
    #[error(transparent)] Read(#[from] ReadError),
}

impl ActionError {
    pub(super) fn out_of_memory(limit: u64) -> Self {
        CopyError { limit }.into()
    }

    /// The engine is given only part of the memory, but the message should name the user's `limit`.
    pub(crate) fn of_step(mut error: StepError, limit: u64) -> Self {
        if let StepError::Plane(
            PlaneError::OutOfMemory { limit: part }
            | PlaneError::ForecastTooLarge { limit: part }
            | PlaneError::ForecastTooSlow { limit: part },
        ) = &mut error
        {
            *part = limit;
        }
        error.into()
    }
}

impl From<SetError> for ActionError {
    fn from(error: SetError) -> Self {
        match error {
            SetError::OffTheBoard(size) => Self::OffTheBoard(size),
            SetError::Plane(error) => error.into(),
        }
    }
}
