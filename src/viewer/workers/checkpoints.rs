//! Computes any generation of a board, earlier or later, from checkpoints kept in bounded memory.

use std::{
    collections::BTreeMap,
    sync::{Arc, Mutex},
};

use crate::{
    engine::{Cancel, Generations, Progress, Resources, StepError, board::Board},
    terminal::signals::lock,
    viewer::snapshot::Snapshot,
};

pub(super) const MAX_CHECKPOINTS: usize = 100;
const MAX_BYTES: u64 = 128 << 20;

#[derive(Debug)]
pub(super) struct Checkpoints {
    pub(super) start: Snapshot,
    resources: Resources,
    /// The checkpoints: many near the last generation requested, and fewer further from it.
    pub(super) boards: BTreeMap<u64, Arc<Board>>,
    /// The generation that the engine started from, and the engine. It is reused for its caches.
    engine: Option<(u64, Generations)>,
}

/// Lets another thread follow a jump: the current stage's first generation, and its progress.
#[derive(Debug, Default)]
pub(super) struct JumpProgress(Mutex<(u64, Arc<Progress>)>);

impl JumpProgress {
    pub(super) fn reached(&self) -> u64 {
        let (start, progress) = &*lock(&self.0);
        start + progress.done()
    }
}

impl Checkpoints {
    pub(super) fn new(start: Snapshot, resources: Resources) -> Self {
        Self { start, resources, boards: BTreeMap::new(), engine: None }
    }

    /// Generation `target`, with the one before it if `with_previous`. `None` if cancelled.
    pub(super) fn snapshot_at(
        &mut self,
        target: u64,
        with_previous: bool,
        cancel: &Cancel,
        jump: &JumpProgress,
    ) -> Result<Option<Snapshot>, StepError> {
        if target <= self.start.generation {
            return Ok(Some(self.start.clone()));
        }
        let previous = if with_previous { self.board_at(target - 1, cancel, jump)? } else { None };
        let board = self.board_at(target, cancel, jump)?;
        Ok(board.map(|board| Snapshot { previous, ..Snapshot::new(target, board) }))
    }

    /// Advances in stages of decreasing powers of two. These suit HashLife, and leave checkpoints
    /// just before `target` for stepping back.
    fn board_at(
        &mut self,
        target: u64,
        cancel: &Cancel,
        jump: &JumpProgress,
    ) -> Result<Option<Arc<Board>>, StepError> {
        let nearest = self.boards.range(..=target).next_back();
        let (&at, board) = nearest.unwrap_or((&self.start.generation, &self.start.board));
        let (mut at, mut board) = (at, Arc::clone(board));
        while at < target {
            self.engine
                .take_if(|(start, engine)| !(at..target).contains(&(*start + engine.number())));
            let (start, engine) = self.engine.get_or_insert_with(|| {
                (at, Generations::new(Board::clone(&board), self.resources))
            });
            let from = *start + engine.number();
            let progress = Arc::new(Progress::new(cancel.clone()));
            *lock(&jump.0) = (from, Arc::clone(&progress));
            engine.advance_watched(1 << (target - from).ilog2(), &progress)?;
            if cancel.is_cancelled() {
                return Ok(None);
            }
            (at, board) = (*start + engine.number(), Arc::new(engine.board().clone()));
            self.boards.insert(at, Arc::clone(&board));
            self.evict(at);
        }
        Ok(Some(board))
    }

    /// Drops checkpoints until they fit the limits. First to go is the one whose removal leaves the
    /// smallest gap, relative to its distance from `current`.
    fn evict(&mut self, current: u64) {
        let max_bytes = MAX_BYTES.min(self.resources.max_memory / 4);
        while self.boards.len() > MAX_CHECKPOINTS
            || self.boards.values().map(|board| board.heap_bytes()).sum::<u64>() > max_bytes
        {
            let first = [self.start.generation].into_iter();
            let numbers: Vec<_> = first.chain(self.boards.keys().copied()).collect();
            let value = |index: &usize| {
                let next = numbers.get(index + 1).unwrap_or(&numbers[*index]);
                (next - numbers[index - 1]) as f64 / numbers[*index].abs_diff(current) as f64
            };
            let others = (1..numbers.len()).filter(|&index| numbers[index] != current);
            let Some(least) = others.min_by(|a, b| value(a).total_cmp(&value(b))) else { return };
            self.boards.remove(&numbers[least]);
        }
    }
}
