//! Reads keys, clicks and pastes in full-screen mode, in the same form on every system.
//!
//! Windows and some terminals do not mark a paste, but send it as keys, which must not be run as
//! commands. Keys that arrive together are therefore examined together.

#[cfg(test)]
mod tests;

use std::{collections::VecDeque, io, time::Duration};

use crossterm::event::{self, Event, KeyCode, KeyEventKind, KeyModifiers, MouseEventKind};

use super::{is_ctrl, platform};

/// crossterm would go on reading a closed terminal for as long as it is told to wait.
const LONGEST_WAIT: Duration = Duration::from_millis(500);

/// How long to wait for more after keys that could be the start of a paste. Nobody types so fast.
const GAP_AT_START: Duration = Duration::from_millis(10);
/// The silence that ends a paste. A slow connection delivers one in pieces.
const GAP_AT_END: Duration = Duration::from_millis(200);
/// How the files of the common formats begin, spaces aside.
const FIRST_SYMBOLS: [&str; 4] = ["#", "!", "x=", "[M2]"];
/// This much text at once is a paste whatever it spells, unless it comes from a few held keys.
const LONG_TEXT: usize = 100;
/// If so many events are still not a paste, they are handed on.
const MAX_BURST: usize = 1000;

/// The events that have been read but not yet handed on.
#[derive(Debug, Default)]
pub(super) struct Events(VecDeque<Event>);

impl Events {
    /// The next event, or `None` if there was nothing to act on within `timeout`.
    pub(super) fn next(&mut self, timeout: Option<Duration>) -> io::Result<Option<Event>> {
        if self.0.is_empty() && poll(timeout.unwrap_or(LONGEST_WAIT).min(LONGEST_WAIT))? {
            self.0 = read_burst(event::read()?, read_within)?;
        }
        Ok(self.0.pop_front())
    }
}

/// Drops whatever has been typed but not read.
pub(super) fn discard_input() {
    while let Ok(Some(_)) = read_within(Duration::ZERO) {}
}

pub(super) fn read_within(timeout: Duration) -> io::Result<Option<Event>> {
    // On a busy machine the time can run out before crossterm has looked, so it looks twice.
    (poll(timeout)? || poll(Duration::ZERO)?).then(event::read).transpose()
}

/// Whether an event arrives within `timeout`. On Unix, crossterm reads nothing if the timeout is
/// zero, and spins through any part of a millisecond, so it gets whole ones and a little more.
pub(super) fn poll(timeout: Duration) -> io::Result<bool> {
    let milliseconds = u64::try_from(timeout.as_micros().div_ceil(1000)).unwrap_or(u64::MAX);
    platform::check_terminal()?;
    event::poll(Duration::from_millis(milliseconds) + Duration::from_micros(50))
}

/// `first` and the events that arrive with it, with the keys of a paste joined into one event.
fn read_burst(
    first: Event,
    mut read_within: impl FnMut(Duration) -> io::Result<Option<Event>>,
) -> io::Result<VecDeque<Event>> {
    let (mut events, mut text, mut is_pasted) = (VecDeque::new(), String::new(), false);
    let (mut next, mut follows_enter) = (Some(first), false);
    while let Some(raw) = next {
        if let Some(event) = normalised(raw) {
            let typed = character(&event);
            // CRLF arrives as Enter and Ctrl-J, but is one line end.
            let is_ctrl_j = event.as_key_event().is_some_and(|key| is_ctrl(key, 'j'));
            text.extend(typed.filter(|_| !(follows_enter && is_ctrl_j)));
            follows_enter = event.as_key_event().is_some_and(|key| key.code == KeyCode::Enter);
            if !(is_pasted && typed.is_some()) {
                events.push_back(event);
            }
            is_pasted = is_pasted || is_paste(&text);
        }
        // Clicks, arrows and held keys may go on for ever, and must be acted on meanwhile.
        if !is_pasted && (text.is_empty() || events.len() >= MAX_BURST) {
            break;
        }
        let gap = if may_start_paste(&text) { GAP_AT_START } else { Duration::ZERO };
        next = read_within(if is_pasted { GAP_AT_END } else { gap })?;
    }
    if is_pasted {
        events.retain(|event| character(event).is_none());
        events.push_front(Event::Paste(text));
    }
    Ok(events)
}

fn may_start_paste(text: &str) -> bool {
    text.len() > 1 || FIRST_SYMBOLS.iter().any(|symbols| symbols.starts_with(text))
}

/// Whether `text` was pasted, and not typed ahead on a slow connection.
fn is_paste(text: &str) -> bool {
    let changes_of_key = text.as_bytes().windows(2).filter(|pair| pair[0] != pair[1]).count();
    let is_long = text.len() >= LONG_TEXT && changes_of_key >= 10;
    let is_pattern = text.len() > 3 && looks_like_a_pattern(&text.replace(' ', ""));
    is_long || is_pattern
}

fn looks_like_a_pattern(symbols: &str) -> bool {
    let has_header = FIRST_SYMBOLS.iter().any(|first| symbols.starts_with(first));
    let is_bare_rle = symbols.contains('$') && has_only_digits_and("bo$!\n", symbols);
    let has_rows = symbols.trim().contains('\n') && symbols.contains(['.', '*', 'O', 'X']);
    let is_drawing = has_rows && has_only_digits_and(".*OX-\n", symbols);
    has_header || is_bare_rle || is_drawing
}

fn has_only_digits_and(allowed: &str, text: &str) -> bool {
    text.chars().all(|c| c.is_ascii_digit() || allowed.contains(c))
}

/// Drops or rewrites what only Windows reports.
fn normalised(event: Event) -> Option<Event> {
    match event {
        Event::Key(key) if key.kind == KeyEventKind::Release => None,
        Event::Mouse(mouse) if mouse.kind == MouseEventKind::Moved => None,
        Event::Key(mut key) => {
            // AltGr, which many keyboards need for `#`, `[` or `\`, is reported as Ctrl and Alt.
            let alt_gr = KeyModifiers::CONTROL | KeyModifiers::ALT;
            let is_symbol = |c: char| !c.is_ascii_alphanumeric() && c != ' ';
            if key.modifiers.contains(alt_gr) && key.code.as_char().is_some_and(is_symbol) {
                key.modifiers -= alt_gr;
            }
            Some(Event::Key(key))
        }
        event => Some(event),
    }
}

/// The text that a key stands for, if any.
fn character(event: &Event) -> Option<char> {
    let key = event.as_key_event()?;
    match key.code {
        KeyCode::Tab => Some('\t'),
        _ if key.code == KeyCode::Enter || is_ctrl(key, 'j') => Some('\n'),
        code => code.as_char().filter(|_| (key.modifiers - KeyModifiers::SHIFT).is_empty()),
    }
}
