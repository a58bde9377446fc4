//! Where the board came from, whether its edits are saved, and leaving without losing them.

use std::{
    path::{Path, PathBuf},
    sync::{Arc, Weak},
    time::SystemTime,
};

use super::{Choice, Dialog, Exit, PromptKind, Viewer, edit::ActionError};
use crate::{
    engine::board::Board,
    game::board_init::LoadedBoard,
    storage::{
        files,
        formats::{BoardFile, Format},
        image::ImageFormat,
        save_board::check_saveable,
    },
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
    /// The origin as it was opened, and as it was at the last save. Only their identity matters.
    opened: Weak<Board>,
    saved: Weak<Board>,
    /// The board that was last written to `path`, if any was.
    written: Option<Weak<Board>>,
    /// When `path` was last given the drawing itself, by the file's own clock.
    drawing_written_at: Option<SystemTime>,
    /// The save that is wanted or under way.
    pub(crate) pending_save: Option<SaveRequest>,
    /// What the last save had to leave out.
    pub(crate) left_out: Vec<String>,
}

#[derive(Debug, Clone)]
pub(crate) struct SaveRequest {
    pub(crate) path: PathBuf,
    /// `None` is a picture.
    pub(crate) format: Option<Format>,
    pub(crate) board: Arc<Board>,
    start: Weak<Board>,
    name: Option<String>,
    comments: Vec<String>,
    pub(crate) then_quit: bool,
}

impl SaveRequest {
    pub(crate) fn file(&self, format: Format) -> BoardFile {
        let (name, comments) = (self.name.clone(), self.comments.clone());
        BoardFile { name, comments, ..BoardFile::new(Board::clone(&self.board), format) }
    }
}

impl Document {
    pub(super) fn open(loaded: LoadedBoard) -> (Self, Arc<Board>) {
        let LoadedBoard {
            file: BoardFile { board, format, name, comments, .. }, label, path, ..
        } = loaded;
        let board = Arc::new(board);
        let (opened, saved) = (Arc::downgrade(&board), Arc::downgrade(&board));
        let document = Self {
            label,
            path,
            format,
            name,
            comments,
            opened,
            saved,
            written: None,
            drawing_written_at: None,
            pending_save: None,
            left_out: Vec::new(),
        };
        (document, board)
    }

    pub(super) fn suggested_name(&self) -> String {
        self.path.as_deref().map_or("drawing.rle".into(), |path| path.to_string_lossy().into())
    }

    /// The format for `path`, unless another is chosen. `None` is a picture.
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

    /// Leaves, after asking about unsaved work.
    pub(crate) fn quit(&mut self, exit: Exit) {
        if self.has_unsaved_changes()
            && (self.document.pending_save.is_none() || exit == Exit::Interrupt)
        {
            self.stop();
            self.dialog = Some(Dialog::Choice(Choice::SaveBeforeQuitting));
        } else {
            self.exit = Some(exit);
        }
    }

    /// What a save would hold: on the way out, the drawing and not what became of it.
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
            _ if self.document.pending_save.is_some() => Err("the last save has not finished yet")?,
            _ if path.is_dir() || files::is_stream(&path) => {
                Err(format!("{} is not a file", printable_path(&path)))?
            }
            Some(ImageFormat::Gif) => {
                Err("save the cells, then make a GIF with `life run FILE N -o x.gif`")?
            }
            Some(_) if then_quit => Err("a picture cannot be opened again: try a name in .rle")?,
            _ => check_saveable(&path)?,
        }
        let Document { path: own_path, drawing_written_at, name, comments, opened, .. } =
            &self.document;
        // A library pattern's description is not true of what was made from it.
        let keeps_notes = is_board_of(opened, &self.revision.start) || (own_path.is_some());
        // Only a newer drawing replaces a file unasked, and only one that nobody else has touched.
        let is_ours = own_path.as_ref() == Some(&path)
            && Arc::ptr_eq(&self.snapshot_to_save(then_quit).board, &self.revision.start.board)
            && drawing_written_at.is_some_and(|then| modified(&path) == Some(then));
        let request = SaveRequest {
            board: Arc::clone(&self.snapshot_to_save(then_quit).board),
            start: Arc::downgrade(&self.revision.start.board),
            name: name.clone().filter(|_| keeps_notes),
            comments: if keeps_notes { comments.clone() } else { Vec::new() },
            path,
            format,
            then_quit,
        };
        if request.path.exists() && !is_ours {
            self.dialog = Some(Dialog::Choice(Choice::Overwrite(request.into())));
        } else {
            self.begin_saving(request);
        }
        Ok(())
    }

    pub(crate) fn begin_saving(&mut self, request: SaveRequest) {
        self.show_message(format_args!("Saving {}...", printable_path(&request.path)));
        self.exit = request.then_quit.then_some(Exit::Quit);
        self.document.pending_save = Some(request);
    }

    /// Takes the outcome of the save: what it left out, or why it failed.
    pub(crate) fn finish_saving(&mut self, outcome: Result<(Vec<String>, bool), String>) {
        let Some(request) = self.document.pending_save.take() else { return };
        let (left_out, is_whole) = match outcome {
            Ok(saved) => saved,
            Err(error) => {
                self.exit = None;
                self.ask(PromptKind::Save { format: None, then_quit: request.then_quit });
                return self.show_error(error);
            }
        };
        let remarks: String = left_out.iter().map(|remark| format!("; {remark}")).collect();
        self.show_message(format_args!("Saved {}{remarks}.", printable_path(&request.path)));
        let Some(format) = request.format else { return };
        let document = &mut self.document;
        (document.label, document.format) = (printable_path(&request.path), format);
        let is_drawing = request.start.ptr_eq(&Arc::downgrade(&request.board));
        // A later generation is not the drawing, and nor are its cells without their rule or edges.
        if is_drawing && is_whole {
            document.saved = request.start;
        } else if document.path.as_ref() == Some(&request.path) {
            document.saved = document.opened.clone();
        }
        document.drawing_written_at = modified(&request.path).filter(|_| is_drawing);
        document.path = Some(request.path);
        (document.name, document.comments) = (request.name, request.comments);
        (document.written, document.left_out) = (Some(Arc::downgrade(&request.board)), left_out);
    }

    /// The board as it was last edited, if it was.
    pub(crate) fn into_drawing(self) -> Option<LoadedBoard> {
        let (document, start) = (self.document, self.revision.start);
        let is_in_file = document.written.is_some_and(|written| is_board_of(&written, &start))
            && document.left_out.is_empty();
        (!is_board_of(&document.opened, &start)).then(|| LoadedBoard {
            file: BoardFile::new(Board::clone(&start.board), document.format),
            label: if is_in_file { document.label } else { "drawn".into() },
            path: document.path.filter(|_| is_in_file),
            notice: None,
        })
    }
}

fn modified(path: &Path) -> Option<SystemTime> {
    path.metadata().and_then(|file| file.modified()).ok()
}

fn is_board_of(board: &Weak<Board>, snapshot: &Snapshot) -> bool {
    std::ptr::eq(board.as_ptr(), Arc::as_ptr(&snapshot.board))
}
