//! Reads one typed line from a terminal.
//!
//! dialoguer's `Input` would do, but it cannot see Ctrl-D as the end of input, ignores Ctrl-U and
//! Ctrl-W, and leaves stray characters when a wide character is erased or a line wraps.

use std::io;

use dialoguer::console::{Key, Term, measure_text_width};
use unicode_width::UnicodeWidthStr;

use super::{CLEAR_TO_LINE_END, signals};
use crate::text::is_control;

const CTRL_D: char = '\x04';
const CTRL_U: char = '\x15';
const CTRL_W: char = '\x17';
const CTRL_Z: char = '\x1a';

/// Fewer columns than this after the prompt, and the answer gets a line of its own.
const MIN_ANSWER_COLUMNS: usize = 12;

/// The line typed after `prompt`, or `None` at the end of input. The
/// cursor stays on that line.
pub(super) fn read_line(term: &Term, prompt: &str) -> io::Result<Option<String>> {
    let mut line = Line { before: String::new(), after: String::new() };
    let mut indent = show_prompt(term, prompt)?;
    loop {
        let (before, after) = line.visible(usize::from(term.size().1).saturating_sub(indent + 1));
        let to_column = |offset: usize| format!("\x1b[{}G", indent + offset + 1);
        let (start, cursor) = (to_column(0), to_column(before.width()));
        term.write_str(&format!("{start}{before}{after}{CLEAR_TO_LINE_END}{cursor}"))?;
        match signals::read_keys(|| term.read_key_raw())? {
            Key::Enter => {
                if indent == 0 {
                    // The question is written again with its answer, and must not stand twice.
                    term.clear_line()?;
                    let columns = usize::from(term.size().1).max(1);
                    term.clear_last_lines(measure_text_width(prompt).div_ceil(columns))?;
                }
                return Ok(Some(line.before + &line.after));
            }
            Key::CtrlC => signals::interrupt(),
            // A Ctrl-D typed before line buffering was turned off arrives as a NUL.
            Key::Char(CTRL_D | '\0') if line.is_empty() => return Ok(None),
            Key::Char(CTRL_Z) => {
                signals::suspend();
                term.clear_line()?;
                indent = show_prompt(term, prompt)?;
            }
            key => line.edit(key),
        }
    }
}

/// Returns the column at which the answer starts.
fn show_prompt(term: &Term, prompt: &str) -> io::Result<usize> {
    let width = measure_text_width(prompt);
    if width + MIN_ANSWER_COLUMNS <= term.size().1.into() {
        term.write_str(prompt).map(|()| width)
    } else {
        term.write_line(prompt).map(|()| 0)
    }
}

/// The text on either side of the cursor.
#[derive(Debug, Clone, Default)]
pub(crate) struct Line {
    pub(crate) before: String,
    pub(crate) after: String,
}

impl Line {
    pub(crate) fn is_empty(&self) -> bool {
        self.before.is_empty() && self.after.is_empty()
    }

    pub(crate) fn edit(&mut self, key: Key) {
        let Self { before, after } = self;
        match key {
            Key::Backspace => drop(before.pop()),
            Key::Del | Key::Char(CTRL_D) if !after.is_empty() => drop(after.remove(0)),
            Key::ArrowLeft => before.pop().into_iter().for_each(|c| after.insert(0, c)),
            Key::ArrowRight if !after.is_empty() => before.push(after.remove(0)),
            Key::Home => after.insert_str(0, &std::mem::take(before)),
            Key::End => before.push_str(&std::mem::take(after)),
            Key::Char(CTRL_U) => before.clear(),
            Key::Char(CTRL_W) => {
                let earlier_words = before.trim_end_matches([' ', '/']).rfind([' ', '/']);
                before.truncate(earlier_words.map_or(0, |end| end + 1));
            }
            Key::Char(c) if !is_control(c) => before.push(c),
            _ => {}
        }
    }

    /// What fits in `room` columns. A long line scrolls, so that it never wraps.
    pub(crate) fn visible(&self, room: usize) -> (&str, &str) {
        let tails = self.before.char_indices().rev().map(|(start, _)| &self.before[start..]);
        let before = tails.take_while(|tail| tail.width() <= room).last().unwrap_or_default();
        let heads = self.after.char_indices().map(|(start, c)| &self.after[..start + c.len_utf8()]);
        let after = heads.take_while(|head| before.width() + head.width() <= room).last();
        (before, after.unwrap_or_default())
    }
}
