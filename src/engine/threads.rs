//! Decides how many threads to use, and shares work out between them.

use std::{iter, num::NonZeroUsize, sync::LazyLock, thread};

use parking_lot::Mutex;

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

/// Does `work` on each of `items`, on a thread for each of `workers`, of which this is the first.
pub(crate) fn share_out<W: Send, T>(
    workers: &mut [W],
    items: impl Iterator<Item = T> + Send,
    work: impl Fn(&mut W, T) + Sync,
) {
    let items = Mutex::new(items);
    let take_items =
        |worker: &mut W| iter::from_fn(|| items.lock().next()).for_each(|item| work(worker, item));
    let [mine, others @ ..] = workers else { return };
    thread::scope(|scope| {
        for worker in others {
            // A thread that cannot start leaves its share to the rest.
            let _ = thread::Builder::new().spawn_scoped(scope, || take_items(worker));
        }
        take_items(mine);
    });
}
