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
pub(super) struct Timeline {
    pub(super) origin: Snapshot,
    resources: Resources,
    /// Later generations: many near the last one asked for, and ever fewer further off.
    pub(super) checkpoints: BTreeMap<u64, Arc<Board>>,
    /// An engine, and the generation that it counts from. It is kept for what it has learnt.
    engine: Option<(u64, Generations)>,
}

/// Lets another thread follow a journey of several legs, and call it off.
#[derive(Debug, Default)]
pub(super) struct Journey(Mutex<(u64, Arc<Progress>)>);

impl Journey {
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

    fn begin_leg(&self, start: u64) -> Option<Arc<Progress>> {
        let mut leg = lock(&self.0);
        (!leg.1.is_cancelled()).then(|| {
            *leg = (start, Arc::default());
            Arc::clone(&leg.1)
        })
    }
}

impl Timeline {
    pub(super) fn new(origin: Snapshot, resources: Resources) -> Self {
        Self { origin, resources, checkpoints: BTreeMap::new(), engine: None }
    }

    /// Generation `target`, with the one before if `with_changes`. `None` if it was called off.
    pub(super) fn reach(
        &mut self,
        target: u64,
        with_changes: bool,
        journey: &Journey,
    ) -> Result<Option<Snapshot>, StepError> {
        if target <= self.origin.generation {
            return Ok(Some(self.origin.clone()));
        }
        let previous = if with_changes { self.walk(target - 1, journey)? } else { None };
        let board = self.walk(target, journey)?;
        Ok(board.map(|board| Snapshot { previous, ..Snapshot::new(target, board) }))
    }

    /// Goes in legs of falling powers of two, which suit HashLife, and which leave checkpoints
    /// close behind `goal` for the next steps back.
    fn walk(&mut self, goal: u64, journey: &Journey) -> Result<Option<Arc<Board>>, StepError> {
        let nearest = self.checkpoints.range(..=goal).next_back();
        let (&at, board) = nearest.unwrap_or((&self.origin.generation, &self.origin.board));
        let (mut at, mut board) = (at, Arc::clone(board));
        while at < goal {
            self.engine
                .take_if(|(start, engine)| !(at..goal).contains(&(*start + engine.number())));
            let (start, engine) = self.engine.get_or_insert_with(|| {
                (at, Generations::new(Board::clone(&board), self.resources))
            });
            let from = *start + engine.number();
            let Some(progress) = journey.begin_leg(from) else { return Ok(None) };
            engine.advance_watched(1 << (goal - from).ilog2(), &progress)?;
            if progress.is_cancelled() {
                return Ok(None);
            }
            (at, board) = (*start + engine.number(), Arc::new(engine.board().clone()));
            self.checkpoints.insert(at, Arc::clone(&board));
            self.thin_out(at);
        }
        Ok(Some(board))
    }

    /// Drops the checkpoints that leave the smallest gaps for their distance from `present`.
    fn thin_out(&mut self, present: u64) {
        let most_bytes = MAX_BYTES.min(self.resources.max_memory / 4);
        while self.checkpoints.len() > MAX_CHECKPOINTS
            || self.checkpoints.values().map(|board| board.heap_bytes()).sum::<u64>() > most_bytes
        {
            let first = [self.origin.generation].into_iter();
            let numbers: Vec<_> = first.chain(self.checkpoints.keys().copied()).collect();
            let worth = |index: &usize| {
                let next = numbers.get(index + 1).unwrap_or(&numbers[*index]);
                (next - numbers[index - 1]) as f64 / numbers[*index].abs_diff(present) as f64
            };
            let others = (1..numbers.len()).filter(|&index| numbers[index] != present);
            let Some(least) = others.min_by(|a, b| worth(a).total_cmp(&worth(b))) else { return };
            self.checkpoints.remove(&numbers[least]);
        }
    }
}
