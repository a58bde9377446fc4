//! Steps 32×32 cells, a row to a word.

use std::array;

use crate::board::{Leaf, Rule};

/// The middle of four leaves, up to 8 generations on.
pub(super) fn future([nw, ne, sw, se]: [&Leaf; 4], rule: Rule, generations: u32) -> Leaf {
    let mut rows: [u32; 32] = array::from_fn(|row| {
        let (west, east) = if row < 16 { (nw, ne) } else { (sw, se) };
        u32::from(west.0[row % 16]) | u32::from(east.0[row % 16]) << 16
    });
    for _ in 0..generations {
        rows = array::from_fn(|row| next([31, 0, 1].map(|down| rows[(row + down) % 32]), rule));
    }
    Leaf(array::from_fn(|row| (rows[row + 8] >> 8) as u16))
}

fn next([up, row, down]: [u32; 3], rule: Rule) -> u32 {
    let mut total = [0; 4];
    for mut carry in [up << 1, up, up >> 1, row << 1, row >> 1, down << 1, down, down >> 1] {
        for digit in &mut total {
            (*digit, carry) = (*digit ^ carry, *digit & carry);
        }
    }
    (0..=8).fold(0, |next, count| {
        let digit = |place: usize| total[place] ^ (count >> place & 1_u32).wrapping_sub(1);
        let born = if rule.lives(false, count) { !row } else { 0 };
        let kept = if rule.lives(true, count) { row } else { 0 };
        next | digit(0) & digit(1) & digit(2) & digit(3) & (born | kept)
    })
}
