//! A limit on work, counted in steps and not by the clock, so that answers never vary.

use crate::engine::Progress;

/// The work ran out, or was cancelled.
#[derive(Debug)]
pub(super) struct OverBudget;

/// The work that may still be done. A unit is about as much as stepping 64 cells.
pub(super) struct Budget<'a> {
    left: u64,
    progress: &'a Progress,
}

impl<'a> Budget<'a> {
    pub(super) fn new(units: u64, progress: &'a Progress) -> Self {
        Self { left: units, progress }
    }

    pub(super) fn left(&self) -> u64 {
        self.left
    }

    pub(super) fn spend(&mut self, units: usize) -> Result<(), OverBudget> {
        self.left = self.left.checked_sub(units as u64).ok_or(OverBudget)?;
        if self.progress.is_cancelled() { Err(OverBudget) } else { Ok(()) }
    }
}
