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

mod census;
mod compare;
mod explain;
mod fate;
mod fate_search;
mod growth;
mod objects;
mod repeat_watch;
mod replay;
pub(crate) mod report;
#[cfg(test)]
mod tests;

pub(crate) use census::{Census, census};
pub(crate) use explain::explain;
pub(crate) use fate::Fate;
pub(crate) use fate_search::{analyse, analyse_while_small};
pub(crate) use growth::{Growth, find_growth};
pub(crate) use objects::{Spaceship, spaceship_near};
pub(crate) use repeat_watch::{Repeat, RepeatWatch};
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
