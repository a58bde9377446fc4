//! Decides how many threads an engine should use.

use std::{num::NonZeroUsize, sync::LazyLock, thread};

/// Finding this out takes as long as many generations of a small grid, so it is done at most once.
static CORES: LazyLock<usize> =
    LazyLock::new(|| thread::available_parallelism().map_or(1, NonZeroUsize::get));

/// How many threads suit `work`, which is measured in the time that each one costs. Each shares the
/// work but adds that time, so the best number is a square root. No `limit` means every core.
pub(super) fn worth_using(work: u64, limit: Option<NonZeroUsize>) -> usize {
    match work.isqrt() as usize {
        0 | 1 => 1,
        useful => useful.min(limit.map_or_else(|| *CORES, NonZeroUsize::get)),
    }
}
