//! Runs a board until its fate is proved, or the limit is reached.
//!
//! The run goes in strides that lengthen with its age, noting a hash after each. Now and then it
//! stops to look for a proof. If the board repeats, one of the next stride's single generations
//! must be like a noted one, whatever the period (Shanks's baby steps and giant steps). On the
//! plane it may instead have fallen into objects that never meet. Either way the fate holds from
//! then on, so a binary search finds where it began.

use std::{
    sync::mpsc::{self, RecvTimeoutError::Timeout},
    thread,
    time::Duration,
};

use super::{
    Analysis, Census, Fate, Sample,
    likeness::{Fingerprint, copy, fingerprint},
    objects::Settlement,
    timeline::{Halt, Moment, Timeline},
};
use crate::{
    engine::{
        Progress, Resources, StepError,
        board::{Board, Edges},
    },
    text::number::MAX_GENERATIONS,
};

/// The strides that it takes for the generation to double.
const STRIDES_TO_DOUBLE: u64 = 64;
/// The single generations in one look for a repeat, when they are cheap and when they are dear.
const LONG_LOOK: u64 = 1 << 20;
const SHORT_LOOK: u64 = 16;
/// On the plane, single generations of more cells than this are dear.
const LARGE_POPULATION: u128 = 2000;
const RELAY_CANCEL_EVERY: Duration = Duration::from_millis(1);

/// What becomes of `board` within `limit` generations.
///
/// If `progress` is cancelled, the board is unsettled at whichever generation was reached.
pub(crate) fn analyse(
    board: &Board,
    limit: u64,
    resources: Resources,
    progress: &Progress,
) -> Result<Analysis, StepError> {
    analyse_with(board, limit, resources, progress, fingerprint)
}

pub(super) fn analyse_with(
    start: &Board,
    limit: u64,
    resources: Resources,
    progress: &Progress,
    fingerprint: Fingerprint,
) -> Result<Analysis, StepError> {
    let engines = &Progress::default();
    let timeline = Timeline { start, resources, engines };
    let (samples, hashes) = Default::default();
    let mut survey = Survey { timeline, limit, progress, fingerprint, samples, hashes, widest: 0 };
    let outcome = relaying_cancel(progress, engines, || survey.run());

    let samples = survey.samples;
    let (fate, generation, population, census) = match outcome {
        Ok((fate, end, census)) => (fate, end.generation, end.board.population(), census),
        Err(Halt::Step(error)) => return Err(error),
        Err(Halt::Cancelled) => {
            let last = samples.last().map_or((0, 0), |last| (last.generation, last.population));
            (Fate::Unsettled, last.0, last.1, Census::unnamed(last.1))
        }
    };
    Ok(Analysis { fate, generation, population, census, samples })
}

/// Does `work`, and meanwhile cancels `inner` if `outer` is cancelled.
fn relaying_cancel<T>(outer: &Progress, inner: &Progress, work: impl FnOnce() -> T) -> T {
    thread::scope(|scope| {
        let (_working, finished) = mpsc::channel::<()>();
        // Without this thread a cancellation waits for the end of a stride.
        let _ = thread::Builder::new().spawn_scoped(scope, move || {
            while !outer.is_cancelled() && finished.recv_timeout(RELAY_CANCEL_EVERY) == Err(Timeout)
            {
            }
            inner.cancel();
        });
        work()
    })
}

/// A fate that holds now, with what it takes to tell whether it held earlier.
enum Proof {
    Repeats { period: u64, shift: (i64, i64) },
    Settled(Settlement),
}

struct Survey<'a> {
    timeline: Timeline<'a>,
    limit: u64,
    progress: &'a Progress,
    fingerprint: Fingerprint,
    samples: Vec<Sample>,
    /// One for each sample.
    hashes: Vec<u64>,
    /// The greatest [`extent`] of the earlier samples.
    widest: u64,
}

impl Survey<'_> {
    fn run(&mut self) -> Result<(Fate, Moment, Census), Halt> {
        let mut run = self.timeline.branch(self.timeline.start)?;
        let mut waypoint = None;
        loop {
            let (generation, board) = (run.number(), run.board());
            self.note(generation, board)?;
            if generation == self.limit || is_time_to_look(generation) || board.is_empty() {
                let proof = self.look(generation, board)?;
                if proof.is_some() || generation == self.limit {
                    let now = Moment { generation, board: run.into_board() };
                    return self.conclude(proof, waypoint, now);
                }
                waypoint = copy(board).ok().map(|board| Moment { generation, board });
            }
            self.widest = self.widest.max(extent(board));
            self.timeline.advance(&mut run, stride(generation).min(self.limit - generation))?;
        }
    }

    fn note(&mut self, generation: u64, board: &Board) -> Result<(), Halt> {
        self.samples.push(Sample { generation, population: board.population() });
        self.progress.report(generation);
        if self.progress.is_cancelled() {
            return Err(Halt::Cancelled);
        }
        self.hashes.push((self.fingerprint)(board));
        Ok(())
    }

    fn look(&self, now: u64, board: &Board) -> Result<Option<Proof>, Halt> {
        if let Some(proof) = self.look_for_a_repeat(now, board)? {
            return Ok(Some(proof));
        }
        if board.edges() != Edges::None || (now < STRIDES_TO_DOUBLE && now < self.limit) {
            return Ok(None);
        }
        // Trying for long periods is dear, so they wait until the run has cost more.
        let longest_period = if now == self.limit { u64::MAX } else { now / 16 };
        let Some(settlement) = Settlement::of(board, longest_period, self.progress) else {
            return Ok(None);
        };
        match settlement.shared_period().filter(|&period| period <= MAX_GENERATIONS) {
            Some(period) => self.prove_repeat(board, period),
            None => Ok(Some(Proof::Settled(settlement))),
        }
    }

    fn look_for_a_repeat(&self, now: u64, board: &Board) -> Result<Option<Proof>, Halt> {
        let mut ahead = self.timeline.branch(board)?;
        for step in 1..=self.baby_steps(now, board) {
            self.timeline.advance(&mut ahead, 1)?;
            let hash = (self.fingerprint)(ahead.board());
            let noted = self.samples.iter().zip(&self.hashes).rev();
            for (suspect, _) in noted.filter(|&(_, &noted)| noted == hash) {
                let gap = (now + step - suspect.generation).min(MAX_GENERATIONS);
                if let Some(proof) = self.prove_repeat(board, gap)? {
                    return Ok(Some(proof));
                }
            }
        }
        Ok(None)
    }

    /// A whole stride finds any period. On the plane that is kept for the last look, and is not
    /// spent on a large pattern that has just outgrown everything before it.
    fn baby_steps(&self, now: u64, board: &Board) -> u64 {
        let is_growing = || board.population() > LARGE_POPULATION && extent(board) > self.widest;
        match (board.edges(), now == self.limit) {
            (Edges::None, false) => stride(now).min(SHORT_LOOK),
            (Edges::None, true) if is_growing() => SHORT_LOOK,
            (_, false) => stride(now).min(LONG_LOOK),
            (_, true) => stride(now).clamp(SHORT_LOOK, LONG_LOOK),
        }
    }

    fn prove_repeat(&self, board: &Board, gap: u64) -> Result<Option<Proof>, Halt> {
        let least = self.timeline.least_period(board, gap)?;
        Ok(least.map(|(period, shift)| Proof::Repeats { period, shift }))
    }

    fn conclude(
        &self,
        proof: Option<Proof>,
        waypoint: Option<Moment>,
        now: Moment,
    ) -> Result<(Fate, Moment, Census), Halt> {
        let Self { timeline, progress, .. } = self;
        match proof {
            Some(Proof::Repeats { period, shift }) => {
                let repeats = |_, board: &Board| Ok(timeline.returns(board, period)?.is_some());
                let first = timeline.first(waypoint, now, repeats)?;
                let census = Census::thorough(&first.board, Some(period), progress);
                Ok((Fate::repeating(&first.board, period, shift), first, census))
            }
            Some(Proof::Settled(settlement)) => {
                let proved = now.generation;
                let peace = settlement.peace(proved, progress).ok_or(Halt::Cancelled)?;
                let first = timeline.first(waypoint, now, |generation, board| {
                    let ago = proved - generation;
                    Ok(ago <= peace && settlement.was(board, ago))
                })?;
                let census = Census::of_objects(settlement.objects(), first.board.rule());
                Ok((Fate::Settled, first, census))
            }
            None => {
                let census = Census::thorough(&now.board, None, progress);
                Ok((Fate::Unsettled, now, census))
            }
        }
    }
}

/// A power of two, which is a single jump on the plane.
fn stride(generation: u64) -> u64 {
    1 << (generation / STRIDES_TO_DOUBLE).max(1).ilog2()
}

/// At 0, 1, 2, 3, 4, 6, 8, 12, 16, 24 and so on.
fn is_time_to_look(generation: u64) -> bool {
    generation == 0 || generation >> generation.trailing_zeros() <= 3
}

/// The rows plus the columns that a pattern on the plane spans.
fn extent(board: &Board) -> u64 {
    let bounds = (board.edges() == Edges::None).then(|| board.bounds()).flatten();
    bounds.map_or(0, |bounds| bounds.rows().saturating_add(bounds.cols()))
}
