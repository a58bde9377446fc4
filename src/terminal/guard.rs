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
    pub(crate) fn begin(stream: Stream, enter: &str, leave: &str) -> Self {
        signals::listen();
        modes::restore_on_panic();
        Self { depth: signals::defer_signals(|| modes::push(stream, enter.into(), leave.into())) }
    }
}

impl Drop for TerminalGuard {
    fn drop(&mut self) {
        signals::defer_signals(|| modes::restore(self.depth));
    }
}

#[cfg(all(test, unix))]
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
