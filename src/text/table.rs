//! Prints tables whose columns line up, even with wide characters.

use std::{
    borrow::Cow,
    io::{self, Write},
};

use unicode_width::UnicodeWidthStr;

use crate::text::{printable, shortened};

/// Room for the longest name that can be typed, in the widest characters.
const MAX_COLUMN_WIDTH: usize = 200;
const GAP: usize = 2;

/// A column's heading. Text is aligned left, and numbers right.
#[derive(Debug, Clone, Copy)]
pub(crate) enum Column<'a> {
    Text(&'a str),
    Number(&'a str),
}

/// Writes the headings and the rows, leaving out any column after the third that is all empty.
///
/// `rows` is iterated twice, to measure and then to write, so the table is never held in memory.
pub(crate) fn write_table<const N: usize>(
    mut out: impl Write,
    columns: [Column; N],
    rows: impl Iterator<Item = [String; N]> + Clone,
) -> io::Result<()> {
    let headings = columns.map(|(Column::Text(heading) | Column::Number(heading))| heading);
    let mut widths = [0; N];
    for row in rows.clone() {
        for (width, cell) in widths.iter_mut().zip(&row) {
            *width = printable_cell(cell).1.max(*width);
        }
    }
    for (index, width) in widths.iter_mut().enumerate() {
        if index < 3 || *width > 0 {
            *width = headings[index].width().max(*width);
        }
    }
    let mut line = String::new();
    for row in std::iter::once(headings.map(String::from)).chain(rows) {
        line.clear();
        for index in (0..N).filter(|&index| widths[index] > 0) {
            push_cell(&mut line, &row[index], columns[index], widths[index]);
        }
        writeln!(out, "{}", line.trim_end_matches(' '))?;
    }
    Ok(())
}

/// A cell as it is shown, and its width.
fn printable_cell(cell: &str) -> (Cow<'_, str>, usize) {
    if cell.len() <= MAX_COLUMN_WIDTH && cell.bytes().all(|byte| matches!(byte, b' '..=b'~')) {
        return (cell.into(), cell.len());
    }
    let cell = shortened(&printable(cell), MAX_COLUMN_WIDTH).into_owned();
    let width = cell.width();
    (cell.into(), width)
}

fn push_cell(line: &mut String, cell: &str, column: Column, width: usize) {
    let (cell, cell_width) = printable_cell(cell);
    let spare = width.saturating_sub(cell_width);
    let (before, after) = match column {
        Column::Text(_) => (0, spare),
        Column::Number(_) => (spare, 0),
    };
    line.extend(std::iter::repeat_n(' ', before));
    line.push_str(&cell);
    line.extend(std::iter::repeat_n(' ', after + GAP));
}
