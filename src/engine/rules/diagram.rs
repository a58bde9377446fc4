//! Compiles any rule to a decision diagram: a short list of steps that each choose, bit by bit,
//! between two earlier signals. `batch` runs the steps on many cells at once.
//!
//! The first signals are given: two constants, the nine cells, and the digits of their total. The
//! compiler splits the 512 neighbourhoods by one given signal after another, until some signal that
//! it already has agrees with the rule on all that are left. So a rule that is close to Life-like
//! takes a dozen or two steps, and the most irregular takes about 130.

use std::{array, sync::Arc};

use parking_lot::Mutex;

use crate::board::{Neighbourhood, Rule};

/// The numbers of the given signals. The cells are in reading order.
pub(super) const DEAD: usize = 0;
pub(super) const ALIVE: usize = 1;
/// The ones, the twos and the fours. The cells tell a total of 8 or 9 from one of 0 or 1.
pub(super) const DIGITS: usize = 2;
pub(super) const CELLS: usize = DIGITS + 3;
pub(super) const GIVEN: usize = CELLS + 9;

const CENTRE: usize = CELLS + 4;
/// Signals to split by first, and then orders for the cells. Which are best depends on the rule.
const OPENINGS: [&[usize]; 4] = [
    &[DIGITS + 2, DIGITS + 1, DIGITS, CENTRE],
    &[DIGITS + 1, DIGITS + 2, CENTRE, DIGITS],
    &[CENTRE, DIGITS + 2, DIGITS + 1, DIGITS],
    &[CENTRE],
];
const ORDERS: [[usize; 8]; 5] = [
    [0, 1, 2, 5, 8, 7, 6, 3],
    [1, 7, 3, 5, 0, 8, 2, 6],
    [0, 8, 2, 6, 1, 3, 7, 5],
    [1, 3, 7, 5, 0, 2, 8, 6],
    [0, 2, 8, 6, 1, 5, 7, 3],
];

/// Sets one signal from three others.
#[derive(Debug, Clone, Copy)]
pub(super) struct Step {
    pub(super) target: usize,
    pub(super) condition: usize,
    pub(super) if_set: usize,
    pub(super) if_clear: usize,
}

/// The instructions that the steps take for each vector. Choosing a constant takes fewer.
fn cost(steps: &[Step]) -> usize {
    let is_simple = |step: &Step| step.if_set <= ALIVE || step.if_clear == DEAD;
    steps.iter().map(|step| if is_simple(step) { 4 } else { 7 }).sum()
}

/// A rule as steps.
#[derive(Debug)]
pub(in crate::engine) struct Diagram {
    pub(super) steps: Vec<Step>,
    /// How many signals there are, with the given ones.
    pub(super) signals: usize,
    /// The signal that is the next generation.
    pub(super) result: usize,
    pub(super) cost: usize,
}

impl Diagram {
    /// The last diagram is kept, since the analysis starts thousands of short runs under one rule.
    pub(super) fn of(rule: &Rule) -> Arc<Self> {
        static LAST: Mutex<Option<(Rule, Arc<Diagram>)>> = Mutex::new(None);
        let mut last = LAST.lock();
        last.take_if(|(known, _)| known != rule);
        Arc::clone(&last.get_or_insert_with(|| (*rule, Arc::new(Self::compile(rule)))).1)
    }

    fn compile(rule: &Rule) -> Self {
        let wanted = Set::of(|block| rule.lives(block));
        let given: Vec<_> =
            (0..GIVEN).map(|signal| Set::of(|block| value(signal, block))).collect();
        let diagrams = OPENINGS.into_iter().map(|opening| {
            let mut compiler = Compiler { wanted, signals: given.clone(), steps: Vec::new() };
            let result = compiler.signal_for(given[ALIVE], opening);
            Self::with_few_signals(&compiler.steps, result)
        });
        diagrams.min_by_key(|diagram| diagram.cost).expect("there are several openings")
    }

    /// Drops unused steps, and uses a signal again once nothing more reads it, to stay in the cache.
    fn with_few_signals(steps: &[Step], result: usize) -> Self {
        let mut numbers: Vec<_> =
            (0..GIVEN + steps.len()).map(|n| (n < GIVEN).then_some(n)).collect();
        let result = *numbers[result].get_or_insert(GIVEN);
        let (mut kept, mut free, mut signals) = (Vec::new(), Vec::new(), GIVEN + 1);
        // Going backwards, a signal is in use from its last reader to the step that sets it.
        for step in steps.iter().rev() {
            let Some(target) = numbers[step.target] else { continue };
            free.push(target);
            let [if_set, if_clear] = [step.if_set, step.if_clear].map(|signal| {
                *numbers[signal].get_or_insert_with(|| {
                    signals += usize::from(free.is_empty());
                    free.pop().unwrap_or(signals - 1)
                })
            });
            kept.push(Step { target, if_set, if_clear, ..*step });
        }
        kept.reverse();
        Self { cost: cost(&kept), steps: kept, signals, result }
    }
}

/// The value of a given signal.
fn value(signal: usize, block: Neighbourhood) -> bool {
    match signal {
        ..DIGITS => signal == ALIVE,
        DIGITS..CELLS => block.0.count_ones() >> (signal - DIGITS) & 1 == 1,
        CELLS.. => block.cells()[signal - CELLS],
    }
}

/// A set of neighbourhoods. A signal is known by the set for which it is 1.
#[derive(Clone, Copy)]
struct Set([u64; 8]);

impl Set {
    const EMPTY: Self = Self([0; 8]);

    fn of(contains: impl Fn(Neighbourhood) -> bool) -> Self {
        let mut set = Self::EMPTY;
        for Neighbourhood(index) in Neighbourhood::all().filter(|&block| contains(block)) {
            set.0[usize::from(index / 64)] |= 1 << (index % 64);
        }
        set
    }

    fn choose(self, if_set: Self, if_clear: Self) -> Self {
        Self(array::from_fn(|i| self.0[i] & if_set.0[i] | !self.0[i] & if_clear.0[i]))
    }
}

struct Compiler {
    wanted: Set,
    signals: Vec<Set>,
    steps: Vec<Step>,
}

impl Compiler {
    /// A signal that agrees with the rule on `cases`, made by splitting them in this `order`.
    fn signal_for(&mut self, cases: Set, order: &[usize]) -> usize {
        if let Some(signal) = (0..self.signals.len()).find(|&signal| self.agrees(signal, cases)) {
            return signal;
        }
        // This happens only after the opening: all the cells leave one case, which a constant fits.
        let Some((&condition, order)) = order.split_first() else {
            let order = self.best_order(cases);
            return self.signal_for(cases, &order);
        };
        let if_set = self.signal_for(self.signals[condition].choose(cases, Set::EMPTY), order);
        if self.agrees(if_set, cases) {
            return if_set;
        }
        let if_clear = self.signal_for(self.signals[condition].choose(Set::EMPTY, cases), order);
        if self.agrees(if_clear, cases) {
            return if_clear;
        }
        let target = self.signals.len();
        self.steps.push(Step { target, condition, if_set, if_clear });
        self.signals
            .push(self.signals[condition].choose(self.signals[if_set], self.signals[if_clear]));
        target
    }

    /// Tries each order of the neighbours on `cases`, and takes its steps back again.
    fn best_order(&mut self, cases: Set) -> [usize; 8] {
        let before = self.steps.len();
        let orders = ORDERS.into_iter().map(|order| order.map(|cell| CELLS + cell));
        let best = orders.min_by_key(|order| {
            self.signal_for(cases, order);
            self.signals.truncate(GIVEN + before);
            cost(&self.steps.split_off(before))
        });
        best.expect("there are several orders")
    }

    fn agrees(&self, signal: usize, cases: Set) -> bool {
        (0..8).all(|i| (self.signals[signal].0[i] ^ self.wanted.0[i]) & cases.0[i] == 0)
    }
}
