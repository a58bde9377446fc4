//! The line between a long run and whoever waits for it.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

/// Lets another thread follow one call to an engine, and call it off.
#[derive(Debug, Default)]
pub(crate) struct Progress {
    done: AtomicU64,
    /// What is added to each report.
    earlier: AtomicU64,
    cancelled: AtomicBool,
}

impl Progress {
    /// The generations computed so far in this call.
    pub(crate) fn done(&self) -> u64 {
        self.done.load(Relaxed)
    }

    pub(crate) fn cancel(&self) {
        self.cancelled.store(true, Relaxed);
    }

    pub(crate) fn is_cancelled(&self) -> bool {
        self.cancelled.load(Relaxed)
    }

    pub(crate) fn report(&self, done: u64) {
        self.done.store(self.earlier.load(Relaxed) + done, Relaxed);
    }

    /// Lets one engine lend `work` to another, whose reports count on from `done`.
    pub(super) fn counting_from<T>(&self, done: u64, work: impl FnOnce() -> T) -> T {
        self.earlier.store(done, Relaxed);
        let result = work();
        self.earlier.store(0, Relaxed);
        result
    }
}
