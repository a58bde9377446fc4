//! `life view`, which opens a board, or a new empty file, in the full-screen viewer.

use std::path::{Path, PathBuf};

use super::{args::WorldArgs, failure::Failure};
use crate::{
    board::{Board, Quadtree, Rule},
    formats::{
        BoardFile, Format, LoadedBoard, Origin, Overrides, check_saveable, patterns, with_overrides,
    },
    game::board_init::{BoardError, board_init},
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
                Some(format) => empty_board(path, format, &overrides)?,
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

fn empty_board(
    path: PathBuf,
    format: Format,
    overrides: &Overrides,
) -> Result<LoadedBoard, Failure> {
    let file_name = printable_path(&path);
    let plane = Board::plane(Quadtree::new(overrides.max_memory), Rule::LIFE);
    let board = with_overrides(plane, overrides)
        .map_err(|error| BoardError::Faulty(file_name.clone(), error))?;
    let suggestion = patterns::suggest(&file_name)
        .map(|name| format!(" (did you mean {name}?)"))
        .unwrap_or_default();
    let notice = Some(format!(
        "There is no {file_name} yet{suggestion}. Click or Enter draws, and s saves."
    ));
    Ok(LoadedBoard {
        file: BoardFile::new(board, format),
        origin: Origin::Named(file_name),
        path: Some(path),
        notice,
    })
}
