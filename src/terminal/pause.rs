//! Waits for a time, unless a key is pressed.

use std::{
    io,
    time::{Duration, Instant},
};

use crossterm::event;

use super::events;

/// Returns true after `time`, or false as soon as a key is pressed. The key is used up.
///
/// The terminal must be passing on keys one at a time, as it does while a [`Prompter`] exists.
///
/// [`Prompter`]: super::Prompter
pub(crate) fn wait_unless_key(time: Duration) -> bool {
    let end = Instant::now() + time;
    let is_pressed = || -> io::Result<bool> {
        while events::poll(end.saturating_duration_since(Instant::now()))? {
            if event::read()?.is_key_press() {
                events::discard_input();
                return Ok(true);
            }
        }
        Ok(false)
    };
    // If the terminal has closed, the next write reports it.
    is_pressed().is_ok_and(|is_pressed| !is_pressed)
}

/// Whether keys are waiting to be read. It leaves them there. On Windows this cannot be told.
pub(crate) fn has_typed_ahead() -> bool {
    #[cfg(unix)]
    return rustix::io::ioctl_fionread(io::stdin()).is_ok_and(|bytes| bytes > 0);
    #[cfg(not(unix))]
    false
}
