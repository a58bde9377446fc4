//! Runs a decision diagram on 2,048 cells at a time, so that reading each step costs little.

use fearless_simd::{prelude::*, u64x4};

use super::circuit::add;
use super::diagram::{ALIVE, CELLS, DIGITS, Diagram, GIVEN};

/// The vectors, and the words, in a batch.
pub(in crate::engine) const VECTORS: usize = 8;
pub(super) const WORDS: usize = 4 * VECTORS;

/// One bit for each cell of a batch.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Signal([[u64; 4]; VECTORS]);

/// Working memory. The caller sets the cells' neighbourhoods, runs it and reads the results.
pub(in crate::engine) struct Batch<'a> {
    diagram: &'a Diagram,
    signals: Vec<Signal>,
}

impl<'a> Batch<'a> {
    pub(in crate::engine) fn new(diagram: &'a Diagram) -> Self {
        let mut signals = vec![Signal([[0; 4]; VECTORS]); GIVEN + diagram.steps.len()];
        signals[ALIVE] = Signal([[u64::MAX; 4]; VECTORS]);
        Self { diagram, signals }
    }

    /// Sets the 3×3 blocks of the cells in one vector, as rows from the north and west.
    #[inline(always)]
    pub(in crate::engine) fn set_vector(&mut self, index: usize, rows: [[[u64; 4]; 3]; 3]) {
        for (signal, cells) in self.signals[CELLS..DIGITS].iter_mut().zip(rows.as_flattened()) {
            signal.0[index] = *cells;
        }
    }

    /// Like [`set_vector`](Self::set_vector), for one word.
    #[inline(always)]
    pub(super) fn set_word(&mut self, index: usize, rows: [[u64; 3]; 3]) {
        for (signal, cells) in self.signals[CELLS..DIGITS].iter_mut().zip(rows.as_flattened()) {
            signal.0[index / 4][index % 4] = *cells;
        }
    }

    /// The next generation of the cells that were set. All callers share one copy of this code.
    #[inline(never)]
    pub(in crate::engine) fn run<S: Simd>(&mut self, simd: S) -> &[[u64; 4]; VECTORS] {
        simd.vectorize(
            #[inline(always)]
            || {
                self.count_neighbours(simd);
                self.run_steps(simd);
            },
        );
        &self.signals[self.diagram.result].0
    }

    #[inline(always)]
    fn count_neighbours<S: Simd>(&mut self, simd: S) {
        let signals = &mut self.signals[..GIVEN];
        for index in 0..VECTORS {
            let cell = {
                #[inline(always)]
                |cell: usize| load(simd, &signals[CELLS + cell], index)
            };
            let (north, south) = (add(cell(0), cell(1), cell(2)), add(cell(6), cell(7), cell(8)));
            let (ones, carry) = add(north.0, south.0, cell(3) ^ cell(5));
            let (twos, fours) = add(north.1, south.1, cell(3) & cell(5));
            store(ones, &mut signals[DIGITS], index);
            store(twos ^ carry, &mut signals[DIGITS + 1], index);
            store(fours ^ (twos & carry), &mut signals[DIGITS + 2], index);
        }
    }

    #[inline(always)]
    fn run_steps<S: Simd>(&mut self, simd: S) {
        for (number, step) in (GIVEN..).zip(&self.diagram.steps) {
            let (earlier, later) = self.signals.split_at_mut(number);
            let (condition, target) = (&earlier[step.condition], &mut later[0]);
            let (if_set, if_clear) = (&earlier[step.if_set], &earlier[step.if_clear]);
            for index in 0..VECTORS {
                let if_clear = load(simd, if_clear, index);
                let change = (load(simd, if_set, index) ^ if_clear) & load(simd, condition, index);
                store(if_clear ^ change, target, index);
            }
        }
    }
}

#[inline(always)]
fn load<S: Simd>(simd: S, signal: &Signal, index: usize) -> u64x4<S> {
    u64x4::from_slice(simd, &signal.0[index])
}

#[inline(always)]
fn store<S: Simd>(vector: u64x4<S>, signal: &mut Signal, index: usize) {
    vector.store_slice(&mut signal.0[index]);
}
