//! `life view`, which opens a board, or a new empty file, in the full-screen viewer.

use std::path::{Path, PathBuf};

use super::{args::WorldArgs, failure::Failure};
use crate::{
    formats::{
        BoardError, Format, LoadedBoard, Overrides, check_saveable, find::empty_board, patterns,
    },
    game::board_init::board_init,
    terminal::Screen,
    text::printable_path,
    viewer::{Afterwards, view},
};

#[derive(Debug, clap::Args)]
pub(super) struct View {
    /// A file, a name from `life patterns`, `random`, - for standard input, or a new .rle file to
    /// draw [default: state.txt]
    board: Option<PathBuf>,
    #[command(flatten)]
    world: WorldArgs,
}

impl View {
    pub(super) fn run(self) -> Result<(), Failure> {
        let request = self.world.request(self.board);
        let overrides = request.overrides;
        let loaded = match board_init(request) {
            Err(BoardError::NotFound(path)) => match format_of_new_file(&path) {
                Some(format) => new_file(path, format, &overrides)?,
                None => return Err(BoardError::NotFound(path).into()),
            },
            loaded => loaded?,
        };
        view(loaded, self.world.resources(), Afterwards::Exit)?;
        Ok(())
    }
}

/// The format that a missing file's extension implies, if it could be drawn here and then saved.
fn format_of_new_file(path: &Path) -> Option<Format> {
    let can_be_drawn = || Screen::is_available() && check_saveable(path).is_ok();
    Format::from_path(path).filter(|_| can_be_drawn())
}

fn new_file(path: PathBuf, format: Format, overrides: &Overrides) -> Result<LoadedBoard, Failure> {
    let name = printable_path(&path);
    let suggestion = patterns::suggest(&name).map(|name| format!(" (did you mean {name}?)"));
    let suggestion = suggestion.unwrap_or_default();
    let notice = format!("There is no {name} yet{suggestion}. Click or Enter draws, and s saves.");
    Ok(LoadedBoard {
        path: Some(path),
        notice: Some(notice),
        ..empty_board(&name, format, overrides)?
    })
}
