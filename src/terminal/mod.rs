//! Talks to the user's terminal, or to pipes in its place: prompts, notices, signals and the
//! screen.

mod capabilities;
pub(crate) mod frame_diff;
mod guard;
mod line_editor;
mod lists;
mod prompter;
mod screen;
pub(crate) mod signals;

#[cfg_attr(unix, path = "platform/unix.rs")]
#[cfg_attr(not(unix), path = "platform/other.rs")]
mod platform;

use std::{
    env,
    fmt::Display,
    io::{self, ErrorKind, IsTerminal, Write},
};

pub(crate) use capabilities::Capabilities;
use dialoguer::console::{Style, Term};
pub(crate) use guard::{Stream, TerminalGuard};
pub use prompter::{PromptError, Prompter};
pub(crate) use screen::{Screen, is_ctrl};

use crate::text::printable;

pub(crate) const HIDE_CURSOR: &str = "\x1b[?25l";
pub(crate) const SHOW_CURSOR: &str = "\x1b[?25h";
pub(crate) const CLEAR_TO_LINE_END: &str = "\x1b[K";

/// Whether `stream` is a terminal that understands escape codes.
pub(crate) fn is_ansi_terminal(stream: &impl IsTerminal) -> bool {
    stream.is_terminal() && env::var_os("TERM").is_none_or(|term| term != "dumb")
}

/// The rows and columns of the terminal on standard output, if that is one.
pub(crate) fn screen_size() -> Option<(usize, usize)> {
    let (rows, cols) = is_ansi_terminal(&io::stdout()).then(|| Term::stdout().size())?;
    Some((rows.into(), cols.into()))
}

/// Whether the locale says that the terminal shows Unicode.
pub(crate) fn supports_unicode() -> bool {
    let env_var = |name| env::var(name).ok().filter(|value| !value.is_empty());
    let locale = ["LC_ALL", "LC_CTYPE", "LANG"].into_iter().find_map(env_var);
    locale.map_or(cfg!(windows), |locale| locale.to_lowercase().replace('-', "").contains("utf8"))
}

/// Whether `error` means that the pipe or terminal was closed.
pub(crate) fn is_disconnected(error: &io::Error) -> bool {
    error.kind() == ErrorKind::BrokenPipe || platform::is_hang_up(error)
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
    let label = if label.is_empty() {
        String::new()
    } else {
        style.for_stderr().apply_to(label).to_string()
    };
    // If standard error is closed, there is nowhere to say so.
    let _ = io::stderr().write_all(format!("{label}{}\n", lines.join("\n")).as_bytes());
}
