//! Draws a wrong frame beside the right one, and the generation before them.

use std::{
    io::{self, Write},
    ops::Range,
};

use dialoguer::console::{Alignment, measure_text_width, pad_str, style};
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

/// Draws the part of the board around `focus`, and says which part if that is not all.
pub(crate) fn write_panels(
    out: &mut impl Write,
    difference: &Difference,
    symbols: Symbols,
    focus: Point,
) -> io::Result<()> {
    let Difference { generation, previous, expected, found, line } = difference;
    let symbols = drawn_symbols(symbols);
    let width = symbols[0].width().max(symbols[1].width());
    let (rows, cols) = dimensions(expected);
    let (rows, cols) = (rows.max(dimensions(found).0), cols.max(dimensions(found).1));
    let shown_rows = around(focus.row, MAX_ROWS, rows);
    let shown_cols = around(focus.col, ((PANEL_WIDTH - 1) / (width + 1)) as i64, cols);

    let before = previous.iter().map(|grid| (format!("Generation {}", generation - 1), grid, None));
    let yours = line.map_or("Yours".into(), |line| format!("Yours, at line {line}"));
    let panels: Vec<_> = before
        .chain([(format!("Correct generation {generation}"), expected, None)])
        .chain([(yours, found, Some(expected))])
        .collect();
    let mut write_line = |margin: String, texts: Vec<String>| {
        let width = |text: &String| measure_text_width(text).max(PANEL_WIDTH + 1);
        let texts = texts.iter().map(|text| pad_str(text, width(text), Alignment::Left, None));
        writeln!(out, "{}", format!("{margin:>4} {}", texts.collect::<String>()).trim_end())
    };
    write_line(String::new(), panels.iter().map(|(title, ..)| format!(" {title}")).collect())?;
    let numbers = panels.iter().map(|(_, grid, _)| {
        let cols = shown_cols.start..shown_cols.end.min(dimensions(grid).1);
        style(cols.map(|col| format!(" {:<width$}", col % 10)).collect::<String>())
            .dim()
            .to_string()
    });
    write_line(String::new(), numbers.collect())?;
    for row in shown_rows.clone() {
        let draw = |&(_, grid, right): &(_, _, _)| {
            draw_row(grid, right, row, shown_cols.clone(), &symbols, width)
        };
        write_line(
            style(format!("{row:>4}")).dim().to_string(),
            panels.iter().map(draw).collect(),
        )?;
    }
    if (&shown_rows, &shown_cols) != (&(0..rows), &(0..cols)) {
        let span = |range: Range<i64>| format!("{} to {}", range.start, range.end - 1);
        writeln!(out, "These are rows {} and columns {}.", span(shown_rows), span(shown_cols))?;
    }
    Ok(())
}

/// Cells that differ from `right` stand in brackets.
fn draw_row(
    grid: &Grid,
    right: Option<&Grid>,
    row: i64,
    cols: Range<i64>,
    symbols: &[String; 2],
    width: usize,
) -> String {
    let (mut text, mut was_wrong) = (String::new(), false);
    for col in cols.filter(|&col| row < dimensions(grid).0 && col < dimensions(grid).1) {
        let alive = is_alive(grid, row, col);
        let is_wrong = right
            .is_some_and(|right| right.size() == grid.size() && is_alive(right, row, col) != alive);
        text.push(match (was_wrong, is_wrong) {
            (false, true) => '[',
            (true, false) => ']',
            _ => ' ',
        });
        let cell = pad_str(&symbols[usize::from(alive)], width, Alignment::Left, None);
        text += &if is_wrong { style(cell).red().bold().to_string() } else { cell.into() };
        was_wrong = is_wrong;
    }
    text + if was_wrong { "]" } else { "" }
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
