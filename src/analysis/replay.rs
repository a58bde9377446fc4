//! Computes any generation of a board again, by running copies of it. This is how a period is
//! confirmed, and how the first generation of a fate is found.

use super::compare::displacement;
use crate::{
    board::{Board, CopyError, Point},
    engine::{Generations, Progress, Resources, StepError},
};

/// Why a fate could not be looked for.
#[derive(Debug, thiserror::Error)]
pub(crate) enum AnalysisError {
    #[error(transparent)]
    Step(#[from] StepError),
    #[error(transparent)]
    Copy(#[from] CopyError),
}

/// Why the work ended early.
#[derive(Debug, thiserror::Error)]
pub(super) enum Stopped {
    #[error("cancelled")]
    Cancelled,
    #[error(transparent)]
    Failed(#[from] AnalysisError),
}

/// A board, and which generation it is.
pub(super) struct Snapshot {
    pub(super) generation: u64,
    pub(super) board: Board,
}

/// The generations that follow from one start.
#[derive(Clone, Copy)]
pub(super) struct Replay<'a> {
    pub(super) start: &'a Board,
    resources: Resources,
    /// Shares the caller's cancel flag but not its count, which each small run would reset.
    pub(super) engines: &'a Progress,
    /// How many boards the caller holds, besides the start.
    held: u64,
}

impl<'a> Replay<'a> {
    pub(super) fn new(start: &'a Board, resources: Resources, engines: &'a Progress) -> Self {
        Self { start, resources, engines, held: 0 }
    }

    /// The same replay, for a caller that holds `boards` more.
    pub(super) fn holding(self, boards: u64) -> Self {
        Self { held: self.held + boards, ..self }
    }

    /// A copy, if it fits in the memory limit. The boards that are held count as being of its size.
    pub(super) fn copy(&self, board: &Board) -> Result<Board, Stopped> {
        let limit = self.resources.max_memory;
        let room = limit.saturating_sub(self.start.heap_bytes()) / (self.held + 1);
        Ok(board.try_clone(limit, limit - room).map_err(AnalysisError::from)?)
    }

    /// A run that starts from a copy of `board`.
    pub(super) fn run_from(&self, board: &Board) -> Result<Generations, Stopped> {
        Ok(Generations::new(self.copy(board)?, self.resources))
    }

    pub(super) fn advance(&self, run: &mut Generations, count: u64) -> Result<(), Stopped> {
        run.advance_watched(count, self.engines).map_err(AnalysisError::from)?;
        if self.engines.is_cancelled() { Err(Stopped::Cancelled) } else { Ok(()) }
    }

    pub(super) fn later(&self, board: &Board, count: u64) -> Result<Board, Stopped> {
        let mut run = self.run_from(board)?;
        self.advance(&mut run, count)?;
        Ok(run.into_board())
    }

    /// How far `board` has moved after `count` generations, if it then has the same shape.
    pub(super) fn shift_after(&self, board: &Board, count: u64) -> Result<Option<Point>, Stopped> {
        Ok(displacement(board, &self.later(board, count)?))
    }

    /// The least period of `board` and its shift in that time, if it repeats after `multiple`.
    pub(super) fn least_period(
        &self,
        board: &Board,
        multiple: u64,
    ) -> Result<Option<(u64, Point)>, Stopped> {
        let Some(mut shift) = self.shift_after(board, multiple)? else { return Ok(None) };
        let mut period = multiple;
        for factor in prime_factors(multiple) {
            if let Some(shorter) = self.shift_after(board, period / factor)? {
                (period, shift) = (period / factor, shorter);
            }
        }
        Ok(Some((period, shift)))
    }

    /// Binary search for the first generation at which `holds` is true. Once true, it must stay so.
    ///
    /// It is true at `known`. An earlier `checkpoint` may save a run from the start. `holds` is
    /// given a replay that counts the boards held meanwhile.
    pub(super) fn first_where(
        &self,
        checkpoint: Option<Snapshot>,
        known: Snapshot,
        holds: impl Fn(Self, u64, &Board) -> Result<bool, Stopped>,
    ) -> Result<Snapshot, Stopped> {
        let (mut before, mut after) = match checkpoint {
            Some(checkpoint)
                if holds(self.holding(2), checkpoint.generation, &checkpoint.board)? =>
            {
                (None, checkpoint)
            }
            checkpoint => (checkpoint, known),
        };
        if before.is_none() && holds(self.holding(1), 0, self.start)? {
            return Ok(Snapshot { generation: 0, board: self.holding(1).copy(self.start)? });
        }
        loop {
            let (from, board) =
                before.as_ref().map_or((0, self.start), |at| (at.generation, &at.board));
            if after.generation - from <= 1 {
                return Ok(after);
            }
            // A power of two is a single jump on the plane.
            let count = 1 << (after.generation - from - 1).ilog2();
            let replay = self.holding(1 + u64::from(before.is_some()));
            let between = Snapshot { generation: from + count, board: replay.later(board, count)? };
            if holds(replay.holding(1), between.generation, &between.board)? {
                after = between;
            } else {
                before = Some(between);
            }
        }
    }
}

/// The prime factors of `number`, with repeats.
pub(super) fn prime_factors(mut number: u64) -> Vec<u64> {
    let (mut factors, mut factor) = (Vec::new(), 2);
    while factor * factor <= number {
        if number.is_multiple_of(factor) {
            factors.push(factor);
            number /= factor;
        } else {
            factor += 1;
        }
    }
    factors.extend((number > 1).then_some(number));
    factors
}
