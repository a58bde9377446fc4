//! What is known of a file apart from its content.

use super::format::Format;

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub(crate) struct Hints {
    /// The format that the extension names.
    pub(crate) extension: Option<Format>,
    /// The format that `--from` names.
    pub(crate) from: Option<Format>,
    /// The symbol that `--alive` names.
    pub(crate) alive: Option<String>,
    /// `--row-first`.
    pub(crate) is_row_first: bool,
}
