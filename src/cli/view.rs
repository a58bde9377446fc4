//! `life view`.

use std::path::{Path, PathBuf};

use super::args::WorldArgs;
use crate::{
    cli::failure::Failure,
    engine::board::{Board, Quadtree, Rule},
    game::board_init::{BoardError, LoadedBoard, board_init},
    storage::{
        formats::{BoardFile, Format, Overrides, with_overrides},
        patterns,
        save_board::check_saveable,
    },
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
            Err(BoardError::NotFound(path)) => match format_to_draw_in(&path) {
                Some(format) => blank(path, format, &overrides)?,
                None => return Err(BoardError::NotFound(path).into()),
            },
            loaded => loaded?,
        };
        view(loaded, self.world.resources(), Afterwards::Exit)?;
        Ok(())
    }
}

/// The format of a file that is not there, if a new one can be drawn and saved.
fn format_to_draw_in(path: &Path) -> Option<Format> {
    let can_be_drawn = || Screen::is_available() && check_saveable(path).is_ok();
    Format::from_path(path).filter(|_| can_be_drawn())
}

fn blank(path: PathBuf, format: Format, overrides: &Overrides) -> Result<LoadedBoard, Failure> {
    let label = printable_path(&path);
    let plane = Board::plane(Quadtree::new(overrides.max_memory), Rule::LIFE);
    let board =
        with_overrides(&plane, overrides).map_err(|why| BoardError::Faulty(label.clone(), why))?;
    let slip = patterns::suggest(&label)
        .map(|name| format!(" (did you mean {name}?)"))
        .unwrap_or_default();
    let notice = Some(format!("There is no {label} yet{slip}. Click or Enter draws, and s saves."));
    Ok(LoadedBoard { file: BoardFile::new(board, format), label, path: Some(path), notice })
}
