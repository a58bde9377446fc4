//! What stands above a file's cells: comments and titles.

use super::fault::{Fault, ReadError};
use super::grid;
use super::notes::Notes;
use super::source::{Source, is_blank, trim};

/// A file with more lines of prose than this at its top is not a board.
const MOST_TITLES: usize = 20;

#[derive(Debug, Default)]
pub(super) struct Preamble {
    pub(super) notes: Notes,
    /// The lines just above the cells that hold only a spreadsheet's separators.
    pub(super) hollow_lines: u64,
}

impl Preamble {
    /// Reads up to the first line of cells.
    pub(super) fn read(source: &mut Source) -> Result<Self, ReadError> {
        let mut preamble = Self::default();
        let (mut first_title, mut titles) = (None, 0);
        while titles <= MOST_TITLES && !source.has_ended() {
            source.skip(|c| c == '\n' || c != '\t' && is_blank(c))?;
            let line = source.line();
            let text = line.trim_matches(grid::is_separator);
            if let Some(offset) = line.find('\0') {
                return Err(source.place_at(offset).blame(Fault::NotText));
            } else if text.is_empty() {
                preamble.hollow_lines += u64::from(!line.is_empty());
            } else if let Some(comment) = text.strip_prefix('#') {
                preamble.notes.add_comment(trim(comment));
            } else if grid::starts_at(line) {
                return Ok(preamble);
            } else {
                first_title.get_or_insert_with(|| source.unexpected(text, "a board"));
                preamble.notes.add_name(text);
                titles += 1;
            }
            source.skip_line()?;
        }
        Err(first_title.unwrap_or_else(|| Fault::NoBoard.into()))
    }
}
