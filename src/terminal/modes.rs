//! The stack of modes that the terminal has been put in, and how to undo them.

use std::{
    io::{self, Write},
    panic,
    sync::Once,
};

use parking_lot::Mutex;

use super::{
    platform::{self, KeyboardSettings},
    signals,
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
    let mut modes = MODES.lock();
    modes.push(Mode { stream, enter, leave, keyboard });
    modes.len() - 1
}

/// Restores the terminal while `pause` runs, and then enters the modes again.
pub(super) fn suspend(pause: &dyn Fn()) {
    let mut modes = MODES.lock();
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
    let mut modes = MODES.lock();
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

/// While this exists, the terminal is in one of our modes and typed keys are not echoed. Dropping
/// it, a signal and a panic each restore the screen and the keyboard's settings.
#[derive(Debug)]
pub(crate) struct TerminalGuard {
    depth: usize,
}

impl TerminalGuard {
    /// Sends the escape codes `enter` now, and `leave` at the end.
    pub(crate) fn begin(stream: Stream, enter: &str, leave: &str) -> Self {
        signals::listen();
        restore_on_panic();
        Self { depth: signals::defer_signals(|| push(stream, enter.into(), leave.into())) }
    }
}

impl Drop for TerminalGuard {
    fn drop(&mut self) {
        signals::defer_signals(|| restore(self.depth));
    }
}

#[cfg(unix)]
#[cfg(test)]
mod tests {

    use std::{env, io::Read};

    use portable_pty::{CommandBuilder, PtySize, native_pty_system};

    use crate::terminal::Screen;

    /// No input makes `life` panic, so this test runs itself in a terminal, and panics there.
    #[test]
    fn a_panic_restores_the_terminal_and_is_readable() {
        const IS_CHILD: &str = "LIFE_TEST_PANIC";
        if env::var_os(IS_CHILD).is_some() {
            // Never dropped, as when another thread panics, so only the hook can restore it.
            std::mem::forget(Screen::enter().unwrap());
            panic!("on purpose");
        }
        let terminal = native_pty_system().openpty(PtySize::default()).unwrap();
        let settings = || {
            let found = terminal.master.get_termios().unwrap();
            // macOS may set `PENDIN` by itself.
            (found.local_flags.bits() & !nix::libc::PENDIN, found.input_flags, found.output_flags)
        };
        let settings_at_start = settings();
        let mut command = CommandBuilder::new(env::current_exe().unwrap());
        command.args(["a_panic_restores_the_terminal", "--nocapture"]);
        command.env(IS_CHILD, "1");
        command.env("RUST_BACKTRACE", "0");
        let mut child = terminal.slave.spawn_command(command).unwrap();
        drop(terminal.slave);
        let mut output = Vec::new();
        let _ = terminal.master.try_clone_reader().unwrap().read_to_end(&mut output);
        assert!(!child.wait().unwrap().success());

        let size = |n: u16| n.try_into().unwrap();
        let mut emulator = vt100::Parser::new(size(100), size(80), 0);
        emulator.process(&output);
        let screen = emulator.screen();
        assert!(String::from_utf8_lossy(&output).contains("\x1b[?1049h"));
        assert!(screen.contents().contains("on purpose"), "{}", screen.contents());
        assert!(!(screen.alternate_screen() || screen.hide_cursor() || screen.bracketed_paste()));
        assert_eq!(screen.mouse_protocol_mode(), vt100::MouseProtocolMode::None);
        assert_eq!(settings(), settings_at_start);
    }
}
