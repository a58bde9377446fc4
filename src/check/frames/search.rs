//! Works out, from the start of an output, how its frames are drawn.
//!
//! Each line votes for the styles in which it would be a row. The likeliest styles are then tried
//! with every spacing, and with either symbol alive. The reading that leaves out the fewest rows
//! wins, so wrong frames are not passed over for the sake of a right one, such as an echo of the
//! board's file.

use std::{
    cmp::Reverse,
    collections::{HashMap, HashSet},
};

use super::{
    grouping::{Grouper, Spacing, grid_of},
    lines::Line,
    style::{Row, Style},
};
use crate::{
    board::Grid,
    check::frames::symbols::{Meaning, live_symbol, meaning},
    check::{
        assignment::{Assignment, area, distance},
        suspects::Suspects,
    },
};

const MAX_VOTERS: usize = 200;
const MAX_STYLES: usize = 40;
/// How many frames are compared with what Life would make of the frame before.
const FRAMES_COMPARED: usize = 5;
/// What such a frame scores if it is the same.
const EXACT_STEP: i64 = 2000;
/// On a larger board there is no doubt which reading is best, and comparing takes long.
const SMALL_BOARD: u64 = 1 << 14;

/// One way to read an output.
#[derive(Debug)]
pub(super) struct Drawing {
    pub(super) style: Style,
    pub(super) spacing: Spacing,
    /// An empty grid as large as a frame.
    pub(super) blank: Grid,
    /// Whether the style's first symbol is the live one.
    pub(super) is_inverted: bool,
}

/// How good a reading is. The fields are compared in order.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Merit {
    /// How many different rows with both symbols it reads, up to two. A line of `-` that is
    /// misread as a row gives only one. A first frame that is recognised needs no such proof.
    variety: usize,
    /// How many rows with both symbols are in frames, times their [`weight`].
    coverage: usize,
    is_recognised: bool,
    has_the_boards_size: bool,
    has_the_usual_live_symbol: bool,
    /// How nearly each frame follows from the one before.
    likeness: i64,
    /// Whether every row after the first frame is part of a whole one.
    is_undamaged: bool,
}

pub(super) struct Search<'a> {
    assignment: &'a Assignment,
    /// An empty grid for each size of frame: the board's, and those that mistakes give.
    blanks: Vec<Grid>,
    first_frames: HashSet<Grid>,
}

impl<'a> Search<'a> {
    pub(super) fn new(assignment: &'a Assignment, suspects: &Suspects) -> Self {
        let mut blanks = Vec::<Grid>::new();
        for start in [&assignment.start].into_iter().chain(suspects.starts()) {
            if blanks.iter().all(|blank| blank.size() != start.size()) {
                let mut blank = start.clone();
                blank.clear();
                blanks.push(blank);
            }
        }
        let cells = area(&assignment.start);
        let mut first_frames: HashSet<_> = suspects.starts().cloned().collect();
        let last = assignment.generations.filter(|last| last.saturating_mul(cells) < 1 << 30);
        first_frames.extend([0, 1].into_iter().chain(last).map(|n| assignment.generation(n)));
        if cells <= SMALL_BOARD {
            first_frames.extend(suspects.first_steps().map(|(_, step)| step));
        }
        // Any line of one symbol would pass for a row of an empty frame.
        first_frames.retain(|frame| !frame.is_empty());
        Self { assignment, blanks, first_frames }
    }

    /// The best reading of `sample` that finds a frame. Of equals, the simplest.
    pub(super) fn best(&self, sample: &[Line]) -> Option<Drawing> {
        let mut best: Option<(Merit, Drawing)> = None;
        let (distinct, numbers) = distinct_lines(sample);
        for plain in self.styles(&distinct) {
            let mut rows_read = None;
            for (is_trimmed, follows_prompts) in
                [(false, false), (false, true), (true, false), (true, true)]
            {
                if is_trimmed && !plain.can_be_trimmed() {
                    break;
                }
                let mut style = plain.clone();
                (style.is_trimmed, style.follows_prompts) = (is_trimmed, follows_prompts);
                let read =
                    Vec::from_iter(distinct.iter().map(|it| style.read(&it.text, it.is_whole)));
                let rows = Vec::from_iter(numbers.iter().map(|&number| read[number].clone()));
                let count = rows.iter().flatten().count();
                let evidence = || rows.iter().flatten().filter(|row| row.is_evidence);
                let variety = evidence().map(|row| &row.bits).collect::<HashSet<_>>().len();
                let mixed = (variety.min(2), evidence().count());
                let cannot_win = self.cannot_win(&best, mixed.1, true);
                if rows_read.replace(count) == Some(count) && follows_prompts || cannot_win {
                    continue;
                }
                for blank in self.blanks.iter().filter(|blank| blank.size().cols() == style.cols) {
                    self.try_spacings(&style, &rows, mixed, blank, &mut best);
                }
            }
        }
        best.map(|(_, drawing)| drawing)
    }

    /// The styles that most lines could be in.
    fn styles(&self, lines: &[&Line]) -> Vec<Style> {
        let mut widths: Vec<_> = self.blanks.iter().map(|blank| blank.size().cols()).collect();
        widths.dedup();
        let ballots = lines.iter().map(|line| Style::candidates(&line.text, &widths));
        let mut votes = HashMap::<Style, (Reverse<usize>, usize)>::new();
        for style in ballots.filter(|ballot| !ballot.is_empty()).take(MAX_VOTERS).flatten() {
            let order = votes.len();
            votes.entry(style).or_insert((Reverse(0), order)).0.0 += 1;
        }
        let mut styles: Vec<_> = votes.into_iter().collect();
        styles.sort_by_key(|&(_, rank)| rank);
        let (mut single, mut styles): (Vec<_>, Vec<_>) =
            styles.into_iter().map(|(style, _)| style).partition(|s| s.symbols[1].is_empty());
        styles.truncate(MAX_STYLES);
        single.truncate(MAX_STYLES / 4);
        // There may be no row with both symbols, and even no live cell at all.
        for dead in single.iter().filter(|style| meaning(&style.symbols[0]) < Some(Meaning::Alive))
        {
            for other in single.iter().filter(|other| other.is_like(dead)) {
                let mut style = dead.clone();
                if other != dead {
                    style.symbols[1].clone_from(&other.symbols[0]);
                }
                styles.push(style);
            }
        }
        styles
    }

    fn try_spacings(
        &self,
        style: &Style,
        rows: &[Option<Row>],
        (variety, mixed_rows): (usize, usize),
        blank: &Grid,
        best: &mut Option<(Merit, Drawing)>,
    ) {
        let [first, second] = &style.symbols;
        let usual_live = match second.as_str() {
            "" => meaning(first).map(|_| ""),
            _ => live_symbol(first, second),
        };
        let has_the_boards_size = blank.size() == self.assignment.start.size();
        let mut tried = HashSet::new();
        for spacing in Spacing::all() {
            let mut grouper = Grouper::new(blank.size(), spacing, style.is_trimmed);
            let frames = (0..).zip(rows).filter_map(|(line, row)| {
                grouper.push(line, row.clone()).map(|frame| (line, frame))
            });
            let (mut ends, mut frames): (Vec<_>, Vec<_>) = frames.unzip();
            ends.truncate(FRAMES_COMPARED);
            frames.truncate(FRAMES_COMPARED);
            let rows_used = mixed_rows - grouper.stray_evidence;
            let cannot_win = self.cannot_win(best, rows_used, has_the_boards_size);
            if frames.is_empty()
                || grouper.has_lost_frame
                || cannot_win
                || !tried.insert((ends, rows_used))
            {
                continue;
            }
            for (is_inverted, live) in [(false, second), (true, first)] {
                let grids: Vec<_> = frames.iter().map(|f| grid_of(f, blank, is_inverted)).collect();
                let is_recognised = self.first_frames.contains(&grids[0]);
                let merit = Merit {
                    variety: if is_recognised && has_the_boards_size { 2 } else { variety },
                    coverage: rows_used * weight(is_recognised, has_the_boards_size),
                    is_recognised,
                    has_the_boards_size,
                    has_the_usual_live_symbol: usual_live == Some(live),
                    likeness: self.likeness(&grids),
                    is_undamaged: grouper.damaged_line.is_none(),
                };
                // In narrow rows of unknown symbols, any repeated text would pass for a frame.
                let is_varied = frames.iter().flatten().any(|row| row.bits != frames[0][0].bits);
                let is_plausible = grids.iter().any(|grid| self.first_frames.contains(grid))
                    || has_the_boards_size
                        && merit.has_the_usual_live_symbol
                        && (is_varied || grids[0].is_empty())
                    || style.cols > 3 && is_varied && (has_the_boards_size || usual_live.is_some());
                if is_plausible && best.as_ref().is_none_or(|(best, _)| merit > *best) {
                    let (style, blank) = (style.clone(), blank.clone());
                    *best = Some((merit, Drawing { style, spacing, blank, is_inverted }));
                }
            }
        }
    }

    /// Whether a reading that uses at most so many `rows` could not beat `best`.
    fn cannot_win(
        &self,
        best: &Option<(Merit, Drawing)>,
        rows: usize,
        has_the_boards_size: bool,
    ) -> bool {
        let is_recognised = !self.first_frames.is_empty();
        let most = Merit {
            variety: 2,
            coverage: rows * weight(is_recognised, has_the_boards_size),
            is_recognised,
            has_the_boards_size,
            has_the_usual_live_symbol: true,
            likeness: FRAMES_COMPARED as i64 * EXACT_STEP,
            is_undamaged: true,
        };
        best.as_ref().is_some_and(|(best, _)| most <= *best)
    }

    /// Each frame scores by its share of cells that a step or a repeat would give, and much more
    /// if that is all of them.
    fn likeness(&self, frames: &[Grid]) -> i64 {
        let Assignment { start, rules, .. } = self.assignment;
        let score = |(previous, frame): (&Grid, &Grid)| {
            let off = distance(frame, previous).min(distance(frame, &rules.advance(previous, 1)));
            if off == 0 { EXACT_STEP } else { 500 - (1000 * off / area(frame)) as i64 }
        };
        [start].into_iter().chain(frames).zip(frames).map(score).sum()
    }
}

/// The different lines of `sample`, and which of them each line is. A sparse board has few.
fn distinct_lines(sample: &[Line]) -> (Vec<&Line>, Vec<usize>) {
    let (mut distinct, mut numbers) = (Vec::new(), HashMap::new());
    let numbers = Vec::from_iter(sample.iter().map(|line| {
        *numbers.entry((&line.text, line.is_whole)).or_insert_with(|| {
            distinct.push(line);
            distinct.len() - 1
        })
    }));
    (distinct, numbers)
}

/// A misreading may take in a few more rows than the right reading, but not twice as many.
///
/// A reading is recognised if its first frame is exactly the board, a generation of it, or what a
/// known mistake makes of it.
fn weight(is_recognised: bool, has_the_boards_size: bool) -> usize {
    (if is_recognised { 2 } else { 1 }) * (if has_the_boards_size { 3 } else { 2 })
}
