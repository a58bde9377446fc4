//! Prints tables whose columns line up, even with wide characters, and narrows them to fit.

use std::{
    borrow::Cow,
    io::{self, Write},
    iter,
};

use unicode_width::UnicodeWidthStr;

use super::{printable, shortened};

/// Room for the longest name that can be typed, in the widest characters.
const MAX_COLUMN_WIDTH: usize = 200;
/// No column is narrowed to less than this, which holds a date.
const MIN_COLUMN_WIDTH: usize = 10;
/// The first columns are shown even if they are empty, or the table is too wide.
const ESSENTIAL_COLUMNS: usize = 3;

/// A column's heading. Text is aligned left, and numbers right.
#[derive(Debug, Clone, Copy)]
pub(crate) enum Column<'a> {
    Text(&'a str),
    Number(&'a str),
}

/// The headings and the rows in at most `width`, or no line at all if there are no rows. Any column
/// after the third that is all empty is left out.
///
/// `rows` is iterated twice, to measure and then to write, so that only the lines are held.
pub(crate) fn table_lines<const N: usize>(
    columns: [Column; N],
    rows: impl Iterator<Item = [String; N]> + Clone,
    width: usize,
) -> Vec<String> {
    if rows.clone().next().is_none() {
        return Vec::new();
    }
    Table::measure(columns, rows.clone()).within(width).lines(rows).collect()
}

/// Writes a table of any width.
pub(crate) fn write_table<const N: usize>(
    mut out: impl Write,
    columns: [Column; N],
    rows: impl Iterator<Item = [String; N]> + Clone,
) -> io::Result<()> {
    table_lines(columns, rows, usize::MAX).iter().try_for_each(|line| writeln!(out, "{line}"))
}

/// The layout of a table.
#[derive(Clone, Copy)]
struct Table<'a, const N: usize> {
    columns: [Column<'a>; N],
    /// 0 for a column that is left out.
    widths: [usize; N],
    gap: usize,
    max_width: Option<usize>,
}

impl<'a, const N: usize> Table<'a, N> {
    fn measure(columns: [Column<'a>; N], rows: impl Iterator<Item = [String; N]>) -> Self {
        let mut widths = [0; N];
        for row in rows {
            for (width, cell) in widths.iter_mut().zip(&row) {
                *width = printable_cell(cell, MAX_COLUMN_WIDTH).1.max(*width);
            }
        }
        for (index, width) in widths.iter_mut().enumerate() {
            if index < ESSENTIAL_COLUMNS || *width > 0 {
                *width = columns[index].heading().width().max(*width);
            }
        }
        Self { columns, widths, gap: 2, max_width: None }
    }

    fn width(&self) -> usize {
        let shown = self.widths.iter().filter(|&&width| width > 0);
        shown.map(|width| width + self.gap).sum::<usize>().saturating_sub(self.gap)
    }

    /// Shortens the longest text until the table fits in `max_width`. If that is not enough, it
    /// closes the gaps, then leaves out columns from the right, and then cuts the lines.
    ///
    /// A column with no heading holds marks, which stay whole.
    fn within(mut self, max_width: usize) -> Self {
        while self.width() > max_width {
            let headed = (0..N).filter(|&i| !self.columns[i].heading().is_empty());
            let text = headed.clone().filter(|&i| matches!(self.columns[i], Column::Text(_)));
            let widest = text.max_by_key(|&i| self.widths[i]);
            let last = headed.rev().find(|&i| i >= ESSENTIAL_COLUMNS && self.widths[i] > 0);
            match (widest.filter(|&i| self.widths[i] > MIN_COLUMN_WIDTH), last) {
                (Some(widest), _) => self.widths[widest] -= 1,
                _ if self.gap > 1 => self.gap = 1,
                (None, Some(last)) => self.widths[last] = 0,
                (None, None) => return Self { max_width: Some(max_width), ..self },
            }
        }
        self
    }

    /// The line of headings, and then a line for each row.
    fn lines(self, rows: impl Iterator<Item = [String; N]>) -> impl Iterator<Item = String> {
        let (headings, width) = (self.columns.map(|column| column.heading().into()), self.width());
        iter::once(headings).chain(rows).map(move |row| {
            let mut line = String::with_capacity(width + self.gap);
            for index in (0..N).filter(|&index| self.widths[index] > 0) {
                self.push_cell(&mut line, &row[index], index);
            }
            line.truncate(line.trim_end_matches(' ').len());
            self.max_width.map(|width| shortened(&line, width).into_owned()).unwrap_or(line)
        })
    }

    fn push_cell(&self, line: &mut String, cell: &str, index: usize) {
        let (cell, cell_width) = printable_cell(cell, self.widths[index]);
        let spare = self.widths[index].saturating_sub(cell_width);
        let (before, after) = match self.columns[index] {
            Column::Text(_) => (0, spare),
            Column::Number(_) => (spare, 0),
        };
        line.extend(iter::repeat_n(' ', before));
        line.push_str(&cell);
        line.extend(iter::repeat_n(' ', after + self.gap));
    }
}

impl<'a> Column<'a> {
    fn heading(self) -> &'a str {
        let (Self::Text(heading) | Self::Number(heading)) = self;
        heading
    }
}

/// A cell as it is shown in at most `max_width` columns, and its width.
fn printable_cell(cell: &str, max_width: usize) -> (Cow<'_, str>, usize) {
    if cell.len() <= max_width && cell.bytes().all(|byte| matches!(byte, b' '..=b'~')) {
        return (cell.into(), cell.len());
    }
    let cell = shortened(&printable(cell), max_width).into_owned();
    let width = cell.width();
    (cell.into(), width)
}
