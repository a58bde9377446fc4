//! Saves unsaved edits to a new file, when the viewer ends with no chance to ask about them.

use std::{
    env, io,
    path::{Path, PathBuf},
    sync::Arc,
};

use parking_lot::Mutex;

use crate::{
    board::Board,
    files,
    formats::{self, BoardFile, Format},
    terminal::{self, signals::ExitHook},
    text::{io_reason, printable_path},
};

const FILE_NAME: &str = "unsaved-drawing";
/// RLE lists the cells, which for more than this could take longer than a closing window allows.
const MAX_RLE_CELLS: u128 = 1 << 24;

type Drawing = BoardFile<Arc<Board>>;

/// While this exists, a signal that ends the program first saves the drawing that it holds.
pub(super) struct Rescue {
    drawing: Arc<Mutex<Option<Drawing>>>,
    _on_signal: ExitHook,
}

impl Rescue {
    pub(super) fn new() -> Self {
        let drawing = Arc::default();
        let shared = Arc::clone(&drawing);
        let _on_signal = ExitHook::new(move |_| {
            let outcome = save_once(&shared);
            Box::new(move || outcome.into_iter().for_each(report))
        });
        Self { drawing, _on_signal }
    }

    pub(super) fn hold(&self, drawing: Option<Drawing>) {
        *self.drawing.lock() = drawing;
    }

    pub(super) fn save_now(&self) {
        save_once(&self.drawing).into_iter().for_each(report);
    }
}

/// A closed terminal brings both an error and a signal. The second waits here, and finds nothing.
fn save_once(drawing: &Mutex<Option<Drawing>>) -> Option<io::Result<PathBuf>> {
    let mut held = drawing.lock();
    let drawing = held.take()?;
    let home = env::home_dir().unwrap_or_else(env::temp_dir);
    Some(save_in(Path::new(""), &drawing).or_else(|_| save_in(&home, &drawing)))
}

/// Both formats hold the rule and the edges.
fn save_in(folder: &Path, drawing: &Drawing) -> io::Result<PathBuf> {
    let is_huge = drawing.board.population() > MAX_RLE_CELLS;
    let format = if is_huge { Format::Macrocell } else { Format::Rle };
    let (path, file) = files::create_numbered(folder, FILE_NAME, format.name())?;
    formats::write(file, drawing, format).map_err(io::Error::other)?;
    Ok(path)
}

fn report(outcome: io::Result<PathBuf>) {
    match outcome {
        Ok(path) => terminal::notice(format!("Your edits are in {}.", printable_path(&path))),
        Err(error) => terminal::error(format!("cannot save your edits: {}", io_reason(&error))),
    }
}
