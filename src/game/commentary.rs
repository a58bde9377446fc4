//! Prints what the game says about its board: when it begins to repeat, and what is left at the
//! end. The fate that each line reports goes into the game's record.

use std::io::{self, IsTerminal, Write};

use crate::{
    analysis::{Fate, Repeat, RepeatWatch, analyse, census, describe_repeat},
    board::Board,
    engine::{Generations, Progress, Resources},
    ledger::{Ending, PlayerRecord, recorder::Recorder},
    terminal,
    text::word_wrap,
};

/// Enough generations for every object that a census can name to repeat.
const GENERATIONS_TO_CONFIRM: u64 = 256;

pub(crate) struct Commentary {
    repeats: RepeatWatch,
    /// What the board is known to have become.
    fate: Fate,
    /// A remark that waits for the end of the batch, since on a terminal it would scroll away.
    held_remark: Option<String>,
    max_memory: u64,
}

impl Commentary {
    pub(crate) fn new(start: &Board, max_memory: u64) -> Self {
        let fate = if start.is_extinct() { Fate::Extinct } else { Fate::Unsettled };
        Self { repeats: RepeatWatch::new(start, max_memory), fate, held_remark: None, max_memory }
    }

    /// Call this with each new generation. It announces the first that repeats an earlier one.
    pub(crate) fn observe(&mut self, board: &Board, recorder: &Recorder) -> io::Result<()> {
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
            return self.print(&remark, recorder);
        }
        self.held_remark = Some(remark);
        recorder.display_and_update(|| Ok(()), |record| self.record_fate(record))
    }

    /// Call this before the next question.
    pub(crate) fn end_batch(&mut self, recorder: &Recorder) -> io::Result<()> {
        self.held_remark.take().map_or(Ok(()), |remark| self.print(&remark, recorder))
    }

    /// Says that every cell is dead, or else names what is left on the board.
    pub(crate) fn conclude(
        mut self,
        life: &Generations,
        recorder: &Recorder,
    ) -> io::Result<Ending> {
        let (board, last) = (life.board(), life.number());
        if board.is_extinct() {
            let line = format!("After {last} generation, all cells in the board is inactive.");
            return self.print(&line, recorder).map(|()| Ending::Extinct);
        }
        if board.is_empty() {
            let line = "The board is empty for now, but under this rule its cells come back.";
            return self.print(line, recorder).map(|()| Ending::Stopped);
        }
        let census = census(board, self.fate.period());
        // The game may have stopped after the board settled, but before it could be seen to repeat.
        if self.fate == Fate::Unsettled && census.changing + census.unnamed == 0 {
            let resources = Resources { max_memory: self.max_memory, ..Resources::default() };
            let ahead = analyse(board, GENERATIONS_TO_CONFIRM, resources, &Progress::default());
            self.fate =
                ahead.ok().filter(|end| end.generation == 0).map_or(self.fate, |end| end.fate);
        }
        let width = terminal::screen_size().map_or(80, |(_, cols)| cols.min(80));
        let lines = word_wrap(&format!("Left on the board: {census}."), width).join("\n");
        self.print(&lines, recorder).map(|()| Ending::Stopped)
    }

    pub(crate) fn record_fate(&self, record: &mut PlayerRecord) {
        record.fate = Some(self.fate.name().into());
    }

    fn print(&self, line: &str, recorder: &Recorder) -> io::Result<()> {
        let display = || io::stdout().write_all(format!("{line}\n\n").as_bytes());
        recorder.display_and_update(display, |record| self.record_fate(record))
    }
}
