//! What becomes of a board, and what is left on it.
//!
//! | Module | Job |
//! |---|---|
//! | `survey` | Runs a board in long strides until its fate is proved |
//! | `timeline` | Goes back for the first generation at which that fate holds |
//! | `watch` | Notices a repeat in a game, which goes one generation at a time |
//! | `likeness` | Whether two boards have the same cells, perhaps displaced |
//! | `objects` | Splits cells into objects, and proves that they never meet |
//! | `census` | Counts and names the objects |

mod census;
mod explain;
mod fate;
mod likeness;
mod objects;
mod survey;
#[cfg(test)]
mod tests;
mod timeline;
mod watch;

pub(crate) use census::{Census, census};
pub(crate) use explain::{explain, wrapped};
pub(crate) use fate::Fate;
pub(crate) use objects::spaceship_near;
pub(crate) use survey::analyse;
pub(crate) use watch::{Repeat, RepeatWatch};

/// The generations that a board is given to settle, unless the user says otherwise.
pub(crate) const DEFAULT_LIMIT: u64 = 100_000;

/// What became of a board.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Analysis {
    pub(crate) fate: Fate,
    /// The first at which the fate holds or, if unsettled, the last that was reached.
    pub(crate) generation: u64,
    /// Of that generation.
    pub(crate) population: u128,
    /// Of that generation.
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
