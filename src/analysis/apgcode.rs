//! Apgcodes, the Life community's names for objects: `xs4_33` is the block.
//!
//! The prefix is `xs` and the population of a still life, or `xp` or `xq` and the period of an
//! oscillator or a spaceship. Then come the cells, in strips of five rows with a digit for each
//! column, in whichever phase and orientation makes the shortest text, and then the earliest.

use std::collections::BTreeMap;

use super::objects::{Cycle, bounds_of};
use crate::board::Point;

const STRIP_ROWS: i64 = 5;
/// The most empty columns that one `y` can stand for.
const MAX_GAP: i64 = 39;

pub(super) fn apgcode(cycle: &Cycle) -> String {
    let texts = cycle
        .phases
        .iter()
        .flat_map(|phase| (0..8).map(|orientation| encode(&oriented(phase, orientation))));
    let text = texts.min_by(|a, b| (a.len(), a).cmp(&(b.len(), b))).unwrap_or_default();
    match (cycle.period(), cycle.shift) {
        (1, Point::ORIGIN) => format!("xs{}_{text}", cycle.phases[0].len()),
        (period, Point::ORIGIN) => format!("xp{period}_{text}"),
        (period, _) => format!("xq{period}_{text}"),
    }
}

/// The cells in one of their eight orientations.
fn oriented(cells: &[Point], orientation: u8) -> Vec<Point> {
    let flip = |bit: u8, at: i64| if orientation & bit == 0 { at } else { -at };
    let swap = |(row, col)| if orientation & 4 == 0 { (row, col) } else { (col, row) };
    cells.iter().map(|cell| swap((flip(1, cell.row), flip(2, cell.col))).into()).collect()
}

fn encode(cells: &[Point]) -> String {
    let bounds = bounds_of(cells);
    let mut columns = BTreeMap::new();
    for Point { row, col } in cells.iter().map(|&cell| cell - bounds.top_left()) {
        *columns.entry((row / STRIP_ROWS, col)).or_insert(0) |= 1 << (row % STRIP_ROWS);
    }
    let (mut text, mut next) = (String::new(), (0, 0));
    for ((strip, col), bits) in columns {
        while next.0 < strip {
            text.push('z');
            next = (next.0 + 1, 0);
        }
        push_gap(&mut text, col - next.1);
        text.push(digit(bits));
        next.1 = col + 1;
    }
    text
}

fn push_gap(text: &mut String, mut columns: i64) {
    while columns > 0 {
        let part = columns.min(MAX_GAP);
        match part {
            1 => text.push('0'),
            2 => text.push('w'),
            3 => text.push('x'),
            _ => text.extend(['y', digit(part - 4)]),
        }
        columns -= part;
    }
}

fn digit(value: i64) -> char {
    char::from(b"0123456789abcdefghijklmnopqrstuvwxyz"[value as usize])
}
