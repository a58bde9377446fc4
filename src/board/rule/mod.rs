//! Rules: which of the 512 neighbourhoods leave the cell in the middle alive.

mod neighbourhood;
mod parse;
#[cfg(test)]
pub(super) mod tests;

use std::fmt::{self, Write};

use self::neighbourhood::letters;
use super::Point;
pub(crate) use neighbourhood::{Neighbourhood, Shape};
pub use parse::RuleError;

/// A rule for two states and the 3×3 neighbourhood, such as `B3/S23`.
///
/// It may be Life-like, isotropic non-totalistic (`B3/S2-i34q`), hexagonal (`B2/S34H`), von Neumann
/// (`B13/S012V`) or a `MAP` rule. Rules that behave alike are equal, however they were written.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Rule {
    /// The table in short, if the rule is Life-like.
    counts: Option<Counts>,
    /// Bit n is set if neighbourhood n leaves its middle cell alive.
    table: [u64; 8],
}

/// The numbers of live neighbours that give birth, and that let a cell survive.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Counts {
    /// Bit n is set if a dead cell with n live neighbours comes alive.
    birth: u16,
    /// Bit n is set if a live cell with n live neighbours stays alive.
    survival: u16,
}

impl Counts {
    /// Whether a cell with this many live neighbours is alive in the next generation.
    pub(crate) const fn lives(self, alive: bool, neighbours: u32) -> bool {
        let mask = if alive { self.survival } else { self.birth };
        neighbours <= 8 && mask >> neighbours & 1 == 1
    }

    /// The counts as digits, for a live cell or a dead one.
    pub(crate) fn digits(self, alive: bool) -> String {
        (0..=8).filter(|&count| self.lives(alive, count)).map(|count| count.to_string()).collect()
    }
}

impl Rule {
    /// Conway's rule, `B3/S23`.
    pub const LIFE: Self = Self::from_masks(1 << 3, 1 << 2 | 1 << 3);

    /// A Life-like rule. Bit n of each mask stands for n live neighbours.
    pub(crate) const fn from_masks(birth: u16, survival: u16) -> Self {
        const ZERO_TO_EIGHT: u16 = (1 << 9) - 1;
        let counts = Counts { birth: birth & ZERO_TO_EIGHT, survival: survival & ZERO_TO_EIGHT };
        let (mut table, mut index) = ([0; 8], 0);
        while index < Neighbourhood::COUNT {
            let block = Neighbourhood(index);
            let lives = counts.lives(block.is_alive(), block.neighbours());
            table[index as usize / 64] |= (lives as u64) << (index % 64);
            index += 1;
        }
        Self { counts: Some(counts), table }
    }

    /// The rule under which a cell lives if `lives` says so of its neighbourhood.
    pub(crate) fn from_fn(mut lives: impl FnMut(Neighbourhood) -> bool) -> Self {
        let mut table = [0; 8];
        for Neighbourhood(index) in Neighbourhood::all().filter(|&block| lives(block)) {
            table[usize::from(index / 64)] |= 1 << (index % 64);
        }
        Self { counts: Self { counts: None, table }.counts_within(Shape::Moore), table }
    }

    /// `None` unless only the number of neighbours within `shape` matters.
    fn counts_within(&self, shape: Shape) -> Option<Counts> {
        let count = |block: Neighbourhood| block.within(shape).neighbours();
        let mut masks = [0; 2];
        for block in Neighbourhood::all().filter(|&block| self.lives(block)) {
            masks[usize::from(block.is_alive())] |= 1 << count(block);
        }
        let counts = Counts { birth: masks[0], survival: masks[1] };
        Neighbourhood::all()
            .all(|block| self.lives(block) == counts.lives(block.is_alive(), count(block)))
            .then_some(counts)
    }

    /// Whether the cell in the middle is alive in the next generation.
    pub(crate) const fn lives(&self, Neighbourhood(index): Neighbourhood) -> bool {
        self.table[index as usize / 64 % 8] >> (index % 64) & 1 == 1
    }

    /// `None` unless the rule is Life-like: only the number of the eight neighbours matters.
    pub(crate) const fn counts(&self) -> Option<Counts> {
        self.counts
    }

    /// Whether empty space comes alive (B0), which no infinite plane can hold.
    pub(crate) const fn has_b0(&self) -> bool {
        self.lives(Neighbourhood(0))
    }

    /// Whether a pattern behaves the same after `transform`, which must be one of the square's
    /// rotations or reflections about the origin.
    pub(crate) fn has_symmetry(&self, transform: impl Fn(Point) -> Point) -> bool {
        let is_same =
            |block: Neighbourhood| self.lives(block) == self.lives(block.transformed(&transform));
        self.counts.is_some() || Neighbourhood::all().all(is_same)
    }

    /// Whether the rule has all eight symmetries of the square. Hexagonal and most `MAP` rules do not.
    pub(crate) fn is_isotropic(&self) -> bool {
        self.has_symmetry(neighbourhood::transpose) && self.has_symmetry(neighbourhood::mirror)
    }
}

const BASE64: &str = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

/// The ways to write a rule, from the simplest.
#[derive(Debug, Clone, Copy)]
pub(crate) enum Notation {
    /// Only the number of neighbours matters: `B3/S23`, `B2/S34H` or `B13/S012V`.
    Totalistic(Shape, Counts),
    /// Their arrangement matters, but not its orientation: `B3/S2-i34q`.
    Isotropic,
    /// The whole table, in base 64.
    Map(Shape),
}

impl Rule {
    pub(crate) fn notation(&self) -> Notation {
        if let Some(counts) = self.counts {
            return Notation::Totalistic(Shape::Moore, counts);
        }
        let is_enough = |shape: &Shape| {
            Neighbourhood::all().all(|block| self.lives(block) == self.lives(block.within(*shape)))
        };
        let shape = Shape::ALL.into_iter().find(is_enough).unwrap_or(Shape::Moore);
        match self.counts_within(shape) {
            Some(counts) => Notation::Totalistic(shape, counts),
            None if self.is_isotropic() => Notation::Isotropic,
            None => Notation::Map(shape),
        }
    }

    /// The counts and letters for a live cell or a dead one, such as `2-i34q`.
    fn counts_and_letters(&self, alive: bool) -> String {
        (0..=8).map(|count| self.count_and_letters(alive, count)).collect()
    }

    /// The part of that for one count, with whichever list of letters is shorter.
    fn count_and_letters(&self, alive: bool, count: u32) -> String {
        let centre = if alive { Neighbourhood::CENTRE } else { 0 };
        let lives = |block: Neighbourhood| self.lives(Neighbourhood(block.0 | centre));
        let (mut living, mut dying) = (String::new(), String::new());
        for (letter, block) in letters(count) {
            if lives(block) { living.push(letter) } else { dying.push(letter) }
        }
        let mut blocks =
            Neighbourhood::all().filter(|it| !it.is_alive() && it.neighbours() == count);
        if !blocks.any(lives) {
            String::new()
        } else if dying.is_empty() {
            count.to_string()
        } else if 1 + dying.len() < living.len() {
            format!("{count}-{dying}")
        } else {
            format!("{count}{living}")
        }
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.notation() {
            Notation::Totalistic(shape, counts) => {
                write!(f, "B{}/S{}{}", counts.digits(false), counts.digits(true), shape.suffix())
            }
            Notation::Isotropic => {
                write!(f, "B{}/S{}", self.counts_and_letters(false), self.counts_and_letters(true))
            }
            Notation::Map(shape) => {
                f.write_str("MAP")?;
                let bits: Vec<_> = shape.blocks().map(|block| self.lives(block)).collect();
                bits.chunks(6).try_for_each(|six| {
                    let value = six.iter().fold(0, |value, &bit| value << 1 | usize::from(bit));
                    f.write_char(BASE64.as_bytes()[value << (6 - six.len())].into())
                })
            }
        }
    }
}
