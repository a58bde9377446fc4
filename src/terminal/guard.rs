//! Changes to the terminal that are undone however the program ends.

use std::{
    io::{self, Write},
    panic,
    sync::{Mutex, Once},
};

use super::{
    platform::{self, KeyboardSettings},
    signals::{self, lock},
};

/// The takeovers in force, outermost first.
static CHANGES: Mutex<Vec<Change>> = Mutex::new(Vec::new());

#[derive(Debug, Clone, Copy)]
pub(crate) enum Stream {
    Output,
    Error,
}

/// While this lives, the terminal is in a mode of ours and typed keys are not echoed. Dropping it,
/// a signal and a panic each put back the screen, and the keyboard's settings as they were found.
#[derive(Debug)]
pub(crate) struct TerminalGuard {
    depth: usize,
}

#[derive(Debug)]
struct Change {
    stream: Stream,
    enter: &'static str,
    leave: &'static str,
    keyboard: Option<KeyboardSettings>,
}

impl TerminalGuard {
    /// Sends the escape codes `enter` now, and `leave` at the end.
    pub(crate) fn begin(stream: Stream, enter: &'static str, leave: &'static str) -> Self {
        signals::listen();
        restore_on_panic();
        signals::defer_signals(|| {
            let keyboard = KeyboardSettings::current();
            keyboard.iter().for_each(|found| found.without_echo().apply());
            stream.send(enter);
            let mut changes = lock(&CHANGES);
            changes.push(Change { stream, enter, leave, keyboard });
            Self { depth: changes.len() - 1 }
        })
    }
}

impl Drop for TerminalGuard {
    fn drop(&mut self) {
        signals::defer_signals(|| restore(self.depth));
    }
}

pub(super) fn restore_all() {
    restore(0);
}

/// Gives the terminal back for as long as `pause` takes.
pub(super) fn suspend(pause: &dyn Fn()) {
    let mut changes = lock(&CHANGES);
    let has_keyboard = changes.iter().any(|change| change.keyboard.is_some());
    let ours = KeyboardSettings::current().filter(|_| has_keyboard);
    undo(&changes);
    match ours {
        Some(ours) if platform::stop_until_foreground(pause) => ours.apply(),
        Some(_) => changes.clear(),
        None => pause(),
    }
    changes.iter().for_each(|change| change.stream.send(change.enter));
    platform::request_redraw();
}

fn restore(depth: usize) {
    let mut changes = lock(&CHANGES);
    undo(changes.get(depth..).unwrap_or_default());
    changes.truncate(depth);
}

fn undo(changes: &[Change]) {
    // The keyboard comes first, because a terminal that is not being read blocks the rest.
    changes.iter().find_map(|change| change.keyboard.as_ref()).inspect(|found| found.apply());
    changes.iter().rev().for_each(|change| change.stream.send(change.leave));
}

/// Unwinding would give the terminal back too, but only after the message had been lost.
fn restore_on_panic() {
    static HOOKED: Once = Once::new();
    HOOKED.call_once(|| {
        let report = panic::take_hook();
        panic::set_hook(Box::new(move |panic| {
            restore_all();
            report(panic);
        }));
    });
}

impl Stream {
    /// A terminal that has gone needs no codes, so errors are of no interest.
    fn send(self, codes: &str) {
        let send = |out: &mut dyn Write| out.write_all(codes.as_bytes()).and_then(|()| out.flush());
        let _ = match self {
            Self::Output => send(&mut io::stdout()),
            Self::Error => send(&mut io::stderr()),
        };
    }
}
