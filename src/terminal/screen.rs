//! Full-screen mode: draws frames, reads input events, and restores the terminal afterwards.

use std::{
    io::{self, Write},
    thread,
    time::Duration,
};

use ratatui::{
    buffer::Buffer,
    crossterm::{
        event::{self, Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers},
        terminal::{disable_raw_mode, enable_raw_mode, size},
    },
    layout::Rect,
};

use super::{Capabilities, Stream, TerminalGuard, frame_diff, is_ansi_terminal, signals};

/// Alternate screen; hidden cursor; no wrapping; mouse clicks and drags (SGR); bracketed paste.
const ENTER: &str = "\x1b[?1049h\x1b[?25l\x1b[?7l\x1b[?1002h\x1b[?1006h\x1b[?2004h";
const LEAVE: &str = "\x1b[m\x1b[?2004l\x1b[?1006l\x1b[?1002l\x1b[?7h\x1b[?25h\x1b[?1049l";
const CLEAR: &str = "\x1b[2J";

/// For a terminal that does not know its own size, as on a serial line.
const DEFAULT_SIZE: (u16, u16) = (80, 24);
const MAX_SIDE: u16 = 2000;

/// The terminal in full-screen mode, until this is dropped.
#[derive(Debug)]
pub(crate) struct Screen {
    capabilities: Capabilities,
    /// What the terminal shows, or `None` if that is not known.
    last_frame: Option<Buffer>,
    _guard: TerminalGuard,
}

impl Screen {
    /// Whether standard output is a terminal that can be drawn on.
    pub(crate) fn is_available() -> bool {
        is_ansi_terminal(&io::stdout())
    }

    pub(crate) fn enter() -> io::Result<Self> {
        let guard = TerminalGuard::begin(Stream::Output, ENTER, LEAVE);
        signals::defer_signals(enable_raw_mode)?;
        let screen = Self { capabilities: Capabilities::detect(), last_frame: None, _guard: guard };
        // crossterm reports resizes only after the first poll.
        poll(Duration::ZERO)?;
        Ok(screen)
    }

    pub(crate) fn capabilities(&self) -> Capabilities {
        self.capabilities
    }

    /// The terminal's present size.
    pub(crate) fn area(&self) -> Rect {
        let (cols, rows) =
            size().ok().filter(|&(cols, rows)| cols > 0 && rows > 0).unwrap_or(DEFAULT_SIZE);
        Rect::new(0, 0, cols.min(MAX_SIDE), rows.min(MAX_SIDE))
    }

    /// Lets `paint` fill a blank frame, and sends only what differs from the last one.
    pub(crate) fn draw(&mut self, paint: impl FnOnce(Rect, &mut Buffer)) -> io::Result<()> {
        let area = self.area();
        let mut frame = Buffer::empty(area);
        paint(area, &mut frame);
        let last_frame = self.last_frame.take().filter(|last| last.area == area);
        let clear = if last_frame.is_none() { CLEAR } else { "" };
        let last_frame = last_frame.unwrap_or_else(|| Buffer::empty(area));
        let mut codes = frame_diff::changes(&last_frame, &frame, self.capabilities);
        codes.insert_str(0, clear);
        self.last_frame = Some(frame);
        signals::defer_signals(|| {
            let mut out = io::stdout().lock();
            out.write_all(codes.as_bytes()).and_then(|()| out.flush())
        })
    }

    /// The next key press, click, paste or resize; `None` if there is nothing to act on yet.
    ///
    /// Ctrl-C ends the program and Ctrl-Z suspends it. Draw again after every event.
    pub(crate) fn wait(&mut self, timeout: Option<Duration>) -> io::Result<Option<Event>> {
        match self.wait_with_ctrl_c(timeout)? {
            Some(Event::Key(key)) if is_ctrl(key, 'c') => signals::interrupt(),
            event => Ok(event),
        }
    }

    /// Like [`wait`](Self::wait), but Ctrl-C is a key like any other.
    pub(crate) fn wait_with_ctrl_c(
        &mut self,
        timeout: Option<Duration>,
    ) -> io::Result<Option<Event>> {
        if !timeout.map_or(Ok(true), poll)? {
            return Ok(None);
        }
        let event = event::read()?;
        match event {
            Event::Key(key) if key.kind == KeyEventKind::Release => return Ok(None),
            Event::Key(key) if is_ctrl(key, 'z') => signals::suspend(),
            Event::Key(key) if is_ctrl(key, 'l') => {}
            Event::Resize(..) => {}
            _ => return Ok(Some(event)),
        }
        self.last_frame = None;
        let area = self.area();
        Ok(Some(Event::Resize(area.width, area.height)))
    }
}

impl Drop for Screen {
    fn drop(&mut self) {
        // After a panic the terminal is already as it was found, and must stay so.
        if !thread::panicking() {
            // Keys that were read but not used must not turn up the next time.
            while poll(Duration::ZERO).unwrap_or(false) && event::read().is_ok() {}
            let _ = signals::defer_signals(disable_raw_mode);
        }
    }
}

/// Whether an event arrives within `timeout`. On Unix, crossterm reads nothing if the timeout is
/// zero, and spins through any part of a millisecond, so it gets whole ones and a little more.
fn poll(timeout: Duration) -> io::Result<bool> {
    let milliseconds = u64::try_from(timeout.as_micros().div_ceil(1000)).unwrap_or(u64::MAX);
    event::poll(Duration::from_millis(milliseconds) + Duration::from_micros(50))
}

pub(crate) fn is_ctrl(key: KeyEvent, letter: char) -> bool {
    key.modifiers.contains(KeyModifiers::CONTROL) && key.code == KeyCode::Char(letter)
}
