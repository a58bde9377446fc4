//! Detects what the terminal can show: colour or none, Unicode or ASCII.

use std::env;

use ratatui::style::{Color, Style};

/// What the terminal can show.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Capabilities {
    pub(crate) colour: bool,
    pub(crate) unicode: bool,
}

impl Capabilities {
    /// Goes by `NO_COLOR`, `TERM` and the locale.
    pub(crate) fn detect() -> Self {
        let is_monochrome = env_var("TERM").is_some_and(|term| term.starts_with("vt"));
        Self {
            colour: env_var("NO_COLOR").is_none() && !is_monochrome,
            unicode: supports_unicode(),
        }
    }

    /// Whichever of the two the terminal can show.
    pub(crate) fn pick<T>(self, unicode: T, ascii: T) -> T {
        if self.unicode { unicode } else { ascii }
    }

    /// A style with this foreground colour, or a plain one if the terminal has no colour.
    pub(crate) fn coloured(self, colour: Color) -> Style {
        if self.colour { Style::new().fg(colour) } else { Style::new() }
    }
}

/// Whether the locale says that the terminal shows Unicode.
pub(crate) fn supports_unicode() -> bool {
    let locale = ["LC_ALL", "LC_CTYPE", "LANG"].into_iter().find_map(env_var);
    locale.map_or(cfg!(windows), |locale| locale.to_lowercase().replace('-', "").contains("utf8"))
}

/// An empty variable counts as unset.
fn env_var(name: &str) -> Option<String> {
    env::var(name).ok().filter(|value| !value.is_empty())
}
