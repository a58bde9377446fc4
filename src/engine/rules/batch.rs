//! Runs a decision diagram on 4,096 cells at a time, so that reading each step costs little.

use std::cell::Cell;

use fearless_simd::{prelude::*, u64x4};

use super::{
    Pair, Triple,
    diagram::{ALIVE, CELLS, DEAD, DIGITS, Diagram, GIVEN},
};

/// The vectors in a batch, and so in each of its signals.
pub(in crate::engine) const VECTORS: usize = 16;
/// Room for the three cells in one row of the 3×3 blocks.
const ROW: usize = 3 * VECTORS;

/// 256 cells.
#[derive(Clone, Copy)]
#[repr(align(32))]
pub(in crate::engine) struct Vector(pub(in crate::engine) [u64; 4]);

/// Working memory. The caller sets the cells and their totals, runs it, and reads the results.
pub(in crate::engine) struct Batch {
    /// Where each step's four signals are in `memory`. Small numbers need fewer bounds checks.
    steps: Vec<[u32; 4]>,
    result: usize,
    memory: Vec<Vector>,
}

impl Batch {
    /// For [`Inputs::set_blocks`].
    pub(in crate::engine) fn new(diagram: &Diagram) -> Self {
        Self::overlapping(diagram, VECTORS)
    }

    /// For cells whose neighbours to the east are the cells `stride` vectors further on. The three
    /// signals of a row then overlap, and [`Inputs::set_column`] sets them all at once.
    pub(in crate::engine) fn overlapping(diagram: &Diagram, stride: usize) -> Self {
        let place = |signal: usize| match signal {
            CELLS..GIVEN => {
                let (row, col) = ((signal - CELLS) / 3, (signal - CELLS) % 3);
                CELLS * VECTORS + row * ROW + col * stride
            }
            _ => signal * VECTORS,
        };
        let steps = diagram.steps.iter().map(|step| {
            [step.target, step.condition, step.if_set, step.if_clear]
                .map(|signal| place(signal) as u32)
        });
        let mut memory = vec![Vector([0; 4]); diagram.signals * VECTORS];
        memory[place(ALIVE)..][..VECTORS].fill(Vector([u64::MAX; 4]));
        Self { steps: steps.collect(), result: place(diagram.result), memory }
    }

    /// The memory of the given signals.
    #[inline(always)]
    pub(in crate::engine) fn inputs(&mut self) -> Inputs<'_> {
        Inputs(self.memory.first_chunk_mut().expect("the given signals come first"))
    }

    /// The next generation of the cells that were set. All callers share one copy of this code.
    #[inline(never)]
    pub(in crate::engine) fn run<S: Simd>(&mut self, simd: S) -> &[Vector] {
        const NEVER: usize = DEAD * VECTORS;
        const ALWAYS: usize = ALIVE * VECTORS;
        let (steps, memory) =
            (&self.steps[..], Cell::from_mut(&mut self.memory[..]).as_slice_of_cells());
        simd.vectorize(
            #[inline(always)]
            move || {
                for step in steps {
                    let [target, condition, if_set, if_clear] = step.map(|place| place as usize);
                    match (if_set, if_clear) {
                        (_, NEVER) => apply(
                            simd,
                            memory,
                            target,
                            [condition, if_set],
                            #[inline(always)]
                            |[c, a]| c & a,
                        ),
                        (NEVER, _) => apply(
                            simd,
                            memory,
                            target,
                            [condition, if_clear],
                            #[inline(always)]
                            |[c, b]| !c & b,
                        ),
                        (ALWAYS, _) => apply(
                            simd,
                            memory,
                            target,
                            [condition, if_clear],
                            #[inline(always)]
                            |[c, b]| c | b,
                        ),
                        _ => apply(
                            simd,
                            memory,
                            target,
                            [condition, if_set, if_clear],
                            #[inline(always)]
                            |[c, a, b]| (a ^ b) & c ^ b,
                        ),
                    }
                }
            },
        );
        &self.memory[self.result..][..VECTORS]
    }
}

/// Sets the signal at `target` to `gates` of the signals at `sources`.
#[inline(always)]
fn apply<S: Simd, const N: usize>(
    simd: S,
    memory: &[Cell<Vector>],
    target: usize,
    sources: [usize; N],
    gates: impl Fn([u64x4<S>; N]) -> u64x4<S>,
) {
    let mut signals = [memory; N];
    for (signal, place) in signals.iter_mut().zip(sources) {
        *signal = &memory[place..place + VECTORS];
    }
    for (index, target) in memory[target..target + VECTORS].iter().enumerate() {
        let mut vectors = [u64x4::splat(simd, 0); N];
        for (vector, signal) in vectors.iter_mut().zip(signals) {
            *vector = signal[index].get().0.simd_into(simd);
        }
        target.set(Vector(gates(vectors).to_array()));
    }
}

/// The given signals of a batch.
pub(in crate::engine) struct Inputs<'a>(&'a mut [Vector; GIVEN * VECTORS]);

impl Inputs<'_> {
    /// Sets the cells and the totals for one vector, from its 3×3 blocks as rows from the north.
    #[inline(always)]
    pub(in crate::engine) fn set_blocks<S: Simd>(
        &mut self,
        index: usize,
        rows: [[u64x4<S>; 3]; 3],
    ) {
        let [north, middle, south] = rows;
        for col in 0..3 {
            self.set_column(index + col * VECTORS, [north[col], middle[col], south[col]]);
        }
        let triple = {
            #[inline(always)]
            |[west, here, east]: [u64x4<S>; 3]| Triple::of(west, here, east)
        };
        self.set_totals(index, Pair::of(triple(north), triple(middle)), triple(south));
    }

    /// Sets the western column of the blocks for one vector, from the north.
    #[inline(always)]
    pub(in crate::engine) fn set_column<S: Simd>(&mut self, index: usize, cells: [u64x4<S>; 3]) {
        for (row, cells) in cells.into_iter().enumerate() {
            self.0[CELLS * VECTORS + row * ROW + index] = Vector(cells.to_array());
        }
    }

    #[inline(always)]
    pub(in crate::engine) fn set_totals<S: Simd>(
        &mut self,
        index: usize,
        pair: Pair<u64x4<S>>,
        third: Triple<u64x4<S>>,
    ) {
        let [ones, twos, fours, _] = pair.plus(third);
        for (digit, cells) in [ones, twos, fours].into_iter().enumerate() {
            self.0[(DIGITS + digit) * VECTORS + index] = Vector(cells.to_array());
        }
    }
}
