//! Reads single keys while generations go by, outside full-screen mode.
//!
//! The terminal must be passing on keys one at a time, as it does while a `Prompter` or a
//! `TerminalGuard` exists.

use std::{
    io, thread,
    time::{Duration, Instant},
};

use crossterm::event::KeyCode;

use super::{events::read_within, platform::KeyboardSettings};

/// Waits until `time` is up or a key is pressed, and returns all the keys that came together.
pub(crate) fn wait_for_keys(time: Duration) -> Vec<KeyCode> {
    let start = Instant::now();
    // A job in the background has no keyboard. If the terminal has closed, the next write says so.
    let pressed = KeyboardSettings::current().and_then(|_| read_keys(start, time).ok());
    pressed.unwrap_or_else(|| {
        thread::sleep(time.saturating_sub(start.elapsed()));
        Vec::new()
    })
}

fn read_keys(start: Instant, time: Duration) -> io::Result<Vec<KeyCode>> {
    /// crossterm would go on reading a closed terminal for as long as it is told to wait.
    const LONGEST_WAIT: Duration = Duration::from_millis(500);
    let mut pressed = Vec::new();
    loop {
        let left =
            if pressed.is_empty() { time.saturating_sub(start.elapsed()) } else { Duration::ZERO };
        match read_within(left.min(LONGEST_WAIT))? {
            Some(event) => pressed.extend(event.as_key_press_event().map(|key| key.code)),
            None if left <= LONGEST_WAIT => return Ok(pressed),
            None => {}
        }
    }
}

pub(crate) fn is_stop(key: KeyCode) -> bool {
    matches!(key, KeyCode::Esc | KeyCode::Char('q' | 'Q'))
}

/// Whether keys are waiting to be read. It leaves them there. On Windows this cannot be told.
pub(crate) fn has_typed_ahead() -> bool {
    #[cfg(unix)]
    return rustix::io::ioctl_fionread(io::stdin()).is_ok_and(|bytes| bytes > 0);
    #[cfg(not(unix))]
    false
}
