//! What the terminal can show: colour or none, Unicode or ASCII.

use std::env;

use ratatui::style::{Color, Style};

/// What the terminal can show.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Look {
    pub(crate) colour: bool,
    pub(crate) unicode: bool,
}

impl Look {
    /// Goes by `NO_COLOR`, `TERM` and the locale.
    pub(crate) fn detect() -> Self {
        let setting = |name| env::var(name).ok().filter(|value| !value.is_empty());
        let is_monochrome = setting("TERM").is_some_and(|term| term.starts_with("vt"));
        let locale = ["LC_ALL", "LC_CTYPE", "LANG"].into_iter().find_map(setting);
        let is_utf8 = |locale: String| locale.to_lowercase().replace('-', "").contains("utf8");
        Self {
            colour: setting("NO_COLOR").is_none() && !is_monochrome,
            unicode: locale.map_or(cfg!(windows), is_utf8),
        }
    }

    /// Whichever of the two the terminal can show.
    pub(crate) fn pick<T>(self, unicode: T, ascii: T) -> T {
        if self.unicode { unicode } else { ascii }
    }

    /// Text in this colour, where there is colour.
    pub(crate) fn ink(self, colour: Color) -> Style {
        if self.colour { Style::new().fg(colour) } else { Style::new() }
    }
}
