//! Drawings: rectangles of two symbols, with every cell spelt out.
//!
//! They are written in three alphabets, the formats `state`, `binary` and `stars`. People type them
//! in any symbols and pass them through spreadsheets and word processors, so one forgiving reader
//! takes them all. `tally` finds the two symbols, `candidates` the layout, and `legend` which symbol
//! is alive. `read` then gathers the rows. Plain rows are read by `row`, eight bytes at a time.

mod bits;
mod candidates;
mod example;
mod frames;
mod header;
mod legend;
mod line;
mod read;
mod row;
mod rows;
mod sparse;
mod style;
mod tally;
#[cfg(test)]
mod tests;
mod write;

pub(crate) use example::FileLayout;
pub(super) use frames::Frames;
pub(super) use line::{cleaned, is_prose_comment, is_separator, numbers, starts_with_hash};
pub(super) use read::read;
pub(super) use style::{Style, sample};
pub(crate) use write::RowWriter;
pub(super) use write::write;
pub(crate) use write::{Alphabet, Heading};
