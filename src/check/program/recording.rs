//! What a program printed, with the places where it paused or was answered.

use std::time::{Duration, Instant};

use crate::check::frames::{Line, Screen, ScreenSize, as_cells, encoding_of, plain_lines};

/// A gap that a person would see as the end of a frame.
const PAUSE: Duration = Duration::from_millis(8);
/// How much is kept of the end of standard error, and quoted of the output.
const KEPT_BYTES: usize = 16 << 10;
/// No more lines than this are read, besides those of the frames that were asked for.
const MAX_LINES: usize = 20_000;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Channel {
    Output,
    Errors,
    /// What a person types, under `--watch`.
    Keys,
}

pub(super) struct Chunk {
    pub(super) channel: Channel,
    pub(super) bytes: Vec<u8>,
    pub(super) time: Instant,
}

#[derive(Debug, Clone, Copy)]
enum Mark {
    Pause,
    Answer,
}

pub(super) struct Recording {
    size: ScreenSize,
    /// A terminal turns a newline into a return and a line feed. A pipe leaves that to us.
    is_from_terminal: bool,
    pub(super) max_lines: usize,
    output: Vec<u8>,
    marks: Vec<(usize, Mark)>,
    last_time: Instant,
    errors: Vec<u8>,
    /// Where the last answer left the output, and what has come on standard error since.
    answered_at: usize,
    new_errors: usize,
}

impl Recording {
    pub(super) fn new(size: ScreenSize, is_from_terminal: bool) -> Self {
        Self {
            size,
            is_from_terminal,
            max_lines: MAX_LINES,
            output: Vec::new(),
            marks: Vec::new(),
            last_time: Instant::now(),
            errors: Vec::new(),
            answered_at: 0,
            new_errors: 0,
        }
    }

    pub(super) fn len(&self) -> usize {
        self.output.len()
    }

    pub(super) fn add(&mut self, Chunk { channel, bytes, time }: &Chunk) {
        match channel {
            Channel::Output => {
                if time.duration_since(self.last_time) > PAUSE {
                    self.marks.push((self.output.len(), Mark::Pause));
                }
                self.last_time = *time;
                self.output.extend(bytes);
            }
            Channel::Errors => {
                self.errors.extend(bytes);
                self.errors.drain(..self.errors.len().saturating_sub(KEPT_BYTES));
                self.new_errors += bytes.len();
            }
            Channel::Keys => self.add_answer(false),
        }
    }

    /// With `ends_line`, the Enter would have moved the cursor down, had it been echoed.
    pub(super) fn add_answer(&mut self, ends_line: bool) {
        if ends_line && self.output.last().is_some_and(|&last| last != b'\n') {
            self.output.extend(b"\r\n");
        }
        // Python asks on standard error, and a question is no error.
        let question = self.new_errors().iter().rev().take_while(|&&byte| byte != b'\n').count();
        self.errors.truncate(self.errors.len() - question);
        self.marks.push((self.output.len(), Mark::Answer));
        (self.answered_at, self.new_errors) = (self.output.len(), 0);
    }

    fn new_errors(&self) -> &[u8] {
        &self.errors[self.errors.len().saturating_sub(self.new_errors)..]
    }

    /// The last lines since the last answer, and whether the cursor still stands in the last.
    pub(super) fn latest_lines(&self) -> (Vec<String>, bool) {
        let is_open = |bytes: &[u8]| bytes.last().is_some_and(|&last| last != b'\n');
        let output =
            &self.output[self.answered_at.max(self.len().saturating_sub(KEPT_BYTES / 4))..];
        let mut lines = plain_lines(output);
        if is_open(self.new_errors()) {
            lines.extend(plain_lines(self.new_errors()).pop());
        }
        (lines, is_open(output) || is_open(self.new_errors()))
    }

    pub(super) fn first_lines(&self) -> Vec<String> {
        plain_lines(&self.output[..self.len().min(KEPT_BYTES)])
    }

    /// Java says that it has read the options that we set, which is left out.
    pub(super) fn error_lines(&self) -> Vec<String> {
        let mut lines = plain_lines(&self.errors);
        lines.retain(|line| !line.starts_with("Picked up JAVA_TOOL_OPTIONS"));
        lines
    }

    /// Whether the program has left the terminal on its second screen, as curses uses.
    pub(super) fn is_on_second_screen(&self) -> bool {
        let last = |code: &[u8]| memchr::memmem::rfind(&self.output, code);
        last(b"\x1b[?1049h") > last(b"\x1b[?1049l")
    }

    /// The lines that a person would have seen.
    pub(super) fn lines(&self) -> Vec<Line> {
        let mut decoder = encoding_of(&self.output).new_decoder();
        let (mut screen, mut start) = (Screen::new(self.size), 0);
        for &(end, mark) in self.marks.iter().chain([&(self.len(), Mark::Pause)]) {
            for part in self.output[start..end].split_inclusive(|&byte| byte == b'\n') {
                if screen.lines.len() > self.max_lines {
                    return screen.lines.into();
                }
                let mut text = String::with_capacity(3 * part.len() + 8);
                let _ = decoder.decode_to_string(part, &mut text, false);
                if !self.is_from_terminal {
                    text = text.replace('\n', "\r\n");
                }
                screen.feed(&as_cells(&text));
            }
            match mark {
                Mark::Pause => screen.pause(),
                Mark::Answer => screen.answer(),
            }
            start = end;
        }
        screen.finish();
        screen.lines.into()
    }
}
