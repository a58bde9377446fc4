//! Why the viewer could not do what the user asked. The message is shown under the board.

use std::path::PathBuf;

use crate::{
    engine::board::{CopyError, NeedsEdges, PlaneError, Rectangle, RuleError, Size, SizeError},
    storage::{formats::ReadError, image::ImageError, save_board::SaveError},
    text::{
        number::{CountError, grouped},
        printable_path,
    },
};

/// A stamp is previewed and placed cell by cell, which must not take longer than a frame or two.
pub(super) const MAX_STAMP_CELLS: u128 = 100_000;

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
        grouped(MAX_STAMP_CELLS), grouped(*.0)
    )]
    StampTooLarge(u128),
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
    #[error("{0}")] Density(&'static str),
    #[error(transparent)] Copy(#[from] CopyError),
    #[error(transparent)] Count(#[from] CountError),
    #[error(transparent)] Rule(#[from] RuleError),
    #[error(transparent)] Size(#[from] SizeError),
    #[error(transparent)] Plane(#[from] PlaneError),
    #[error(transparent)] Read(#[from] ReadError),
    #[error(transparent)] Save(#[from] SaveError),
}
