//! A board that has been loaded, and where it came from, in the words of the ledger's `board` key.

use std::{fmt, path::PathBuf};

use super::BoardFile;
use crate::board::Board;

/// A board, and where it came from.
#[derive(Debug, Clone)]
pub struct LoadedBoard {
    pub(crate) file: BoardFile,
    pub(crate) origin: Origin,
    /// The file that holds it, if one does.
    pub(crate) path: Option<PathBuf>,
    /// A line to show the user, such as the seed that was chosen.
    pub(crate) notice: Option<String>,
}

impl LoadedBoard {
    /// The board itself.
    pub fn into_board(self) -> Board {
        self.file.board
    }

    /// What was odd about the file, though it could be read.
    pub fn warnings(&self) -> impl Iterator<Item = String> {
        self.file.warnings.iter().map(|warning| format!("{}: {warning}", self.origin))
    }
}

/// It is displayed as what to type in place of BOARD to get the same cells again, if anything can.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) enum Origin {
    /// A file, a library pattern, `built-in` or `standard input`, followed by any `--size`.
    Named(String),
    /// Random cells. The flags start with `--seed`, and are text because a ledger may be edited.
    Random { flags: String },
    /// Drawn in the viewer, and not saved.
    Drawn,
}

impl Origin {
    pub(crate) fn parse(text: String) -> Self {
        match text.strip_prefix("random ") {
            Some(flags) if flags.starts_with("--seed ") => Self::Random { flags: flags.into() },
            _ if text == Self::Drawn.short_name() => Self::Drawn,
            _ => Self::Named(text),
        }
    }

    /// The name without a random board's flags.
    pub(crate) fn short_name(&self) -> &str {
        match self {
            Self::Named(name) => name,
            Self::Random { .. } => "random",
            Self::Drawn => "drawn",
        }
    }
}

impl fmt::Display for Origin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.short_name())?;
        if let Self::Random { flags } = self { write!(f, " {flags}") } else { Ok(()) }
    }
}

impl serde::Serialize for Origin {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&self.to_string())
    }
}
