//! Writes boards the way that some example file is laid out.

use std::fmt::Write;

use super::{legend::is_dead_alone, style::Style};
use crate::{
    board::Grid,
    formats::symbols::{BLANK, live_symbol},
};

const GAPS: [&str; 9] = ["", " ", ",", ", ", ";", "\t", "|", " | ", "  "];
/// Anything smaller may be a header, or some other text.
const MIN_SIDE: usize = 3;

/// The header, symbols and spacing of a drawing.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct FileLayout {
    above: Vec<Piece>,
    /// What opens a row, parts its cells and ends it.
    row: [String; 3],
    /// Dead, then alive.
    symbols: [String; 2],
    below: String,
}

/// A part of the text above the rows.
#[derive(Debug, Clone, PartialEq, Eq)]
enum Piece {
    Text(String),
    Rows,
    Cols,
}

impl FileLayout {
    /// `None` unless `text` is mostly a drawing.
    pub(crate) fn of(text: &str) -> Option<Self> {
        let style = Style::of(text, None);
        let lines: Vec<&str> = text.lines().collect();
        let cells = |line| {
            style.layout.cells(line).filter(|cells| cells.iter().all(|cell| style.has(cell)))
        };
        let width = |line| cells(line).map_or(0, |cells| cells.len());
        let cols = lines.iter().map(|line| width(line)).max()?;
        let is_row = |line: &&'_ str| {
            style.is_row(line) && (style.has_blank_cells() || style.is_as_wide(line))
        };
        let first = lines.iter().position(|line| is_row(line) && width(line) > 0)?;
        let rows = lines[first..].iter().take_while(|line| is_row(line)).count();
        if rows.min(cols) < MIN_SIDE || 2 * rows < lines.len() - 2 {
            return None;
        }
        let example = *lines.iter().find(|line| width(line) == cols)?;
        let row = GAPS.iter().find_map(|&gap| {
            let (before, after) = example.split_once(&cells(example)?.join(gap))?;
            Some([before, gap, after].map(String::from))
        })?;
        Some(Self {
            above: pieces(&joined(&lines[..first]), rows, cols),
            row,
            symbols: dead_and_alive(&style.symbols, text)?.map(String::from),
            below: joined(&lines[first + rows..]),
        })
    }

    /// Whether the header has one number for both the rows and the columns.
    pub(crate) fn is_for_squares(&self) -> bool {
        self.above.contains(&Piece::Rows) && !self.above.contains(&Piece::Cols)
    }

    pub(crate) fn write(&self, grid: &Grid) -> String {
        let (size, [before, gap, after]) = (grid.size(), &self.row);
        let mut text = String::from_iter(self.above.iter().map(|piece| match piece {
            Piece::Text(text) => text.clone(),
            Piece::Rows => size.rows().to_string(),
            Piece::Cols => size.cols().to_string(),
        }));
        for row in 0..size.rows() {
            let cells = (0..size.cols()).map(|col| &*self.symbols[usize::from(grid.get(row, col))]);
            let _ = writeln!(text, "{before}{}{after}", Vec::from_iter(cells).join(gap));
        }
        text + &self.below
    }
}

fn joined(lines: &[&str]) -> String {
    lines.iter().flat_map(|line| [line, "\n"]).collect()
}

/// Finds the size in `header`. Where the example is a square, the rows are taken to come first.
fn pieces(header: &str, rows: usize, cols: usize) -> Vec<Piece> {
    let mut wanted = vec![(rows, Piece::Rows), (cols, Piece::Cols)];
    let runs = header.as_bytes().chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit());
    let piece = |run| {
        let text = String::from_utf8_lossy(run);
        let found = wanted.iter().position(|(number, _)| text.parse() == Ok(*number));
        found.map_or_else(|| Piece::Text(text.into()), |index| wanted.remove(index).1)
    };
    runs.map(piece).collect()
}

/// Where the table of symbols does not say, as with `X` and `O`, the rarer one is alive.
fn dead_and_alive<'a>(symbols: &'a [String], text: &str) -> Option<[&'a str; 2]> {
    Some(match symbols {
        [a, b] => {
            let rarer = if text.matches(a).count() < text.matches(b).count() { a } else { b };
            if live_symbol(a, b).unwrap_or(rarer) == a { [b, a] } else { [a, b] }
        }
        [zero] if zero == "0" => [zero, "1"],
        [dead] if is_dead_alone(dead) => [dead, if dead == "." { "*" } else { "X" }],
        [alive] => [BLANK, alive],
        _ => return None,
    })
}
