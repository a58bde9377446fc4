//! Chooses the length and the budget of HashLife's jumps. This affects speed, never results.
//!
//! Jumps start short and double, since nothing else tells what a pattern will cost.

use super::Cost;

pub(super) const FIRST_JUMP: u32 = 8;
/// Once jumps cost this much, a run is cut into enough of them to show its progress.
const SLOW_JUMP_COST: Cost = 50_000_000;
const PROGRESS_STEPS: u64 = 32;
/// HashLife is slow until its cache fills, so it may cost this much more than the grid engine.
const MAX_CREDIT: Cost = 100_000_000;
/// A run is given up when memory is too tight for it ever to finish: after this much work and this
/// many garbage collections its jumps are no longer, and it would need this many more.
const GIVE_UP_WORK: Cost = 4_000_000_000;
const GIVE_UP_COLLECTIONS: u64 = 3;
const GIVE_UP_JUMPS: u64 = 1 << 24;

/// Jumps are given as logarithms: a jump of `n` is 2^n generations.
#[derive(Debug)]
pub(super) struct JumpPolicy {
    longest: u32,
    is_slow: bool,
    /// What the last jump left of its budget.
    credit: Cost,
    record: LongestJump,
}

/// The longest jump of a run so far, and what has been spent since.
#[derive(Debug, Default)]
struct LongestJump {
    jump: u32,
    work: Cost,
    collections: u64,
}

impl JumpPolicy {
    pub(super) fn new() -> Self {
        Self {
            longest: FIRST_JUMP,
            is_slow: false,
            credit: MAX_CREDIT,
            record: LongestJump::default(),
        }
    }

    /// Forgets what earlier runs spent, so that it does not count towards giving this one up.
    pub(super) fn start_run(&mut self) {
        self.record = LongestJump::default();
    }

    /// The jump to try when `left` of `count` generations remain.
    pub(super) fn next_jump(&self, count: u64, left: u64) -> u32 {
        let showing_progress = (count / PROGRESS_STEPS).max(1 << FIRST_JUMP);
        let generations = if self.is_slow { left.min(showing_progress) } else { left };
        generations.ilog2().min(self.longest)
    }

    /// What a jump may cost, given the grid engine's cost for that jump and for all that is left.
    pub(super) fn budget(&self, grid_for_jump: Cost, grid_for_rest: Cost) -> Cost {
        grid_for_jump / 2 + self.credit.min(grid_for_rest / 16)
    }

    pub(super) fn spend(&mut self, spent: Cost, budget: Cost) {
        self.is_slow = spent > SLOW_JUMP_COST;
        self.record.work += spent;
        self.credit = budget.saturating_sub(spent).min(MAX_CREDIT);
    }

    /// Allows jumps 2^`by` times as long as this one, which left memory to spare.
    pub(super) fn lengthen(&mut self, jump: u32, by: u32) {
        self.longest = self.longest.max(jump + by);
        if jump > self.record.jump {
            self.record = LongestJump { jump, ..LongestJump::default() };
        }
    }

    /// Allows only jumps shorter than this one, if there are any.
    pub(super) fn shorten(&mut self, jump: u32) -> bool {
        self.longest = jump.saturating_sub(2);
        jump > 0
    }

    /// Counts a garbage collection, and says whether to give up on the `left` generations.
    pub(super) fn should_give_up_after_collecting(&mut self, left: u64) -> bool {
        self.record.collections += 1;
        let LongestJump { jump, work, collections } = self.record;
        work > GIVE_UP_WORK && collections > GIVE_UP_COLLECTIONS && left >> jump > GIVE_UP_JUMPS
    }
}
