//! Keeps the record of a game while it is played, and remarks on its board: when it begins to
//! repeat, and what is left at the end.

use std::io::{self, IsTerminal, Write};

use super::{GameError, display_summary::summary_on_signal};
use crate::{
    analysis::{Fate, Repeat, RepeatWatch, analyse, census, describe_repeat},
    board::Board,
    engine::{Generations, Progress, Resources},
    formats::LoadedBoard,
    ledger::{Ending, Ledger, PlayerRecord, recorder::Recorder, session::Session},
    terminal::{self, Prompter},
    text::word_wrap,
};

/// Enough generations for every object that a census can name to repeat.
const GENERATIONS_TO_CONFIRM: u64 = 256;

/// Once this exists, the game is recorded however it ends.
pub(super) struct Scorekeeper {
    recorder: Recorder,
    repeats: RepeatWatch,
    /// What the board is known to have become.
    fate: Fate,
    /// A remark that waits for the end of the batch, since on a terminal it would scroll away.
    held_remark: Option<String>,
    resources: Resources,
}

impl Scorekeeper {
    pub(super) fn start(session: &Session, start: &LoadedBoard, resources: Resources) -> Self {
        let board = &start.file.board;
        let fate = if board.is_extinct() { Fate::Extinct } else { Fate::Unsettled };
        let mut record = session.player.record(0);
        record.set_board(start.origin.clone(), board.rule(), board.edges());
        record.fate = Some(fate.name().into());
        let recorder = Recorder::start(session, summary_on_signal);
        recorder.add_record(record);
        let repeats = RepeatWatch::new(board, resources.max_memory);
        Self { recorder, repeats, fate, held_remark: None, resources }
    }

    /// Counts the current generation if `display` shows it.
    pub(super) fn count(
        &mut self,
        life: &Generations,
        display: impl FnOnce() -> io::Result<()>,
    ) -> Result<(), GameError> {
        self.recorder.display_and_update(display, |record| record.generations = life.number())?;
        if life.number() > 0 {
            self.look_for_repeat(life.board())?;
        }
        Ok(())
    }

    fn look_for_repeat(&mut self, board: &Board) -> io::Result<()> {
        if board.is_extinct() {
            self.fate = Fate::Extinct;
        }
        let Some(Repeat { generation, earlier, fate }) = self.repeats.observe(board) else {
            return Ok(());
        };
        self.fate = fate;
        let motion = fate.speed().map(|speed| format!(", moving at {speed}")).unwrap_or_default();
        let (repeat, period) = (describe_repeat(generation, earlier), generation - earlier);
        let remark = format!("{repeat}: period {period}{motion}");
        if !io::stdout().is_terminal() {
            return self.print(&remark);
        }
        self.held_remark = Some(remark);
        self.recorder.display_and_update(|| Ok(()), |record| self.record_fate(record))
    }

    /// Call this before the next question.
    pub(super) fn end_batch(&mut self) -> io::Result<()> {
        self.held_remark.take().map_or(Ok(()), |remark| self.print(&remark))
    }

    /// Says what became of the board, and appends the game to the ledger. Returns that ledger,
    /// unless the player chose to play unrecorded.
    pub(super) fn save(
        mut self,
        life: &Generations,
        prompter: &mut Prompter,
    ) -> Result<Option<Ledger>, GameError> {
        let conclusion = self.conclusion(life);
        self.print(&conclusion)?;
        let ending = if life.board().is_extinct() { Ending::Extinct } else { Ending::Stopped };
        Ok(self.recorder.save(ending, prompter)?)
    }

    fn conclusion(&mut self, life: &Generations) -> String {
        let (board, last) = (life.board(), life.number());
        if board.is_extinct() {
            return format!("After {last} generation, all cells in the board is inactive.");
        }
        if board.is_empty() {
            return "The board is empty for now, but under this rule its cells come back.".into();
        }
        let census = census(board, self.fate.period());
        // The game may have stopped after the board settled, but before it could be seen to repeat.
        if self.fate == Fate::Unsettled && census.changing + census.unnamed == 0 {
            let ahead =
                analyse(board, GENERATIONS_TO_CONFIRM, self.resources, &Progress::default());
            self.fate =
                ahead.ok().filter(|end| end.generation == 0).map_or(self.fate, |end| end.fate);
        }
        let width = terminal::screen_size().map_or(80, |(_, cols)| cols.min(80));
        word_wrap(&format!("Left on the board: {census}."), width).join("\n")
    }

    fn record_fate(&self, record: &mut PlayerRecord) {
        record.fate = Some(self.fate.name().into());
    }

    fn print(&self, line: &str) -> io::Result<()> {
        let display = || io::stdout().write_all(format!("{line}\n\n").as_bytes());
        self.recorder.display_and_update(display, |record| self.record_fate(record))
    }
}
