//! A write buffer that the format writers append to directly, which is faster than `Write`.

use std::{
    fmt,
    io::{self, Write},
};

const FLUSH_AT_BYTES: usize = 64 << 10;

pub(super) struct Output<'a> {
    destination: &'a mut dyn Write,
    buffer: Vec<u8>,
}

impl<'a> Output<'a> {
    pub(super) fn new(destination: &'a mut dyn Write) -> Self {
        Self { destination, buffer: Vec::new() }
    }

    /// The buffer to append to. A full one is first flushed to the destination.
    #[inline]
    pub(super) fn buffer(&mut self) -> io::Result<&mut Vec<u8>> {
        if self.buffer.len() >= FLUSH_AT_BYTES {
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

/// Appends `number` in decimal, several times faster than `write!`.
#[inline]
pub(super) fn push_decimal(out: &mut Vec<u8>, mut number: u64) {
    let mut digits = [0; 20];
    let length = number.checked_ilog10().unwrap_or(0) as usize + 1;
    for digit in digits[..length].iter_mut().rev() {
        *digit = b'0' + (number % 10) as u8;
        number /= 10;
    }
    push_prefix(out, &digits, length);
}

/// Appends the first `length` of `bytes`. Copying them all needs no branch on the length.
#[inline]
pub(super) fn push_prefix<const N: usize>(out: &mut Vec<u8>, bytes: &[u8; N], length: usize) {
    let end = out.len() + length;
    out.extend_from_slice(bytes);
    out.truncate(end);
}
