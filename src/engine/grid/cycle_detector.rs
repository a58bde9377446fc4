//! Detects that the whole grid repeats, by comparing its cells with a saved copy.
//!
//! The copy is renewed at ever longer intervals (Brent's method), so any period is found within a
//! few times the generations that it takes to appear.

use super::Progress;
use crate::engine::board::Grid;

/// Most runs end before this generation, and so never pay for a copy.
const FIRST_COPY: u64 = 1024;
/// How much is copied between checks for cancellation.
const WORDS_AT_A_TIME: usize = 1 << 18;

#[derive(Debug)]
pub(super) struct CycleDetector {
    saved: Vec<u64>,
    saved_at: u64,
    /// A word that differed last time. It usually still does, which spares the rest.
    last_difference: usize,
}

impl CycleDetector {
    /// Ready for `count` generations of `grid`. `None` if there is no memory for that.
    pub(super) fn new(grid: &Grid, count: u64) -> Option<Self> {
        let mut saved = Vec::new();
        if count > 2 * FIRST_COPY {
            saved.try_reserve_exact(grid.words().len()).ok()?;
        }
        Some(Self { saved, saved_at: 0, last_difference: 0 })
    }

    /// A number of generations after which `grid` is sure to be the same again, if one is known.
    pub(super) fn period(&mut self, grid: &Grid, now: u64, progress: &Progress) -> Option<u64> {
        let words = grid.words();
        if self.saved.len() == words.len() && self.matches(words) {
            return Some(now - self.saved_at);
        }
        if self.saved.capacity() > 0 && now >= FIRST_COPY.max(self.saved_at.saturating_mul(2)) {
            self.saved.clear();
            for part in words.chunks(WORDS_AT_A_TIME).take_while(|_| !progress.is_cancelled()) {
                self.saved.extend_from_slice(part);
            }
            self.saved_at = now;
        }
        None
    }

    /// Stops looking, once the period is known.
    pub(super) fn stop(&mut self) {
        self.saved = Vec::new();
    }

    fn matches(&mut self, words: &[u64]) -> bool {
        let mut indices = (self.last_difference..words.len()).chain(0..self.last_difference);
        let difference = indices.find(|&index| words[index] != self.saved[index]);
        self.last_difference = difference.unwrap_or(0);
        difference.is_none()
    }
}
