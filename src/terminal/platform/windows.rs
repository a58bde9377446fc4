//! The Windows implementation of signals and terminal settings: console events and console modes.

use std::{
    future, io, process,
    sync::atomic::{AtomicBool, Ordering::SeqCst},
    task::Poll,
    thread,
};

use crossterm::{ansi_support, event::EnableMouseCapture, execute};
use crossterm_winapi::{ConsoleMode, Handle};
use tokio::{
    runtime,
    signal::windows::{ctrl_break, ctrl_c, ctrl_close},
};

use super::Event;

/// Windows has no job control.
pub(super) const CAN_SUSPEND: bool = false;

/// The console reports the mouse by a mode, not by escape codes, and it does not mark pastes.
pub(super) const REPORT_INPUT: (&str, &str) = ("", "");

/// The exit status that Windows itself gives a program that Ctrl-C ends.
const STATUS_CONTROL_C_EXIT: i32 = 0xC000_013A_u32.cast_signed();
const ERROR_PIPE_NOT_CONNECTED: i32 = 233;

static ENDING: AtomicBool = AtomicBool::new(false);

/// Starts the listener thread, which calls `handle` with the first event and its default action.
///
/// When the window closes, Windows ends the program as soon as its handler returns, or after five
/// seconds. tokio's handler never returns, which leaves those seconds for saving the game.
pub(super) fn listen(handle: fn(Event, &dyn Fn())) -> io::Result<()> {
    let runtime = runtime::Builder::new_current_thread().build()?;
    let (mut ctrl_c, mut ctrl_break, mut close) = {
        let _context = runtime.enter();
        (ctrl_c()?, ctrl_break()?, ctrl_close()?)
    };
    let first_event = future::poll_fn(move |context| {
        if close.poll_recv(context).is_ready() {
            Poll::Ready(Event::HangUp)
        } else if ctrl_c.poll_recv(context).is_ready() || ctrl_break.poll_recv(context).is_ready() {
            Poll::Ready(Event::Interrupt)
        } else {
            Poll::Pending
        }
    });
    let listener = move || {
        // Kept alive, since without its receivers a second Ctrl-C would cut the save short.
        let mut first_event = first_event;
        end(runtime.block_on(&mut first_event), handle);
    };
    thread::Builder::new().spawn(listener).map(drop)
}

/// Of two events that arrive together, only the first is handled.
fn end(event: Event, handle: fn(Event, &dyn Fn())) {
    if !ENDING.swap(true, SeqCst) {
        handle(event, &|| process::exit(STATUS_CONTROL_C_EXIT));
    }
}

/// Whether an event that ends the program has arrived, though it may not have been handled yet.
pub(crate) fn is_ending() -> bool {
    ENDING.load(SeqCst)
}

pub(super) fn stop_until_foreground(_stop: &dyn Fn()) -> bool {
    true
}

/// A console event runs on a thread of its own, so it never breaks into a read.
pub(super) fn with_signals_blocked<T>(is_handling: fn() -> bool, read: impl FnOnce() -> T) -> T {
    while is_handling() {
        thread::park();
    }
    read()
}

pub(super) fn is_about_to_read() -> bool {
    false
}

/// Handles a Ctrl-C that was read as a key.
pub(super) fn interrupt(handle: fn(Event, &dyn Fn())) {
    end(Event::Interrupt, handle);
}

pub(super) fn suspend() {}

pub(super) fn request_redraw() {}

pub(super) fn survive_size_limit() {}

pub(super) fn check_terminal() -> io::Result<()> {
    Ok(())
}

pub(super) fn is_hang_up(error: &io::Error) -> bool {
    error.raw_os_error() == Some(ERROR_PIPE_NOT_CONNECTED)
}

/// Turns on the console's processing of escape codes, and says whether it has any.
pub(super) fn enable_escape_codes() -> bool {
    ansi_support::supports_ansi()
}

/// False in Git Bash's own window, which passes for a terminal but is a pipe.
pub(super) fn can_read_keys() -> bool {
    Handle::input_handle().and_then(|input| ConsoleMode::from(input).mode()).is_ok()
}

/// Restoring the [`KeyboardSettings`] undoes this.
pub(super) fn capture_mouse() -> io::Result<()> {
    execute!(io::stdout(), EnableMouseCapture)
}

/// The console's input mode.
#[derive(Debug, Clone)]
pub(super) struct KeyboardSettings(u32);

impl KeyboardSettings {
    /// `None` if there is no console.
    pub(super) fn current() -> Option<Self> {
        console_input().and_then(|input| input.mode()).ok().map(Self)
    }

    /// The console echoes only while a whole line is being read, so nothing needs to change.
    pub(super) fn without_echo(&self) -> Self {
        self.clone()
    }

    pub(super) fn apply(&self) {
        // This fails only if the console has gone.
        let _ = console_input().and_then(|input| input.set_mode(self.0));
    }
}

fn console_input() -> io::Result<ConsoleMode> {
    Handle::current_in_handle().map(ConsoleMode::from)
}
