//! Lets another thread follow a long run, and cancel it.

use std::sync::{
    Arc,
    atomic::{AtomicBool, AtomicU64, Ordering::Relaxed},
};

/// A request to stop. Clones share it, so one flag can stop every part of a job.
#[derive(Debug, Clone, Default)]
pub(crate) struct Cancel(Arc<AtomicBool>);

impl Cancel {
    pub(crate) fn cancel(&self) {
        self.0.store(true, Relaxed);
    }

    pub(crate) fn is_cancelled(&self) -> bool {
        self.0.load(Relaxed)
    }
}

/// Lets another thread follow one call to an engine.
#[derive(Debug, Default)]
pub(crate) struct Progress {
    done: AtomicU64,
    cancel: Cancel,
}

impl Progress {
    /// A new count, for work that stops when `cancel` is set.
    pub(crate) fn new(cancel: Cancel) -> Self {
        Self { cancel, ..Self::default() }
    }

    pub(crate) fn cancel_flag(&self) -> Cancel {
        self.cancel.clone()
    }

    /// The generations computed so far in this call.
    pub(crate) fn done(&self) -> u64 {
        self.done.load(Relaxed)
    }

    pub(crate) fn is_cancelled(&self) -> bool {
        self.cancel.is_cancelled()
    }

    pub(crate) fn report(&self, done: u64) {
        self.done.store(done, Relaxed);
    }
}
