//! Reads a pipe on a thread of its own, so that waiting for it can be given up.

use std::{
    convert::identity,
    io::{self, Cursor, ErrorKind, Read},
    sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender},
    thread,
    time::{Duration, Instant},
};

const CHUNK_BYTES: usize = 64 << 10;
pub(super) const POLL: Duration = Duration::from_millis(5);

/// Sends the `message` for each chunk of `pipe`, until either is closed.
pub(super) fn read_on_thread<T: Send + 'static>(
    mut pipe: impl Read + Send + 'static,
    sender: SyncSender<T>,
    message: fn(Vec<u8>) -> T,
) -> io::Result<()> {
    let mut buffer = vec![0; CHUNK_BYTES];
    let read = move || loop {
        match pipe.read(&mut buffer) {
            Ok(length @ 1..) if sender.send(message(buffer[..length].to_vec())).is_ok() => {}
            Err(error) if error.kind() == ErrorKind::Interrupted => {}
            _ => return,
        }
    };
    thread::Builder::new().spawn(read).map(drop)
}

/// A pipe that ends when it is closed, or some time after its first byte.
pub(super) struct Stream {
    chunks: Receiver<Vec<u8>>,
    chunk: Cursor<Vec<u8>>,
    timeout: Duration,
    started: Option<Instant>,
    pub(super) is_out_of_time: bool,
}

impl Stream {
    pub(super) fn new(pipe: impl Read + Send + 'static, timeout: Duration) -> io::Result<Self> {
        let (sender, chunks) = mpsc::sync_channel(16);
        read_on_thread(pipe, sender, identity)?;
        Ok(Self { chunks, chunk: Cursor::default(), timeout, started: None, is_out_of_time: false })
    }
}

impl Read for Stream {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while self.chunk.position() == self.chunk.get_ref().len() as u64 && !self.is_out_of_time {
            match self.chunks.recv_timeout(POLL) {
                Ok(chunk) => {
                    (self.chunk, self.started) =
                        (Cursor::new(chunk), self.started.or(Some(Instant::now())))
                }
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => break,
            }
            self.is_out_of_time = self.started.is_some_and(|it| it.elapsed() > self.timeout);
        }
        self.chunk.read(buffer)
    }
}
