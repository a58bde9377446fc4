//! Decides how much HashLife may spend before the tile engine takes over. This affects speed, never
//! results.
//!
//! HashLife is several times slower than tiles until its cache begins to pay, and nothing tells when
//! that will be. So it may fall behind them by a share of what they would take for the rest of the
//! run. If it falls further, the tiles have a round, and then it tries again.

use crate::engine::{Cost, tiles::Tiles};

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
