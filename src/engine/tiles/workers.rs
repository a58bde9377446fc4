//! Shares the jobs of a generation between threads.
//!
//! A generation may take only microseconds, which is less than a thread takes to start or to wake.
//! So the threads are a pool, which stays awake through many generations.

use rayon_core::{ThreadPool, ThreadPoolBuilder};

use super::kernel::{Kernel, Share};

/// A pool of so many threads, unless they cannot start.
pub(super) fn start_pool(threads: usize) -> Option<ThreadPool> {
    ThreadPoolBuilder::new().num_threads(threads).build().ok()
}

/// Gives each of `kernels` an equal part of `share`, whose jobs must be sorted by block. With more
/// than one, this must be called in a pool.
///
/// Each job touches one block, so the result cannot depend on how they are shared.
pub(super) fn run<const PARITY: usize>(kernels: &mut [Kernel], share: Share) {
    if let [only] = kernels {
        return only.run::<PARITY>(share);
    }
    let Share { first, blocks, jobs } = share;
    let (Some(start), Some(end)) = (jobs.first(), jobs.last()) else { return };
    let (count, half) = (kernels.len() as u64, kernels.len() / 2);
    let middle = start.tiles_before + (end.tiles_before - start.tiles_before) * half as u64 / count;
    let (early, late) = jobs.split_at_mut(jobs.partition_point(|job| job.tiles_before < middle));
    let (early_blocks, late_blocks) = blocks.split_at_mut(late[0].block - first);
    let (some, others) = kernels.split_at_mut(half);
    rayon_core::join(
        || run::<PARITY>(some, Share { first, blocks: early_blocks, jobs: early }),
        || run::<PARITY>(others, Share { first: late[0].block, blocks: late_blocks, jobs: late }),
    );
}
