//! Notices the first generation of a game that repeats an earlier one.
//!
//! Generations are remembered by their hashes. Hashes can collide, so on a match the earlier
//! generation is computed again from a snapshot and compared cell for cell.

use std::collections::BTreeSet;

use super::{
    Fate,
    compare::{Fingerprint, displacement, fingerprint},
};
use crate::{
    board::Board,
    engine::{Generations, Resources},
};

/// This many of the latest generations are all remembered, and about as many older ones.
const RECENT: u64 = 1 << 15;
const SNAPSHOT_EVERY: u64 = 256;

/// A generation with the same cells as an earlier one.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Repeat {
    pub(crate) generation: u64,
    pub(crate) earlier: u64,
    pub(crate) fate: Fate,
}

/// Follows a board, a generation at a time, in bounded memory.
///
/// A period of more than 32,768 may be noticed some generations late.
#[derive(Debug)]
pub(crate) struct RepeatWatch {
    fingerprint: Fingerprint,
    recent: u64,
    max_memory: u64,
    generation: u64,
    /// Each hash, with its generation.
    seen: BTreeSet<(u64, u64)>,
    /// The start and two recent generations. Emptied once a repeat has been found.
    snapshots: Vec<(u64, Board)>,
}

impl RepeatWatch {
    /// Starts at generation 0. With no room in `max_memory` for copies, it notices nothing.
    pub(crate) fn new(board: &Board, max_memory: u64) -> Self {
        Self::with(board, fingerprint, RECENT, max_memory)
    }

    pub(super) fn with(
        board: &Board,
        fingerprint: Fingerprint,
        recent: u64,
        max_memory: u64,
    ) -> Self {
        let (seen, snapshots) = (BTreeSet::from([(fingerprint(board), 0)]), Vec::new());
        let mut watch = Self { fingerprint, recent, max_memory, generation: 0, seen, snapshots };
        watch.take_snapshot(board);
        watch
    }

    /// Takes the next generation. Only the first to repeat an earlier one gives a [`Repeat`].
    pub(crate) fn observe(&mut self, board: &Board) -> Option<Repeat> {
        if self.snapshots.is_empty() {
            return None;
        }
        self.generation += 1;
        let hash = (self.fingerprint)(board);
        let mut candidates = self.seen.range((hash, 0)..=(hash, u64::MAX));
        let repeat = candidates.find_map(|&(_, earlier)| self.confirm(earlier, board));
        match repeat {
            Some(_) => (self.seen, self.snapshots) = Default::default(),
            None => self.remember(hash, board),
        }
        repeat
    }

    fn confirm(&self, earlier: u64, board: &Board) -> Option<Repeat> {
        let (taken, snapshot) = self.snapshots.iter().rfind(|(taken, _)| *taken <= earlier)?;
        let resources = Resources { max_memory: self.max_memory, ..Resources::default() };
        let copy = snapshot.try_clone(self.max_memory, self.bytes_held(board)).ok()?;
        let mut replay = Generations::new(copy, resources);
        replay.advance(earlier - taken).ok()?;
        let shift = displacement(replay.board(), board)?;
        let fate = Fate::repeating(board, self.generation - earlier, shift);
        Some(Repeat { generation: self.generation, earlier, fate })
    }

    fn remember(&mut self, hash: u64, board: &Board) {
        let now = self.generation;
        self.seen.insert((hash, now));
        if now.is_multiple_of(self.recent) {
            let spacing = (now / self.recent).next_power_of_two();
            self.seen.retain(|&(_, then)| now - then < self.recent || then.is_multiple_of(spacing));
        }
        if now.is_multiple_of(SNAPSHOT_EVERY) {
            if self.snapshots.len() == 3 {
                self.snapshots.remove(1);
            }
            self.take_snapshot(board);
        }
    }

    /// Takes none unless that leaves room for the copy that confirms a repeat.
    fn take_snapshot(&mut self, board: &Board) {
        let spare = self.snapshots.last().map_or(0, |(_, last)| last.heap_bytes());
        let copy = board.try_clone(self.max_memory, self.bytes_held(board) + spare);
        self.snapshots.extend(copy.map(|copy| (self.generation, copy)));
    }

    /// The memory that the snapshots and the game's own `board` take.
    fn bytes_held(&self, board: &Board) -> u64 {
        self.snapshots.iter().map(|(_, held)| held).chain([board]).map(Board::heap_bytes).sum()
    }

    #[cfg(test)]
    pub(super) fn remembered(&self) -> usize {
        self.seen.len() + self.snapshots.len()
    }
}

/// Such as `Generation 2 repeats the initial state`.
pub(crate) fn describe_repeat(generation: u64, earlier: u64) -> String {
    match earlier {
        0 => format!("Generation {generation} repeats the initial state"),
        _ => format!("Generation {generation} repeats generation {earlier}"),
    }
}
