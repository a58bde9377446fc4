//! A buffer in front of the destination, into which writers put text directly.

use std::fmt;
use std::io::{self, Write};

const FULL: usize = 64 << 10;

pub(super) struct Output<'a> {
    destination: &'a mut dyn Write,
    buffer: Vec<u8>,
}

impl<'a> Output<'a> {
    pub(super) fn new(destination: &'a mut dyn Write) -> Self {
        Self { destination, buffer: Vec::new() }
    }

    /// The buffer to append to, emptied first if it is full.
    #[inline]
    pub(super) fn buffer(&mut self) -> io::Result<&mut Vec<u8>> {
        if self.buffer.len() >= FULL {
            self.destination.write_all(&self.buffer)?;
            self.buffer.clear();
        }
        Ok(&mut self.buffer)
    }

    pub(super) fn line(&mut self, text: impl fmt::Display) -> io::Result<()> {
        writeln!(self.buffer()?, "{text}")
    }

    pub(super) fn finish(self) -> io::Result<()> {
        self.destination.write_all(&self.buffer)?;
        self.destination.flush()
    }
}
