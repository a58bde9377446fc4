//! Decides which generation a frame stands for. Programs leave out the start, show a frame twice,
//! show only the last, or count from 1, and all of those may be right.

use super::{Judge, Start};
use crate::{
    board::Grid,
    check::{
        assignment::{area, distance},
        frames::{Frame, Label},
        rule_fit::RuleFit,
    },
};

/// How many generations may pass unseen between two frames, where no label says so.
const MAX_UNSEEN_STEPS: u64 = 30;
/// How far to look for the generation of a program that shows only its last.
const MAX_LAST_GENERATION: u64 = 10_000;
const STEPS_TO_NAME_A_CAUSE: u64 = 2;

/// A frame, and the copies of it that come straight after.
pub(super) struct Showing {
    pub(super) frame: Frame,
    pub(super) repeats: u64,
    pub(super) second_line: Option<u64>,
    last_number: Option<u64>,
    /// The repeats that no label and no answer explains.
    unexplained: u64,
    /// Whether one of those had no heading of its own, such as `Final:`.
    has_same_words: bool,
    last_words: Option<u64>,
    last_answers: usize,
}

impl Showing {
    pub(super) fn of(frame: Frame) -> Self {
        Self {
            repeats: 0,
            second_line: None,
            last_number: frame.caption.number(),
            unexplained: 0,
            has_same_words: false,
            last_words: frame.caption.words,
            last_answers: frame.answers,
            frame,
        }
    }

    /// A frame may be shown once more under another heading, as `After:` and then `Before:`.
    fn looks_stuck(&self) -> bool {
        self.has_same_words || self.unexplained > 1
    }

    pub(super) fn repeat(&mut self, Frame { caption, answers, line, is_redrawn, .. }: &Frame) {
        self.repeats += 1;
        self.second_line = self.second_line.or(*line);
        self.last_number = caption.number().or(self.last_number);
        if caption.label.is_none() && *answers == self.last_answers && !is_redrawn {
            self.unexplained += 1;
            self.has_same_words |= caption.words.is_none() || caption.words == self.last_words;
        }
        (self.last_words, self.last_answers) = (caption.words, *answers);
    }
}

/// Where a frame stands in the run.
pub(super) enum Place {
    /// It is meant to be so many generations after the previous frame, or after the board.
    After(u64),
    /// It is the only step shown, and is this generation, though none was asked for.
    Unasked(u64),
    /// It is no generation at all.
    Nowhere,
}

impl Judge<'_> {
    pub(super) fn place_of(&self, frame: &Frame, next: Option<&Frame>) -> Place {
        if self.difference.is_some() {
            // After a wrong frame, the right cells are no guide.
            return Place::After(self.steps_between_labels(frame).unwrap_or(1));
        }
        if self.previous.is_none() && next.is_some_and(|next| self.sets_up_the_board(frame, next)) {
            return Place::Nowhere;
        }
        let is_only_step = next.is_none() && self.generation == 0;
        let steps = if is_only_step { self.steps_of_only_step(frame) } else { None };
        if let Some(steps) = steps.or_else(|| self.steps_by_cells(frame)) {
            return Place::After(steps);
        }
        if frame.is_redrawn && self.may_be_half_drawn(next) {
            return Place::Nowhere;
        }
        self.place_of_unexpected(frame, is_only_step)
    }

    /// Where the cells are what they should be. Frames that are drawn in place can be missed.
    fn steps_by_cells(&self, frame: &Frame) -> Option<u64> {
        if self.generation == 0 && frame.cells == self.assignment.start {
            Some(0)
        } else if frame.cells == self.after(1) {
            Some(1)
        } else if frame.is_redrawn {
            self.steps_ahead(&frame.cells)
        } else {
            None
        }
    }

    /// The only frame but for the board may be meant as a later generation than 1.
    fn steps_of_only_step(&self, frame: &Frame) -> Option<u64> {
        let is_following = frame.cells == self.after(1);
        if let Some(last) = self.as_last_generation(frame, is_following) {
            return Some(last);
        } else if !is_following || frame.cells == self.assignment.start {
            return None;
        }
        // One step that is labelled as many is wrong. Label 2 may count the board as 1.
        self.steps_by_label(frame).filter(|&steps| steps > 2)
    }

    fn place_of_unexpected(&self, frame: &Frame, is_only_step: bool) -> Place {
        if let Some(steps) = self.steps_by_label(frame) {
            Place::After(steps)
        } else if self.previous.is_none() && self.is_meant_as_start(frame) {
            Place::After(0)
        } else if is_only_step && self.assignment.generations.is_none() {
            self.find_generation(frame).map_or(Place::After(1), Place::Unasked)
        } else {
            Place::After(1)
        }
    }

    /// Of a wrong frame that was drawn over the last: if the `next` is right, or if we may have
    /// stopped the program in the middle of it.
    fn may_be_half_drawn(&self, next: Option<&Frame>) -> bool {
        match next {
            Some(next) => self.steps_ahead(&next.cells).is_some(),
            None => self.terms.start != Start::Named,
        }
    }

    /// How far each repeat of the last frame goes on. Mostly they only show it again, and do not.
    pub(super) fn steps_in_repeats(&self, showing: &Showing) -> Vec<u64> {
        if self.difference.is_some() || showing.repeats == 0 {
            return Vec::new();
        }
        // A still board rightly looks the same in each generation.
        if self.after(1) == self.expected {
            return vec![1; showing.repeats.min(MAX_UNSEEN_STEPS) as usize];
        }
        // So does an oscillator, if only its last generation is shown.
        let left = self.assignment.generations.unwrap_or(0).saturating_sub(self.generation);
        if showing.repeats == 1 && left > 1 && self.after(left) == self.expected {
            return vec![left];
        }
        vec![1; self.steps_while_stuck(showing) as usize]
    }

    /// How many generations a program claims to have made, while the frame stayed the same.
    fn steps_while_stuck(&self, showing: &Showing) -> u64 {
        let first_number = showing.frame.caption.number().unwrap_or(0).max(self.generation);
        let by_label = showing.last_number.unwrap_or(0).saturating_sub(first_number);
        if by_label > 0 {
            return by_label.min(STEPS_TO_NAME_A_CAUSE);
        }
        // With no labels: a program that never advances is stuck from its first step or its second.
        let may_be_stuck = self.generation <= 1 && self.terms.start != Start::Own;
        u64::from(may_be_stuck && showing.looks_stuck() && self.has_steps_left())
    }

    /// How many steps it takes to reach `cells`, if only a few.
    pub(super) fn steps_ahead(&self, cells: &Grid) -> Option<u64> {
        self.search_ahead(cells, MAX_UNSEEN_STEPS)
    }

    fn search_ahead(&self, cells: &Grid, most: u64) -> Option<u64> {
        let mut later = self.expected.clone();
        for steps in 0..=most.min(self.skip_budget / area(cells)) {
            if later == *cells {
                return Some(steps);
            }
            later = self.assignment.rules.advance(&later, 1);
        }
        None
    }

    /// Whether `frame` and `next` show the board being filled in.
    fn sets_up_the_board(&self, frame: &Frame, next: &Frame) -> bool {
        let is_part_of = |part: &Grid, whole: &Grid| {
            part.size() == whole.size()
                && part.population() + distance(part, whole) == whole.population()
        };
        is_part_of(&frame.cells, &next.cells) && is_part_of(&next.cells, &self.assignment.start)
    }

    /// The generation asked for, if `frame`, the only one but for the board, is meant as that.
    fn as_last_generation(&self, frame: &Frame, is_following: bool) -> Option<u64> {
        let asked = self.assignment.generations.filter(|&asked| asked > 1)?;
        let is_last = match frame.caption.label {
            Some(Label::Final) => true,
            Some(Label::Number(number)) if number == asked => true,
            Some(Label::Number(0 | 1)) => false,
            _ => !is_following && self.looks_like_generation(frame, asked),
        };
        is_last.then_some(asked)
    }

    /// Where no label says so: a frame that stands alone, or is nearer to `asked` than to 1.
    fn looks_like_generation(&self, frame: &Frame, asked: u64) -> bool {
        if self.previous.is_none() {
            if self.suspects.starts().any(|start| *start == frame.cells) {
                return false;
            } else if frame.caption.label != Some(Label::Initial) {
                return true;
            }
        }
        let off = |number: u64| distance(&frame.cells, &self.assignment.generation(number));
        off(asked) < off(1)
    }

    /// For programs that show, say, every tenth generation. The first number in an output may be no
    /// label at all, so there the cells must bear it out.
    fn steps_by_label(&self, frame: &Frame) -> Option<u64> {
        let by_cells =
            || self.leap_in_number(frame).filter(|&steps| self.after(steps) == frame.cells);
        self.steps_between_labels(frame).or_else(by_cells)
    }

    /// The leap, if this frame and the previous one surely have labels, and not counts of live cells.
    fn steps_between_labels(&self, frame: &Frame) -> Option<u64> {
        let (number, previous) = (frame.caption.number()?, &self.previous.as_ref()?.frame);
        let may_be_count = [previous, frame].iter().any(|it| it.cells.population() == number);
        self.leap_in_number(frame).filter(|_| self.skips || !may_be_count)
    }

    /// By how much the number above `frame` has grown, if by more than 1 and we can compute so far.
    fn leap_in_number(&self, frame: &Frame) -> Option<u64> {
        let previous = self.previous.as_ref().and_then(|previous| previous.last_number);
        let previous = previous.or((self.generation == 0).then_some(0))?;
        let steps = frame.caption.number()?.checked_sub(previous)?;
        (2..=self.skip_budget / area(&self.expected)).contains(&steps).then_some(steps)
    }

    /// Whether a first frame that is wrong is a wrong generation 0, and not a wrong generation 1.
    fn is_meant_as_start(&self, Frame { cells, caption, .. }: &Frame) -> bool {
        let (start, rules) = (&self.assignment.start, &self.assignment.rules);
        if self.suspects.starts().any(|start| start == cells) {
            return true;
        } else if self.suspects.first_steps().any(|(_, step)| step == *cells) {
            return false;
        }
        let is_nearer = distance(cells, start) < distance(cells, &self.after(1));
        let is_step_of_a_rule = RuleFit::default().with_step(start, cells, rules).is_some();
        match caption.label {
            Some(Label::Initial) => true,
            Some(Label::Number(0)) => is_nearer || !is_step_of_a_rule,
            Some(Label::Number(1..) | Label::Final) => false,
            None => is_nearer && !is_step_of_a_rule,
        }
    }

    /// The generation that has these cells, unless they look like an attempt at generation 1.
    fn find_generation(&self, frame: &Frame) -> Option<u64> {
        let is_mistake = self.suspects.first_steps().any(|(_, step)| step == frame.cells);
        if frame.caption.number().is_some() || is_mistake {
            return None;
        }
        self.search_ahead(&frame.cells, MAX_LAST_GENERATION)
    }
}
