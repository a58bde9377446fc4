//! Loads the starting board: `state.txt`, or any other that is named.

use std::{fs::File, io::Write, path::Path};

use crate::{
    files::permissions,
    formats::{
        BoardError, BoardRequest, LoadedBoard,
        find::{BUILT_IN_STATE, STATE_FILE, find_board},
    },
    terminal,
};

/// Loads a board from a path, `-` for standard input, a library name, an apgcode, `random` or `probe`.
///
/// An existing file wins over a name. Its format is recognised by its content.
pub fn board_init(request: impl Into<BoardRequest>) -> Result<LoadedBoard, BoardError> {
    find_board(&request.into())
}

/// If the built-in copy of `state.txt` is being played, saves it, so that there is a file to edit.
/// Whoever shares the `ledger` may read it.
pub(super) fn create_state_file(board: &LoadedBoard, ledger: &Path) {
    if !board.path.as_ref().is_some_and(|path| path == STATE_FILE && !path.exists()) {
        return;
    }
    let created = File::create_new(STATE_FILE).and_then(|mut file| {
        permissions::copy(ledger, &file);
        file.write_all(BUILT_IN_STATE.as_bytes())
    });
    terminal::notice(match created {
        Ok(()) => "There was no state.txt, so the built-in copy is saved there for you to edit.",
        Err(_) => "There is no state.txt in this folder, so this is the built-in copy.",
    });
}
