//! Full-screen mode: draws frames, reads input events, and restores the terminal afterwards.

use std::{
    env,
    io::{self, Write},
    thread,
    time::Duration,
};

use crossterm::{
    Command,
    clipboard::CopyToClipboard,
    cursor,
    event::{Event, KeyCode, KeyEvent, KeyModifiers},
    execute,
    style::{Attribute, SetAttribute},
    terminal::{
        Clear, ClearType, DisableLineWrap, EnableLineWrap, EnterAlternateScreen,
        LeaveAlternateScreen, disable_raw_mode, enable_raw_mode, size,
    },
};
use ratatui::{buffer::Buffer, layout::Rect};

use super::{
    Capabilities, Stream, TerminalGuard,
    events::{self, Events},
    frame_diff, is_ansi_terminal,
    platform::{self, KeyboardSettings},
    signals,
};

/// For a terminal that does not know its own size, as on a serial line.
const DEFAULT_SIZE: (u16, u16) = (80, 24);
const MAX_SIDE: u16 = 2000;

/// The terminal in full-screen mode, until this is dropped.
#[derive(Debug)]
pub(crate) struct Screen {
    capabilities: Capabilities,
    /// What the terminal shows, or `None` if that is not known.
    last_frame: Option<Buffer>,
    events: Events,
    /// The keyboard's settings and the codes for this mode, to apply again after a stop.
    raw_mode: (Option<KeyboardSettings>, String),
    _guard: TerminalGuard,
}

impl Screen {
    /// Whether standard output is a terminal that can be drawn on.
    pub(crate) fn is_available() -> bool {
        is_ansi_terminal(&io::stdout())
    }

    pub(crate) fn enter() -> io::Result<Self> {
        let (report_input, stop_reporting) = platform::REPORT_INPUT;
        let modes = code(cursor::Hide) + &code(DisableLineWrap) + report_input;
        let leave = [
            code(SetAttribute(Attribute::Reset)),
            stop_reporting.into(),
            code(EnableLineWrap),
            code(cursor::Show),
            code(LeaveAlternateScreen),
        ];
        let enter = code(EnterAlternateScreen) + &modes;
        let _guard = TerminalGuard::begin(Stream::Output, &enter, &leave.concat());
        signals::defer_signals(|| enable_raw_mode().and_then(|()| platform::capture_mouse()))?;
        let (capabilities, events) = (Capabilities::detect(), Events::default());
        let screen = Self {
            capabilities,
            last_frame: None,
            events,
            raw_mode: (KeyboardSettings::current(), modes),
            _guard,
        };
        // crossterm reports resizes only after the first poll.
        events::poll(Duration::ZERO)?;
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
        let clear = if last_frame.is_none() { code(Clear(ClearType::All)) } else { String::new() };
        let last_frame = last_frame.unwrap_or_else(|| Buffer::empty(area));
        let mut codes = frame_diff::changes(&last_frame, &frame, self.capabilities);
        codes.insert_str(0, &clear);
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
        let Some(event) = self.events.next(timeout)? else { return Ok(None) };
        match event {
            Event::Key(key) if is_ctrl(key, 'z') => signals::suspend(),
            Event::Key(key) if is_ctrl(key, 'l') => {}
            // It is also how we hear of `fg` after SIGSTOP, when the shell has had the terminal.
            Event::Resize(..) => signals::defer_signals(|| {
                self.raw_mode.0.iter().for_each(KeyboardSettings::apply);
                io::stdout().write_all(self.raw_mode.1.as_bytes())
            })?,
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
            events::discard_input();
            let _ = signals::defer_signals(disable_raw_mode);
        }
    }
}

/// A command's escape code. It is kept as text, for a signal or a panic to send.
fn code(command: impl Command) -> String {
    let mut code = String::new();
    let _ = command.write_ansi(&mut code);
    code
}

pub(crate) fn is_ctrl(key: KeyEvent, letter: char) -> bool {
    key.modifiers.contains(KeyModifiers::CONTROL) && key.code == KeyCode::Char(letter)
}

/// The terminal gives no answer, and one that lacks the feature ignores the request.
pub(crate) fn copy_to_clipboard(text: &str) -> io::Result<()> {
    // These have no clipboard, and may print the request.
    if env::var("TERM").is_ok_and(|term| term == "linux" || term.starts_with("vt")) {
        return Ok(());
    }
    signals::defer_signals(|| execute!(io::stdout(), CopyToClipboard::to_clipboard_from(text)))
}
