//! Reads a pipe on a thread of its own, so that waiting for it can be given up.

use std::{
    io::{self, Cursor, ErrorKind, Read},
    sync::mpsc::{self, Receiver, RecvTimeoutError},
    thread,
    time::Duration,
};

const CHUNK_BYTES: usize = 64 << 10;
const HEAD_BYTES: usize = 2000;
pub(super) const POLL: Duration = Duration::from_millis(5);

/// Decides when a [`Stream`] ends early.
pub(crate) trait Limit {
    /// Called with the size of each chunk that arrives, and with 0 whenever none has for a moment.
    fn is_reached(&mut self, bytes: usize) -> bool;
}

/// A pipe that ends when it is closed, or when its limit is reached.
pub(crate) struct Stream<L> {
    chunks: Option<Receiver<Vec<u8>>>,
    chunk: Cursor<Vec<u8>>,
    /// The first bytes that came.
    pub(super) head: Vec<u8>,
    pub(crate) limit: L,
}

impl<L: Limit> Stream<L> {
    pub(crate) fn new(mut pipe: impl Read + Send + 'static, limit: L) -> io::Result<Self> {
        let (sender, chunks) = mpsc::sync_channel(16);
        thread::Builder::new().spawn(move || {
            let mut buffer = vec![0; CHUNK_BYTES];
            loop {
                match pipe.read(&mut buffer) {
                    Ok(length @ 1..) if sender.send(buffer[..length].to_vec()).is_ok() => {}
                    Err(error) if error.kind() == ErrorKind::Interrupted => {}
                    _ => return,
                }
            }
        })?;
        Ok(Self { chunks: Some(chunks), chunk: Cursor::default(), head: Vec::new(), limit })
    }
}

impl<L: Limit> Read for Stream<L> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        loop {
            let length = self.chunk.read(buffer)?;
            let Some(chunks) = self.chunks.as_ref().filter(|_| length == 0 && !buffer.is_empty())
            else {
                return Ok(length);
            };
            let chunk = chunks.recv_timeout(POLL);
            let is_closed = chunk == Err(RecvTimeoutError::Disconnected);
            self.chunk = Cursor::new(chunk.unwrap_or_default());
            self.head.extend(self.chunk.get_ref().iter().take(HEAD_BYTES - self.head.len()));
            if is_closed || self.limit.is_reached(self.chunk.get_ref().len()) {
                self.chunks = None;
            }
        }
    }
}
