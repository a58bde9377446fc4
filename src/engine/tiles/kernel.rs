//! Steps the marked tiles of some blocks by one generation, a tile to a vector and a row to a lane.

use fearless_simd::{Level, dispatch, prelude::*, u16x16, u32x8, u64x4};

use super::block::{Block, COLUMN, Cells, Changes, EVEN, Marks, ODD, ORIGINS};
use crate::{
    board::Leaf,
    engine::rules::{
        Circuit, CompiledRule, Pair, Triple,
        batch::{Batch, VECTORS},
        match_circuit,
    },
};

/// One block's share of a generation.
#[derive(Debug, Clone, Copy)]
pub(super) struct Job {
    pub(super) block: usize,
    /// The tiles to step. There is at least one.
    pub(super) marks: Marks,
    /// The tiles in all earlier jobs.
    pub(super) tiles_before: u64,
    pub(super) changes: Changes,
}

/// Consecutive blocks, from number `first` on, and their jobs.
pub(super) struct Share<'a> {
    pub(super) first: usize,
    pub(super) blocks: &'a mut [Block],
    pub(super) jobs: &'a mut [Job],
}

/// What one thread steps tiles with.
pub(super) struct Kernel<'a> {
    rule: &'a CompiledRule,
    level: Level,
    batch: Option<Batch>,
}

impl<'a> Kernel<'a> {
    pub(super) fn new(rule: &'a CompiledRule, level: Level) -> Self {
        Self { rule, level, batch: None }
    }

    /// Steps the generation of this `PARITY`, replaces the other with the result, and notes each
    /// job's changes.
    pub(super) fn run<const PARITY: usize>(&mut self, share: Share) {
        match_circuit!(self.rule,
            circuit => dispatch!(self.level, simd => step::<_, PARITY>(simd, circuit, share)),
            diagram => {
                let batch = self.batch.get_or_insert_with(|| Batch::new(diagram));
                dispatch!(self.level, simd => step_in_batches::<_, PARITY>(simd, batch, share));
            }
        );
    }
}

#[inline(always)]
fn step<S: Simd, const PARITY: usize>(simd: S, circuit: impl Circuit, share: Share) {
    for job in share.jobs {
        let block = &mut share.blocks[job.block - share.first];
        let (mut marks, mut changes) = (job.marks, Changes::default());
        while marks != 0 {
            let tile = marks.trailing_zeros() as usize;
            let (west, east) = rows::<S, PARITY>(simd, &block.0[PARITY], tile);
            let west_sums = Triple::of(west[0], west[1], west[2]);
            let east_sums = Triple::of(east[0], east[1], east[2]);
            let ones = columns::<S, PARITY>(west_sums.ones, east_sums.ones);
            let twos = columns::<S, PARITY>(west_sums.twos, east_sums.twos);
            let sums = |col: usize| Triple { ones: ones[col], twos: twos[col] };
            let [_, cells, _] = columns::<S, PARITY>(west[1], east[1]);
            let cells = circuit.next(cells, Pair::of(sums(0), sums(2)), sums(1));
            replace::<S, PARITY>(simd, block, tile, cells, &mut changes);
            marks &= marks - 1;
        }
        job.changes = changes;
    }
}

/// Like [`step`], for a decision diagram. A batch may span several jobs.
#[inline(always)]
fn step_in_batches<S: Simd, const PARITY: usize>(simd: S, batch: &mut Batch, share: Share) {
    let Share { first, blocks, jobs } = share;
    let (mut waiting, mut count) = ([(0, 0); VECTORS], 0);
    for index in 0..jobs.len() {
        let Job { block, mut marks, .. } = jobs[index];
        while marks != 0 {
            let tile = marks.trailing_zeros() as usize;
            let (west, east) = rows::<S, PARITY>(simd, &blocks[block - first].0[PARITY], tile);
            let row = {
                #[inline(always)]
                |row: usize| -> [u64x4<S>; 3] {
                    let [west, middle, east] = columns::<S, PARITY>(west[row], east[row]);
                    [west.bitcast(), middle.bitcast(), east.bitcast()]
                }
            };
            batch.inputs().set_blocks(count % VECTORS, [row(0), row(1), row(2)]);
            waiting[count % VECTORS] = (index, tile);
            (count, marks) = (count + 1, marks & (marks - 1));
            if count == VECTORS || (marks == 0 && index + 1 == jobs.len()) {
                for (&(index, tile), cells) in waiting[..count].iter().zip(batch.run(simd)) {
                    let Job { block, changes, .. } = &mut jobs[index];
                    let cells = u64x4::simd_from(simd, cells.0).bitcast();
                    replace::<S, PARITY>(
                        simd,
                        &mut blocks[*block - first],
                        tile % Marks::BITS as usize,
                        cells,
                        changes,
                    );
                }
                count = 0;
            }
        }
    }
}

/// The northern, middle and southern rows of the 3×3 blocks, from the two columns of tiles that
/// they lie in.
#[inline(always)]
fn rows<S: Simd, const PARITY: usize>(
    simd: S,
    cells: &Cells,
    tile: usize,
) -> ([u16x16<S>; 3], [u16x16<S>; 3]) {
    // In an odd generation the cells that are needed start in the tile to the north-west.
    let start = ORIGINS[PARITY] + tile * Leaf::SIDE - PARITY * (COLUMN + 2);
    let load = {
        #[inline(always)]
        |offset: usize| u16x16::from_slice(simd, &cells[start + offset..][..Leaf::SIDE])
    };
    ([load(0), load(1), load(2)], [load(COLUMN), load(COLUMN + 1), load(COLUMN + 2)])
}

/// The western, middle and eastern columns of the 3×3 blocks.
#[inline(always)]
fn columns<S: Simd, const PARITY: usize>(west: u16x16<S>, east: u16x16<S>) -> [u16x16<S>; 3] {
    match PARITY {
        EVEN => [west, west >> 1 | east << 15, west >> 2 | east << 14],
        _ => [west >> 14 | east << 2, west >> 15 | east << 1, east],
    }
}

/// Writes a tile's new cells, and notes where they differ from those of two generations before.
#[inline(always)]
fn replace<S: Simd, const PARITY: usize>(
    simd: S,
    block: &mut Block,
    tile: usize,
    cells: u16x16<S>,
    changes: &mut Changes,
) {
    let target = &mut block.0[1 - PARITY][ORIGINS[1 - PARITY] + tile * Leaf::SIDE..][..Leaf::SIDE];
    let difference: u32x8<S> = (cells ^ u16x16::from_slice(simd, target)).bitcast();
    cells.store_slice(target);

    let columns: u32 = if PARITY == EVEN { 0xc000_c000 } else { 0x0003_0003 };
    let marks = {
        #[inline(always)]
        |difference: u32x8<S>| {
            let unchanged = difference.simd_eq(0).to_bitmask() as u8;
            Marks::from(DEPENDENT[PARITY][usize::from(unchanged)]) << tile
        }
    };
    changes.anywhere |= marks(difference);
    changes.in_columns |= marks(difference & columns);
}

/// A tile's two bits of [`Changes`], by the parity that is stepped and by which of its eight pairs
/// of rows are unchanged. The tile above depends on the first pair, or the one below on the last.
static DEPENDENT: [[u8; 256]; 2] = {
    let mut table = [[0; 256]; 2];
    let mut unchanged = 0;
    while unchanged < 0xff {
        table[EVEN][unchanged] = if unchanged & 0x80 == 0 { 0b11 } else { 0b01 };
        table[ODD][unchanged] = if unchanged & 0x01 == 0 { 0b11 } else { 0b10 };
        unchanged += 1;
    }
    table
};
