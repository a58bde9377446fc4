//! Work on a thread of its own, so that keys are answered meanwhile.

use std::{
    io, panic,
    sync::mpsc::{self, Receiver, RecvTimeoutError},
    thread,
    time::Duration,
};

/// A result to come.
#[derive(Debug)]
pub(super) struct Task<T>(Receiver<T>);

impl<T: Send + 'static> Task<T> {
    pub(super) fn start(work: impl FnOnce() -> T + Send + 'static) -> io::Result<Self> {
        let (sender, receiver) = mpsc::channel();
        thread::Builder::new().spawn(move || drop(sender.send(work())))?;
        Ok(Self(receiver))
    }

    /// The result, if it comes within `patience`. The task is then spent.
    pub(super) fn result(&self, timeout: Duration) -> Option<T> {
        match self.0.recv_timeout(timeout) {
            Ok(result) => Some(result),
            Err(RecvTimeoutError::Timeout) => None,
            // The thread's panic has given the terminal back and been reported; follow it out.
            Err(RecvTimeoutError::Disconnected) => panic::resume_unwind(Box::new(())),
        }
    }
}
