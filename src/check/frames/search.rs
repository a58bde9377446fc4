//! Finds how a known board is laid out: of all the ways to read some lines as frames of its size,
//! the one whose frames are most like what is expected.

use std::{
    cmp::Reverse,
    collections::{BTreeMap, HashSet},
};

use super::{
    is_mixed,
    row::{Length, MAX_STRIDE, RowStyle, View},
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
const MAX_DIVIDERS: usize = 3;
const FRAMES_COMPARED: usize = 6;

/// How well a layout's frames match. The first count matters most.
#[derive(Default, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Score {
    /// Different frames that are expected, and have live cells.
    expected: usize,
    /// Any empty lines can be read as an empty frame, so that proves less.
    has_expected_empty_frame: bool,
    /// The sum, over the other frames, of the percentage of their cells that is right.
    likeness: u64,
}

/// `expected` holds the board first, and then other frames that may appear. Some of those are
/// misreadings of another size.
pub(in crate::check) fn find_layout(lines: &[Line], expected: &[Grid]) -> Option<Layout> {
    let board_size = expected.first()?.size();
    let (mut best, mut best_score) = (None, Score::default());
    for size in different_sizes(expected) {
        let styles = styles(lines, size.cols());
        for style in styles.into_iter().flat_map(|it| [it.clone(), it.inverted()]) {
            // Rows that leave out their dead cells are a last resort.
            if style.is_ragged() && best_score.expected > 0 {
                continue;
            }
            let rows: Vec<Option<Vec<bool>>> =
                lines.iter().map(|line| Some(style.read(line)?.cells)).collect();
            // Only the board's own size, in two symbols, is believed whatever the cells are.
            let is_usual = size == board_size && style.has_two_symbols() && style.has_sure_edges();
            if !is_usual && !could_make_any(&rows, expected) {
                continue;
            }
            for layout in layouts(&style, size.rows(), &rows) {
                let score = score(&first_frames(&layout, lines, &rows), expected);
                let is_believed = is_usual || score.proves(&style);
                if is_believed && score > best_score {
                    (best, best_score) = (Some(layout), score);
                }
            }
        }
    }
    best
}

impl Score {
    /// An empty frame may be a blank part of a larger board, unless it is alone and has plain edges.
    fn proves(self, style: &RowStyle) -> bool {
        if self.expected > 0 {
            return true;
        }
        self.has_expected_empty_frame && self.likeness == 0 && style.has_sure_edges()
    }
}

fn different_sizes(grids: &[Grid]) -> Vec<Size> {
    let mut sizes = Vec::new();
    for grid in grids {
        if !sizes.contains(&grid.size()) {
            sizes.push(grid.size());
        }
    }
    sizes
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
        (!style.has_two_symbols(), style.is_ragged(), Reverse(*votes), style.stride())
    });
    let (ragged, whole): (Vec<_>, Vec<_>) = styles.into_iter().partition(|it| it.0.is_ragged());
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
                styles.push(RowStyle { length: Length::Ragged, ..style.clone() });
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
    let max_dividers =
        if read.iter().flatten().all(|row| is_mixed(row)) { 0 } else { MAX_DIVIDERS };
    let mut layouts = Vec::new();
    for has_dividers_between_rows in [false, true] {
        for dividers_after_text in 0..=max_dividers {
            for dividers_after_frame in 0..=max_dividers {
                let style = style.clone();
                layouts.push(Layout {
                    style,
                    rows,
                    has_dividers_between_rows,
                    dividers_after_text,
                    dividers_after_frame,
                });
            }
        }
    }
    layouts
}

fn first_frames(layout: &Layout, lines: &[Line], rows: &[Option<Vec<bool>>]) -> HashSet<Grid> {
    let mut stack = Stack::new(layout.clone());
    let frames =
        lines.iter().zip(rows).filter_map(|(line, row)| stack.push_cells(line, row.as_deref()));
    frames.take(FRAMES_COMPARED).map(|frame| frame.cells).collect()
}

fn score(frames: &HashSet<Grid>, expected: &[Grid]) -> Score {
    let mut score = Score::default();
    for frame in frames {
        let same_size = expected.iter().filter(|grid| grid.size() == frame.size());
        match same_size.map(|grid| distance(grid, frame)).min().unwrap_or(area(frame)) {
            0 if frame.is_empty() => score.has_expected_empty_frame = true,
            0 => score.expected += 1,
            wrong => score.likeness += (100 - 100 * wrong / area(frame)).max(1),
        }
    }
    score
}
