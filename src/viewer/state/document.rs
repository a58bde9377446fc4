//! The file behind the board: saving, tracking unsaved edits, and asking about them before
//! quitting. The "drawing" is the board as last edited, as opposed to its later generations.

use std::{
    path::{Path, PathBuf},
    sync::{Arc, Weak},
    thread,
    time::{Duration, SystemTime},
};

use super::{ActionError, Choice, Dialog, Exit, Viewer};
use crate::{
    board::Board,
    files,
    formats::{BoardFile, Format, LoadedBoard, Omission, Origin, check_saveable, save_board},
    pictures::{ImageFormat, ImageNotice, write_png},
    text::printable_path,
    viewer::snapshot::Snapshot,
};

#[derive(Debug)]
pub(crate) struct Document {
    pub(crate) label: String,
    path: Option<PathBuf>,
    format: Format,
    name: Option<String>,
    comments: Vec<String>,
    /// The generation that the file said it had reached, which the viewer calls 0.
    first_generation: u128,
    /// The drawing as it was opened, and as it was last saved. These are only compared by address.
    opened: Weak<Board>,
    saved: Weak<Board>,
    /// The board that was last written to `path`, unless the format left something out.
    written: Option<Weak<Board>>,
    /// The modification time of `path` just after the drawing was written there.
    drawing_written_at: Option<SystemTime>,
    /// The save that is requested or in progress.
    pub(crate) pending_save: Option<SaveRequest>,
}

#[derive(Debug, Clone)]
pub(crate) struct SaveRequest {
    pub(crate) path: PathBuf,
    /// `None` means a PNG image.
    pub(crate) format: Option<Format>,
    /// Shares the board, so that a save works when there is no memory for a copy.
    file: BoardFile<Arc<Board>>,
    start: Weak<Board>,
    pub(crate) then_quit: bool,
}

/// What a finished save wrote: a board and what its format left out, or an image and its notices.
#[derive(Debug)]
pub(crate) enum Saved {
    Board(Format, Vec<Omission>),
    Image(Vec<ImageNotice>),
}

impl SaveRequest {
    /// Writes the file. This is slow, so a worker thread calls it.
    pub(crate) fn write(self) -> Result<Saved, ActionError> {
        let Self { path, file, .. } = self;
        let Some(format) = self.format else {
            let png = files::replace(&path, files::always, |out| {
                write_png(out, &file.board, Default::default())
            });
            return png.map(Saved::Image).map_err(|error| ActionError::WriteImage(path, error));
        };
        Ok(Saved::Board(format, save_board(&path, &file, format, files::always)?))
    }
}

impl Document {
    pub(super) fn open(loaded: LoadedBoard) -> (Self, Arc<Board>) {
        let LoadedBoard {
            file: BoardFile { board, format, name, comments, generation, .. },
            origin,
            path,
            ..
        } = loaded;
        let board = Arc::new(board);
        let (opened, saved) = (Arc::downgrade(&board), Arc::downgrade(&board));
        let document = Self {
            label: origin.to_string(),
            path,
            format,
            name,
            comments,
            first_generation: generation,
            opened,
            saved,
            written: None,
            drawing_written_at: None,
            pending_save: None,
        };
        (document, board)
    }

    pub(super) fn suggested_name(&self) -> String {
        self.path.as_deref().map_or("drawing.rle".into(), |path| path.to_string_lossy().into())
    }

    /// The format to save `path` in: `chosen`, or else the one it implies. `None` means an image.
    pub(crate) fn format_for(&self, path: &Path, chosen: Option<Format>) -> Option<Format> {
        let is_same_file = self.path.as_deref() == Some(path);
        let implied = if is_same_file { self.format } else { self.format.for_saving_at(path) };
        ImageFormat::from_path(path).is_none().then_some(chosen.unwrap_or(implied))
    }
}

impl Viewer {
    pub(crate) fn has_unsaved_changes(&self) -> bool {
        !is_board_of(&self.document.saved, &self.revision.start)
    }

    /// The drawing, if it would be lost by leaving now.
    pub(crate) fn unsaved_drawing(&self) -> Option<BoardFile<Arc<Board>>> {
        self.has_unsaved_changes().then(|| self.file_of(&self.revision.start))
    }

    /// Quits, unless there are unsaved changes to ask about first.
    pub(crate) fn quit(&mut self, exit: Exit) {
        let waits_for_save = self.document.pending_save.is_some() && exit == Exit::Quit;
        if self.has_unsaved_changes() && !waits_for_save {
            self.stop();
            self.open(Dialog::Choice(Choice::SaveBeforeQuitting));
        } else {
            self.exit = Some(exit);
        }
    }

    /// What to save: the current generation or, when quitting, the drawing.
    pub(crate) fn snapshot_to_save(&self, then_quit: bool) -> &Snapshot {
        if then_quit { &self.revision.start } else { self.current() }
    }

    pub(super) fn save_as(
        &mut self,
        path: PathBuf,
        chosen: Option<Format>,
        then_quit: bool,
    ) -> Result<(), ActionError> {
        let format = self.document.format_for(&path, chosen);
        match ImageFormat::from_path(&path) {
            _ if self.document.pending_save.is_some() => Err(ActionError::SaveInProgress)?,
            _ if path.is_dir() || files::is_stream(&path) => {
                Err(ActionError::NotAFile(path.clone()))?
            }
            Some(ImageFormat::Gif) => Err(ActionError::SaveAsGif)?,
            Some(_) if then_quit => Err(ActionError::QuitWithOnlyAnImage)?,
            _ => check_saveable(&path)?,
        }
        let Document { path: own_path, drawing_written_at, .. } = &self.document;
        // Overwrite without asking only if the file holds our earlier drawing, unchanged since.
        let is_ours = own_path.as_ref() == Some(&path)
            && self.snapshot_to_save(then_quit).is(&self.revision.start)
            && drawing_written_at.is_some_and(|then| modified(&path) == Some(then));
        let request = SaveRequest {
            file: self.file_of(self.snapshot_to_save(then_quit)),
            start: Arc::downgrade(&self.revision.start.board),
            path,
            format,
            then_quit,
        };
        if request.path.exists() && !is_ours {
            self.open(Dialog::Choice(Choice::Overwrite(request.into())));
        } else {
            self.begin_saving(request);
        }
        Ok(())
    }

    /// `snapshot`, with as much of what the opened file said as is still true.
    fn file_of(&self, snapshot: &Snapshot) -> BoardFile<Arc<Board>> {
        let document = &self.document;
        let mut file = BoardFile::new(Arc::clone(&snapshot.board), document.format);
        // A library pattern's name and comments no longer apply once it has been edited.
        if is_board_of(&document.opened, &self.revision.start) || document.path.is_some() {
            (file.name, file.comments) = (document.name.clone(), document.comments.clone());
        }
        // Only a file that counts its generations goes on counting them.
        if document.first_generation > 0 {
            file.generation = document.first_generation.saturating_add(snapshot.generation.into());
        }
        file
    }

    pub(crate) fn begin_saving(&mut self, request: SaveRequest) {
        self.show_message(format_args!("Saving {}...", printable_path(&request.path)));
        self.exit = request.then_quit.then_some(Exit::Quit);
        self.document.pending_save = Some(request);
    }

    pub(crate) fn finish_saving(&mut self, outcome: Result<Saved, ActionError>) {
        let Some(request) = self.document.pending_save.take() else { return };
        let notices: String = match &outcome {
            Ok(Saved::Board(_, left_out)) => {
                left_out.iter().map(|it| format!("; {it}")).chain([".".into()]).collect()
            }
            Ok(Saved::Image(notices)) => {
                notices.iter().fold(".".into(), |text, notice| format!("{text} {notice}"))
            }
            Err(error) => {
                self.exit = None;
                self.ask_to_save(request.then_quit);
                return self.show_error(error);
            }
        };
        self.show_message(format_args!("Saved {}{notices}", printable_path(&request.path)));
        let Ok(Saved::Board(format, omissions)) = outcome else { return };
        let (document, board) = (&mut self.document, Arc::downgrade(&request.file.board));
        (document.label, document.format) = (printable_path(&request.path), format);
        let is_drawing = request.start.ptr_eq(&board);
        // The drawing counts as saved only if the file holds it, with its rule and its edges.
        if is_drawing
            && omissions
                .iter()
                .all(|it| matches!(it, Omission::Position(..) | Omission::Comments(_)))
        {
            document.saved = request.start;
        } else if document.path.as_ref() == Some(&request.path) {
            document.saved = document.opened.clone();
        }
        document.drawing_written_at = modified(&request.path).filter(|_| is_drawing);
        document.path = Some(request.path);
        (document.name, document.comments) = (request.file.name, request.file.comments);
        let has_whole_board = omissions.iter().all(|it| matches!(it, Omission::Comments(_)));
        document.written = has_whole_board.then_some(board);
    }

    /// The drawing, or `None` if the board was never edited.
    pub(crate) fn into_drawing(self) -> Option<LoadedBoard> {
        let (document, start) = (self.document, self.revision.start);
        drop((self.revision.current, self.editor));
        let is_in_file = document.written.is_some_and(|written| is_board_of(&written, &start));
        (!is_board_of(&document.opened, &start)).then(|| LoadedBoard {
            file: BoardFile::new(unshared(start.board, self.resources.max_memory), document.format),
            origin: if is_in_file { Origin::Named(document.label) } else { Origin::Drawn },
            path: document.path.filter(|_| is_in_file),
            notice: None,
        })
    }
}

/// The board itself. While a cancelled worker still has it, this makes a copy or else waits.
fn unshared(mut board: Arc<Board>, max_memory: u64) -> Board {
    loop {
        board = match Arc::try_unwrap(board) {
            Ok(board) => return board,
            Err(shared) => shared,
        };
        match board.try_clone(max_memory, board.heap_bytes()) {
            Ok(copy) => return copy,
            Err(_) => thread::sleep(Duration::from_millis(10)),
        }
    }
}

fn modified(path: &Path) -> Option<SystemTime> {
    path.metadata().and_then(|file| file.modified()).ok()
}

fn is_board_of(board: &Weak<Board>, snapshot: &Snapshot) -> bool {
    std::ptr::eq(board.as_ptr(), Arc::as_ptr(&snapshot.board))
}
