//! Puts the terminal in a mode that is undone however the program ends.

use super::{Stream, modes, signals};

/// While this exists, the terminal is in one of our modes and typed keys are not echoed. Dropping
/// it, a signal and a panic each restore the screen and the keyboard's settings.
#[derive(Debug)]
pub(crate) struct TerminalGuard {
    depth: usize,
}

impl TerminalGuard {
    /// Sends the escape codes `enter` now, and `leave` at the end.
    pub(crate) fn begin(stream: Stream, enter: &'static str, leave: &'static str) -> Self {
        signals::listen();
        modes::restore_on_panic();
        Self { depth: signals::defer_signals(|| modes::push(stream, enter, leave)) }
    }
}

impl Drop for TerminalGuard {
    fn drop(&mut self) {
        signals::defer_signals(|| modes::restore(self.depth));
    }
}
