//! What the writers share: a buffer, quick numbers, and comments.

use std::{
    fmt,
    io::{self, Write},
    mem,
};

use super::{board_file::BoardFile, notes::AUTHOR, scan::trim};
use crate::{board::Board, text::printable};

/// A longer comment is wrapped, as Golly takes the rest of a very long line for cells. Shorter
/// ones keep their lines, which may be laid out with care.
const MAX_UNWRAPPED_BYTES: usize = 500;
/// With its marker, a wrapped line stays within the 70 characters that RLE asks for.
const WRAPPED_BYTES: usize = 60;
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

    /// The destination, for a writer that has a buffer of its own.
    pub(super) fn unbuffered(&mut self) -> io::Result<&mut dyn Write> {
        self.destination.write_all(&mem::take(&mut self.buffer))?;
        Ok(self.destination)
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

/// What a format puts before its name, its author and any other comment.
pub(super) struct CommentPrefixes {
    pub(super) name: &'static str,
    pub(super) author: &'static str,
    pub(super) comment: &'static str,
}

impl CommentPrefixes {
    pub(super) const RLE: Self = Self { name: "#N ", author: "#O ", comment: "#C " };

    pub(super) fn write(
        &self,
        out: &mut Output,
        file: &BoardFile<impl AsRef<Board>>,
    ) -> io::Result<()> {
        let comments = file.comments.iter().map(|comment| match comment.strip_prefix(AUTHOR) {
            Some(author) => (self.author, trim(author)),
            None => (self.comment, comment.as_str()),
        });
        for (marker, text) in file.name.iter().map(|name| (self.name, &name[..])).chain(comments) {
            let text = text.replace('\t', " ");
            let text = printable(&text);
            let markers = std::iter::once(marker).chain(std::iter::repeat(self.comment));
            for (marker, line) in markers.zip(wrapped(&text)) {
                // Reading takes one space off.
                let gap = if line.starts_with(' ') && !marker.ends_with(' ') { " " } else { "" };
                out.line(format!("{marker}{gap}{line}").trim_end())?;
            }
        }
        Ok(())
    }
}

/// The lines to write `text` on. Unlike `word_wrap`, this splits a long word and loses nothing.
fn wrapped(mut text: &str) -> Vec<&str> {
    let mut lines = Vec::new();
    let is_long = text.len() > MAX_UNWRAPPED_BYTES;
    while is_long && text.len() > WRAPPED_BYTES {
        let start = &text[..text.floor_char_boundary(WRAPPED_BYTES)];
        let (line, gap) = start.rsplit_once(' ').map_or((start, 0), |(line, _)| (line, 1));
        lines.push(line);
        text = &text[line.len() + gap..];
    }
    lines.push(text);
    lines
}
