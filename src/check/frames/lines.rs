//! Splits a program's output into lines of plain text, as a terminal would show them.

use std::{collections::VecDeque, io::Read};

use super::{decode::Decoder, symbols::plain_text};
use crate::formats::ReadError;

#[derive(Debug, Clone)]
pub(super) struct Line {
    pub(super) text: String,
    /// Counted from 1.
    pub(super) number: u64,
    /// False for a last line with no newline, which may have been cut short.
    pub(super) is_whole: bool,
    /// Whether the cursor was sent to the top of the screen first.
    pub(super) follows_clearing: bool,
}

pub(super) struct Lines<'a> {
    decoder: Decoder<'a>,
    has_more: bool,
    /// Decoded text, of which the first `used` bytes have been given out.
    text: String,
    used: usize,
    /// Of a longer line only the end is kept, where a row may follow a run of prompts.
    max_bytes: usize,
    number: u64,
    /// The length in characters of the line before.
    previous_length: usize,
    ready: VecDeque<Line>,
}

impl<'a> Lines<'a> {
    pub(super) fn new(output: impl Read + 'a, max_bytes: usize) -> Result<Self, ReadError> {
        Ok(Self {
            decoder: Decoder::new(output)?,
            has_more: true,
            text: String::new(),
            used: 0,
            max_bytes,
            number: 0,
            previous_length: 0,
            ready: VecDeque::new(),
        })
    }

    /// Has `lines` come next, again.
    pub(super) fn put_back(&mut self, lines: Vec<Line>) {
        lines.into_iter().rev().for_each(|line| self.ready.push_front(line));
    }

    pub(super) fn next(&mut self) -> Result<Option<Line>, ReadError> {
        let mut searched = self.used;
        while self.ready.is_empty() {
            let newline = memchr::memchr(b'\n', &self.text.as_bytes()[searched..]);
            if newline.is_none() && self.has_more {
                let is_too_long = self.text.len() - self.used > 2 * self.max_bytes;
                let keep = if is_too_long { self.text.len() - self.max_bytes } else { self.used };
                self.text.drain(..self.text.ceil_char_boundary(keep));
                (self.used, searched) = (0, self.text.len());
                self.has_more = self.decoder.decode_more(&mut self.text)?;
                continue;
            }
            if self.used == self.text.len() {
                return Ok(None);
            }
            let end = newline.map_or(self.text.len(), |offset| searched + offset);
            let text = std::mem::take(&mut self.text);
            self.number += 1;
            self.split(&text[self.used..end], newline.is_some());
            self.used = text.len().min(end + 1);
            self.text = text;
        }
        Ok(self.ready.pop_front())
    }

    /// Breaks a line where the cursor is sent to another row.
    ///
    /// Clearing the screen breaks it only after as much text as the line before had. The code from
    /// `system("clear")` lands wherever the program's buffer happened to end, even within a row.
    fn split(&mut self, line: &str, is_whole: bool) {
        let (mut start, mut measured, mut length, mut row) = (0, 0, 0, None);
        for (at, _) in line.match_indices('\x1b') {
            let Some(target) = target_row(&line[at..]) else { continue };
            length += plain_text(&line[measured..at]).chars().count();
            measured = at;
            let is_new_row = match (row.replace(target), target) {
                (Some(2..), 1) => true,
                (_, 1) => length == self.previous_length,
                (row, _) => row != Some(target),
            };
            if is_new_row && length > 0 {
                self.push(&line[start..at], true);
                (start, length) = (at, 0);
            }
        }
        self.push(&line[start..], is_whole);
    }

    /// Adds a line, or for a grid that is printed as `[[0, 1], [1, 0]]`, a line for each row.
    fn push(&mut self, line: &str, is_whole: bool) {
        let text = plain_text(line);
        self.previous_length = text.chars().count();
        let follows_clearing =
            line.match_indices('\x1b').any(|(at, _)| target_row(&line[at..]) == Some(1));
        let mut push = |text: &str| {
            self.ready.push_back(Line {
                text: text.into(),
                number: self.number,
                is_whole,
                follows_clearing,
            });
        };
        match text.split_once("[[").filter(|(_, rows)| rows.contains("],") && rows.contains("]]")) {
            None => push(&text),
            Some((label, rows)) => {
                push(label);
                let rows = rows.split_inclusive("],").map(|row| row.trim_start_matches([' ', '[']));
                rows.for_each(|row| push(&format!("[{row}")));
            }
        }
    }
}

/// The row, counted from 1, to which the code at the start of `text` sends the cursor.
fn target_row(text: &str) -> Option<u32> {
    if text.starts_with("\x1bc") {
        return Some(1);
    }
    let parameters = text.strip_prefix("\x1b[")?;
    let rest = parameters.trim_start_matches(|c: char| c.is_ascii_digit() || c == ';');
    let row = parameters[..parameters.len() - rest.len()].split(';').next()?;
    rest.starts_with(['H', 'f']).then(|| row.parse().unwrap_or(1).max(1))
}
