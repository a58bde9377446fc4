//! Undo and redo, in bounded memory.

use std::{collections::VecDeque, mem, sync::Arc};

use super::{ActionError, Viewer};
use crate::{board::Board, viewer::snapshot::Snapshot};

const MAX_EDITS: usize = 1000;
const MAX_BYTES: u64 = 128 << 20;

/// A board as it was opened or last edited (`start`), and its generation that is on the screen.
#[derive(Debug, Clone)]
pub(crate) struct Revision {
    pub(crate) start: Snapshot,
    pub(crate) current: Snapshot,
}

impl Revision {
    pub(super) fn new(generation: u64, board: Arc<Board>) -> Self {
        let start = Snapshot::new(generation, board);
        Self { current: start.clone(), start }
    }

    pub(super) fn bytes(&self) -> u64 {
        let later = [Some(&self.current.board), self.current.previous.as_ref()].into_iter();
        let later = later.flatten().filter(|board| !Arc::ptr_eq(board, &self.start.board));
        later.chain([&self.start.board]).map(|board| board.heap_bytes()).sum()
    }
}

#[derive(Debug, Default)]
pub(super) struct History {
    undo: VecDeque<Revision>,
    redo: Vec<Revision>,
}

impl History {
    /// Stores the revision that an edit replaces. The last one is kept however large it is.
    pub(super) fn push(&mut self, revision: Revision) {
        self.redo.clear();
        self.undo.push_back(revision);
        let mut bytes: u64 = self.undo.iter().map(Revision::bytes).sum();
        while self.undo.len() > MAX_EDITS || (bytes > MAX_BYTES && self.undo.len() > 1) {
            bytes -= self.undo.pop_front().map_or(0, |oldest| oldest.bytes());
        }
    }

    pub(super) fn bytes(&self) -> u64 {
        self.undo.iter().chain(&self.redo).map(Revision::bytes).sum()
    }

    /// Forgets edits until the rest fit, starting with those that were undone and then with the
    /// oldest. Returns whether any could have been undone.
    pub(super) fn shrink_to(&mut self, max_bytes: u64) -> bool {
        if self.bytes() > max_bytes {
            self.redo.clear();
        }
        let (mut bytes, count) = (self.bytes(), self.undo.len());
        while bytes > max_bytes {
            bytes -= self.undo.pop_front().map_or(bytes, |oldest| oldest.bytes());
        }
        self.undo.len() < count
    }

    /// Returns whether there was anything to undo.
    pub(super) fn undo(&mut self, current: &mut Revision) -> bool {
        self.undo.pop_back().map(|past| self.redo.push(mem::replace(current, past))).is_some()
    }

    /// Returns whether there was anything to redo.
    pub(super) fn redo(&mut self, current: &mut Revision) -> bool {
        self.redo.pop().map(|future| self.undo.push_back(mem::replace(current, future))).is_some()
    }
}

// Keeps the boards that the viewer holds within the memory limit. When an edit needs room, the
// undo history gives way. The drawing never does, and saving it needs no copy.

impl Viewer {
    /// The bytes of the boards that are on the screen or in the undo history.
    pub(crate) fn bytes_held(&self) -> u64 {
        self.revision.bytes() + self.editor.history.bytes()
    }

    /// Makes room for a new board of `bytes`, if there can be any.
    pub(super) fn make_room(&mut self, bytes: u64) -> Result<(), ActionError> {
        let limit = self.resources.max_memory;
        let room = limit.checked_sub(self.revision.bytes() + bytes);
        self.shrink_history(room.ok_or(ActionError::out_of_memory(limit))?);
        Ok(())
    }

    /// A copy of the board on the screen, to edit.
    pub(super) fn copy_of_board(&mut self) -> Result<Board, ActionError> {
        self.make_room(self.board().heap_bytes())?;
        let (limit, in_use) = (self.resources.max_memory, self.revision.bytes());
        let copy = self.board().try_clone(limit, in_use).or_else(|_| {
            // The system has less to give than the limit allows.
            self.shrink_history(0);
            self.board().try_clone(limit, in_use)
        });
        Ok(copy?)
    }

    fn shrink_history(&mut self, max_bytes: u64) {
        if self.editor.history.shrink_to(max_bytes) {
            self.show_message("Memory is short, so the oldest edits can no longer be undone.");
        }
    }
}
