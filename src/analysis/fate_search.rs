//! Runs a board until its fate is proved, or the limit is reached.
//!
//! The run goes in strides that lengthen with the generation, recording a hash after each. Now and
//! then it checks for a proof. If the board repeats, one of the next stride's single generations
//! must match a recorded one, whatever the period (Shanks's baby-step giant-step method). On the
//! plane it may instead have split into objects that never collide. Either way the fate holds from
//! then on, so a binary search finds where it began. A gun or a puffer never settles, so the run
//! also ends when it is proved to be one.

use super::{
    Analysis, Census, DEFAULT_LIMIT, Fate, Growth, Sample,
    compare::{Fingerprint, distinct_nodes, extent, fingerprint},
    growth::GrowthWatch,
    objects::Ash,
    replay::{AnalysisError, Replay, Snapshot, Stopped},
};
use crate::{
    board::{Board, Edges, Point},
    engine::{Progress, Resources},
    text::number::MAX_GENERATIONS,
};

/// The strides that it takes for the generation to double.
const STRIDES_TO_DOUBLE: u64 = 64;
/// The most single generations in one check for a repeat: when they are cheap, and when costly.
const LONG_CHECK: u64 = 1 << 20;
const SHORT_CHECK: u64 = 16;
/// On the plane, single generations of more cells than this are costly.
const LARGE_POPULATION: u128 = 2000;
/// A plane is *vast* if it has more cells than this, in more distinct nodes than this.
/// Unless the limit is raised, it gets fewer strides and short checks, which can miss a long period.
const VAST: (u128, usize) = (1 << 21, 2000);
const VAST_STRIDES_TO_DOUBLE: u64 = 4;

/// What becomes of `board` within `limit` generations.
///
/// If `progress` is cancelled, the board is unsettled at whichever generation was reached.
pub(crate) fn analyse(
    board: &Board,
    limit: u64,
    resources: Resources,
    progress: &Progress,
) -> Result<Analysis, AnalysisError> {
    search(board, limit, u128::MAX, resources, progress, fingerprint)
}

/// Like [`analyse`], but the board is unsettled once it is seen with more than `max_population`.
pub(crate) fn analyse_while_small(
    board: &Board,
    limit: u64,
    max_population: u128,
    resources: Resources,
    progress: &Progress,
) -> Result<Analysis, AnalysisError> {
    search(board, limit, max_population, resources, progress, fingerprint)
}

pub(super) fn search(
    start: &Board,
    limit: u64,
    max_population: u128,
    resources: Resources,
    progress: &Progress,
    fingerprint: Fingerprint,
) -> Result<Analysis, AnalysisError> {
    let engines = &Progress::new(progress.cancel_flag());
    let mut search = FateSearch {
        replay: Replay::new(start, resources, engines),
        limit,
        max_population,
        progress,
        fingerprint,
        samples: Vec::new(),
        hashes: Vec::new(),
        max_extent: 0,
        is_vast: false,
        growth: None,
    };
    let outcome = search.run();

    let FateSearch { samples, growth, is_vast, .. } = search;
    let (fate, generation, population, census) = match outcome {
        Ok((fate, end, census)) => (fate, end.generation, end.board.population(), census),
        Err(Stopped::Failed(error)) => return Err(error),
        Err(Stopped::Cancelled) => {
            let last = samples.last().map_or((0, 0), |last| (last.generation, last.population));
            (Fate::Unsettled, last.0, last.1, Census::unnamed(last.1))
        }
    };
    let periods_ruled_out = (is_vast && fate == Fate::Unsettled).then_some(SHORT_CHECK);
    Ok(Analysis { fate, generation, population, growth, periods_ruled_out, census, samples })
}

/// A fate that holds now, with what it takes to tell whether it held earlier.
enum Proof {
    Repeats { period: u64, shift: Point },
    Settled(Ash),
}

struct FateSearch<'a> {
    replay: Replay<'a>,
    limit: u64,
    max_population: u128,
    progress: &'a Progress,
    fingerprint: Fingerprint,
    samples: Vec<Sample>,
    /// One for each sample.
    hashes: Vec<u64>,
    /// The greatest [`extent`] of the earlier samples.
    max_extent: u64,
    is_vast: bool,
    growth: Option<Growth>,
}

impl FateSearch<'_> {
    fn run(&mut self) -> Result<(Fate, Snapshot, Census), Stopped> {
        let mut run = self.replay.run_from(self.replay.start)?;
        let (mut checkpoint, mut watch) = (None, GrowthWatch::default());
        loop {
            let (generation, board) = (run.number(), run.board());
            self.record(generation, board)?;
            if generation == self.limit || is_time_to_check(generation) || board.is_empty() {
                let proof = self.find_proof(generation, board)?;
                let is_last = generation == self.limit;
                if proof.is_none() {
                    self.growth =
                        watch.check(self.replay.holding(1), generation, board, is_last)?;
                }
                if proof.is_some() || self.growth.is_some() || is_last {
                    let now = Snapshot { generation, board: run.into_board() };
                    return self.conclude(proof, checkpoint, now);
                }
                // A checkpoint only saves time, so it must leave room for the three other boards.
                drop(checkpoint);
                let copy = self.replay.holding(3).copy(board);
                checkpoint = copy.ok().map(|board| Snapshot { generation, board });
                self.is_vast = self.limit <= DEFAULT_LIMIT
                    && board.population() > VAST.0
                    && distinct_nodes(board) > VAST.1;
            }
            self.max_extent = self.max_extent.max(extent(board));
            self.replay.advance(&mut run, self.stride(generation).min(self.limit - generation))?;
        }
    }

    fn record(&mut self, generation: u64, board: &Board) -> Result<(), Stopped> {
        self.samples.push(Sample { generation, population: board.population() });
        self.progress.report(generation);
        if self.progress.is_cancelled() || board.population() > self.max_population {
            return Err(Stopped::Cancelled);
        }
        self.hashes.push((self.fingerprint)(board));
        Ok(())
    }

    fn find_proof(&self, now: u64, board: &Board) -> Result<Option<Proof>, Stopped> {
        if let Some(proof) = self.find_repeat(now, board)? {
            return Ok(Some(proof));
        }
        if board.edges() != Edges::None || (now < STRIDES_TO_DOUBLE && now < self.limit) {
            return Ok(None);
        }
        // Testing for long periods is costly, so the limit on them grows with the generation.
        let max_period = if now == self.limit { u64::MAX } else { now / 16 };
        let Some(ash) = Ash::of(board, max_period, self.progress) else {
            return Ok(None);
        };
        match ash.shared_period().filter(|&period| period <= MAX_GENERATIONS) {
            Some(period) => self.prove_repeat(board, period),
            None => Ok(Some(Proof::Settled(ash))),
        }
    }

    fn find_repeat(&self, now: u64, board: &Board) -> Result<Option<Proof>, Stopped> {
        let mut ahead = self.replay.holding(1).run_from(board)?;
        for step in 1..=self.baby_steps(now, board) {
            self.replay.advance(&mut ahead, 1)?;
            let hash = (self.fingerprint)(ahead.board());
            let recorded = self.samples.iter().zip(&self.hashes).rev();
            for (candidate, _) in recorded.filter(|&(_, &recorded)| recorded == hash) {
                let gap = (now + step - candidate.generation).min(MAX_GENERATIONS);
                if let Some(proof) = self.prove_repeat(board, gap)? {
                    return Ok(Some(proof));
                }
            }
        }
        Ok(None)
    }

    /// How many single generations to check. A whole stride finds any period, but on the plane it
    /// is costly, so it is used only at the limit, and not for a large, growing pattern.
    fn baby_steps(&self, now: u64, board: &Board) -> u64 {
        let is_growing =
            || board.population() > LARGE_POPULATION && extent(board) > self.max_extent;
        match (board.edges(), now == self.limit) {
            (Edges::None, false) if self.is_vast => 2,
            (Edges::None, false) => self.stride(now).min(SHORT_CHECK),
            (Edges::None, true) if self.is_vast || is_growing() => SHORT_CHECK,
            (_, false) => self.stride(now).min(LONG_CHECK),
            (_, true) => self.stride(now).clamp(SHORT_CHECK, LONG_CHECK),
        }
    }

    fn prove_repeat(&self, board: &Board, gap: u64) -> Result<Option<Proof>, Stopped> {
        let least = self.replay.holding(2).least_period(board, gap)?;
        Ok(least.map(|(period, shift)| Proof::Repeats { period, shift }))
    }

    fn conclude(
        &self,
        proof: Option<Proof>,
        checkpoint: Option<Snapshot>,
        now: Snapshot,
    ) -> Result<(Fate, Snapshot, Census), Stopped> {
        let Self { replay, progress, .. } = self;
        match proof {
            Some(Proof::Repeats { period, shift }) => {
                let repeats = |replay: Replay, _, board: &Board| {
                    Ok(replay.shift_after(board, period)?.is_some())
                };
                let first = replay.first_where(checkpoint, now, repeats)?;
                let census = Census::thorough(&first.board, Some(period), progress);
                Ok((Fate::repeating(&first.board, period, shift), first, census))
            }
            Some(Proof::Settled(ash)) => {
                let proved = now.generation;
                let clear_generations = ash
                    .generations_without_collision(proved, progress)
                    .ok_or(Stopped::Cancelled)?;
                let first = replay.first_where(checkpoint, now, |_, generation, board| {
                    let ago = proved - generation;
                    Ok(ago <= clear_generations && ash.matches_past(board, ago))
                })?;
                let census = Census::of_objects(ash.objects(), first.board.rule());
                Ok((Fate::Settled, first, census))
            }
            None => {
                let census = Census::thorough(&now.board, None, progress);
                Ok((Fate::Unsettled, now, census))
            }
        }
    }

    /// A power of two, which is a single jump on the plane.
    fn stride(&self, generation: u64) -> u64 {
        let strides = if self.is_vast { VAST_STRIDES_TO_DOUBLE } else { STRIDES_TO_DOUBLE };
        1 << (generation / strides).max(1).ilog2()
    }
}

/// At 0, 1, 2, 3, 4, 6, 8, 12, 16, 24 and so on.
fn is_time_to_check(generation: u64) -> bool {
    generation == 0 || generation >> generation.trailing_zeros() <= 3
}
