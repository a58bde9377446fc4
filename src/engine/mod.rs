//! Boards, and the engines that step them: `grid` for boards with edges and `hashlife` for the
//! infinite plane. Both hand scattered activity to `tiles`.
//!
//! Callers use [`Generations`], which picks the engine that suits the board.

mod grid;
mod hashlife;
pub(crate) mod rules;
pub(crate) mod threads;
mod tiles;

use std::{
    num::NonZeroUsize,
    sync::{
        Arc,
        atomic::{AtomicBool, AtomicU64, Ordering::Relaxed},
    },
};

use crate::{
    board::{Board, NeedsEdges, PlaneError, Rule, SizeError, World},
    text::number::MAX_GENERATIONS,
};

/// The bytes that the plane may take, unless `--max-memory` says otherwise.
pub(crate) const DEFAULT_MAX_MEMORY: u64 = 2 << 30;

/// Work that an engine has counted, in units of roughly a nanosecond on one core.
type Cost = u64;

/// A board as it evolves.
#[derive(Debug)]
pub struct Generations {
    board: Board,
    number: u64,
    grid_stepper: grid::Stepper,
    hashlife: hashlife::Stepper,
}

/// How much of the machine the engines may use.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Resources {
    /// `None` means every core.
    pub(crate) threads: Option<NonZeroUsize>,
    /// The bytes that the plane may take.
    pub(crate) max_memory: u64,
}

impl Default for Resources {
    fn default() -> Self {
        Self { threads: None, max_memory: DEFAULT_MAX_MEMORY }
    }
}

/// Why a board cannot be taken further.
#[derive(Debug, Clone, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message says it all")]
pub enum StepError {
    #[error("that is past the limit of 10^18 generations")]
    TooManyGenerations,
    #[error(transparent)]
    Size(#[from] SizeError),
    #[error(transparent)]
    Plane(#[from] PlaneError),
    #[error("{}", NeedsEdges(*.0))]
    FillsThePlane(Rule),
}

impl Generations {
    pub(crate) fn new(board: Board, resources: Resources) -> Self {
        let grid_stepper = grid::Stepper::new(resources.threads);
        Self { board, number: 0, grid_stepper, hashlife: hashlife::Stepper::new(resources) }
    }

    /// Changes the bytes that the plane may take.
    pub(crate) fn set_max_memory(&mut self, bytes: u64) {
        self.hashlife.resources.max_memory = bytes;
    }

    /// The board as it is now.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// Ends the run and returns the board as it is now.
    pub fn into_board(self) -> Board {
        self.board
    }

    /// How many generations have passed.
    pub fn number(&self) -> u64 {
        self.number
    }

    /// Goes on by exactly `count` generations, in one jump where that is faster.
    ///
    /// After an error the board is still generation [`number`](Self::number).
    pub fn advance(&mut self, count: u64) -> Result<(), StepError> {
        self.advance_watched(count, &Progress::default())
    }

    /// Like [`advance`](Self::advance), but stops short, with `Ok`, if `progress` is cancelled.
    pub(crate) fn advance_watched(
        &mut self,
        count: u64,
        progress: &Progress,
    ) -> Result<(), StepError> {
        if count > MAX_GENERATIONS - self.number {
            return Err(StepError::TooManyGenerations);
        }
        let rule = self.board.rule();
        self.board.boundary().check_rule(rule).map_err(|_| StepError::FillsThePlane(rule))?;
        match self.board.world_mut() {
            World::Bounded { grid, wraps } => {
                self.number += self.grid_stepper.advance(grid, *wraps, rule, count, progress)?;
            }
            World::Plane(tree) => {
                let (done, outcome) = self.hashlife.advance(tree, rule, count, progress);
                self.number += done;
                outcome?;
            }
        }
        Ok(())
    }
}

/// A request to stop. Clones share it, so one flag can stop every part of a job.
#[derive(Debug, Clone, Default)]
pub(crate) struct Cancel(Arc<AtomicBool>);

impl Cancel {
    pub(crate) fn cancel(&self) {
        self.0.store(true, Relaxed);
    }

    pub(crate) fn is_cancelled(&self) -> bool {
        self.0.load(Relaxed)
    }
}

/// Lets another thread follow one call to an engine.
#[derive(Debug, Default)]
pub(crate) struct Progress {
    done: AtomicU64,
    cancel: Cancel,
}

impl Progress {
    /// A new count, for work that stops when `cancel` is set.
    pub(crate) fn new(cancel: Cancel) -> Self {
        Self { cancel, ..Self::default() }
    }

    pub(crate) fn cancel_flag(&self) -> Cancel {
        self.cancel.clone()
    }

    /// The generations computed so far in this call.
    pub(crate) fn done(&self) -> u64 {
        self.done.load(Relaxed)
    }

    pub(crate) fn is_cancelled(&self) -> bool {
        self.cancel.is_cancelled()
    }

    pub(crate) fn report(&self, done: u64) {
        self.done.store(done, Relaxed);
    }
}
