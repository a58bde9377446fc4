//! Decides which generation a frame stands for, from its cells and its label.

use super::{Judge, SKIP_BUDGET};
use crate::{
    board::Grid,
    check::{
        assignment::{Assignment, area, distance},
        frames::{Frame, Label},
        suspects::RuleFit,
    },
};

impl Judge<'_> {
    /// How many generations `frame` is meant to be after the previous frame, or after the board.
    /// `following` is the right next generation, if no frame has been wrong.
    pub(super) fn steps_to(
        &mut self,
        frame: &Frame,
        next: Option<&Frame>,
        following: Option<&Grid>,
    ) -> u64 {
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
        if self.frames == 1 && next.is_some_and(|next| next.cells != frame.cells) {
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
        match frame.label {
            Some(Label::Initial) => true,
            Some(Label::Number(1..) | Label::Final) => false,
            _ if RuleFit::default().with_step(start, cells, rules).is_some() => false,
            Some(Label::Number(0)) => true,
            None => following.is_some_and(|step| distance(cells, start) < distance(cells, step)),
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
