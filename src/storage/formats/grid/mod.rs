//! The three grid formats, `state`, `binary` and `stars`: a rectangle with every cell spelt out.
//!
//! People type these by hand and pass them through spreadsheets and word processors, so one
//! forgiving reader serves all three.

mod alphabet;
mod bits;
mod header;
mod read;
mod row;
#[cfg(test)]
mod tests;
mod write;

pub(crate) use alphabet::Alphabet;
pub(super) use alphabet::{is_comment, is_separator};
pub(super) use read::read;
pub(crate) use write::write_rows;
pub(super) use write::{byte_table, write, write_window};

/// Whether `line` is a grid's header or first row, and not a title.
pub(super) fn starts_at(line: &str) -> bool {
    alphabet::is_row(line) || header::numbers(line).is_some()
}
