//! Compares each frame with the generation that it stands for, and gives the verdict.

use std::io::Read;

use super::{
    assignment::{Assignment, area, distance},
    frames::{Frame, Frames, Label},
    mistakes::OFF_BY_ONE,
    report::{Difference, Reading, Report, Shortfall, Verdict},
    suspects::{Diagnosis, RuleFit, Suspects},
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
        starts_from_board: judge.starts_from_board,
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
    starts_from_board: bool,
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
            starts_from_board: false,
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
        if self.frames == 1 {
            // Any two sparse boards differ in few cells, so the live ones count too.
            let off = distance(&frame.cells, &self.expected);
            let is_near =
                5 * off <= area(&self.expected) && off < self.expected.population().max(1);
            self.starts_from_board =
                is_near || self.suspects.has_simulations() && !frame.cells.is_empty();
        }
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
            (Some(difference), ..) => Verdict::Wrong(Some(Box::new(difference))),
            (_, Some(line), ..) => Verdict::Incomplete(Shortfall::DamagedFrame { line }),
            (_, _, Some(generation), _) => Verdict::Incomplete(Shortfall::Unasked { generation }),
            _ if self.generation == 0 => Verdict::Incomplete(Shortfall::NoStep),
            (.., Some(asked)) if self.generation < asked && !has_settled => {
                Verdict::Incomplete(Shortfall::TooFew { asked })
            }
            _ => Verdict::Right,
        };
        let mut report =
            Report { reading: Some(reading), ..Report::without_frames(self.assignment, verdict) };
        report.explain(diagnoses, self.suspects);
        report
    }
}

impl Judge<'_> {
    /// How many generations `frame` is meant to be after the previous frame, or after the board.
    /// `following` is the right next generation, if no frame has been wrong.
    fn steps_to(&mut self, frame: &Frame, next: Option<&Frame>, following: Option<&Grid>) -> u64 {
        let is_following = following == Some(&frame.cells);
        let is_only_step = next.is_none() && self.generation == 0 && self.frames <= 1;
        if is_only_step && let Some(last) = self.as_last_generation(frame, is_following) {
            return last;
        }
        if self.frames == 0 && frame.cells == self.assignment.start {
            return 0;
        }
        if is_following {
            // One step that is labelled as many is wrong. Label 2 may count the board as 1.
            let by_label = is_only_step.then(|| self.steps_by_label(frame)).flatten();
            return by_label.filter(|&steps| steps > 2).unwrap_or(1);
        }
        if self.is_shown_again(frame, next) {
            return 0;
        }
        if let Some(steps) = self.steps_by_label(frame) {
            return steps;
        }
        if self.frames == 0 && self.is_meant_as_start(frame, following) {
            return 0;
        }
        if is_only_step && self.assignment.generations.is_none() {
            self.unasked = self.find_generation(frame);
        }
        self.unasked.unwrap_or(1)
    }

    /// The generation asked for, if `frame`, the only one but for the board, is meant as that.
    fn as_last_generation(&self, frame: &Frame, is_following: bool) -> Option<u64> {
        let asked = self.assignment.generations.filter(|&asked| asked > 1)?;
        let is_start = self.suspects.starts().any(|start| *start == frame.cells);
        let is_last = match frame.label {
            Some(Label::Final) => true,
            Some(Label::Number(number)) if number == asked => true,
            Some(Label::Number(0 | 1)) => false,
            _ if is_following || is_start && self.frames == 0 => false,
            label => {
                let off = |number| distance(&frame.cells, &self.assignment.generation(number));
                let is_alone = self.frames == 0 && label != Some(Label::Initial);
                is_alone || is_start || off(asked) < off(1)
            }
        };
        is_last.then_some(asked)
    }

    /// Whether `frame` repeats the previous one on purpose, as after "yes", and is no failed step.
    fn is_shown_again(&self, frame: &Frame, next: Option<&Frame>) -> bool {
        let Some(previous) = self.previous.as_ref().filter(|p| p.cells == frame.cells) else {
            return false;
        };
        // No stepper could leave a board as it is, and then change it.
        let is_numbered = matches!(frame.label, Some(Label::Number(_)));
        if (self.frames == 1 || !is_numbered && self.repeats == 0)
            && next.is_some_and(|next| next.cells != frame.cells)
        {
            return true;
        }
        // It has drawn each generation both after its step and before the next.
        if next.is_none()
            && self.repeats == 0
            && self.generation > 1
            && self.frames >= 2 * self.generation
        {
            return true;
        }
        // Whatever the text between them, frames that repeat until the output ends are stuck.
        let is_last_of_many = next.is_none() && self.repeats > 0 && !frame.is_end();
        if is_last_of_many && self.has_steps_left() && self.generation > 0 {
            return false;
        }
        match (self.previous_number(), frame.label) {
            (Some(old), Some(Label::Number(new))) if new == old => true,
            (Some(old), Some(Label::Number(new))) if new - 1.min(new) == old => {
                new <= self.generation
            }
            _ => frame.words.is_some() && frame.words != previous.words,
        }
    }

    /// The number in the previous frame's label. The board itself needs none.
    fn previous_number(&self) -> Option<u64> {
        match self.previous.as_ref().and_then(|previous| previous.label) {
            Some(Label::Number(number)) => Some(number),
            _ => (self.generation == 0).then_some(0),
        }
    }

    /// For programs that show, say, every tenth generation.
    fn steps_by_label(&mut self, frame: &Frame) -> Option<u64> {
        let Some(Label::Number(number)) = frame.label else { return None };
        let steps = number.checked_sub(self.previous_number()?).filter(|&steps| steps > 1)?;
        self.skip_budget =
            self.skip_budget.checked_sub(steps.checked_mul(area(&self.expected))?)?;
        // The first number in an output may be no label at all, nor may one that counts the live
        // cells, so the cells must bear it out.
        let is_count = |frame: &Frame| frame.cells.population() == number;
        let is_label = self.previous.as_ref().is_some_and(|old| !is_count(old) && !is_count(frame));
        let is_borne_out = || self.assignment.rules.advance(&self.expected, steps) == frame.cells;
        (is_label || self.skips || is_borne_out()).then_some(steps)
    }

    /// Whether a first frame that is wrong is a wrong generation 0, and not a wrong generation 1.
    fn is_meant_as_start(&self, frame: &Frame, following: Option<&Grid>) -> bool {
        let Assignment { start, rules, .. } = self.assignment;
        let cells = &frame.cells;
        if self.suspects.starts().any(|start| start == cells) {
            return true;
        }
        if self.suspects.first_steps().any(|(_, step)| step == *cells) {
            return false;
        }
        let is_nearer =
            following.is_some_and(|step| distance(cells, start) < distance(cells, step));
        match frame.label {
            Some(Label::Initial) => true,
            Some(Label::Number(0)) if is_nearer => true,
            Some(Label::Number(1..) | Label::Final) => false,
            _ if RuleFit::default().with_step(start, cells, rules).is_some() => false,
            Some(Label::Number(0)) => true,
            None => is_nearer,
        }
    }

    /// The generation that has these cells, unless they look like an attempt at generation 1.
    fn find_generation(&self, frame: &Frame) -> Option<u64> {
        let Assignment { start, rules, .. } = self.assignment;
        let is_mistake = || self.suspects.first_steps().any(|(_, step)| step == frame.cells);
        if matches!(frame.label, Some(Label::Number(_))) || is_mistake() {
            return None;
        }
        let mut cells = start.clone();
        (1..=(SKIP_BUDGET / area(start)).min(10_000)).find(|_| {
            cells = rules.advance(&cells, 1);
            cells == frame.cells
        })
    }
}
