//! Compares each frame with the generation that it stands for, and gives the verdict.

mod numbering;

use std::io::Read;

use super::{
    assignment::Assignment,
    frames::{Frame, Frames, Label},
    mistakes::OFF_BY_ONE,
    report::{Difference, Reading, Report, Shortfall, Verdict},
    suspects::{Diagnosis, Suspects},
};
use crate::{board::Grid, formats::ReadError};

/// How many cells to compute, in all, for generations that a label or a guess skips to.
const SKIP_BUDGET: u64 = 100_000_000;
/// How far past the last generation asked for to read an output that may never end.
const EXTRA_GENERATIONS: u64 = 1000;

/// Whether to read an output to its end.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Extent {
    Whole,
    /// It may never end, so stop once more of it would add little.
    Enough,
}

/// Checks what a program printed. Memory is taken for a few frames, however long the output.
pub(crate) fn check_output(
    assignment: &Assignment,
    output: impl Read,
    extent: Extent,
) -> Result<Report, ReadError> {
    let mut judge = Judge::new(assignment);
    let Some(mut frames) = Frames::find(output, assignment, &judge.suspects)? else {
        return Ok(Report::without_frames(assignment, Verdict::Unreadable));
    };
    let mut next = frames.next()?;
    let mut stopped_early = false;
    while let Some(frame) = next.take_if(|_| !stopped_early) {
        next = frames.next()?;
        judge.take(frame, next.as_ref());
        stopped_early = extent == Extent::Enough && next.is_some() && judge.has_seen_enough();
    }
    let reading = Reading {
        symbols: frames.symbols(),
        frames: judge.frames,
        generations: judge.first..=judge.generation,
        skips: judge.skips,
        ends_in_frames: frames.ends_in_frames(),
        stopped_early,
    };
    let next = assignment.rules.advance(&judge.expected, 1);
    let is_missed = |_: &u64| judge.has_steps_left() && !judge.has_settled(&next);
    let damaged_line = frames.damaged_line(&next).or(frames.missing_frame().filter(is_missed));
    Ok(judge.report(reading, &next, damaged_line))
}

struct Judge<'a> {
    assignment: &'a Assignment,
    suspects: Suspects,
    frames: u64,
    /// The generations of the first frame and of the latest.
    first: u64,
    generation: u64,
    previous: Option<Frame>,
    /// The right cells for `generation`, until a frame is wrong.
    expected: Grid,
    difference: Option<Difference>,
    skips: bool,
    skip_budget: u64,
    /// The generation that the only step shown turned out to be, though none was asked for.
    unasked: Option<u64>,
    shows_start_twice: bool,
    /// How many times the latest generation was shown again, with no label to say why.
    repeats: u64,
    /// Whether every number in a label has been one more than its frame's generation.
    labels_are_ahead: Option<bool>,
}

impl<'a> Judge<'a> {
    fn new(assignment: &'a Assignment) -> Self {
        Self {
            assignment,
            suspects: Suspects::new(assignment),
            frames: 0,
            first: 0,
            generation: 0,
            previous: None,
            expected: assignment.start.clone(),
            difference: None,
            skips: false,
            skip_budget: SKIP_BUDGET,
            unasked: None,
            shows_start_twice: false,
            repeats: 0,
            labels_are_ahead: None,
        }
    }

    fn has_seen_enough(&self) -> bool {
        let is_far_past = |asked| self.generation.saturating_sub(asked) >= EXTRA_GENERATIONS;
        self.difference.is_some() && self.suspects.is_empty() && self.frames > EXTRA_GENERATIONS
            || self.assignment.generations.is_some_and(is_far_past)
    }

    fn has_steps_left(&self) -> bool {
        self.assignment.generations.is_none_or(|asked| self.generation < asked)
    }

    /// A program may stop at a still board, or say that all have died without showing it.
    fn has_settled(&self, next: &Grid) -> bool {
        *next == self.expected || next.is_empty() && !self.assignment.rules.rule.has_b0()
    }

    fn take(&mut self, frame: Frame, next: Option<&Frame>) {
        let rules = &self.assignment.rules;
        let following = self.difference.is_none().then(|| rules.advance(&self.expected, 1));
        let steps = self.steps_to(&frame, next, following.as_ref());
        self.generation += steps;
        self.skips |= steps > 1;
        if self.frames == 0 {
            self.first = self.generation;
        }
        self.shows_start_twice |= self.frames > 0 && self.generation == 0;
        self.repeats = if steps == 0 { self.repeats + u64::from(!frame.is_end()) } else { 0 };
        self.frames += 1;
        if let (Some(Label::Number(number)), 1..) = (frame.label, steps) {
            *self.labels_are_ahead.get_or_insert(true) &= number == self.generation + 1;
        }
        if let Some(following) = following {
            let expected = match steps {
                0 => self.expected.clone(),
                1 => following,
                _ => rules.advance(&self.expected, steps),
            };
            if expected != frame.cells {
                self.difference = Some(Difference {
                    generation: self.generation,
                    line: Some(frame.line),
                    previous: (steps > 0).then(|| rules.advance(&self.expected, steps - 1)),
                    expected: expected.clone(),
                    found: frame.cells.clone(),
                });
            }
            self.expected = expected;
        }
        self.suspects.observe(self.generation, &frame.cells, self.difference.is_none());
        self.previous = Some(frame);
    }

    /// Whether right frames are each shown a generation late.
    ///
    /// Calling the board "generation 1" is not enough, unless the board was shown before that too,
    /// or the last generation asked for is never reached.
    fn is_off_by_one(&self, has_settled: bool) -> bool {
        let is_ahead = self.labels_are_ahead.unwrap_or(self.shows_start_twice);
        match self.assignment.generations {
            Some(asked) => is_ahead && self.generation + 1 == asked && !has_settled,
            None => self.labels_are_ahead == Some(true) && self.shows_start_twice,
        }
    }

    /// `next` is the generation after the last one shown.
    fn report(mut self, reading: Reading, next: &Grid, damaged_line: Option<u64>) -> Report {
        let Assignment { start, generations: asked, .. } = self.assignment;
        let has_settled = self.has_settled(next);
        let mut diagnoses = Vec::new();
        if self.difference.is_some() {
            diagnoses = self.suspects.diagnoses();
        } else if self.first == 0 && self.is_off_by_one(*next == self.expected) {
            diagnoses.push(Diagnosis { cause: &OFF_BY_ONE, detail: String::new() });
            self.difference = Some(Difference {
                generation: 1,
                line: None,
                previous: Some(start.clone()),
                expected: self.assignment.generation(1),
                found: start.clone(),
            });
        }
        let verdict = match (self.difference, damaged_line, self.unasked, *asked) {
            (Some(difference), ..) => Verdict::Wrong(Box::new(difference)),
            (_, Some(line), ..) => Verdict::Incomplete(Shortfall::DamagedFrame { line }),
            (_, _, Some(generation), _) => Verdict::Incomplete(Shortfall::Unasked { generation }),
            _ if self.generation == 0 => Verdict::Incomplete(Shortfall::NoStep),
            (.., Some(asked)) if self.generation < asked && !has_settled => {
                Verdict::Incomplete(Shortfall::TooFew { asked })
            }
            _ => Verdict::Right,
        };
        Report {
            reading: Some(reading),
            diagnoses,
            suspects: Some(self.suspects),
            ..Report::without_frames(self.assignment, verdict)
        }
    }
}
