//! Chooses the length of HashLife's jumps. This affects speed, never results.
//!
//! Each jump costs a pass over the whole tree, so few long ones are best. But past a moderate length
//! they only double, since nothing else tells how much memory a pattern will take.

use super::Cost;

const FIRST_JUMP: u32 = 16;
/// Jumps that show progress are never shorter than this, since HashLife is slow in short ones.
const PROGRESS_JUMP: u32 = 8;
/// A jump that is likely to be abandoned is kept short, though never shorter than this.
const SHORT_JUMP: u32 = 5;
/// Until HashLife is ahead, no jump is longer than all before it, or at first than these generations.
const FIRST_WHEN_BEHIND: u64 = 512;
/// A longer run starts with short jumps instead, since its forecast needs the early generations.
const LONG_RUN: u64 = 1 << 16;
/// Once jumps cost this much, a run is cut into enough of them to show its progress.
const SLOW_JUMP_COST: Cost = 50_000_000;
const PROGRESS_STEPS: u64 = 32;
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
        Self { longest: FIRST_JUMP, is_slow: false, record: LongestJump::default() }
    }

    /// Forgets what earlier runs spent, so that it does not count towards giving this one up.
    pub(super) fn start_run(&mut self) {
        self.record = LongestJump::default();
    }

    /// The jump to try when `left` of `count` generations remain. If HashLife `is_behind` the tiles,
    /// the jump may well be abandoned, and the shorter it is, the less is lost.
    pub(super) fn next_jump(&self, count: u64, left: u64, is_behind: bool) -> u32 {
        let at_first = if count > LONG_RUN { 1 << SHORT_JUMP } else { FIRST_WHEN_BEHIND };
        let most = match (is_behind, self.is_slow) {
            (true, _) => {
                (count / PROGRESS_STEPS).clamp(1 << SHORT_JUMP, at_first.max(count - left))
            }
            (false, true) => (count / PROGRESS_STEPS).max(1 << PROGRESS_JUMP),
            (false, false) => left,
        };
        left.min(most).ilog2().min(self.longest)
    }

    pub(super) fn spend(&mut self, spent: Cost) {
        self.is_slow = spent > SLOW_JUMP_COST;
        self.record.work += spent;
    }

    /// Allows jumps twice as long as this one, which left memory to spare.
    pub(super) fn lengthen(&mut self, jump: u32) {
        self.longest = self.longest.max(jump + 1);
        if jump > self.record.jump {
            self.record = LongestJump { jump, ..LongestJump::default() };
        }
    }

    /// Starts again with short jumps, after a round of the tiles.
    pub(super) fn restart(&mut self) {
        self.longest = self.longest.min(SHORT_JUMP + 1);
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
