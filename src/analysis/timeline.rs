//! Moves to and fro among a board's generations, by running copies of it.

use super::likeness::{copy, displacement};
use crate::engine::{Generations, Progress, Resources, StepError, board::Board};

/// The rows and columns by which a board has moved.
type Shift = (i64, i64);

/// Why the work ended early.
#[derive(Debug, thiserror::Error)]
pub(super) enum Halt {
    #[error("cancelled")]
    Cancelled,
    #[error(transparent)]
    Step(#[from] StepError),
}

/// A board, and which generation it is.
pub(super) struct Moment {
    pub(super) generation: u64,
    pub(super) board: Board,
}

/// The generations that follow from one start.
pub(super) struct Timeline<'a> {
    pub(super) start: &'a Board,
    pub(super) resources: Resources,
    /// Cancels the engines, whose reports of each small run would mislead a progress bar.
    pub(super) engines: &'a Progress,
}

impl Timeline<'_> {
    /// A run that starts from a copy of `board`.
    pub(super) fn branch(&self, board: &Board) -> Result<Generations, StepError> {
        Ok(Generations::new(copy(board)?, self.resources))
    }

    pub(super) fn advance(&self, run: &mut Generations, count: u64) -> Result<(), Halt> {
        run.advance_watched(count, self.engines)?;
        if self.engines.is_cancelled() { Err(Halt::Cancelled) } else { Ok(()) }
    }

    fn later(&self, board: &Board, count: u64) -> Result<Board, Halt> {
        let mut run = self.branch(board)?;
        self.advance(&mut run, count)?;
        Ok(run.into_board())
    }

    /// How far `board` has moved after `count` generations, if it then has the same cells.
    pub(super) fn returns(&self, board: &Board, count: u64) -> Result<Option<Shift>, Halt> {
        Ok(displacement(board, &self.later(board, count)?))
    }

    /// The least period of `board` and its move in that time, if it returns after `multiple`.
    pub(super) fn least_period(
        &self,
        board: &Board,
        multiple: u64,
    ) -> Result<Option<(u64, Shift)>, Halt> {
        let Some(mut shift) = self.returns(board, multiple)? else { return Ok(None) };
        let mut period = multiple;
        for factor in prime_factors(multiple) {
            if let Some(shorter) = self.returns(board, period / factor)? {
                (period, shift) = (period / factor, shorter);
            }
        }
        Ok(Some((period, shift)))
    }

    /// The first generation of which something `holds` that, once true, stays true.
    ///
    /// It holds of `known`. `waypoint` is an earlier generation that may save going from the start.
    pub(super) fn first(
        &self,
        waypoint: Option<Moment>,
        known: Moment,
        holds: impl Fn(u64, &Board) -> Result<bool, Halt>,
    ) -> Result<Moment, Halt> {
        let (mut before, mut after) = match waypoint {
            Some(waypoint) if holds(waypoint.generation, &waypoint.board)? => (None, waypoint),
            waypoint => (waypoint, known),
        };
        if before.is_none() && holds(0, self.start)? {
            return Ok(Moment { generation: 0, board: copy(self.start).map_err(StepError::from)? });
        }
        loop {
            let (from, board) =
                before.as_ref().map_or((0, self.start), |at| (at.generation, &at.board));
            if after.generation - from <= 1 {
                return Ok(after);
            }
            // A power of two is a single jump on the plane.
            let count = 1 << (after.generation - from - 1).ilog2();
            let between = Moment { generation: from + count, board: self.later(board, count)? };
            if holds(between.generation, &between.board)? {
                after = between;
            } else {
                before = Some(between);
            }
        }
    }
}

/// Each as often as it divides `number`.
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
