//! Detects what the terminal can show: colour or none, Unicode or ASCII.

use std::env;

use ratatui::style::{Color, Style};

use crate::terminal;

/// What the terminal can show.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Capabilities {
    pub(crate) colour: bool,
    pub(crate) unicode: bool,
}

impl Capabilities {
    /// Goes by `NO_COLOR`, `TERM` and the locale.
    pub(crate) fn detect() -> Self {
        let env_var = |name| env::var(name).ok().filter(|value| !value.is_empty());
        let is_monochrome = env_var("TERM").is_some_and(|term| term.starts_with("vt"));
        Self {
            colour: env_var("NO_COLOR").is_none() && !is_monochrome,
            unicode: terminal::supports_unicode(),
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
