//! Draws a wrong frame beside the right one, and the generation before them.

use std::{
    io::{self, Write},
    ops::Range,
};

use dialoguer::console::{Alignment, pad_str, style};
use unicode_width::UnicodeWidthStr;

use super::{
    assignment::{dimensions, is_alive},
    frames::Symbols,
    report::Difference,
};
use crate::{
    board::{Grid, Point},
    text::is_control,
};

/// Three panels of this width, with row numbers, fit in 80 columns.
const PANEL_WIDTH: usize = 23;
/// The rest of the report leaves this many of 24 lines.
const MAX_ROWS: i64 = 10;

struct Panel<'a> {
    title: String,
    grid: &'a Grid,
    /// What it should have been, if it is the student's.
    right: Option<&'a Grid>,
}

/// The columns that every panel shows, and how a cell is drawn.
struct Columns {
    shown: Range<i64>,
    /// Dead, then alive.
    symbols: [String; 2],
    cell_width: usize,
}

/// Draws the part of the board around `focus`, and says which part if that is not all.
pub(crate) fn write_panels(
    out: &mut impl Write,
    difference: &Difference,
    symbols: Symbols,
    focus: Point,
) -> io::Result<()> {
    let (expected, found) = (dimensions(&difference.expected), dimensions(&difference.found));
    let (all_rows, all_cols) = (expected.0.max(found.0), expected.1.max(found.1));
    let symbols = drawn_symbols(symbols);
    let cell_width = symbols[0].width().max(symbols[1].width());
    let rows = around(focus.row, MAX_ROWS, all_rows);
    let cols = around(focus.col, ((PANEL_WIDTH - 1) / (cell_width + 1)) as i64, all_cols);
    let columns = Columns { shown: cols.clone(), symbols, cell_width };

    let panels = panels(difference);
    write_line(out, "", panels.iter().map(|panel| format!(" {}", panel.title)))?;
    write_line(out, "", panels.iter().map(|panel| columns.numbers(panel)))?;
    for row in rows.clone() {
        let number = style(format!("{row:>4}")).dim().to_string();
        write_line(out, &number, panels.iter().map(|panel| columns.cells(panel, row)))?;
    }
    if rows != (0..all_rows) || cols != (0..all_cols) {
        writeln!(out, "These are rows {} and columns {}.", in_words(rows), in_words(cols))?;
    }
    Ok(())
}

fn panels(
    Difference { generation, previous, expected, found, line }: &Difference,
) -> Vec<Panel<'_>> {
    let mut panels = Vec::new();
    if let Some(grid) = previous {
        panels.push(Panel { title: format!("Generation {}", generation - 1), grid, right: None });
    }
    let title = format!("Correct generation {generation}");
    panels.push(Panel { title, grid: expected, right: None });
    let title = line.map_or("Yours".into(), |line| format!("Yours, at line {line}"));
    let right = (expected.size() == found.size()).then_some(expected);
    panels.push(Panel { title, grid: found, right });
    panels
}

fn write_line(
    out: &mut impl Write,
    margin: &str,
    texts: impl Iterator<Item = String>,
) -> io::Result<()> {
    let mut line = format!("{margin:>4} ");
    for text in texts {
        line += &pad_str(&text, PANEL_WIDTH + 1, Alignment::Left, None);
    }
    writeln!(out, "{}", line.trim_end())
}

fn in_words(range: Range<i64>) -> String {
    format!("{} to {}", range.start, range.end - 1)
}

impl Columns {
    fn of(&self, panel: &Panel) -> Range<i64> {
        self.shown.start..self.shown.end.min(dimensions(panel.grid).1)
    }

    fn numbers(&self, panel: &Panel) -> String {
        let width = self.cell_width;
        let numbers: String = self.of(panel).map(|col| format!(" {:<width$}", col % 10)).collect();
        style(numbers).dim().to_string()
    }

    /// Wrong cells stand in brackets.
    fn cells(&self, panel: &Panel, row: i64) -> String {
        if row >= dimensions(panel.grid).0 {
            return String::new();
        }
        let (mut text, mut was_wrong) = (String::new(), false);
        for col in self.of(panel) {
            let alive = is_alive(panel.grid, row, col);
            let is_wrong = panel.right.is_some_and(|right| is_alive(right, row, col) != alive);
            text.push(match (was_wrong, is_wrong) {
                (false, true) => '[',
                (true, false) => ']',
                _ => ' ',
            });
            let symbol = &self.symbols[usize::from(alive)];
            let cell = pad_str(symbol, self.cell_width, Alignment::Left, None);
            text += &if is_wrong { style(cell).red().bold().to_string() } else { cell.into() };
            was_wrong = is_wrong;
        }
        text + if was_wrong { "]" } else { "" }
    }
}

/// The student's own symbols, dead then alive, unless they are blank or differ only in colour.
fn drawn_symbols(Symbols { dead, alive }: Symbols) -> [String; 2] {
    let alive = alive.unwrap_or(if dead == '0' { '1' } else { 'X' });
    let are_drawable =
        dead != alive && [dead, alive].into_iter().all(|it| it != ' ' && !is_control(it));
    if are_drawable { [dead, alive] } else { ['.', 'X'] }.map(String::from)
}

/// At most `length` of the numbers below `total`, with `centre` as near the middle as it can be.
fn around(centre: i64, length: i64, total: i64) -> Range<i64> {
    let start = (centre - length / 2).min(total - length).max(0);
    start..total.min(start + length)
}
