//! A limit on work, counted in steps and not by the clock, so that answers never vary.

use crate::engine::Progress;

/// The work ran out, or was cancelled.
#[derive(Debug)]
pub(in crate::analysis) struct OverBudget;

/// The outcome of work that has a [`Budget`].
pub(super) type Budgeted<T> = Result<T, OverBudget>;

/// The work that may still be done. A unit is about as much as stepping 64 cells.
pub(in crate::analysis) struct Budget<'a> {
    pub(super) left: u64,
    progress: &'a Progress,
}

impl<'a> Budget<'a> {
    pub(in crate::analysis) fn new(units: u64, progress: &'a Progress) -> Self {
        Self { left: units, progress }
    }

    pub(in crate::analysis) fn spend(&mut self, units: usize) -> Budgeted<()> {
        self.left = self.left.checked_sub(units as u64).ok_or(OverBudget)?;
        if self.progress.is_cancelled() { Err(OverBudget) } else { Ok(()) }
    }
}
