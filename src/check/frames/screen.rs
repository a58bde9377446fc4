//! Plays a program's output on a terminal, and takes down the lines that a person would have seen.
//!
//! Lines are taken as they scroll off. What is still on the screen is taken as a page, before it
//! is cleared or drawn over, and when the program pauses or is answered.

use std::{collections::VecDeque, num::NonZeroU16};

use encoding_rs::{Encoding, UTF_8, WINDOWS_1252};
use vt100::Color;

use super::codes::{ESCAPE, Effect, effect_of, split_code};
use crate::board::Size;

/// A longer line is broken.
const MAX_LINE_SYMBOLS: usize = 1 << 20;
/// Reading a page costs the same however little was drawn. This keeps the time linear in the
/// output: there are so many pages free, and then one for so many bytes.
const FREE_PAGES: u64 = 2000;
const BYTES_PER_PAGE: u64 = 200;

/// A character with its colours.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Symbol {
    pub(super) character: char,
    /// A hash, which is 0 for the terminal's own.
    pub(super) colours: u32,
}

impl Symbol {
    pub(super) const BLANK: Self = Self::plain(' ');

    pub(super) const fn plain(character: char) -> Self {
        Self { character, colours: 0 }
    }

    fn of(cell: &vt100::Cell) -> Self {
        let character = cell.contents().chars().next().filter(|c| !c.is_whitespace());
        let has_ink = character.is_some() || cell.inverse();
        let ink = if has_ink { colour_number(cell.fgcolor()) } else { 0 };
        let colours = ink.wrapping_mul(7919) ^ colour_number(cell.bgcolor()) << 1;
        Self { character: character.unwrap_or(' '), colours: colours ^ u32::from(cell.inverse()) }
    }
}

fn colour_number(colour: Color) -> u32 {
    match colour {
        Color::Default => 0,
        Color::Idx(index) => 1 + u32::from(index),
        Color::Rgb(red, green, blue) => u32::from_be_bytes([1, red, green, blue]),
    }
}

#[derive(Debug, Clone)]
pub(in crate::check) struct Line {
    /// One for each column. Spaces at the end are kept, if they were printed.
    pub(super) symbols: Vec<Symbol>,
    /// From 1. `None` once the output has done more than scroll.
    pub(super) number: Option<u64>,
    pub(super) page: u64,
    pub(super) answers: usize,
    pub(super) is_redrawn: bool,
}

impl Line {
    pub(in crate::check) fn text(&self) -> String {
        self.symbols.iter().map(|symbol| symbol.character).collect()
    }
}

#[derive(Debug, Clone, Copy)]
pub(in crate::check) struct ScreenSize {
    pub(in crate::check) rows: u16,
    pub(in crate::check) cols: u16,
}

impl ScreenSize {
    pub(in crate::check) const USUAL: Self = Self { rows: 60, cols: 200 };

    /// Has room for `board`, within reason. A line that is longer wraps, and is joined again.
    pub(in crate::check) fn for_board(board: Size) -> Self {
        Self {
            rows: (board.rows() + 10).clamp(Self::USUAL.rows.into(), 300) as u16,
            cols: (2 * board.cols() + 20).clamp(Self::USUAL.cols.into(), 600) as u16,
        }
    }
}

pub(in crate::check) struct Screen {
    terminal: vt100::Parser,
    size: ScreenSize,
    /// The lines that have been taken, for the caller to remove.
    pub(in crate::check) lines: VecDeque<Line>,
    /// The start of a line that has wrapped.
    wrapped: Vec<Symbol>,
    /// The first row that has not been taken.
    top: u16,
    has_news: bool,
    is_redrawn: bool,
    line_number: Option<u64>,
    page: u64,
    answers: usize,
    bytes: u64,
}

impl Screen {
    pub(in crate::check) fn new(size: ScreenSize) -> Self {
        let size = ScreenSize { rows: size.rows.max(2), cols: size.cols.max(2) };
        let [rows, cols] =
            [size.rows, size.cols].map(|n| NonZeroU16::new(n).unwrap_or(NonZeroU16::MIN));
        Self {
            terminal: vt100::Parser::new(rows, cols, size.rows.into()),
            size,
            lines: VecDeque::new(),
            wrapped: Vec::new(),
            top: 0,
            has_news: false,
            is_redrawn: false,
            line_number: Some(0),
            page: 0,
            answers: 0,
            bytes: 0,
        }
    }

    /// An escape code that is split between two calls is obeyed, but ends no page.
    pub(in crate::check) fn feed(&mut self, mut text: &str) {
        while !text.is_empty() && !self.is_spent() {
            let mut length = text.ceil_char_boundary(self.size.cols.into());
            let mut ends = text[..length].char_indices().skip(1);
            if let Some((end, _)) = ends.find(|&(_, c)| c == ESCAPE || c == '\n') {
                length = end;
            }
            let piece;
            (piece, text) = text.split_at(length);
            self.prepare_for(piece);
            self.terminal.process(piece.as_bytes());
            self.bytes += piece.len() as u64;
            self.take_scrolled_rows();
        }
    }

    /// Whether the output has had too many pages for its length, so that no more of it is read.
    pub(in crate::check) fn is_spent(&self) -> bool {
        self.page > FREE_PAGES + self.bytes / BYTES_PER_PAGE
    }

    pub(in crate::check) fn pause(&mut self) {
        let end = if self.is_redrawn { self.size.rows } else { self.cursor_row() };
        self.take_page(end);
    }

    pub(in crate::check) fn answer(&mut self) {
        self.pause();
        self.answers += 1;
    }

    /// Takes all that is left on the screen.
    pub(in crate::check) fn finish(&mut self) {
        let end = if self.is_redrawn {
            self.size.rows
        } else {
            self.rows_in_use().max(self.cursor_row())
        };
        self.take_page(end);
    }

    fn cursor_row(&self) -> u16 {
        self.terminal.screen().cursor_position().0
    }

    /// Ends the page if `piece` starts with a code that would clear it or draw over it.
    fn prepare_for(&mut self, piece: &str) {
        let (code, text) = split_code(piece);
        let is_at_home = self.terminal.screen().cursor_position() == (0, 0);
        match effect_of(code, is_at_home) {
            Some(Effect::Clear { keeps_cursor }) => {
                self.finish();
                self.start_at(if keeps_cursor { self.cursor_row() } else { 0 }, false);
                self.page += 1;
            }
            Some(Effect::Home) => {
                self.finish();
                self.start_at(0, self.rows_in_use() > 0);
                self.page += 1;
            }
            Some(Effect::Up { rows }) => {
                // Curses goes up a row or so in mid-frame. Others go up a frame to begin the next.
                if rows > 2 {
                    self.finish();
                }
                self.start_at(0, self.rows_in_use() > 0);
            }
            Some(Effect::Jump) => self.start_at(0, true),
            Some(Effect::Erase) => self.has_news = true,
            None => {}
        }
        self.has_news |= !text.is_empty();
    }

    /// After the cursor has been moved, lines have no numbers.
    fn start_at(&mut self, top: u16, is_redrawn: bool) {
        (self.top, self.is_redrawn, self.line_number) = (top, is_redrawn, None);
    }

    /// Down to the last that has something printed in it.
    fn rows_in_use(&self) -> u16 {
        let rows = (1..).zip(self.terminal.screen().rows(0, self.size.cols));
        rows.filter(|(_, text)| !text.is_empty()).last().map_or(0, |(count, _)| count)
    }

    fn take_scrolled_rows(&mut self) {
        let count = self.terminal.screen().scrollback_len();
        if count == 0 {
            return;
        }
        self.terminal.screen_mut().set_scrollback(count);
        for row in 0..count as u16 {
            match self.top.checked_sub(1) {
                Some(top) => self.top = top,
                None => self.take_row(row),
            }
        }
        self.terminal.screen_mut().set_scrollback(0);
        self.terminal.screen_mut().clear_scrollback();
    }

    /// Takes the rows above `end`, unless nothing has been drawn since the last page.
    fn take_page(&mut self, end: u16) {
        if !self.has_news {
            return;
        }
        for row in self.top..end {
            self.take_row(row);
        }
        self.page += 1;
        self.top = if self.is_redrawn { 0 } else { end.max(self.top) };
        self.has_news = end < self.size.rows && !self.row(end).is_empty();
    }

    fn take_row(&mut self, row: u16) {
        let symbols = self.row(row);
        self.wrapped.extend(symbols);
        let goes_on = self.terminal.screen().row_wrapped(row) && !self.is_redrawn;
        if goes_on && self.wrapped.len() < MAX_LINE_SYMBOLS {
            return;
        }
        self.line_number = self.line_number.map(|number| number + 1);
        self.lines.push_back(Line {
            symbols: std::mem::take(&mut self.wrapped),
            number: self.line_number,
            page: self.page,
            answers: self.answers,
            is_redrawn: self.is_redrawn,
        });
    }

    /// The symbols of a row, up to the last that was printed.
    fn row(&self, row: u16) -> Vec<Symbol> {
        let cell = |col: u16| self.terminal.screen().cell(row, col);
        let is_printed = |cell: &vt100::Cell| cell.has_contents() || cell.is_wide_continuation();
        let last = (0..self.size.cols).rfind(|&col| cell(col).is_some_and(is_printed));
        (0..last.map_or(0, |last| last + 1)).filter_map(cell).map(Symbol::of).collect()
    }
}

/// In a code page, two symbols side by side can be one UTF-8 character, so it is all or nothing.
pub(in crate::check) fn encoding_of(start: &[u8]) -> &'static Encoding {
    match std::str::from_utf8(start) {
        Err(error) if error.error_len().is_some() => WINDOWS_1252,
        _ => UTF_8,
    }
}

/// Gives each cell one symbol and each row a line, where a program has printed its list as it is.
pub(in crate::check) fn as_cells(text: &str) -> String {
    let text = text.replace("False", "0").replace("True", "1");
    let text = text.replace("false", "0").replace("true", "1");
    if text.contains("[[") { text.replace("], [", "]\r\n [") } else { text }
}

/// The lines of a program's text that are not empty, as a person would have seen them.
pub(in crate::check) fn plain_lines(bytes: &[u8]) -> Vec<String> {
    let mut screen = Screen::new(ScreenSize::USUAL);
    screen.feed(&encoding_of(bytes).decode(bytes).0.replace('\n', "\r\n"));
    screen.finish();
    let lines = screen.lines.iter().map(|line| line.text().trim_end().to_owned());
    lines.filter(|line| !line.is_empty()).collect()
}
