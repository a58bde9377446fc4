//! An immutable copy of one generation, which can be drawn while the engine computes the next.

use std::sync::Arc;

use crate::board::{Board, Rectangle};

/// A generation and what is known about it. Cheap to clone.
#[derive(Debug, Clone)]
pub(super) struct Snapshot {
    pub(super) generation: u64,
    pub(super) board: Arc<Board>,
    /// The previous generation, if births and deaths are to be shown.
    pub(super) previous: Option<Arc<Board>>,
    pub(super) population: u128,
    pub(super) bounds: Option<Rectangle>,
}

impl Snapshot {
    pub(super) fn new(generation: u64, board: Arc<Board>) -> Self {
        let (population, bounds) = (board.population(), board.bounds());
        Self { generation, board, previous: None, population, bounds }
    }

    /// Whether both are copies of one snapshot. Equal cells are not enough.
    pub(super) fn is(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.board, &other.board)
    }
}
