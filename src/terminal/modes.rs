//! The stack of modes that the terminal has been put in, and how to undo them.

use std::{
    io::{self, Write},
    panic,
    sync::{Mutex, Once},
};

use super::{
    lock,
    platform::{self, KeyboardSettings},
};

/// The modes in force, outermost first.
static MODES: Mutex<Vec<Mode>> = Mutex::new(Vec::new());

#[derive(Debug, Clone, Copy)]
pub(crate) enum Stream {
    Output,
    Error,
}

#[derive(Debug)]
struct Mode {
    stream: Stream,
    enter: String,
    leave: String,
    /// The settings from before this mode.
    keyboard: Option<KeyboardSettings>,
}

/// Enters a mode, and returns the depth to [`restore`] in order to leave it.
pub(super) fn push(stream: Stream, enter: String, leave: String) -> usize {
    let keyboard = KeyboardSettings::current();
    keyboard.iter().for_each(|found| found.without_echo().apply());
    stream.send(&enter);
    let mut modes = lock(&MODES);
    modes.push(Mode { stream, enter, leave, keyboard });
    modes.len() - 1
}

/// Restores the terminal while `pause` runs, and then enters the modes again.
pub(super) fn suspend(pause: &dyn Fn()) {
    let mut modes = lock(&MODES);
    let has_keyboard = modes.iter().any(|mode| mode.keyboard.is_some());
    let ours = KeyboardSettings::current().filter(|_| has_keyboard);
    undo(&modes);
    match ours {
        Some(ours) if platform::stop_until_foreground(pause) => ours.apply(),
        Some(_) => modes.clear(),
        None => pause(),
    }
    modes.iter().for_each(|mode| mode.stream.send(&mode.enter));
    platform::request_redraw();
}

/// Leaves all but the outermost `depth` modes.
pub(super) fn restore(depth: usize) {
    let mut modes = lock(&MODES);
    undo(modes.get(depth..).unwrap_or_default());
    modes.truncate(depth);
}

fn undo(modes: &[Mode]) {
    // The keyboard comes first, because a terminal that is not being read blocks the rest.
    modes.iter().find_map(|mode| mode.keyboard.as_ref()).inspect(|found| found.apply());
    modes.iter().rev().for_each(|mode| mode.stream.send(&mode.leave));
}

/// Unwinding would restore the terminal too, but only after the panic message had been lost.
pub(super) fn restore_on_panic() {
    static HOOKED: Once = Once::new();
    HOOKED.call_once(|| {
        let report = panic::take_hook();
        panic::set_hook(Box::new(move |panic| {
            restore(0);
            report(panic);
        }));
    });
}

impl Stream {
    /// Errors are ignored, since a closed terminal needs no codes.
    fn send(self, codes: &str) {
        let send = |out: &mut dyn Write| out.write_all(codes.as_bytes()).and_then(|()| out.flush());
        let _ = match self {
            Self::Output => send(&mut io::stdout()),
            Self::Error => send(&mut io::stderr()),
        };
    }
}
