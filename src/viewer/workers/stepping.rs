//! Computes the generation that the viewer wants, and cancels a job that is no longer wanted.

use std::{
    collections::BTreeMap,
    io,
    sync::Arc,
    time::{Duration, Instant},
};

use parking_lot::Mutex;

use super::Task;
use crate::{
    board::{Board, World},
    engine::{Cancel, Generations, Progress, Resources},
    viewer::{
        snapshot::Snapshot,
        state::{ActionError, Viewer},
    },
};

/// How long a jump runs before its progress is shown, and how often that is updated.
const REPORT_INTERVAL: Duration = Duration::from_millis(200);

#[derive(Debug, Default)]
pub(super) struct StepWorker {
    /// `None` while a job is using them.
    checkpoints: Option<Checkpoints>,
    pub(super) job: Option<Job>,
}

#[derive(Debug)]
pub(super) struct Job {
    start: Snapshot,
    target: u64,
    progress: Arc<JumpProgress>,
    last_report: Instant,
    task: Task<(Checkpoints, Result<Option<Snapshot>, ActionError>)>,
}

impl StepWorker {
    /// Waits up to `timeout` for the engine. Returns whether the viewer has changed.
    ///
    /// Other workers may be using `reserved` bytes.
    pub(super) fn poll(
        &mut self,
        viewer: &mut Viewer,
        reserved: u64,
        timeout: Duration,
    ) -> io::Result<bool> {
        self.checkpoints.take_if(|checkpoints| !checkpoints.start.is(&viewer.revision.start));
        if let (None, Some(target)) = (&self.job, viewer.playback.target) {
            self.job = Some(Job::start(viewer, target, reserved, self.checkpoints.take())?);
        }
        let Some(job) = &mut self.job else { return Ok(false) };
        if !job.is_still_wanted(viewer) {
            job.task.cancel.cancel();
        }
        let Some((checkpoints, outcome)) = job.task.result(timeout) else {
            return Ok(job.report(viewer));
        };
        match outcome {
            _ if job.task.cancel.is_cancelled() => {}
            Ok(Some(snapshot)) => viewer.show_generation(snapshot),
            Ok(None) => {}
            Err(error) => {
                viewer.stop();
                viewer.show_error(error);
            }
        }
        (self.checkpoints, self.job) = (Some(checkpoints), None);
        Ok(true)
    }
}

impl Job {
    fn start(
        viewer: &Viewer,
        target: u64,
        reserved: u64,
        checkpoints: Option<Checkpoints>,
    ) -> io::Result<Self> {
        let (start, current) = (viewer.revision.start.clone(), viewer.current().clone());
        let (resources, with_previous) = (viewer.resources, viewer.playback.wants_previous());
        let held = viewer.bytes_held() + reserved;
        let progress = Arc::<JumpProgress>::default();
        let shared = Arc::clone(&progress);
        let task = Task::start(move |cancel| {
            let mut checkpoints = checkpoints.unwrap_or_else(|| Checkpoints::new(start, resources));
            checkpoints.set_shown(current, held);
            let outcome = checkpoints.snapshot_at(target, with_previous, &cancel, &shared);
            (checkpoints, outcome)
        })?;
        let start = viewer.revision.start.clone();
        Ok(Self { start, target, progress, last_report: Instant::now(), task })
    }

    /// A job that stops short of the target may finish, so that holding a key still shows frames.
    fn is_still_wanted(&self, viewer: &Viewer) -> bool {
        let current = viewer.current().generation;
        let is_on_the_way = |to: u64| (current.min(to)..=current.max(to)).contains(&self.target);
        self.start.is(&viewer.revision.start) && viewer.playback.target.is_some_and(is_on_the_way)
    }

    fn report(&mut self, viewer: &mut Viewer) -> bool {
        let is_due =
            self.last_report.elapsed() >= REPORT_INTERVAL && !self.task.cancel.is_cancelled();
        if is_due {
            self.last_report = Instant::now();
            viewer.playback.jump_progress = Some(self.progress.reached());
        }
        is_due
    }
}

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
    /// The generation on the screen, and the bytes that the rest of the viewer holds with it.
    shown: u64,
    held: u64,
}

/// Lets another thread follow a jump: the current stage's first generation, and its progress.
#[derive(Debug, Default)]
pub(super) struct JumpProgress(Mutex<(u64, Arc<Progress>)>);

impl JumpProgress {
    pub(super) fn reached(&self) -> u64 {
        let (start, progress) = &*self.0.lock();
        start + progress.done()
    }
}

impl Checkpoints {
    pub(super) fn new(start: Snapshot, resources: Resources) -> Self {
        let (shown, held) = (start.generation, start.board.heap_bytes());
        Self { start, resources, boards: BTreeMap::new(), engine: None, shown, held }
    }

    /// Notes the generation on the screen, which is a checkpoint that costs nothing more, and the
    /// bytes that the rest of the viewer holds.
    pub(super) fn set_shown(&mut self, shown: Snapshot, held: u64) {
        (self.shown, self.held) = (shown.generation, held);
        if !shown.is(&self.start) {
            self.boards.insert(shown.generation, shown.board);
        }
    }

    /// Generation `target`, with the one before it if `with_previous` and there is room for both.
    /// `None` if cancelled.
    pub(super) fn snapshot_at(
        &mut self,
        target: u64,
        with_previous: bool,
        cancel: &Cancel,
        jump: &JumpProgress,
    ) -> Result<Option<Snapshot>, ActionError> {
        if target <= self.start.generation {
            return Ok(Some(self.start.clone()));
        }
        let has_room = self.held + 3 * self.start.board.heap_bytes() <= self.resources.max_memory;
        let attempt = |this: &mut Self, with_previous| {
            let previous =
                if with_previous { this.board_at(target - 1, cancel, jump)? } else { None };
            let board = this.board_at(target, cancel, jump)?;
            Ok(board.map(|board| Snapshot { previous, ..Snapshot::new(target, board) }))
        };
        match attempt(self, with_previous && has_room) {
            Err(ActionError::Copy(_)) => {
                self.boards.retain(|&generation, _| generation == self.shown);
                attempt(self, false)
            }
            outcome => outcome,
        }
    }

    /// Advances in stages of decreasing powers of two. These suit HashLife, and leave checkpoints
    /// just before `target` for stepping back. A checkpoint that there is no room for is skipped.
    fn board_at(
        &mut self,
        target: u64,
        cancel: &Cancel,
        jump: &JumpProgress,
    ) -> Result<Option<Arc<Board>>, ActionError> {
        let nearest = self.boards.range(..=target).next_back();
        let (&at, board) = nearest.unwrap_or((&self.start.generation, &self.start.board));
        if at == target {
            return Ok(Some(Arc::clone(board)));
        }
        let limit = self.resources.max_memory;
        let is_useful = |(start, engine): &(u64, Generations)| {
            (at..target).contains(&(start + engine.number()))
        };
        let (start, mut engine) = match self.engine.take().filter(is_useful) {
            Some(engine) => engine,
            None => {
                (at, Generations::new(board.try_clone(limit, self.bytes_in_use())?, self.resources))
            }
        };
        loop {
            let from = start + engine.number();
            let progress = Arc::new(Progress::new(cancel.clone()));
            *jump.0.lock() = (from, Arc::clone(&progress));
            engine.set_max_memory(limit.saturating_sub(self.bytes_in_use()));
            let outcome = engine.advance_watched(1 << (target - from).ilog2(), &progress);
            outcome.map_err(|error| ActionError::of_step(error, limit))?;
            if cancel.is_cancelled() {
                self.engine = Some((start, engine)).filter(|(_, it)| !is_large_grid(it.board()));
                return Ok(None);
            }
            let (at, board) = (start + engine.number(), engine.board());
            let in_use = self.bytes_in_use() + board.heap_bytes();
            let copy = (!is_large_grid(board)).then(|| board.try_clone(limit, in_use).ok());
            match (copy.flatten(), at == target) {
                (None, false) => {}
                (Some(copy), false) => _ = self.keep(at, copy),
                (Some(copy), true) => {
                    self.engine = Some((start, engine));
                    return Ok(Some(self.keep(at, copy)));
                }
                (None, true) => return Ok(Some(self.keep(at, without_caches(engine)))),
            }
        }
    }

    fn keep(&mut self, generation: u64, board: Board) -> Arc<Board> {
        let board = Arc::new(board);
        self.boards.insert(generation, Arc::clone(&board));
        self.evict(generation);
        board
    }

    /// The bytes that are taken by everything but the engine.
    fn bytes_in_use(&self) -> u64 {
        let own = self.boards.iter().filter(|&(&generation, _)| generation != self.shown);
        self.held + own.map(|(_, board)| board.heap_bytes()).sum::<u64>()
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

/// Such a grid is too large to be a checkpoint, and its engine is not worth keeping beside it.
fn is_large_grid(board: &Board) -> bool {
    board.size().is_some() && board.heap_bytes() > MAX_BYTES
}

fn without_caches(engine: Generations) -> Board {
    let mut board = engine.into_board();
    if let World::Plane(tree) = board.world_mut() {
        tree.collect_garbage();
    }
    board
}
