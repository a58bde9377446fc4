//! Keeps the boards that the viewer holds within the memory limit. When an edit needs room, the
//! undo history gives way. The drawing never does, and saving it needs no copy.

use super::{ActionError, Viewer};
use crate::board::Board;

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
