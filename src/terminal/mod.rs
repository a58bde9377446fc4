//! Talks to the user's terminal, or to pipes in its place: prompts, notices, signals and the
//! screen.

mod capabilities;
mod events;
pub(crate) mod frame_diff;
pub(crate) mod keys;
mod line_editor;
mod lists;
mod modes;
#[cfg_attr(unix, path = "platform/unix.rs")]
#[cfg_attr(windows, path = "platform/windows.rs")]
mod platform;
pub(crate) mod progress_bar;
mod prompter;
mod screen;
pub(crate) mod signals;

use std::{
    env,
    fmt::Display,
    io::{self, ErrorKind, IsTerminal, Write},
};

use dialoguer::console::{
    Style, Term, colors_enabled, colors_enabled_stderr, set_colors_enabled,
    set_colors_enabled_stderr,
};

use crate::text::printable;
pub(crate) use capabilities::{Capabilities, supports_unicode};
pub(crate) use line_editor::Line;
pub(crate) use modes::{Stream, TerminalGuard};
pub use prompter::{PromptError, Prompter};
pub(crate) use screen::{Screen, copy_to_clipboard, is_ctrl};

pub(crate) const HIDE_CURSOR: &str = "\x1b[?25l";
pub(crate) const SHOW_CURSOR: &str = "\x1b[?25h";
pub(crate) const CLEAR_TO_LINE_END: &str = "\x1b[K";

/// What a signal asks for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Event {
    Interrupt,
    HangUp,
    Suspend,
}

/// Whether `stream` is a terminal that understands escape codes.
pub(crate) fn is_ansi_terminal(stream: &impl IsTerminal) -> bool {
    stream.is_terminal()
        && env::var_os("TERM").is_none_or(|term| term != "dumb")
        && platform::enable_escape_codes()
}

/// By convention an empty `NO_COLOR` counts as unset, but dialoguer's styles would obey it.
pub(crate) fn ignore_empty_no_color() {
    let is = |name, value| env::var_os(name).is_some_and(|found| found == value);
    if is("NO_COLOR", "") && !is("CLICOLOR", "0") {
        set_colors_enabled(colors_enabled() || is_ansi_terminal(&io::stdout()));
        set_colors_enabled_stderr(colors_enabled_stderr() || is_ansi_terminal(&io::stderr()));
    }
}

/// The rows and columns of the terminal on standard output, if that is one.
pub(crate) fn screen_size() -> Option<(usize, usize)> {
    let (rows, cols) = is_ansi_terminal(&io::stdout()).then(|| Term::stdout().size())?;
    Some((rows.into(), cols.into()))
}

/// Whether `error` means that the pipe or terminal was closed.
pub(crate) fn is_disconnected(error: &io::Error) -> bool {
    error.kind() == ErrorKind::BrokenPipe || platform::is_hang_up(error)
}

/// Whether the terminal has been closed.
pub(crate) fn is_closed() -> bool {
    platform::check_terminal().is_err()
}

/// Prints a message on standard error.
pub(crate) fn notice(message: impl Display) {
    print_labelled("", Style::new(), message);
}

pub(crate) fn warning(message: impl Display) {
    print_labelled("warning: ", Style::new().yellow(), message);
}

pub(crate) fn error(message: impl Display) {
    print_labelled("error: ", Style::new().red().bold(), message);
}

fn print_labelled(label: &str, style: Style, message: impl Display) {
    let message = message.to_string();
    let lines: Vec<_> = message.split('\n').map(printable).collect();
    let label = style.for_stderr().apply_to(label);
    // If standard error is closed, there is nowhere to say so.
    let _ = io::stderr().write_all(format!("{label}{}\n", lines.join("\n")).as_bytes());
}
