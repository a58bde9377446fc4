//! Judges an output whose board is known. It takes memory for a few frames, however long it is.

use super::{Judge, Start, Terms};
use crate::{
    board::Grid,
    check::{
        assignment::{Assignment, area},
        frames::{Line, Stack, find_layout},
        report::{Report, Verdict},
        suspects::Suspects,
    },
};

/// A sample has room for this many lines, and for a few frames besides.
const SAMPLE_LINES: usize = 300;
/// How many samples, each overlapping the last by half, are searched for the first frame.
const MAX_SAMPLES: usize = 40;
const MAX_SAMPLES_OF_A_RUN: usize = 2;
/// How many cells of right generations to look for.
const EXPECTED_CELLS: u64 = 20_000;
const MIN_TELLING_CELLS: u64 = 6;

pub(in crate::check) fn judge_lines(
    assignment: &Assignment,
    terms: Terms,
    mut lines: impl Iterator<Item = Line>,
) -> Report {
    let suspects = Suspects::new(assignment);
    let expected = expected_frames(assignment, &suspects);
    let Some((mut stack, sample)) = find_frames(&mut lines, &expected, terms.start) else {
        return Report::without_frames(assignment, Verdict::Unreadable);
    };
    let mut judge = Judge::new(assignment, terms, suspects);
    let (mut shows_board, mut frames) = (false, 0);
    for line in sample.into_iter().chain(lines) {
        let Some(frame) = stack.push(&line) else { continue };
        if !frame.cells.is_empty() && (frames == 0 || judge.previous.is_none()) {
            shows_board |=
                expected.contains(&frame.cells) && is_telling(&frame.cells, &assignment.start);
            frames += 1;
        }
        judge.take(frame);
        if judge.has_seen_enough() {
            break;
        }
    }
    let mut report = judge.report(stack.symbols(), &stack.remains(), stack.has_unseen_edges());
    if let Some(reading) = &mut report.reading {
        reading.shows_board = shows_board;
    }
    report
}

/// The board, what becomes of it, and what each mistake would make of it.
fn expected_frames(assignment: &Assignment, suspects: &Suspects) -> Vec<Grid> {
    let generations = (EXPECTED_CELLS / area(&assignment.start)).clamp(2, 30);
    let mut expected = vec![assignment.start.clone()];
    for last in 0..generations as usize {
        expected.push(assignment.rules.advance(&expected[last], 1));
    }
    expected.extend(assignment.generations.map(|asked| assignment.generation(asked)));
    expected.extend(suspects.starts().cloned());
    expected.extend(suspects.first_steps().map(|(_, step)| step));
    let mut seen = std::collections::HashSet::new();
    expected.retain(|grid| seen.insert(grid.clone()));
    expected
}

/// A few cells could turn up by chance, in a part of some other board.
fn is_telling(frame: &Grid, board: &Grid) -> bool {
    frame.population() >= board.population().clamp(1, MIN_TELLING_CELLS)
}

/// A reader for the frames, and the lines that were taken to find it.
fn find_frames(
    lines: &mut impl Iterator<Item = Line>,
    expected: &[Grid],
    start: Start,
) -> Option<(Stack, Vec<Line>)> {
    let size = expected.first()?.size();
    let wanted = SAMPLE_LINES + 4 * size.rows().max(size.cols());
    let mut sample: Vec<Line> = Vec::new();
    for _ in 0..if start == Start::Named { MAX_SAMPLES } else { MAX_SAMPLES_OF_A_RUN } {
        sample.extend(lines.take(wanted - sample.len()));
        if let Some(layout) = find_layout(&sample, expected) {
            return Some((Stack::new(layout), sample));
        } else if sample.len() < wanted {
            break;
        }
        sample.drain(..wanted / 2);
    }
    None
}
