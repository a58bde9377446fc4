//! Any generation of one board, forwards or back, from checkpoints in bounded memory.

use std::{
    collections::BTreeMap,
    sync::{Arc, Mutex},
};

use crate::{
    engine::{Generations, Progress, Resources, StepError, board::Board},
    terminal::signals::lock,
    viewer::snapshot::Snapshot,
};

pub(super) const MAX_CHECKPOINTS: usize = 100;
const MAX_BYTES: u64 = 128 << 20;

#[derive(Debug)]
pub(super) struct Checkpoints {
    pub(super) origin: Snapshot,
    resources: Resources,
    /// Later generations: many near the last one asked for, and ever fewer further off.
    pub(super) boards: BTreeMap<u64, Arc<Board>>,
    /// An engine, and the generation that it counts from. It is kept for what it has learnt.
    engine: Option<(u64, Generations)>,
}

/// Lets another thread follow a journey of several legs, and call it off.
#[derive(Debug, Default)]
pub(super) struct JumpProgress(Mutex<(u64, Arc<Progress>)>);

impl JumpProgress {
    pub(super) fn reached(&self) -> u64 {
        let (start, progress) = &*lock(&self.0);
        start + progress.done()
    }

    pub(super) fn cancel(&self) {
        lock(&self.0).1.cancel();
    }

    pub(super) fn is_cancelled(&self) -> bool {
        lock(&self.0).1.is_cancelled()
    }

    fn start_stage(&self, start: u64) -> Option<Arc<Progress>> {
        let mut leg = lock(&self.0);
        (!leg.1.is_cancelled()).then(|| {
            *leg = (start, Arc::default());
            Arc::clone(&leg.1)
        })
    }
}

impl Checkpoints {
    pub(super) fn new(origin: Snapshot, resources: Resources) -> Self {
        Self { origin, resources, boards: BTreeMap::new(), engine: None }
    }

    /// Generation `target`, with the one before if `with_changes`. `None` if it was called off.
    pub(super) fn snapshot_at(
        &mut self,
        target: u64,
        with_previous: bool,
        progress: &JumpProgress,
    ) -> Result<Option<Snapshot>, StepError> {
        if target <= self.origin.generation {
            return Ok(Some(self.origin.clone()));
        }
        let previous = if with_previous { self.board_at(target - 1, progress)? } else { None };
        let board = self.board_at(target, progress)?;
        Ok(board.map(|board| Snapshot { previous, ..Snapshot::new(target, board) }))
    }

    /// Goes in legs of falling powers of two, which suit HashLife, and which leave checkpoints
    /// close behind `goal` for the next steps back.
    fn board_at(
        &mut self,
        goal: u64,
        progress: &JumpProgress,
    ) -> Result<Option<Arc<Board>>, StepError> {
        let nearest = self.boards.range(..=goal).next_back();
        let (&at, board) = nearest.unwrap_or((&self.origin.generation, &self.origin.board));
        let (mut at, mut board) = (at, Arc::clone(board));
        while at < goal {
            self.engine
                .take_if(|(start, engine)| !(at..goal).contains(&(*start + engine.number())));
            let (start, engine) = self.engine.get_or_insert_with(|| {
                (at, Generations::new(Board::clone(&board), self.resources))
            });
            let from = *start + engine.number();
            let Some(progress) = progress.start_stage(from) else { return Ok(None) };
            engine.advance_watched(1 << (goal - from).ilog2(), &progress)?;
            if progress.is_cancelled() {
                return Ok(None);
            }
            (at, board) = (*start + engine.number(), Arc::new(engine.board().clone()));
            self.boards.insert(at, Arc::clone(&board));
            self.evict(at);
        }
        Ok(Some(board))
    }

    /// Drops the checkpoints that leave the smallest gaps for their distance from `present`.
    fn evict(&mut self, present: u64) {
        let max_bytes = MAX_BYTES.min(self.resources.max_memory / 4);
        while self.boards.len() > MAX_CHECKPOINTS
            || self.boards.values().map(|board| board.heap_bytes()).sum::<u64>() > max_bytes
        {
            let first = [self.origin.generation].into_iter();
            let numbers: Vec<_> = first.chain(self.boards.keys().copied()).collect();
            let worth = |index: &usize| {
                let next = numbers.get(index + 1).unwrap_or(&numbers[*index]);
                (next - numbers[index - 1]) as f64 / numbers[*index].abs_diff(present) as f64
            };
            let others = (1..numbers.len()).filter(|&index| numbers[index] != present);
            let Some(least) = others.min_by(|a, b| worth(a).total_cmp(&worth(b))) else { return };
            self.boards.remove(&numbers[least]);
        }
    }
}
