//! The limits of the infinite plane.

/// Why the infinite plane cannot hold some cells.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message says it all")]
pub enum PlaneError {
    #[error("a live cell would be past the limit of ±2^62 for coordinates on the plane")]
    TooFar,
    #[error(
        "the pattern needs more memory than the limit of {}, or than is free; \
         --max-memory sets the limit",
        in_units(*limit)
    )]
    OutOfMemory { limit: u64 },
    #[error(
        "stopped early on a forecast: if the pattern keeps growing as it has so far, it will need \
         far more memory than the limit of {}; --max-memory sets the limit",
        in_units(*limit)
    )]
    ForecastTooLarge { limit: u64 },
    #[error(
        "stopped early on a forecast: with memory limited to {}, the run has become too slow to \
         finish; --max-memory sets the limit",
        in_units(*limit)
    )]
    ForecastTooSlow { limit: u64 },
    #[error("a macrocell node must be of level 4 or more, with quarters one level lower")]
    MismatchedLevels,
}

/// The bytes in the largest unit that counts them exactly.
pub(in crate::engine::board) fn in_units(bytes: u64) -> String {
    let units = [(40, "TiB"), (30, "GiB"), (20, "MiB"), (10, "KiB")];
    let exact = units.into_iter().find(|&(shift, _)| bytes != 0 && bytes.trailing_zeros() >= shift);
    let (shift, unit) = exact.unwrap_or((0, "bytes"));
    format!("{} {unit}", bytes >> shift)
}
