//! Runs every mistake beside the frames, and keeps those that reproduce them all.

use std::ptr;

use super::{
    assignment::{Assignment, Rules, area, cells, is_alive},
    mistakes::{CAUSES, Cause, Model, WRONG_RULE},
};
use crate::board::{Grid, Rule, random::Random};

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
        let distinct = self
            .simulations
            .iter()
            .filter(|s| s.model.omission.is_none_or(|it| it.place.is_none()));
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
            _ if is_right_so_far => Some(fit),
            _ => None,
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
        let of_cause = |fitting: &[Simulation]| {
            let Simulation { cause, model, .. } = fitting[0];
            let detail = match model.omission {
                Some(omission) if fitting.len() == 1 || omission.place.is_none() => {
                    omission.to_string()
                }
                _ => if fitting.len() == 1 { model.detail } else { "" }.into(),
            };
            Diagnosis { cause, detail }
        };
        let by_cause = self.simulations.chunk_by(|a, b| ptr::eq(a.cause, b.cause));
        // Any one wrong cell could be put down to some neighbour that was missed just there.
        let is_proven = |fitting: &&[Simulation]| {
            self.wrong_frames > 1 || fitting[0].model.omission.is_none_or(|it| it.place.is_none())
        };
        let mut diagnoses: Vec<_> = by_cause.filter(is_proven).map(of_cause).collect();
        if diagnoses.is_empty() {
            diagnoses.extend(self.rule_fit.and_then(|fit| fit.diagnosis(&self.rules.rule)));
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

/// What became of dead cells, and of live ones, with each number of neighbours.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct RuleFit([[Outcomes; 9]; 2]);

#[derive(Debug, Clone, Copy, Default)]
struct Outcomes {
    dead: u64,
    alive: u64,
}

impl RuleFit {
    /// `None` if no Life-like rule makes this step as well as the earlier ones.
    pub(super) fn with_step(mut self, from: &Grid, to: &Grid, rules: &Rules) -> Option<Self> {
        for cell in cells(from) {
            let block = rules.neighbourhood(from, cell);
            let seen = &mut self.0[usize::from(block.is_alive())][block.neighbours() as usize];
            *if is_alive(to, cell.row, cell.col) { &mut seen.alive } else { &mut seen.dead } += 1;
        }
        self.if_consistent().filter(|_| from.size() == to.size())
    }

    fn merged(mut self, other: &Self) -> Option<Self> {
        for (seen, more) in self.0.as_flattened_mut().iter_mut().zip(other.0.as_flattened()) {
            *seen = Outcomes { dead: seen.dead + more.dead, alive: seen.alive + more.alive };
        }
        self.if_consistent()
    }

    fn if_consistent(self) -> Option<Self> {
        self.0.as_flattened().iter().all(|seen| seen.dead == 0 || seen.alive == 0).then_some(self)
    }

    /// How many of the 18 cases have come up.
    pub(super) fn cases_seen(&self) -> usize {
        self.0.as_flattened().iter().filter(|seen| seen.dead + seen.alive > 0).count()
    }

    fn is_complete(&self) -> bool {
        self.cases_seen() == self.0.as_flattened().len()
    }

    /// Names the rule nearest to `right` that fits.
    fn diagnosis(&self, right: &Rule) -> Option<Diagnosis> {
        let counts = right.counts()?;
        let (mut masks, mut changes, mut evidence) = ([0; 2], Vec::new(), 0);
        for (alive, count) in [false, true].into_iter().flat_map(|a| (0..9).map(move |n| (a, n))) {
            let seen = self.0[usize::from(alive)][count as usize];
            let should_live = counts.lives(alive, count);
            let lives = if seen.dead + seen.alive == 0 { should_live } else { seen.alive > 0 };
            masks[usize::from(alive)] |= u16::from(lives) << count;
            if lives != should_live {
                evidence += seen.dead + seen.alive;
                changes.push(match (alive, lives) {
                    (true, true) => format!("a live cell with {count} survives"),
                    (true, false) => format!("a live cell with {count} dies"),
                    (false, true) => format!("a dead cell with {count} is born"),
                    (false, false) => format!("a dead cell with {count} stays dead"),
                });
            }
        }
        // Among few cells some rule fits any odd one, and one fits any frames that are blank.
        let has_life = self.0.as_flattened().iter().any(|seen| seen.alive > 0);
        let fitted = Rule::from_masks(masks[0], masks[1]);
        let detail = format!(
            "It runs {fitted} in place of {right}: counting live neighbours, {}.",
            changes.join("; ")
        );
        ((evidence > 1 || self.is_complete()) && has_life)
            .then_some(Diagnosis { cause: &WRONG_RULE, detail })
    }
}
