//! Chooses the length of HashLife's jumps, and when tiles take over. This affects speed, never
//! results. Work is counted and not timed, so a busy machine makes the same choices.
//!
//! Each jump costs a pass over the whole tree, so few long ones are best. But past a moderate length
//! they only double, since nothing else tells how much memory a pattern will take.

use crate::engine::{Cost, tiles::Tiles};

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
    pub(super) give_up_work: Cost,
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
            record: LongestJump::default(),
            give_up_work: GIVE_UP_WORK,
        }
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
        work > self.give_up_work
            && collections > GIVE_UP_COLLECTIONS
            && left >> jump > GIVE_UP_JUMPS
    }
}

/// HashLife may fall behind by the tiles' cost for the rest of the run, divided by this.
const SHARE_OF_REST: u64 = 6;
/// That share is limited to this, plus a quarter of what the tiles' last round cost.
const MAX_CREDIT: Cost = 100_000_000;
/// It may always fall this much further behind, so that short runs never set up tiles.
const BASE_CREDIT: Cost = 500_000;
/// What it costs HashLife to fill a byte with nodes.
const COST_OF_A_BYTE: Cost = 8;
/// Tiles are always worth measuring if they take no more memory than this.
const FEW_BYTES: u64 = 1 << 20;

/// How much HashLife may spend before the tile engine takes over.
///
/// HashLife is several times slower than tiles until its cache begins to pay, and nothing tells when
/// that will be. So it may fall behind them by a share of what they would take for the rest of the
/// run. If it falls further, the tiles have a round, and then it tries again.
#[derive(Debug, Default)]
pub(super) struct Budget {
    /// The tiles' cost for one generation, once that has been measured.
    tile_rate: Option<Cost>,
    /// The pattern changes all over. Then it either repeats from place to place, which HashLife
    /// shows at once, or is chaos. So there is nothing to wait for.
    is_busy: bool,
    /// How much more HashLife has cost than tiles would have, since their last round.
    debt: i64,
    last_round: Cost,
    /// The tiles grew costlier in their last round, so their present cost understates the rest.
    is_growing: bool,
    /// What HashLife may still spend in any case, because measuring the tiles would cost too much.
    reserve: Cost,
}

impl Budget {
    fn tile_cost(&self, generations: u64) -> Cost {
        self.tile_rate.unwrap_or(0).saturating_mul(generations).min(Cost::MAX / 4)
    }

    /// What a jump of so many `generations` may cost, when the run has `left` to go.
    pub(super) fn for_jump(&self, generations: u64, left: u64) -> Cost {
        let rest = self.tile_cost(left) * if self.is_growing { 2 } else { 1 };
        let share = if self.is_busy { 0 } else { rest / SHARE_OF_REST };
        let credit = share.min(MAX_CREDIT + self.last_round / 4);
        let total = self.tile_cost(generations) + credit + BASE_CREDIT;
        total.saturating_add_signed(-self.debt).max(self.reserve)
    }

    /// Records a jump. One that was abandoned has gone no `generations`.
    pub(super) fn spend(&mut self, cost: Cost, generations: u64) {
        self.reserve = self.reserve.saturating_sub(cost);
        let debt = self.debt.saturating_add_unsigned(cost);
        self.debt =
            debt.saturating_sub_unsigned(self.tile_cost(generations)).max(-(MAX_CREDIT as i64));
    }

    /// Whether HashLife is known to be the slower so far.
    pub(super) fn is_behind(&self) -> bool {
        self.tile_rate.is_some() && self.debt > 0
    }

    /// Whether tiles that take so many bytes are worth setting up. That would dwarf HashLife's own
    /// work on a huge, regular pattern, so HashLife may first go on until it takes as much memory.
    pub(super) fn allows_tiles(&mut self, tile_bytes: u64, tree_bytes: u64) -> bool {
        let excess = tile_bytes.saturating_sub(tree_bytes + FEW_BYTES);
        self.reserve =
            if excess > 0 { (excess + FEW_BYTES).saturating_mul(COST_OF_A_BYTE) } else { 0 };
        excess == 0
    }

    /// Records what `tiles` cost at present.
    pub(super) fn measure(&mut self, tiles: &Tiles) {
        (self.tile_rate, self.is_busy) =
            (Some(tiles.rate()), tiles.is_busy(tiles.block_count(), 2));
    }

    /// Records a round of `tiles`, which clears the debt.
    pub(super) fn end_round(&mut self, tiles: &Tiles, cost: Cost) {
        self.is_growing = tiles.rate() > self.tile_cost(1) / 2 * 3;
        self.measure(tiles);
        (self.debt, self.last_round) = (0, cost);
    }
}
