//! Detects that the whole board repeats, by comparing its memory with a saved copy.
//!
//! The copy is renewed at ever longer intervals (Brent's method), so any period is found within a
//! few times the generations that it takes to appear.

use crate::engine::Progress;

/// Most runs end before this generation, and so never pay for a copy.
const FIRST_COPY: u64 = 1024;
/// How much is copied between checks for cancellation.
const BYTES_AT_A_TIME: usize = 2 << 20;

/// `T` is a part of the board, such as a word.
#[derive(Debug)]
pub(super) struct CycleDetector<T> {
    /// A later copy would have too little of the run left to save.
    last_copy: u64,
    saved: Vec<T>,
    saved_at: u64,
    /// A part that differed last time. It usually still does, which spares the rest.
    last_difference: usize,
}

impl<T: Clone + PartialEq> CycleDetector<T> {
    /// Ready for `count` generations, with room for `len` parts. `None` if there is no memory for them.
    pub(super) fn new(len: usize, count: u64) -> Option<Self> {
        let (last_copy, mut saved) = (count / 2, Vec::new());
        if last_copy >= FIRST_COPY {
            saved.try_reserve_exact(len).ok()?;
        }
        Some(Self { last_copy, saved, saved_at: 0, last_difference: 0 })
    }

    /// A number of generations after which `board` is sure to be the same again, if one is known.
    pub(super) fn period(&mut self, board: &[T], now: u64, progress: &Progress) -> Option<u64> {
        if !self.saved.is_empty() && self.saved.len() == board.len() && self.matches(board) {
            return Some(now - self.saved_at);
        }
        if (FIRST_COPY.max(self.saved_at.saturating_mul(2))..=self.last_copy).contains(&now) {
            self.saved.clear();
            self.saved.try_reserve_exact(board.len()).ok()?;
            let pieces = board.chunks(BYTES_AT_A_TIME / size_of::<T>());
            for piece in pieces.take_while(|_| !progress.is_cancelled()) {
                self.saved.extend_from_slice(piece);
            }
            self.saved_at = now;
        }
        None
    }

    /// Stops looking, once the period is known.
    pub(super) fn stop(&mut self) {
        (self.last_copy, self.saved) = (0, Vec::new());
    }

    fn matches(&mut self, board: &[T]) -> bool {
        let mut indices = (self.last_difference..board.len()).chain(0..self.last_difference);
        let difference = indices.find(|&index| board[index] != self.saved[index]);
        self.last_difference = difference.unwrap_or(0);
        difference.is_none()
    }
}
