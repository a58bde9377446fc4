//! Undo and redo, in bounded memory.

use std::{collections::VecDeque, mem};

use crate::viewer::snapshot::Snapshot;

const MAX_EDITS: usize = 1000;
const MAX_BYTES: u64 = 128 << 20;

/// A board as it was opened or last edited, and how far it has run since.
#[derive(Debug, Clone)]
pub(in crate::viewer) struct Version {
    pub(in crate::viewer) origin: Snapshot,
    pub(in crate::viewer) shown: Snapshot,
}

impl Version {
    pub(super) fn new(origin: Snapshot) -> Self {
        Self { shown: origin.clone(), origin }
    }

    fn bytes(&self) -> u64 {
        let shown = (!self.shown.is(&self.origin)).then_some(&self.shown.board);
        let boards = [Some(&self.origin.board), shown, self.shown.previous.as_ref()];
        boards.into_iter().flatten().map(|board| board.heap_bytes()).sum()
    }
}

#[derive(Debug, Default)]
pub(super) struct History {
    undo: VecDeque<Version>,
    redo: Vec<Version>,
}

impl History {
    /// Keeps what an edit is about to replace. However large it is, the last edit can be undone.
    pub(super) fn remember(&mut self, version: Version) {
        self.redo.clear();
        self.undo.push_back(version);
        let mut bytes: u64 = self.undo.iter().map(Version::bytes).sum();
        while self.undo.len() > MAX_EDITS || (bytes > MAX_BYTES && self.undo.len() > 1) {
            bytes -= self.undo.pop_front().map_or(0, |oldest| oldest.bytes());
        }
    }

    /// Says whether there was anything to undo.
    pub(super) fn undo(&mut self, present: &mut Version) -> bool {
        self.undo.pop_back().map(|past| self.redo.push(mem::replace(present, past))).is_some()
    }

    /// Says whether there was anything to redo.
    pub(super) fn redo(&mut self, present: &mut Version) -> bool {
        self.redo.pop().map(|future| self.undo.push_back(mem::replace(present, future))).is_some()
    }
}
