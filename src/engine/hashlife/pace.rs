//! How far HashLife should jump, and how hard it should try. None of it changes any result.
//!
//! Jumps start short and double, since nothing else tells what a pattern will cost.

use super::Cost;

pub(super) const FIRST_JUMP: u32 = 8;
/// Once jumps cost this much, a run is cut into enough of them to show its progress.
const SLOW: Cost = 50_000_000;
const PROGRESS_STEPS: u64 = 32;
/// HashLife starts slowly and then pays it back, so it may run this far behind the packed engine.
const MAX_CREDIT: Cost = 100_000_000;
/// A run is hopeless if, for all this work and all these collections, its jumps have not grown,
/// and it would take more than this many of them.
const HOPELESS_WORK: Cost = 4_000_000_000;
const HOPELESS_COLLECTIONS: u64 = 3;
const HOPELESS_JUMPS: u64 = 1 << 24;

/// Jumps are given as logarithms: a jump of `n` is 2^n generations.
#[derive(Debug)]
pub(super) struct Pace {
    longest: u32,
    is_slow: bool,
    /// What the last jump left of its budget.
    credit: Cost,
    record: Record,
}

/// The longest jump of a run so far, and what has been spent since.
#[derive(Debug, Default)]
struct Record {
    jump: u32,
    work: Cost,
    collections: u64,
}

impl Pace {
    pub(super) fn new() -> Self {
        Self { longest: FIRST_JUMP, is_slow: false, credit: MAX_CREDIT, record: Record::default() }
    }

    /// Gives a new run a fair hearing, whatever earlier ones have spent.
    pub(super) fn start_run(&mut self) {
        self.record = Record::default();
    }

    /// The jump to try when `left` of `count` generations remain.
    pub(super) fn next_jump(&self, count: u64, left: u64) -> u32 {
        let showing_progress = (count / PROGRESS_STEPS).max(1 << FIRST_JUMP);
        let generations = if self.is_slow { left.min(showing_progress) } else { left };
        generations.ilog2().min(self.longest)
    }

    /// What a jump may cost, given what bursts would cost for as far, and for the rest of the run.
    pub(super) fn budget(&self, as_far: Cost, the_rest: Cost) -> Cost {
        as_far / 2 + self.credit.min(the_rest / 16)
    }

    pub(super) fn spend(&mut self, spent: Cost, budget: Cost) {
        self.is_slow = spent > SLOW;
        self.record.work += spent;
        self.credit = budget.saturating_sub(spent).min(MAX_CREDIT);
    }

    /// Allows jumps of `by` more than this one, which has been made with memory to spare.
    pub(super) fn lengthen(&mut self, jump: u32, by: u32) {
        self.longest = self.longest.max(jump + by);
        if jump > self.record.jump {
            self.record = Record { jump, ..Record::default() };
        }
    }

    /// Allows only jumps shorter than this one, if there are any.
    pub(super) fn shorten(&mut self, jump: u32) -> bool {
        self.longest = jump.saturating_sub(2);
        jump > 0
    }

    /// Counts a collection, and says whether memory holds the jumps too short for `left`.
    pub(super) fn is_hopeless_after_collecting(&mut self, left: u64) -> bool {
        self.record.collections += 1;
        let Record { jump, work, collections } = self.record;
        work > HOPELESS_WORK && collections > HOPELESS_COLLECTIONS && left >> jump > HOPELESS_JUMPS
    }
}
