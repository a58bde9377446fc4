//! Judges a program that has a board of its own. Its first frame, of whatever size, is the start.

use std::{cmp::Reverse, io::Read};

use super::{
    Extent,
    assignment::{Assignment, area, distance},
    check_output,
    frames::{Frames, likely_sizes},
    report::{Report, Shortfall, Verdict},
    suspects::Suspects,
};
use crate::board::Grid;

/// Plenty of frames of any board that a person could watch.
const MAX_BYTES: u64 = 256 << 10;

/// `None` if `output` has no frames. `model` gives the rules and the number of generations.
pub(super) fn check_own_board(model: &Assignment, output: impl Read) -> Option<Report> {
    let mut bytes = Vec::new();
    output.take(MAX_BYTES).read_to_end(&mut bytes).ok()?;
    let judged = likely_sizes(&bytes).into_iter().filter_map(|size| {
        let blank = Assignment { start: Grid::new(size).ok()?, generations: None, ..*model };
        let mut frames = Frames::find(&bytes[..], &blank, &Suspects::none(&blank)).ok()??;
        // An empty board may be shown before any cell is placed.
        let mut frames = std::iter::from_fn(|| frames.next().ok()?).enumerate();
        let (empty_frames, first) = frames.find(|(_, frame)| !frame.cells.is_empty())?;
        let skipped = bytes.split_inclusive(|&byte| byte == b'\n').take(if empty_frames > 0 {
            first.line as usize - 1
        } else {
            0
        });
        let rest = &bytes[skipped.map(<[u8]>::len).sum()..];
        // Its first frame may be generation 0 or 1, so it cannot be held to a number of them.
        let assignment = Assignment { start: first.cells, ..blank };
        let mut report = check_output(&assignment, rest, Extent::Enough).ok()?;
        let next = assignment.generation(1);
        if report.is_right() && (next == assignment.start || next.is_empty()) {
            report.verdict = Verdict::Incomplete(Shortfall::NoChange);
        }
        Some(report)
    });
    judged.filter(|report| report.frames() > 0).min_by_key(doubt)
}

/// Orders the readings of an output in several sizes. The right size explains it best.
fn doubt(report: &Report) -> (u64, Reverse<u64>) {
    let cells = area(&report.assignment.start);
    let doubt = match &report.verdict {
        Verdict::Right => 0,
        Verdict::Wrong(_) if report.cause().is_some() => 1,
        Verdict::Incomplete(Shortfall::NoChange) => 2,
        Verdict::Wrong(Some(wrong)) => 3 + 100 * distance(&wrong.expected, &wrong.found) / cells,
        _ => u64::MAX,
    };
    (doubt, Reverse(cells))
}
