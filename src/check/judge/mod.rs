//! Compares each frame with the generation that it stands for, and says only what the frames prove.
//!
//! `numbering` decides which generation a frame stands for. `known` feeds the judge an output whose
//! board is known, and `own` one whose first frame has to be taken as the start.

mod known;
mod numbering;
mod own;

use self::numbering::{Place, Showing};
use super::{
    assignment::{Assignment, area},
    frames::{Frame, Remains, Symbols},
    mistakes::OFF_BY_ONE,
    report::{Difference, Reading, Report, Shortfall, Verdict},
    suspects::{Diagnosis, Suspects},
};
use crate::board::Grid;
pub(super) use known::judge_lines;
pub(super) use own::judge_own_board;

/// How many cells to compute, in all, for generations that are not shown.
const SKIP_BUDGET: u64 = 100_000_000;

/// How we know what generation 0 is.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Start {
    /// The person has said that an output is of this board.
    Named,
    /// We gave it to the program.
    Given,
    /// It is the first frame.
    Own,
}

#[derive(Debug, Clone, Copy)]
pub(super) struct Terms {
    pub(super) start: Start,
    /// Whether a person has said what the number of generations means, and not only the program.
    pub(super) is_count_stated: bool,
    /// No frame is read after this generation.
    pub(super) last_generation: u64,
}

struct Judge<'a> {
    assignment: &'a Assignment,
    terms: Terms,
    suspects: Suspects,
    /// The latest frame, which is judged once the next different one is known.
    pending: Option<Showing>,
    previous: Option<Showing>,
    frames: u64,
    first_generation: u64,
    generation: u64,
    /// The right cells for `generation`, until a frame is wrong.
    expected: Grid,
    difference: Option<Difference>,
    damage: Option<u64>,
    skips: bool,
    skip_budget: u64,
    has_redrawn_frames: bool,
    /// The generation that the only step shown turned out to be, though none was asked for.
    unasked: Option<u64>,
    shows_start_twice: bool,
    labels: Labels,
}

/// How the numbers above the frames compare with their generations.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Labels {
    None,
    /// Every one has been one more.
    Ahead,
    Other,
}

impl<'a> Judge<'a> {
    fn new(assignment: &'a Assignment, terms: Terms, suspects: Suspects) -> Self {
        Self {
            assignment,
            terms,
            suspects,
            pending: None,
            previous: None,
            frames: 0,
            first_generation: 0,
            generation: 0,
            expected: assignment.start.clone(),
            difference: None,
            damage: None,
            skips: false,
            skip_budget: SKIP_BUDGET,
            has_redrawn_frames: false,
            unasked: None,
            shows_start_twice: false,
            labels: Labels::None,
        }
    }

    /// Whether more frames could change nothing.
    fn has_seen_enough(&self) -> bool {
        let repeats = self.pending.as_ref().map_or(0, |pending| pending.repeats);
        self.damage.is_some() || self.generation + repeats / 4 >= self.terms.last_generation
    }

    fn take(&mut self, frame: Frame) {
        match &mut self.pending {
            Some(pending) if pending.frame.cells == frame.cells => pending.repeat(&frame),
            _ => {
                if let Some(showing) = self.pending.take() {
                    self.judge(showing, Some(&frame));
                }
                self.pending = Some(Showing::of(frame));
            }
        }
    }

    fn judge(&mut self, showing: Showing, next: Option<&Frame>) {
        let frame = &showing.frame;
        self.has_redrawn_frames |= frame.is_redrawn;
        let steps = match self.place_of(frame, next) {
            Place::After(steps) => steps,
            Place::Unasked(generation) => *self.unasked.insert(generation),
            Place::Nowhere => return,
        };
        let is_right_so_far = self.difference.is_none();
        if is_right_so_far && frame.damage.is_some() && self.after(steps) != frame.cells {
            // A frame has been lost, so it is not known which generation this one is.
            self.damage = frame.damage;
            return;
        }
        self.compare(frame, steps);
        if self.previous.is_none() {
            self.first_generation = self.generation;
            self.shows_start_twice = self.generation == 0 && showing.repeats > 0;
        }
        if steps > 0 {
            self.note_label(frame);
        }
        // No stepper could leave a board as it is and then change it, so only the last can be stuck.
        if next.is_none() {
            for steps in self.steps_in_repeats(&showing) {
                self.compare(&Frame { line: showing.second_line, ..frame.clone() }, steps);
            }
        }
        self.frames += 1 + showing.repeats;
        self.previous = Some(showing);
    }

    fn note_label(&mut self, frame: &Frame) {
        let Some(number) = frame.caption.number() else { return };
        let is_ahead = number == self.generation + 1 && self.labels != Labels::Other;
        self.labels = if is_ahead { Labels::Ahead } else { Labels::Other };
    }

    /// The right cells, so many steps on.
    fn after(&self, steps: u64) -> Grid {
        self.assignment.rules.advance(&self.expected, steps)
    }

    fn compare(&mut self, frame: &Frame, steps: u64) {
        self.generation += steps;
        if steps > 1 {
            self.skips = true;
            self.skip_budget =
                self.skip_budget.saturating_sub(steps.saturating_mul(area(&self.expected)));
        }
        if self.difference.is_none() {
            let expected = self.after(steps);
            if expected != frame.cells {
                self.difference = Some(Difference {
                    generation: self.generation,
                    line: frame.line.filter(|_| self.terms.start == Start::Named),
                    previous: steps.checked_sub(1).map(|steps| self.after(steps)),
                    expected: expected.clone(),
                    found: frame.cells.clone(),
                });
            }
            self.expected = expected;
        }
        self.suspects.observe(self.generation, &frame.cells, self.difference.is_none());
    }

    /// A program may stop at a still board, or say that all have died without showing it.
    fn has_settled(&self) -> bool {
        let next = self.after(1);
        next == self.expected || (next.is_empty() && !self.assignment.rules.rule.has_b0())
    }

    fn has_steps_left(&self) -> bool {
        self.assignment.generations.is_none_or(|asked| self.generation < asked)
    }

    /// Whether right frames are each shown a generation late.
    ///
    /// Calling the board "generation 1" is not enough, unless the board was shown before that too,
    /// or the last generation that a person asked for is never reached.
    fn is_off_by_one(&self) -> bool {
        let seems_late = match self.labels {
            Labels::None => self.shows_start_twice,
            Labels::Ahead => true,
            Labels::Other => false,
        };
        if !seems_late || self.first_generation > 0 {
            return false;
        }
        let Some(asked) = self.assignment.generations else {
            let is_named = self.terms.start == Start::Named;
            return is_named && self.labels == Labels::Ahead && self.shows_start_twice;
        };
        let stops_one_short = self.generation + 1 == asked && self.after(1) != self.expected;
        let is_more_than_a_label = self.shows_start_twice || self.terms.is_count_stated;
        stops_one_short && is_more_than_a_label
    }

    /// `has_unseen_edges` says that the frames may be a part of a larger board.
    fn report(mut self, symbols: Symbols, remains: &Remains, has_unseen_edges: bool) -> Report {
        let stopped_early = self.has_seen_enough();
        if let Some(showing) = self.pending.take().filter(|it| !stopped_early || it.repeats > 0) {
            self.judge(showing, None);
        }
        let mut diagnoses = Vec::new();
        if self.difference.is_some() {
            diagnoses = self.suspects.diagnoses();
        } else if self.is_off_by_one() {
            diagnoses.push(Diagnosis { cause: &OFF_BY_ONE, detail: String::new() });
            self.difference = Some(Difference {
                generation: 1,
                line: None,
                previous: Some(self.assignment.start.clone()),
                expected: self.assignment.generation(1),
                found: self.assignment.start.clone(),
            });
        }
        let verdict = match self.difference.take() {
            Some(wrong) if self.is_proven(&wrong, !diagnoses.is_empty(), has_unseen_edges) => {
                Verdict::Wrong(Some(Box::new(wrong)))
            }
            Some(_) => {
                diagnoses.clear();
                Verdict::Unreadable
            }
            None => {
                self.shortfall(remains, stopped_early).map_or(Verdict::Right, Verdict::Incomplete)
            }
        };
        let reading = Reading {
            symbols,
            frames: self.frames,
            generations: self.first_generation..=self.generation,
            skips: self.skips,
            has_settled: self.has_settled(),
            shows_board: false,
            lines_after_frames: remains.lines,
            stopped_early,
        };
        let mut report = Report::without_frames(self.assignment, verdict);
        report.reading = Some(reading);
        report.explain(diagnoses, self.suspects);
        report
    }

    /// Whether a frame that differs proves a mistake, and not only that we have misread it.
    fn is_proven(&self, wrong: &Difference, has_cause: bool, has_unseen_edges: bool) -> bool {
        if self.terms.start == Start::Own {
            // One step could fit a mistake by chance.
            return has_cause && self.generation > wrong.generation;
        } else if has_cause {
            return true;
        } else if has_unseen_edges || self.has_redrawn_frames {
            return false;
        }
        self.terms.start == Start::Named || !self.is_later_generation(&wrong.found)
    }

    /// A program may be meant to show only some generations.
    fn is_later_generation(&self, cells: &Grid) -> bool {
        !cells.is_empty() && self.steps_ahead(cells).is_some()
    }

    fn shortfall(&self, remains: &Remains, stopped_early: bool) -> Option<Shortfall> {
        let damage_at_the_end = if stopped_early { None } else { self.damage_in(remains) };
        if let Some(line) = self.damage.or(damage_at_the_end) {
            Some(Shortfall::DamagedFrame { line })
        } else if let Some(generation) = self.unasked {
            Some(Shortfall::Unasked { generation })
        } else if self.generation == 0 {
            Some(Shortfall::NoStep)
        } else if self.owes_more() {
            self.assignment.generations.map(|asked| Shortfall::TooFew { asked })
        } else {
            None
        }
    }

    fn owes_more(&self) -> bool {
        self.has_steps_left() && !self.has_settled()
    }

    /// The line at which something is amiss after the last frame. To be cut off in the middle of a
    /// right frame is not.
    fn damage_in(&self, remains: &Remains) -> Option<u64> {
        if remains.damage.is_some() {
            return remains.damage;
        }
        if let Some((rows, line)) = &remains.unfinished
            && !self.after(1).words().starts_with(rows.words())
        {
            return Some(*line);
        }
        if self.owes_more() { remains.missing_frame } else { None }
    }
}
