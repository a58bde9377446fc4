//! The limits of the infinite plane.

use std::fmt;

/// Why the infinite plane cannot hold some cells.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message, in `problem`, says it all")]
pub enum PlaneError {
    TooFar,
    OutOfMemory { limit: u64 },
    ForecastTooLarge { limit: u64 },
    ForecastTooSlow { limit: u64 },
    MismatchedLevels,
}

impl PlaneError {
    /// The message without its advice about a flag.
    pub(crate) fn problem(&self) -> String {
        match *self {
            Self::TooFar => {
                "a live cell would be past the limit of ±2^62 for coordinates on the plane".into()
            }
            Self::OutOfMemory { limit } => format!(
                "the pattern needs more memory than the limit of {}, or than is free",
                in_units(limit)
            ),
            Self::ForecastTooLarge { limit } => format!(
                "stopped early on a forecast: if the pattern keeps growing as it has so far, it \
                 will need far more memory than the limit of {}",
                in_units(limit)
            ),
            Self::ForecastTooSlow { limit } => format!(
                "stopped early on a forecast: with memory limited to {}, the run has become too \
                 slow to finish",
                in_units(limit)
            ),
            Self::MismatchedLevels => {
                "a macrocell node must be of level 4 or more, with quarters one level lower".into()
            }
        }
    }
}

impl fmt::Display for PlaneError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::TooFar | Self::MismatchedLevels => f.write_str(&self.problem()),
            _ => write!(f, "{}; --max-memory sets the limit", self.problem()),
        }
    }
}

/// The bytes in the largest unit that counts them exactly.
pub(in crate::board) fn in_units(bytes: u64) -> String {
    let units = [(40, "TiB"), (30, "GiB"), (20, "MiB"), (10, "KiB")];
    let exact = units.into_iter().find(|&(shift, _)| bytes != 0 && bytes.trailing_zeros() >= shift);
    let (shift, unit) = exact.unwrap_or((0, "bytes"));
    format!("{} {unit}", bytes >> shift)
}
