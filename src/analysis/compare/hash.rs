//! Hashes of grids and of the plane.
//!
//! The plane's is the sum of `ACROSS^col * DOWN^row` over its live cells, modulo a prime. So a
//! node's hash follows from its quarters', and moving every cell only multiplies the sum.

use super::node_list::NodeList;
use crate::board::MacrocellLine;

const PRIME: u64 = (1 << 61) - 1;
/// Any large numbers would do. These are digits of pi.
const ACROSS: u64 = 0x043f_6a88_85a3_08d3;
const DOWN: u64 = 0x1319_8a2e_0370_7344;

/// Entry `k` is the factor for a move of 2^k cells.
const MOVES_ACROSS: [u64; 65] = repeated_squares(ACROSS);
const MOVES_DOWN: [u64; 65] = repeated_squares(DOWN);

/// The hash of each row of eight cells.
const ROWS: [u64; 256] = {
    let (mut rows, mut bits) = ([0; 256], 1);
    while bits < 256 {
        rows[bits] = multiply_add(rows[bits >> 1], ACROSS, bits as u64 & 1);
        bits += 1;
    }
    rows
};

pub(super) fn of_words(words: &[u64]) -> u64 {
    let mix = |hash: u64, word: u64| {
        let product = u128::from(hash ^ word ^ DOWN) * u128::from(ACROSS);
        product as u64 ^ (product >> 64) as u64
    };
    // Four chains at once keep the multiplier busy.
    let (fours, rest) = words.as_chunks::<4>();
    let chains = fours.iter().fold([0; 4], |chains: [u64; 4], four| {
        std::array::from_fn(|chain| mix(chains[chain], four[chain]))
    });
    chains.iter().chain(rest).copied().fold(0, mix)
}

pub(super) fn of_nodes(nodes: &NodeList) -> u64 {
    let mut hashes: Vec<u64> = Vec::with_capacity(nodes.lines.len());
    for line in &nodes.lines {
        hashes.push(match *line {
            MacrocellLine::Leaf(bits) => (bits.to_be_bytes().into_iter())
                .fold(0, |below, row| multiply_add(below, DOWN, ROWS[usize::from(row)])),
            MacrocellLine::Node { level, quarters } => {
                let [nw, ne, sw, se] = quarters.map(|line| hashes[line as usize]);
                let half = level as usize - 1;
                let join = |west, east| multiply_add(east, MOVES_ACROSS[half], west);
                multiply_add(join(sw, se), MOVES_DOWN[half], join(nw, ne))
            }
        });
    }
    let (row, col) = nodes.corner;
    let root = hashes.last().copied().unwrap_or(0);
    moved_back(moved_back(root, &MOVES_DOWN, row), &MOVES_ACROSS, col)
}

/// By Fermat's little theorem, a move of `PRIME - 1` cells changes nothing.
fn moved_back(hash: u64, moves: &[u64; 65], cells: i128) -> u64 {
    let forward = (-cells).rem_euclid(i128::from(PRIME - 1));
    let steps = (0..61).filter(|bit| forward >> bit & 1 == 1);
    steps.fold(hash, |hash, bit| multiply_add(hash, moves[bit], 0))
}

const fn multiply_add(a: u64, b: u64, c: u64) -> u64 {
    let sum = a as u128 * b as u128 + c as u128;
    let folded = (sum as u64 & PRIME) + (sum >> 61) as u64;
    if folded >= PRIME { folded - PRIME } else { folded }
}

const fn repeated_squares(base: u64) -> [u64; 65] {
    let (mut nodes, mut index) = ([base; 65], 1);
    while index < nodes.len() {
        nodes[index] = multiply_add(nodes[index - 1], nodes[index - 1], 0);
        index += 1;
    }
    nodes
}
