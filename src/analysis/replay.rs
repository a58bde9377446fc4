//! Computes any generation of a board again, by running copies of it. This is how a period is
//! confirmed, and how the first generation of a fate is found.

use super::compare::{displacement, try_clone};
use crate::engine::board::{Board, Point};
use crate::engine::{Generations, Progress, Resources, StepError};

/// Why the work ended early.
#[derive(Debug, thiserror::Error)]
pub(super) enum Stopped {
    #[error("cancelled")]
    Cancelled,
    #[error(transparent)]
    Step(#[from] StepError),
}

/// A board, and which generation it is.
pub(super) struct Snapshot {
    pub(super) generation: u64,
    pub(super) board: Board,
}

/// The generations that follow from one start.
pub(super) struct Replay<'a> {
    pub(super) start: &'a Board,
    pub(super) resources: Resources,
    /// Shares the caller's cancel flag but not its count, which each small run would reset.
    pub(super) engines: &'a Progress,
}

impl Replay<'_> {
    /// A run that starts from a copy of `board`.
    pub(super) fn run_from(&self, board: &Board) -> Result<Generations, StepError> {
        Ok(Generations::new(try_clone(board)?, self.resources))
    }

    pub(super) fn advance(&self, run: &mut Generations, count: u64) -> Result<(), Stopped> {
        run.advance_watched(count, self.engines)?;
        if self.engines.is_cancelled() { Err(Stopped::Cancelled) } else { Ok(()) }
    }

    fn later(&self, board: &Board, count: u64) -> Result<Board, Stopped> {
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
    /// It is true at `known`. An earlier `checkpoint` may save a run from the start.
    pub(super) fn first_where(
        &self,
        checkpoint: Option<Snapshot>,
        known: Snapshot,
        holds: impl Fn(u64, &Board) -> Result<bool, Stopped>,
    ) -> Result<Snapshot, Stopped> {
        let (mut before, mut after) = match checkpoint {
            Some(checkpoint) if holds(checkpoint.generation, &checkpoint.board)? => {
                (None, checkpoint)
            }
            checkpoint => (checkpoint, known),
        };
        if before.is_none() && holds(0, self.start)? {
            return Ok(Snapshot {
                generation: 0,
                board: try_clone(self.start).map_err(StepError::from)?,
            });
        }
        loop {
            let (from, board) =
                before.as_ref().map_or((0, self.start), |at| (at.generation, &at.board));
            if after.generation - from <= 1 {
                return Ok(after);
            }
            // A power of two is a single jump on the plane.
            let count = 1 << (after.generation - from - 1).ilog2();
            let between = Snapshot { generation: from + count, board: self.later(board, count)? };
            if holds(between.generation, &between.board)? {
                after = between;
            } else {
                before = Some(between);
            }
        }
    }
}

/// The prime factors of `number`, with repeats.
fn prime_factors(mut number: u64) -> Vec<u64> {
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
