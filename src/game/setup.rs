//! Prepares a loaded board for a game: the window that shows it, and its first record.

use std::path::PathBuf;

use super::{
    board_init::{BoardRequest, LoadedBoard},
    commentary::Commentary,
    display_generation::Viewport,
};
use crate::{
    board::{Board, Size, SizeError},
    formats::Origin,
    ledger::{PlayerRecord, session::Session},
    terminal,
};

/// What the command line says about a game.
pub(crate) struct Options {
    pub(crate) board: BoardRequest,
    pub(crate) window: Option<Size>,
    pub(crate) ledger: PathBuf,
}

/// A board that is ready to be played.
pub(crate) struct Setup {
    pub(crate) board: Board,
    pub(crate) origin: Origin,
    pub(crate) viewport: Viewport,
    pub(crate) commentary: Commentary,
    /// Printed just before the initial state.
    pub(crate) notices: Vec<String>,
    pub(crate) max_memory: u64,
}

impl Setup {
    /// Prints the file's warnings. Fails if the board is too large to show.
    pub(crate) fn new(loaded: LoadedBoard, options: &Options) -> Result<Self, SizeError> {
        loaded.warnings().for_each(terminal::warning);
        let board = loaded.file.board;
        let (window, width_notice) = fit_to_terminal(&board, options.window);
        Ok(Self {
            viewport: Viewport::new(&board, window)?,
            commentary: Commentary::new(&board, options.board.overrides.max_memory),
            notices: loaded.notice.into_iter().chain(width_notice).collect(),
            max_memory: options.board.overrides.max_memory,
            origin: loaded.origin,
            board,
        })
    }

    /// The rows of a terminal from the last generation's heading to the end of the game.
    pub(crate) fn closing_rows(&self) -> usize {
        // The heading, an answered question, two remarks and three empty lines.
        const ROWS_AROUND_BOARD: usize = 7;
        usize::try_from(self.viewport.window().rows())
            .unwrap_or(usize::MAX)
            .saturating_add(ROWS_AROUND_BOARD)
    }

    pub(crate) fn new_record(&self, session: &Session) -> PlayerRecord {
        let mut record = session.new_record();
        record.set_board(self.origin.clone(), self.board.rule(), self.board.edges());
        self.commentary.record_fate(&mut record);
        record
    }
}

/// Rows that wrap cannot be read, so the window onto the plane narrows to fit a terminal, unless
/// the player chose it. A board with edges is always shown whole. Returns the window and a notice.
fn fit_to_terminal(board: &Board, chosen: Option<Size>) -> (Option<Size>, Option<String>) {
    let whole = board.default_window(chosen);
    let room = terminal::screen_size().map_or(u64::MAX, |(_, cols)| cols.div_ceil(2) as u64);
    let Some(narrow) = Size::new(whole.rows(), room).ok().filter(|_| whole.cols() > room) else {
        return (chosen, None);
    };
    if chosen.is_none() && board.size().is_none() {
        return (Some(narrow), Some(format!("Only the middle {room} columns fit this terminal.")));
    }
    (chosen, Some(format!("These rows will wrap. To see just the middle, use --window {narrow}.")))
}
