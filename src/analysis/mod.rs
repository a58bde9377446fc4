//! Works out what becomes of a board (its fate) and which objects are left on it (its census).
//!
//! | Module | Job |
//! |---|---|
//! | `fate_search` | Runs a board in long strides until its fate is proved |
//! | `growth` | Recognises guns, puffers and rakes |
//! | `replay` | Goes back for the first generation at which that fate holds |
//! | `repeat_watch` | Notices a repeat in a game, which goes one generation at a time |
//! | `compare` | Whether two boards have the same cells, perhaps moved |
//! | `objects` | Splits cells into objects, and proves that they never collide |
//! | `census` | Counts and names the objects |
//! | `explain` | Says why one cell lives or dies |

mod apgcode;
mod census;
pub(crate) mod chart;
mod compare;
mod explain;
mod fate_search;
mod growth;
mod objects;
mod repeat_watch;
mod replay;
pub(crate) mod report;
#[cfg(test)]
mod tests;

use std::fmt;

use crate::{
    board::{Board, Motion, Point},
    text::number::grouped,
};
pub(crate) use census::{Census, census};
pub(crate) use explain::explain;
pub(crate) use fate_search::{analyse, analyse_while_small};
pub(crate) use growth::{Growth, find_growth};
pub(crate) use objects::{Spaceship, spaceship_near};
pub(crate) use repeat_watch::{Repeat, RepeatWatch, describe_repeat};
pub(crate) use replay::AnalysisError;

/// The generations that a board is given to settle, unless the user says otherwise.
pub(crate) const DEFAULT_LIMIT: u64 = 100_000;

/// What became of a board.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Analysis {
    pub(crate) fate: Fate,
    /// The first generation at which the fate holds or, if unsettled, the last that was reached.
    pub(crate) generation: u64,
    /// The population at `generation`.
    pub(crate) population: u128,
    /// The gun or puffer that an unsettled board was proved to be, at `generation`.
    pub(crate) growth: Option<Growth>,
    /// If an unsettled board was too large to search in full, the longest period that was ruled out.
    pub(crate) periods_ruled_out: Option<u64>,
    /// The objects at `generation`.
    pub(crate) census: Census,
    /// In order, from generation 0 to that generation or beyond: a few thousand at most.
    pub(crate) samples: Vec<Sample>,
}

/// The population of one generation.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Sample {
    pub(crate) generation: u64,
    pub(crate) population: u128,
}

/// What becomes of a board.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Fate {
    Extinct,
    Still,
    Oscillator {
        period: u64,
    },
    /// In each period the whole board moves `dx` columns right and `dy` rows down.
    Spaceship {
        period: u64,
        dx: i64,
        dy: i64,
        /// Whether the rule treats all directions alike, as a speed such as `c/4 diagonal` assumes.
        is_isotropic: bool,
    },
    /// Only still lifes, oscillators and spaceships that will never meet are left.
    Settled,
    /// None of the others has been proved.
    Unsettled,
}

impl Fate {
    /// The fate of a board that first repeats after `period` generations, moved by `shift`.
    fn repeating(board: &Board, period: u64, shift: Point) -> Self {
        match (period, shift) {
            (1, Point::ORIGIN) if board.is_empty() => Self::Extinct,
            (1, Point::ORIGIN) => Self::Still,
            (_, Point::ORIGIN) => Self::Oscillator { period },
            _ => Self::Spaceship {
                period,
                dx: shift.col,
                dy: shift.row,
                is_isotropic: board.rule().is_isotropic(),
            },
        }
    }

    /// The word for this fate in JSON and in the ledger.
    pub(crate) const fn name(self) -> &'static str {
        match self {
            Self::Extinct => "extinct",
            Self::Still => "still",
            Self::Oscillator { .. } => "oscillator",
            Self::Spaceship { .. } => "spaceship",
            Self::Settled => "settled",
            Self::Unsettled => "unsettled",
        }
    }

    /// The generations in which the whole board repeats, if it lives and does.
    pub(crate) const fn period(self) -> Option<u64> {
        match self {
            Self::Still => Some(1),
            Self::Oscillator { period } | Self::Spaceship { period, .. } => Some(period),
            Self::Extinct | Self::Settled | Self::Unsettled => None,
        }
    }

    /// A spaceship's speed as the Life community writes it, such as `c/4 diagonal`.
    pub(crate) fn speed(self) -> Option<String> {
        let Self::Spaceship { period, dx, dy, is_isotropic: true } = self else { return None };
        Some(speed(Motion { shift: Point::new(dy, dx), period }))
    }
}

fn speed(Motion { shift, period }: Motion) -> String {
    let (across, down) = (shift.col.unsigned_abs(), shift.row.unsigned_abs());
    let divisor = gcd(gcd(across, down), period);
    let (far, near) = (across.max(down) / divisor, across.min(down) / divisor);
    let cells = if far == 1 { String::new() } else { far.to_string() };
    let time = if period == divisor { String::new() } else { format!("/{}", period / divisor) };
    match near {
        0 => format!("{cells}c{time} orthogonal"),
        _ if near == far => format!("{cells}c{time} diagonal"),
        _ => format!("({far},{near})c{time} oblique"),
    }
}

/// Short enough for a status line.
impl fmt::Display for Fate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())?;
        match (self, self.speed()) {
            (_, Some(speed)) => write!(f, ", {speed}"),
            (Self::Oscillator { period } | Self::Spaceship { period, .. }, _) => {
                write!(f, ", period {}", grouped(*period))
            }
            _ => Ok(()),
        }
    }
}

fn gcd(a: u64, b: u64) -> u64 {
    if b == 0 { a } else { gcd(b, a % b) }
}

/// The least common multiple of the periods, unless it overflows.
fn common_period(periods: impl IntoIterator<Item = u64>) -> Option<u64> {
    periods.into_iter().try_fold(1, |all, period| (all / gcd(all, period)).checked_mul(period))
}
