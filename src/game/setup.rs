//! Prepares a loaded board for a game: the window that shows it, and its first record.

use std::{path::PathBuf, time::Duration};

use super::{board_init::BoardRequest, commentary::Commentary};
use crate::{
    board::{Board, Size, SizeError},
    formats::{LoadedBoard, Origin, Viewport},
    ledger::{PlayerRecord, session::Session},
    terminal::{self, Prompter},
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
        let mut record = session.player.record(0);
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

/// The wait between the first two generations of a batch.
const FIRST_WAIT: Duration = Duration::from_millis(250);
/// After this many generations the waits are a quarter as long. However long the batch, they add up
/// to at most this many times the first, which is five seconds.
const SPEED_UP: u32 = 20;
const SHORTEST_WAIT: Duration = Duration::from_millis(1);

/// The waits of one batch of generations.
pub(crate) struct Pace {
    /// How many generations have been shown, or `None` if there is no more waiting.
    shown: Option<u32>,
}

impl Pace {
    /// Nobody waits for a pipe. Answers that were typed ahead must not be taken for keys that skip.
    pub(crate) fn new(prompter: &Prompter) -> Self {
        let is_watched = prompter.is_interactive() && terminal::screen_size().is_some();
        Self { shown: (is_watched && !terminal::has_typed_ahead()).then_some(0) }
    }

    /// Call this before each generation. Any key ends this wait and the rest of the batch's.
    pub(crate) fn wait(&mut self) {
        self.shown = self.shown.and_then(|shown| {
            let goes_on = shown == 0 || wait_after(shown).is_some_and(terminal::wait_unless_key);
            goes_on.then_some(shown + 1)
        });
    }
}

fn wait_after(shown: u32) -> Option<Duration> {
    let wait = FIRST_WAIT * SPEED_UP.pow(2) / (SPEED_UP + shown).pow(2);
    (wait >= SHORTEST_WAIT).then_some(wait)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_longest_batch_waits_for_a_few_seconds() {
        let total: Duration = (1..).map_while(wait_after).sum();
        assert!((3..5).contains(&total.as_secs()), "{total:?}");
    }
}
