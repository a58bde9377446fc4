//! The Unix implementation of signals and terminal settings.

use std::{
    fs,
    io::{self, IsTerminal},
    os::fd::AsFd,
    sync::{
        Arc, LazyLock,
        atomic::{AtomicBool, Ordering::SeqCst},
    },
    thread,
    time::Duration,
};

use nix::{
    errno::Errno,
    sys::{
        signal::{SigSet, SigmaskHow, Signal, raise},
        termios::{self, LocalFlags, SetArg, SpecialCharacterIndices, Termios},
    },
    unistd::{getpgrp, tcgetpgrp},
};
use signal_hook::{
    consts::{SIGCONT, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP, SIGXFSZ},
    iterator::Signals,
    low_level::emulate_default_handler,
};

use super::Event;

pub(super) const CAN_SUSPEND: bool = true;

/// The codes that turn on, and off, the reports of clicks, drags and pastes. crossterm's
/// `EnableMouseCapture` would also report every movement, which is costly over SSH.
pub(super) const REPORT_INPUT: (&str, &str) =
    ("\x1b[?1002h\x1b[?1006h\x1b[?2004h", "\x1b[?2004l\x1b[?1006l\x1b[?1002l");

static ENDING: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);
static READING: AtomicBool = AtomicBool::new(false);

/// Starts the listener thread, which calls `handle` with each signal and its default action.
pub(super) fn listen(handle: fn(Event, &dyn Fn())) -> io::Result<()> {
    let hang_up = (!ignores_hang_ups()).then_some(SIGHUP);
    let fatal_signals = [SIGINT, SIGTERM, SIGQUIT].into_iter().chain(hang_up);
    for signal in fatal_signals.clone() {
        signal_hook::flag::register(signal, Arc::clone(&ENDING))?;
    }
    let mut signals = Signals::new(fatal_signals.chain([SIGTSTP, SIGCONT]))?;
    let listener = move || {
        for signal in signals.forever() {
            let default_action = || drop(emulate_default_handler(signal));
            match signal {
                SIGHUP => handle(Event::HangUp, &default_action),
                SIGTSTP => handle(Event::Suspend, &default_action),
                SIGCONT => request_redraw(),
                _ => handle(Event::Interrupt, &default_action),
            }
        }
    };
    thread::Builder::new().spawn(listener).map(drop)
}

/// Makes a write past `ulimit -f` fail like any other, and not end the program.
pub(super) fn survive_size_limit() {
    let _ = signal_hook::flag::register(SIGXFSZ, Arc::default());
}

/// Fails once the terminal has been closed. A program that ignores SIGHUP is not told.
pub(super) fn check_terminal() -> io::Result<()> {
    match termios::tcgetattr(terminal()) {
        Err(Errno::EIO | Errno::ENXIO) => Err(Errno::EIO.into()),
        _ => Ok(()),
    }
}

/// Whether `nohup` started this process. Asking the system directly would need unsafe code.
fn ignores_hang_ups() -> bool {
    let status = fs::read_to_string("/proc/self/status").unwrap_or_default();
    let ignored = status.lines().find_map(|line| line.strip_prefix("SigIgn:"));
    let mask = ignored.and_then(|mask| u128::from_str_radix(mask.trim(), 16).ok());
    // Without `/proc`, as on macOS, it shows in that `nohup` takes all output off the terminal.
    let has_terminal = io::stdout().is_terminal() || io::stderr().is_terminal();
    mask.map_or(!has_terminal, |mask| mask >> (SIGHUP - 1) & 1 == 1)
}

/// Whether a signal that ends the program has arrived, though it may not have been handled yet.
pub(crate) fn is_ending() -> bool {
    ENDING.load(SeqCst)
}

/// Calls `stop` until the job is in the foreground (true), or is woken only to be killed (false).
pub(super) fn stop_until_foreground(stop: &dyn Fn()) -> bool {
    loop {
        stop();
        if !in_background() {
            return true;
        }
        // `kill %1` sends its signal and wakes the job at the same moment.
        thread::sleep(Duration::from_millis(50));
        if is_ending() {
            return false;
        }
    }
}

/// The terminal's descriptor: standard input or, if that is a pipe, standard output.
fn terminal() -> Box<dyn AsFd> {
    if io::stdin().is_terminal() { Box::new(io::stdin()) } else { Box::new(io::stdout()) }
}

fn in_background() -> bool {
    tcgetpgrp(terminal()).is_ok_and(|job| job != getpgrp())
}

/// Runs `read` where no signal can break into it, since dialoguer takes any signal for Ctrl-C.
/// It first waits while `is_handling` a signal.
pub(super) fn with_signals_blocked<T>(is_handling: fn() -> bool, read: impl FnOnce() -> T) -> T {
    let mut signals = SigSet::all();
    // Job control needs these two to stop a background process that touches the terminal.
    signals.remove(Signal::SIGTTIN);
    signals.remove(Signal::SIGTTOU);
    let before = signals.thread_swap_mask(SigmaskHow::SIG_BLOCK);
    READING.store(true, SeqCst);
    while is_handling() {
        READING.store(false, SeqCst);
        thread::sleep(Duration::from_millis(5));
        READING.store(true, SeqCst);
    }
    let result = read();
    READING.store(false, SeqCst);
    let _ = before.and_then(|before| before.thread_set_mask());
    result
}

/// Whether dialoguer has begun a read but not yet enabled raw mode. If the terminal were restored
/// now, dialoguer would make it raw again.
pub(super) fn is_about_to_read() -> bool {
    let is_cooked = |settings: KeyboardSettings| settings.0.local_flags.contains(LocalFlags::ISIG);
    READING.load(SeqCst) && KeyboardSettings::current().is_some_and(is_cooked)
}

/// Raises the signal for Ctrl-C, which raw mode delivers as a key instead.
pub(super) fn interrupt(_handle: fn(Event, &dyn Fn())) {
    let _ = raise(Signal::SIGINT);
}

/// Raises the signal for Ctrl-Z, which raw mode delivers as a key instead.
pub(super) fn suspend() {
    let _ = raise(Signal::SIGTSTP);
}

/// Raises the resize signal, so that the screen is redrawn in full.
pub(super) fn request_redraw() {
    let _ = raise(Signal::SIGWINCH);
}

pub(super) fn is_hang_up(error: &io::Error) -> bool {
    error.raw_os_error() == Some(Errno::EIO as i32)
}

pub(super) fn enable_escape_codes() -> bool {
    true
}

pub(super) fn can_read_keys() -> bool {
    true
}

/// [`REPORT_INPUT`] has done this already.
pub(super) fn capture_mouse() -> io::Result<()> {
    Ok(())
}

/// The terminal's input settings (termios).
#[derive(Debug, Clone)]
pub(super) struct KeyboardSettings(Termios);

impl KeyboardSettings {
    /// `None` if there is no terminal, or if it is another job's and so not ours to change.
    pub(super) fn current() -> Option<Self> {
        termios::tcgetattr(terminal()).ok().filter(|_| !in_background()).map(Self)
    }

    /// These settings without echo or line buffering, and with Ctrl-C not discarding output.
    pub(super) fn without_echo(&self) -> Self {
        let mut without_echo = self.0.clone();
        without_echo.local_flags.remove(LocalFlags::ECHO | LocalFlags::ICANON);
        without_echo.local_flags.insert(LocalFlags::NOFLSH);
        without_echo.control_chars[SpecialCharacterIndices::VMIN as usize] = 1;
        without_echo.control_chars[SpecialCharacterIndices::VTIME as usize] = 0;
        Self(without_echo)
    }

    pub(super) fn apply(&self) {
        // This fails only if the terminal has gone.
        let _ = termios::tcsetattr(terminal(), SetArg::TCSANOW, &self.0);
    }
}
