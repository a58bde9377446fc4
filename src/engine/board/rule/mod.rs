//! Life-like rules: which neighbour counts give birth, and which let a cell survive.

mod parse;
#[cfg(test)]
mod tests;

use std::fmt;

pub use parse::RuleError;

/// A Life-like rule, such as `B3/S23`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Rule {
    /// Bit n is set if a dead cell with n live neighbours comes alive.
    birth: u16,
    /// Bit n is set if a live cell with n live neighbours stays alive.
    survival: u16,
}

impl Rule {
    /// Conway's rule, `B3/S23`.
    pub const LIFE: Self = Self::from_masks(1 << 3, 1 << 2 | 1 << 3);

    /// Bit n of each mask stands for n live neighbours.
    pub(crate) const fn from_masks(birth: u16, survival: u16) -> Self {
        const ZERO_TO_EIGHT: u16 = (1 << 9) - 1;
        Self { birth: birth & ZERO_TO_EIGHT, survival: survival & ZERO_TO_EIGHT }
    }

    /// Whether a cell with this many live neighbours is alive in the next generation.
    pub(crate) const fn lives(self, alive: bool, neighbours: u32) -> bool {
        let mask = if alive { self.survival } else { self.birth };
        neighbours <= 8 && mask >> neighbours & 1 == 1
    }

    /// Whether empty space comes alive (B0), which no infinite plane can hold.
    pub(crate) const fn has_b0(self) -> bool {
        self.lives(false, 0)
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (prefix, alive) in [("B", false), ("/S", true)] {
            f.write_str(prefix)?;
            for neighbours in (0..=8).filter(|&n| self.lives(alive, n)) {
                write!(f, "{neighbours}")?;
            }
        }
        Ok(())
    }
}
