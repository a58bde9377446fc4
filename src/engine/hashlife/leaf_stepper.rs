//! The base case of HashLife: steps four leaves together, without leaving the vector registers.
//!
//! Each row of the 32×32 cells takes one lane: row `r` is in vector `r % 4`, lane `r / 4`. The rows
//! above and below a vector's are then the vectors on either side, and only the first and the last
//! need their lanes moved. Wrong values spread in from the border by a cell each generation, so for
//! eight generations the middle 16×16 cells are right.

use fearless_simd::{Level, dispatch, prelude::*, u32x8, u64x4};

use crate::{
    board::Leaf,
    engine::{
        Cost,
        rules::{
            Circuit, CompiledRule, Pair, Triple,
            batch::{Batch, VECTORS},
            match_circuit,
        },
    },
};

type Rows<S> = [u32x8<S>; 4];

/// Steps leaves under one rule, with one kind of vector instructions.
#[derive(Debug, Clone, Copy)]
pub(super) struct LeafStepper<'a> {
    level: Level,
    rule: &'a CompiledRule,
}

impl<'a> LeafStepper<'a> {
    pub(super) fn new(rule: &'a CompiledRule, level: Level) -> Self {
        Self { level, rule }
    }

    /// The cost of one result.
    pub(super) fn cost(&self) -> Cost {
        90 + 140 * self.rule.relative_cost()
    }

    /// The middle of each four leaves, after at most eight generations.
    pub(super) fn results(&self, nodes: &[[Leaf; 4]], generations: u32) -> Vec<Leaf> {
        match_circuit!(self.rule,
            circuit => dispatch!(self.level, simd => results(simd, &circuit, nodes, generations)),
            diagram => {
                let batch = &mut Batch::new(diagram);
                dispatch!(self.level, simd => results_in_batches(simd, batch, nodes, generations))
            }
        )
    }
}

#[inline(always)]
fn results<S: Simd>(
    simd: S,
    circuit: &impl Circuit,
    nodes: &[[Leaf; 4]],
    generations: u32,
) -> Vec<Leaf> {
    let mut results = vec![Leaf::default(); nodes.len()];
    for (result, leaves) in results.iter_mut().zip(nodes) {
        let mut rows = load_rows(simd, leaves);
        for _ in 0..generations {
            rows = step(circuit, rows);
        }
        *result = middle(rows);
    }
    results
}

/// Like [`results`], for a decision diagram. A batch holds four nodes.
#[inline(always)]
fn results_in_batches<S: Simd>(
    simd: S,
    batch: &mut Batch,
    nodes: &[[Leaf; 4]],
    generations: u32,
) -> Vec<Leaf> {
    let mut results = vec![Leaf::default(); nodes.len()];
    for (results, nodes) in results.chunks_mut(VECTORS / 4).zip(nodes.chunks(VECTORS / 4)) {
        let mut all = [[u32x8::splat(simd, 0); 4]; VECTORS / 4];
        for (rows, leaves) in all.iter_mut().zip(nodes) {
            *rows = load_rows(simd, leaves);
        }
        for _ in 0..generations {
            let mut inputs = batch.inputs();
            for (node, &[a, b, c, d]) in all.iter().enumerate() {
                let (above, below) =
                    (d.rotate_elements_right::<1>(), a.rotate_elements_left::<1>());
                let [above, a, b, c, d, below] = [
                    shifted(above),
                    shifted(a),
                    shifted(b),
                    shifted(c),
                    shifted(d),
                    shifted(below),
                ];
                inputs.set_blocks(4 * node, [above, a, b]);
                inputs.set_blocks(4 * node + 1, [a, b, c]);
                inputs.set_blocks(4 * node + 2, [b, c, d]);
                inputs.set_blocks(4 * node + 3, [c, d, below]);
            }
            for (rows, &cells) in all.as_flattened_mut().iter_mut().zip(batch.run(simd)) {
                *rows = bytemuck::cast::<_, [u32; 8]>(cells.0).simd_into(simd);
            }
        }
        for (result, rows) in results.iter_mut().zip(all) {
            *result = middle(rows);
        }
    }
    results
}

/// Each cell's neighbour to the west, the cell, and its neighbour to the east.
#[inline(always)]
fn shifted<S: Simd>(rows: u32x8<S>) -> [u64x4<S>; 3] {
    [(rows << 1).bitcast(), rows.bitcast(), (rows >> 1).bitcast()]
}

#[inline(always)]
fn step<S: Simd>(circuit: &impl Circuit, [a, b, c, d]: Rows<S>) -> Rows<S> {
    let (above, below) = (d.rotate_elements_right::<1>(), a.rotate_elements_left::<1>());
    let (upper, lower) =
        (Pair::of(row_triples(a), row_triples(b)), Pair::of(row_triples(c), row_triples(d)));
    [
        circuit.next(a, upper, row_triples(above)),
        circuit.next(b, upper, row_triples(c)),
        circuit.next(c, lower, row_triples(b)),
        circuit.next(d, lower, row_triples(below)),
    ]
}

/// Each cell with its neighbours to the west and the east.
#[inline(always)]
fn row_triples<S: Simd>(rows: u32x8<S>) -> Triple<u32x8<S>> {
    Triple::of(rows << 1, rows, rows >> 1)
}

#[inline(always)]
fn load_rows<S: Simd>(simd: S, [nw, ne, sw, se]: &[Leaf; 4]) -> Rows<S> {
    let (north_even, north_odd) = swap_halves(two_rows_a_lane(simd, nw), two_rows_a_lane(simd, ne));
    let (south_even, south_odd) = swap_halves(two_rows_a_lane(simd, sw), two_rows_a_lane(simd, se));
    let (a, c) = north_even.deinterleave(south_even);
    let (b, d) = north_odd.deinterleave(south_odd);
    [a, b, c, d]
}

/// Gathers rows and columns 8 to 23, undoing [`load_rows`].
#[inline(always)]
fn middle<S: Simd>([a, b, c, d]: Rows<S>) -> Leaf {
    let (first_rows, _) = swap_halves(a >> 8, b >> 8);
    let (last_rows, _) = swap_halves(c >> 8, d >> 8);
    let (north, south) = first_rows.interleave(last_rows);
    let lanes = north.slide::<4>(south).to_array().map(u32::to_le);
    Leaf(bytemuck::cast::<_, [u16; 16]>(lanes).map(u16::from_le))
}

/// Each even row in the low half of a lane, and the next row in the high half.
#[inline(always)]
fn two_rows_a_lane<S: Simd>(simd: S, leaf: &Leaf) -> u32x8<S> {
    bytemuck::cast::<_, [u32; 8]>(leaf.0.map(u16::to_le)).map(u32::from_le).simd_into(simd)
}

/// In each lane, the low halves of `a` and `b` side by side, and then the high halves.
#[inline(always)]
fn swap_halves<S: Simd>(a: u32x8<S>, b: u32x8<S>) -> (u32x8<S>, u32x8<S>) {
    (a & 0xffff | b << 16, a >> 16 | b & 0xffff_0000)
}
