//! Compiles any rule to a decision diagram: a short list of steps that each choose, bit by bit,
//! between two earlier signals. `batch` runs the steps on many cells at once.
//!
//! The first signals are given: two constants, the nine cells, and the digits of the number of
//! neighbours. The compiler splits the 512 neighbourhoods by one given signal after another, until
//! some signal that it already has agrees with the rule on all that are left. So a rule that is
//! close to Life-like takes few steps, and the most irregular takes about 130.

use std::array;
use std::sync::{Arc, Mutex, PoisonError};

use crate::engine::board::{Neighbourhood, Rule};

/// The numbers of the given signals. The cells are in reading order.
pub(super) const ALIVE: usize = 1;
pub(super) const CELLS: usize = 2;
/// The ones, the twos and the fours. Eight neighbours are told from none by any one of them.
pub(super) const DIGITS: usize = CELLS + 9;
pub(super) const GIVEN: usize = DIGITS + 3;

const CENTRE: usize = CELLS + 4;
const COUNT_FIRST: [usize; 4] = [DIGITS + 2, DIGITS + 1, DIGITS, CENTRE];
/// Orders in which to try the cells. Which is best depends on the rule.
const ORDERS: [[usize; 9]; 4] = [
    [4, 0, 1, 2, 5, 8, 7, 6, 3],
    [4, 1, 7, 3, 5, 0, 8, 2, 6],
    [4, 0, 8, 2, 6, 1, 3, 7, 5],
    [1, 3, 7, 5, 0, 2, 8, 6, 4],
];

/// Makes a new signal, from the numbers of three earlier ones.
#[derive(Debug, Clone, Copy)]
pub(super) struct Step {
    pub(super) condition: usize,
    pub(super) if_set: usize,
    pub(super) if_clear: usize,
}

/// A rule as steps. Step `n` makes signal `GIVEN + n`.
#[derive(Debug)]
pub(in crate::engine) struct Diagram {
    pub(super) steps: Vec<Step>,
    /// The signal that is the next generation.
    pub(super) result: usize,
}

impl Diagram {
    /// The last diagram is kept, since the analysis starts thousands of short runs under one rule.
    pub(super) fn of(rule: &Rule) -> Arc<Self> {
        static LAST: Mutex<Option<(Rule, Arc<Diagram>)>> = Mutex::new(None);
        let mut last = LAST.lock().unwrap_or_else(PoisonError::into_inner);
        last.take_if(|(known, _)| known != rule);
        Arc::clone(&last.get_or_insert_with(|| (*rule, Arc::new(Self::compile(rule)))).1)
    }

    fn compile(rule: &Rule) -> Self {
        let wanted = Set::of(|block| rule.lives(block));
        let given = Vec::from_iter((0..GIVEN).map(|signal| Set::of(|block| value(signal, block))));
        let compile = |first: &[usize], cells: [usize; 9]| {
            let order = [first, &cells.map(|cell| CELLS + cell)].concat();
            let mut compiler = Compiler { wanted, signals: given.clone(), steps: Vec::new() };
            let result = compiler.signal_for(given[ALIVE], &order);
            Self { steps: compiler.steps, result }
        };
        let others = ORDERS
            .into_iter()
            .flat_map(|cells| [&COUNT_FIRST[..], &[]].map(|first| compile(first, cells)));
        others.min_by_key(|diagram| diagram.steps.len()).expect("there are several orders")
    }
}

/// The value of a given signal.
fn value(signal: usize, block: Neighbourhood) -> bool {
    match signal {
        ..CELLS => signal == ALIVE,
        CELLS..DIGITS => block.cells()[signal - CELLS],
        DIGITS.. => block.neighbours() >> (signal - DIGITS) & 1 == 1,
    }
}

/// A set of neighbourhoods. A signal is known by the set for which it is 1.
#[derive(Clone, Copy, PartialEq, Eq)]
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
        // The order has all nine cells, which leave one case, and a constant agrees on that.
        let (condition, order) = (order[0], &order[1..]);
        let if_set = self.signal_for(self.signals[condition].choose(cases, Set::EMPTY), order);
        if self.agrees(if_set, cases) {
            return if_set;
        }
        let if_clear = self.signal_for(self.signals[condition].choose(Set::EMPTY, cases), order);
        if self.agrees(if_clear, cases) {
            return if_clear;
        }
        self.steps.push(Step { condition, if_set, if_clear });
        self.signals
            .push(self.signals[condition].choose(self.signals[if_set], self.signals[if_clear]));
        self.signals.len() - 1
    }

    fn agrees(&self, signal: usize, cases: Set) -> bool {
        (0..8).all(|i| (self.signals[signal].0[i] ^ self.wanted.0[i]) & cases.0[i] == 0)
    }
}
