//! Stands in for `unix.rs` elsewhere. There, Ctrl-C ends the program without recording the game.

use std::io;

use super::Event;

pub(super) fn listen(_handle: fn(Event, &dyn Fn())) -> io::Result<()> {
    Ok(())
}

pub(crate) fn is_ending() -> bool {
    false
}

pub(super) fn stop_until_foreground(_stop: &dyn Fn()) -> bool {
    true
}

pub(super) fn with_signals_blocked<T>(read: impl FnOnce() -> T) -> T {
    read()
}

pub(super) fn is_about_to_read() -> bool {
    false
}

pub(super) fn interrupt() {
    std::process::exit(130);
}

pub(super) fn suspend() {}

pub(super) fn request_redraw() {}

pub(super) fn is_hang_up(_error: &io::Error) -> bool {
    false
}

#[derive(Debug, Clone)]
pub(super) struct KeyboardSettings;

impl KeyboardSettings {
    pub(super) fn current() -> Option<Self> {
        None
    }

    pub(super) fn without_echo(&self) -> Self {
        Self
    }

    pub(super) fn apply(&self) {}
}
