//! The rules as logic gates, so that every bit of a word or a vector is a cell of its own.
//!
//! Under a Life-like rule, a cell's fate depends on the cell and on the *total* of its 3×3 block,
//! itself included. Totals are added in binary with each digit in a separate word, and neighbours
//! share most of the work:
//!
//! ```text
//!     a b c d     Each line of three cells is added once, into a `Triple`.
//!     a B C d     Lines b and c are added once, into a `Pair`.
//!     a b c d     B's total is that pair plus line a, and C's is the same pair plus line d.
//! ```
//!
//! For Conway's rule that is 4 gates a cell for the triples, 3½ for the pairs and 9 to finish.
//! Everything is inlined by force, so that it is compiled for the caller's vector instructions.

pub(crate) mod batch;
pub(crate) mod diagram;

use std::{
    ops::{BitAnd, BitOr, BitXor, Not},
    sync::Arc,
};

use self::diagram::Diagram;
use crate::board::{Counts, Rule};

const HIGH_LIFE: Rule = Rule::from_masks(1 << 3 | 1 << 6, 1 << 2 | 1 << 3);

/// A rule in the fastest form that can hold it.
#[derive(Debug)]
pub(super) enum CompiledRule {
    Conway(Conway),
    HighLife(HighLife),
    LifeLike(LifeLike),
    Diagram(Arc<Diagram>),
}

/// Evaluates the first arm with a rule's gates, in a copy compiled for each kind of [`Circuit`], or
/// else the second with its diagram.
macro_rules! match_circuit {
    ($rule:expr, $circuit:ident => $gates:expr, $diagram:ident => $otherwise:expr $(,)?) => {{
        use $crate::engine::rules::CompiledRule::*;
        match $rule {
            &Conway($circuit) => $gates,
            &HighLife($circuit) => $gates,
            &LifeLike($circuit) => $gates,
            Diagram($diagram) => $otherwise,
        }
    }};
}
pub(super) use match_circuit;

impl CompiledRule {
    pub(super) fn new(rule: &Rule) -> Self {
        match rule.counts() {
            counts if counts == Rule::LIFE.counts() => Self::Conway(Conway),
            counts if counts == HIGH_LIFE.counts() => Self::HighLife(HighLife),
            Some(counts) => Self::LifeLike(LifeLike::new(counts)),
            None => Self::Diagram(Diagram::of(rule)),
        }
    }

    /// Roughly how many times as long as a Life-like rule this takes to step a grid.
    pub(super) fn relative_cost(&self) -> u64 {
        match self {
            Self::Conway(_) | Self::HighLife(_) | Self::LifeLike(_) => 1,
            Self::Diagram(diagram) => 2 + diagram.cost as u64 / 30,
        }
    }
}

/// Cells side by side: an integer, or a vector of integers.
pub(super) trait Bits:
    Copy + BitAnd<Output = Self> + BitOr<Output = Self> + BitXor<Output = Self> + Not<Output = Self>
{
}

impl<B> Bits for B where
    B: Copy + BitAnd<Output = B> + BitOr<Output = B> + BitXor<Output = B> + Not<Output = B>
{
}

/// The sum and the carry of three binary digits.
#[inline(always)]
fn add<B: Bits>(a: B, b: B, c: B) -> (B, B) {
    ((a ^ b) ^ c, (a & b) | ((a ^ b) & c))
}

/// How many of three cells in a line are alive.
#[derive(Debug, Clone, Copy)]
pub(super) struct Triple<B> {
    pub(super) ones: B,
    pub(super) twos: B,
}

impl<B: Bits> Triple<B> {
    /// Two calls with the same `a` and `b` share two of their five gates.
    #[inline(always)]
    pub(super) fn of(a: B, b: B, c: B) -> Self {
        let (ones, twos) = add(a, b, c);
        Self { ones, twos }
    }
}

/// How many of the six cells in two adjacent lines are alive.
#[derive(Debug, Clone, Copy)]
pub(super) struct Pair<B> {
    ones: B,
    twos: B,
    fours: B,
}

impl<B: Bits> Pair<B> {
    #[inline(always)]
    pub(super) fn of(a: Triple<B>, b: Triple<B>) -> Self {
        let (twos, fours) = add(a.twos, b.twos, a.ones & b.ones);
        Self { ones: a.ones ^ b.ones, twos, fours }
    }

    /// The digits of the total of a whole 3×3 block, from the ones up.
    #[inline(always)]
    pub(super) fn plus(self, third: Triple<B>) -> [B; 4] {
        let (twos, carry) = add(self.twos, third.twos, self.ones & third.ones);
        [self.ones ^ third.ones, twos, self.fours ^ carry, self.fours & carry]
    }
}

/// A Life-like rule, as gates.
pub(super) trait Circuit: Copy + Sync {
    /// What becomes of `cells`, whose 3×3 blocks are made of `pair` and `third`.
    fn next<B: Bits>(&self, cells: B, pair: Pair<B>, third: Triple<B>) -> B;
}

/// `B3/S23`: a total of 3 gives life, and a total of 4 keeps it.
#[derive(Debug, Clone, Copy)]
pub(super) struct Conway;

impl Circuit for Conway {
    #[inline(always)]
    fn next<B: Bits>(&self, cells: B, pair: Pair<B>, third: Triple<B>) -> B {
        // The total is 3 or 4 just when half of it, rounded up, is 2. That half is
        // `rounding + pair.twos + third.twos + 2 * pair.fours`.
        let rounding = pair.ones | third.ones;
        let half_is_odd = rounding ^ pair.twos ^ third.twos;
        let even_half_is_two = (pair.twos | third.twos) ^ pair.fours;
        let total_is_odd = pair.ones ^ third.ones;
        even_half_is_two & !half_is_odd & (total_is_odd | cells)
    }
}

/// `B36/S23`, the most played rule after Conway's: a total of 6 gives life to a dead cell too.
#[derive(Debug, Clone, Copy)]
pub(super) struct HighLife;

impl Circuit for HighLife {
    #[inline(always)]
    fn next<B: Bits>(&self, cells: B, pair: Pair<B>, third: Triple<B>) -> B {
        // Half the total, rounded up, must be 2 or 3. For 3, Conway's last condition is reversed.
        let (half_is_odd, carry) = add(pair.twos, third.twos, pair.ones | third.ones);
        let total_is_odd = pair.ones ^ third.ones;
        (carry ^ pair.fours) & ((total_is_odd | cells) ^ half_is_odd)
    }
}

/// Any Life-like rule, in about twice the gates of [`Conway`].
///
/// The rule is written as a polynomial in the total's four digits, with `&` to multiply and `^` to
/// add. Term `n` is the product of the digits that are set in `n`.
#[derive(Debug, Clone, Copy)]
pub(super) struct LifeLike {
    /// Bit 0 is set if the term counts for a dead cell, and bit 1 if it counts for a live one.
    terms: [u8; 10],
}

impl LifeLike {
    fn new(counts: Counts) -> Self {
        let mut terms = [0; 10];
        for total in 0..terms.len() {
            let born = counts.lives(false, total as u32);
            let kept = total > 0 && counts.lives(true, total as u32 - 1);
            // Each term corrects what the earlier ones make of its total.
            let earlier = (0..total).filter(|term| term & total == *term);
            let wanted = u8::from(born) | u8::from(kept) << 1;
            terms[total] = earlier.fold(wanted, |sum, term| sum ^ terms[term]);
        }
        Self { terms }
    }
}

impl Circuit for LifeLike {
    #[inline(always)]
    fn next<B: Bits>(&self, cells: B, pair: Pair<B>, third: Triple<B>) -> B {
        let [ones, twos, fours, eights] = pair.plus(third);

        // Looking a coefficient up costs a load, which is cheaper than gates that would choose it.
        let coefficients = [cells & !cells, !cells, cells, cells | !cells];
        let coefficient = |term: usize| coefficients[usize::from(self.terms[term] & 3)];
        let two_terms = {
            #[inline(always)]
            |first: usize| coefficient(first) ^ (ones & coefficient(first + 1))
        };
        // Most rules lack the lowest terms or the highest. These tests are the same for every cell,
        // so they cost less than the gates that they save.
        let from_four = two_terms(4) ^ (twos & two_terms(6));
        let mut sum = (twos & two_terms(2)) ^ (fours & from_four);
        if self.terms[..2] != [0, 0] {
            sum = sum ^ two_terms(0);
        }
        if self.terms[8..] != [0, 0] {
            sum = sum ^ (eights & two_terms(8));
        }
        sum
    }
}
