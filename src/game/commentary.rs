//! What the game says about its board: when it begins to repeat, and what is left at the end.

use crate::{
    analysis::{Fate, Repeat, RepeatWatch, analyse, census},
    engine::{Progress, Resources, board::Board},
    text::word_wrap,
};

/// Long enough for the objects that a census can name to come round.
const GENERATIONS_TO_CONFIRM: u64 = 256;

#[derive(Debug)]
pub(crate) struct Commentary {
    watch: RepeatWatch,
    fate: Fate,
}

impl Commentary {
    pub(crate) fn new(start: &Board) -> Self {
        let fate = if has_died_out(start) { Fate::Extinct } else { Fate::Unsettled };
        Self { watch: RepeatWatch::new(start), fate }
    }

    /// What the board is known to have become.
    pub(crate) fn fate(&self) -> Fate {
        self.fate
    }

    /// Takes each next generation. Has a line for the first that repeats an earlier one.
    pub(crate) fn remark_on(&mut self, board: &Board) -> Option<String> {
        if has_died_out(board) {
            self.fate = Fate::Extinct;
        }
        let Repeat { generation, earlier, fate } = self.watch.observe(board)?;
        self.fate = fate;
        let motion = fate.speed().map(|speed| format!(", moving at {speed}")).unwrap_or_default();
        let period = generation - earlier;
        Some(format!("{}: period {period}{motion}", describe_repeat(generation, earlier)))
    }

    /// Names what is left on the last board shown.
    pub(crate) fn sum_up(&mut self, board: &Board) -> String {
        let census = census(board, self.fate.period());
        // The game may have stopped after the board settled, but before it could be seen to repeat.
        if self.fate == Fate::Unsettled && census.changing + census.unnamed == 0 {
            let ahead =
                analyse(board, GENERATIONS_TO_CONFIRM, Resources::default(), &Progress::default());
            self.fate =
                ahead.ok().filter(|end| end.generation == 0).map_or(self.fate, |end| end.fate);
        }
        word_wrap(&format!("Left on the board: {census}."), 80).join("\n")
    }
}

/// Under a rule with B0, an empty board comes back to life.
fn has_died_out(board: &Board) -> bool {
    board.is_empty() && !board.rule().has_b0()
}

/// Such as `Generation 2 repeats the initial state`.
pub(crate) fn describe_repeat(generation: u64, earlier: u64) -> String {
    match earlier {
        0 => format!("Generation {generation} repeats the initial state"),
        _ => format!("Generation {generation} repeats generation {earlier}"),
    }
}
