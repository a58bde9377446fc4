//! Finds how a known board is laid out: of all the ways to read some lines as frames of its size,
//! the one whose frames are most like what is expected.

use std::{
    cmp::Reverse,
    collections::{BTreeMap, HashSet},
};

use super::{
    is_mixed,
    row::{MAX_STRIDE, RowStyle, View},
    screen::Line,
    stack::{Layout, Stack},
};
use crate::{
    board::{Grid, Size},
    check::assignment::{area, distance},
};

const MAX_MARGIN: usize = 120;
const MAX_EXAMPLES: usize = 300;
const MAX_STYLES: usize = 100;
const MAX_RULES: usize = 3;
const FRAMES_COMPARED: usize = 6;

/// What a frame adds to a layout's score. One that is only similar adds up to 100.
const EXPECTED_FRAME: u64 = 1000;
/// Any empty lines can be read as an empty frame.
const EXPECTED_EMPTY_FRAME: u64 = 150;

/// `expected` holds the board first, and then other frames that may appear. Some of those are
/// misreadings of another size.
pub(in crate::check) fn find_layout(lines: &[Line], expected: &[Grid]) -> Option<Layout> {
    let mut sizes: Vec<Size> = Vec::new();
    for grid in expected {
        if !sizes.contains(&grid.size()) {
            sizes.push(grid.size());
        }
    }
    let (mut best, mut best_score) = (None, 0);
    for &size in &sizes {
        for style in
            styles(lines, size.cols()).into_iter().flat_map(|it| [it.clone(), it.inverted()])
        {
            if style.length.is_none() && best_score >= EXPECTED_FRAME {
                continue;
            }
            let rows: Vec<Option<Vec<bool>>> =
                lines.iter().map(|line| Some(style.read(line)?.cells)).collect();
            // Only the board's own size, in two symbols, is believed whatever the cells are.
            let is_usual = size == sizes[0] && style.has_two_symbols() && style.has_sure_edges();
            if !is_usual && !could_make_any(&rows, expected) {
                continue;
            }
            for layout in layouts(&style, size.rows(), &rows) {
                let score = score(&layout, lines, &rows, expected, is_usual);
                if score > best_score {
                    (best, best_score) = (Some(layout), score);
                }
            }
        }
    }
    best
}

/// Whether every row of one of `expected` is among `rows`.
fn could_make_any(rows: &[Option<Vec<bool>>], expected: &[Grid]) -> bool {
    let rows: HashSet<&Vec<bool>> = rows.iter().flatten().collect();
    expected.iter().any(|grid| {
        let cells = |row: usize| (0..grid.size().cols()).map(|col| grid.get(row, col)).collect();
        (0..grid.size().rows()).all(|row| rows.contains::<Vec<bool>>(&cells(row)))
    })
}

/// The styles in which most lines are a row of `cols` cells.
fn styles(lines: &[Line], cols: usize) -> Vec<RowStyle> {
    let mut seen = HashSet::new();
    let examples = lines.iter().filter(|line| seen.insert(&line.symbols)).take(MAX_EXAMPLES);
    let mut votes: BTreeMap<RowStyle, usize> = BTreeMap::new();
    for view in examples.flat_map(View::all_of) {
        for style in styles_of(view, cols) {
            *votes.entry(style).or_default() += 1;
        }
    }
    let mut styles: Vec<(RowStyle, usize)> = votes.into_iter().collect();
    styles.sort_by_key(|(style, votes)| {
        (!style.has_two_symbols(), style.length.is_none(), Reverse(*votes), style.stride())
    });
    let (ragged, whole): (Vec<_>, Vec<_>) =
        styles.into_iter().partition(|it| it.0.length.is_none());
    let best = whole.into_iter().take(MAX_STYLES).chain(ragged.into_iter().take(MAX_STYLES));
    best.map(|(style, _)| style).collect()
}

fn styles_of(example: View, cols: usize) -> Vec<RowStyle> {
    let mut styles = Vec::new();
    for stride in 1..=MAX_STRIDE {
        for x in 0..example.len().min(MAX_MARGIN) {
            if is_inside_a_wider_row(example, x, stride, cols) {
                continue;
            }
            let Some(style) = RowStyle::of(example, x, stride, cols) else { continue };
            if style.has_blank_cells() && style.has_two_symbols() {
                styles.push(RowStyle { length: None, ..style.clone() });
            }
            styles.push(style);
        }
    }
    styles.retain(|style| style.read(example.line).is_some());
    styles
}

/// A quick test, which saves making a style for each part of a wide row. A wall is on both sides.
fn is_inside_a_wider_row(example: View, x: usize, stride: usize, cols: usize) -> bool {
    let end = x + cols * stride;
    let after = example.at(end);
    let is_wall = after.character != ' ' && x >= stride && example.at(x - stride) == after;
    end < example.len() && !is_wall && (x..end).step_by(stride).any(|x| example.at(x) == after)
}

/// The ways to stack rows of `style`, the plainest first.
fn layouts(style: &RowStyle, rows: usize, read: &[Option<Vec<bool>>]) -> Vec<Layout> {
    let max_rules = if read.iter().flatten().all(|row| is_mixed(row)) { 0 } else { MAX_RULES };
    let mut layouts = Vec::new();
    for is_ruled in [false, true] {
        for rules_after_text in 0..=max_rules {
            for rules_after_frame in 0..=max_rules {
                let style = style.clone();
                layouts.push(Layout { style, rows, is_ruled, rules_after_text, rules_after_frame });
            }
        }
    }
    layouts
}

fn score(
    layout: &Layout,
    lines: &[Line],
    rows: &[Option<Vec<bool>>],
    expected: &[Grid],
    counts_similar: bool,
) -> u64 {
    let mut stack = Stack::new(layout.clone());
    let frames =
        lines.iter().zip(rows).filter_map(|(line, row)| stack.push_cells(line, row.as_deref()));
    let frames: HashSet<Grid> = frames.take(FRAMES_COMPARED).map(|frame| frame.cells).collect();
    let value = |frame: &Grid| {
        let same_size = expected.iter().filter(|grid| grid.size() == frame.size());
        match same_size.map(|grid| distance(grid, frame)).min().unwrap_or(area(frame)) {
            0 if frame.is_empty() => EXPECTED_EMPTY_FRAME,
            0 => EXPECTED_FRAME,
            wrong if counts_similar => 1 + (100 - 100 * wrong / area(frame)).pow(2) / 100,
            _ => 1,
        }
    };
    let score = frames.iter().map(value).sum();
    // An empty frame may be a blank part of a larger board, unless it is alone and has plain edges.
    let is_only_empty = score == EXPECTED_EMPTY_FRAME && layout.style.has_sure_edges();
    if counts_similar || is_only_empty || score >= EXPECTED_FRAME { score } else { 0 }
}
