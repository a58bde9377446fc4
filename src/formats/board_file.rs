//! A board together with what its file says about it.

use super::{
    format::Format,
    notes::{AUTHOR, Notes},
    scan::trim,
};
use crate::board::Board;

/// A board, with what its file said about it. To write a board without copying it, `B` can be a
/// reference or an `Arc`.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct BoardFile<B = Board> {
    pub(crate) board: B,
    pub(crate) format: Format,
    /// Unescaped, like the comments: pass it through `text::printable` before showing it.
    pub(crate) name: Option<String>,
    pub(crate) comments: Vec<String>,
    /// The generation that the file says the board has reached, or 0.
    pub(crate) generation: u128,
    /// What the reader had to assume.
    pub(crate) warnings: Vec<String>,
}

impl AsRef<Board> for Board {
    fn as_ref(&self) -> &Board {
        self
    }
}

impl<B> BoardFile<B> {
    pub(crate) fn new(board: B, format: Format) -> Self {
        Self {
            board,
            format,
            name: None,
            comments: Vec::new(),
            generation: 0,
            warnings: Vec::new(),
        }
    }

    /// Keeps only the comments that name an author.
    pub(crate) fn drop_description(&mut self) {
        self.comments.retain(|comment| comment.starts_with(AUTHOR));
    }
}

impl BoardFile {
    pub(super) fn with_notes(board: Board, format: Format, notes: Notes) -> Self {
        let Notes { name, comments, warnings, .. } = notes;
        Self { board, format, name, comments, generation: 0, warnings }
    }

    /// The authors that the comments name.
    pub(crate) fn authors(&self) -> impl Iterator<Item = &str> {
        self.comments.iter().filter_map(|comment| comment.strip_prefix(AUTHOR)).map(trim)
    }

    /// The other comments.
    pub(crate) fn description(&self) -> impl Iterator<Item = &str> {
        self.comments.iter().map(String::as_str).filter(|comment| !comment.starts_with(AUTHOR))
    }
}
