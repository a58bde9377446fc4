//! Writes a rule in the simplest notation that can express it, spelt as Golly spells that notation.

use std::fmt::{self, Write};

use super::{Counts, Neighbourhood, Rule, Shape, letters::letters};

pub(super) const BASE64: &str = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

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
        let centre = if alive { Neighbourhood::CENTRE } else { 0 };
        let lives = |block: Neighbourhood| self.lives(Neighbourhood(block.0 | centre));
        let part = |count: u32| {
            let those_that = |live| letters(count).filter(move |&(_, block)| lives(block) == live);
            let [yes, no] =
                [true, false].map(|live| String::from_iter(those_that(live).map(|it| it.0)));
            let has_count =
                |block: &Neighbourhood| !block.is_alive() && block.neighbours() == count;
            if !Neighbourhood::all().filter(has_count).any(lives) {
                String::new()
            } else if no.is_empty() {
                count.to_string()
            } else if 1 + no.len() < yes.len() {
                format!("{count}-{no}")
            } else {
                format!("{count}{yes}")
            }
        };
        (0..=8).map(part).collect()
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
                let bits = Vec::from_iter(shape.blocks().map(|block| self.lives(block)));
                bits.chunks(6).try_for_each(|six| {
                    let value = six.iter().fold(0, |value, &bit| value << 1 | usize::from(bit));
                    f.write_char(BASE64.as_bytes()[value << (6 - six.len())].into())
                })
            }
        }
    }
}
