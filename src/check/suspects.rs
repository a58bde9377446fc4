//! Runs every mistake beside the frames, and keeps those that reproduce them all.

use std::ptr;

use super::{
    assignment::{Assignment, Rules, area},
    mistakes::{CAUSES, Cause, Model, WRONG_RULE},
    rule_fit::RuleFit,
};
use crate::board::{Grid, random::Random};

/// How many cells to simulate for frames that are right, or for generations that are not shown.
/// A long output of a board that hides the mistakes would otherwise take ten times as long.
const BUDGET: u64 = 100_000_000;

/// A cause that reproduces every frame.
#[derive(Debug, Clone)]
pub(crate) struct Diagnosis {
    pub(crate) cause: &'static Cause,
    /// A sentence such as which neighbour is missed, or nothing.
    pub(crate) detail: String,
}

/// The mistakes that no frame has ruled out.
#[derive(Debug, Clone)]
pub(super) struct Suspects {
    rules: Rules,
    simulations: Vec<Simulation>,
    /// The mistake that explains a wrong generation 0, whatever else is wrong after it.
    misreading: Option<&'static Cause>,
    rule_fit: Option<RuleFit>,
    /// The last frame, or at first the board.
    previous: Grid,
    generation: u64,
    budget: u64,
    wrong_frames: u64,
    /// Whether some frames were not simulated, after which no cause can be named.
    gave_up: bool,
}

#[derive(Debug, Clone)]
struct Simulation {
    cause: &'static Cause,
    model: &'static Model,
    start: Grid,
    now: Grid,
}

impl Simulation {
    /// Whether it forgets a neighbour only at one corner or edge, or only inside.
    fn is_at_one_place(&self) -> bool {
        self.model.omission.is_some_and(|omission| omission.place.is_some())
    }
}

/// `fitting` are the simulations of one cause. A detail is given only if it is sure.
fn diagnosis(fitting: &[Simulation]) -> Diagnosis {
    let (first, is_alone) = (&fitting[0], fitting.len() == 1);
    let detail = match first.model.omission {
        Some(omission) if is_alone || !first.is_at_one_place() => omission.to_string(),
        None if is_alone => first.model.detail.into(),
        _ => String::new(),
    };
    Diagnosis { cause: first.cause, detail }
}

impl Suspects {
    pub(super) fn new(assignment: &Assignment) -> Self {
        let Assignment { start, rules, .. } = assignment;
        let models = CAUSES.iter().flat_map(|cause| cause.models.iter().map(move |m| (cause, m)));
        let models =
            models.filter(|(_, model)| model.omission.is_none_or(|it| it.is_possible(rules)));
        let simulations = models.filter_map(|(cause, model)| {
            let start = (model.read)(start, rules)?;
            Some(Simulation { cause, model, now: start.clone(), start })
        });
        Self { simulations: simulations.collect(), ..Self::none(assignment) }
    }

    pub(super) fn none(Assignment { start, rules, .. }: &Assignment) -> Self {
        Self {
            rules: *rules,
            simulations: Vec::new(),
            misreading: None,
            rule_fit: Some(RuleFit::default()),
            previous: start.clone(),
            generation: 0,
            budget: BUDGET,
            wrong_frames: 0,
            gave_up: false,
        }
    }

    /// Generation 0 as each mistake would show it.
    pub(super) fn starts(&self) -> impl Iterator<Item = &Grid> {
        self.simulations.iter().map(|simulation| &simulation.start)
    }

    /// Generation 1 as each mistake would show it.
    pub(super) fn first_steps(&self) -> impl Iterator<Item = (&'static Cause, Grid)> {
        // An omission at one place changes a cell or two, and so is no help in finding frames.
        let distinct = self.simulations.iter().filter(|simulation| !simulation.is_at_one_place());
        distinct.map(|s| (s.cause, s.model.next(&s.start, &self.rules)))
    }

    /// Rules out the mistakes that would not show `frame` as this generation.
    pub(super) fn observe(&mut self, generation: u64, frame: &Grid, is_right_so_far: bool) {
        let steps = generation - std::mem::replace(&mut self.generation, generation);
        self.wrong_frames += u64::from(!is_right_so_far);
        if is_right_so_far || steps > 1 {
            let count = self.simulations.len() + usize::from(self.rule_fit.is_some());
            let cost = steps.saturating_mul(area(frame) * count as u64);
            // The first step is always made, whatever the size of the board.
            self.gave_up |= cost > self.budget && generation > 1;
            self.budget = self.budget.saturating_sub(cost);
        }
        if self.gave_up {
            return;
        }
        let rules = &self.rules;
        self.simulations.retain_mut(|Simulation { model, start, now, .. }| {
            for _ in 0..steps {
                *now = model.next(if model.feeds_back { now } else { start }, rules);
            }
            now == frame
        });
        if generation == 0 && !is_right_so_far {
            self.misreading = self.simulations.first().map(|simulation| simulation.cause);
        }
        self.rule_fit = self.rule_fit.take().and_then(|fit| match steps {
            0 => (*frame == self.previous).then_some(fit),
            1 => fit.with_step(&self.previous, frame, rules),
            _ => is_right_so_far.then_some(fit),
        });
        self.rule_fit.take_if(|fit| is_right_so_far && fit.is_complete());
        self.previous.clone_from(frame);
    }

    /// Keeps what also fits `other`, the output of the same program for another board.
    pub(super) fn narrow(&mut self, other: &Self) {
        let fits = |model| other.simulations.iter().any(|other| ptr::eq(other.model, model));
        self.simulations.retain(|simulation| fits(simulation.model));
        self.rule_fit = self.rule_fit.zip(other.rule_fit).and_then(|(a, b)| a.merged(&b));
        self.gave_up |= other.gave_up;
        self.wrong_frames += other.wrong_frames;
        self.misreading = self.misreading.filter(|_| other.misreading.is_some());
    }

    /// Clears the mistakes that no board of this size can show, such as `swapped-size` on a square.
    pub(super) fn clear_those_hidden_by_size(&mut self) {
        let (size, rules) = (self.previous.size(), self.rules);
        let mut random = Random::new(0);
        let count = (BUDGET / 1000 / area(&self.previous)).clamp(2, 300);
        let boards: Vec<Grid> = (0..count).filter_map(|_| random.soup(size, 0.4).ok()).collect();
        self.simulations.retain(|Simulation { model, .. }| {
            let shows = |board: &Grid| {
                let start = (model.read)(board, &rules).unwrap_or(board.clone());
                start != *board || model.next(board, &rules) != rules.advance(board, 1)
            };
            !model.feeds_back || boards.iter().any(shows)
        });
    }

    /// The causes that reproduce every frame, the likeliest first.
    pub(super) fn diagnoses(&self) -> Vec<Diagnosis> {
        if self.gave_up {
            return Vec::new();
        }
        let by_cause = self.simulations.chunk_by(|a, b| ptr::eq(a.cause, b.cause));
        // Any one wrong cell could be put down to some neighbour that was missed just there.
        let is_proven =
            |fitting: &&[Simulation]| self.wrong_frames > 1 || !fitting[0].is_at_one_place();
        let mut diagnoses: Vec<Diagnosis> = by_cause.filter(is_proven).map(diagnosis).collect();
        if diagnoses.is_empty() {
            let rule = self.rule_fit.and_then(|fit| fit.in_words(&self.rules.rule));
            diagnoses.extend(rule.map(|detail| Diagnosis { cause: &WRONG_RULE, detail }));
            diagnoses
                .extend(self.misreading.map(|cause| Diagnosis { cause, detail: String::new() }));
        }
        diagnoses
    }

    /// After frames that were all right: the causes that would have shown the same frames.
    pub(super) fn unrevealed(&self) -> Vec<&'static str> {
        let mut names: Vec<_> = self.simulations.iter().map(|s| s.cause.name).collect();
        names.dedup();
        names.extend(self.rule_fit.filter(|fit| !fit.is_complete()).map(|_| WRONG_RULE.name));
        names
    }
}
