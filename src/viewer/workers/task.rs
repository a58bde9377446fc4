//! A job on a thread of its own, so that the viewer keeps answering keys while it runs.

use std::{
    io, panic,
    sync::mpsc::{self, Receiver, RecvTimeoutError},
    thread,
    time::{Duration, Instant},
};

use crate::engine::Cancel;

/// A running job. Dropping it sets its cancel flag.
#[derive(Debug)]
pub(super) struct Task<T> {
    pub(super) cancel: Cancel,
    pub(super) started: Instant,
    receiver: Receiver<T>,
}

impl<T: Send + 'static> Task<T> {
    pub(super) fn start(job: impl FnOnce(Cancel) -> T + Send + 'static) -> io::Result<Self> {
        let (sender, receiver) = mpsc::channel();
        let task = Self { cancel: Cancel::default(), started: Instant::now(), receiver };
        let cancel = task.cancel.clone();
        thread::Builder::new().spawn(move || drop(sender.send(job(cancel))))?;
        Ok(task)
    }

    /// Waits up to `timeout` for the result. Do not call it again once it has returned one.
    pub(super) fn result(&self, timeout: Duration) -> Option<T> {
        match self.receiver.recv_timeout(timeout) {
            Ok(result) => Some(result),
            Err(RecvTimeoutError::Timeout) => None,
            // The job panicked. The panic hook has restored the terminal and printed the message.
            Err(RecvTimeoutError::Disconnected) => panic::resume_unwind(Box::new(())),
        }
    }
}

impl<T> Drop for Task<T> {
    fn drop(&mut self) {
        self.cancel.cancel();
    }
}
