//! Removes what stands around the cells of a drawing: labels, a box, and empty lines.

use super::{cells::Spacing, lines::is_blank};
use crate::formats::{
    error::{ErrorKind, ReadError, fault},
    format::Format,
    hints::Hints,
    notes::Notes,
};

const SIDES: [char; 4] = ['|', '│', '║', '┃'];
/// Fewer labels than this could be cells.
const MIN_LABELS: usize = 3;
/// The empty corner shows that a table is labelled, however small it is.
const LABELLED_TABLE: &str = ",0,1";

/// Removes a line that numbers or letters the columns, and a number that counts each row.
pub(super) fn remove_labels(rows: &mut Vec<&str>, notes: &mut Notes) {
    let Some(first) = rows.iter().position(|row| !is_blank(row)) else { return };
    let is_table = rows[0].starts_with(LABELLED_TABLE) && are_numbered(&rows[1..]);
    if is_table || is_column_labels(rows[first]) {
        rows.drain(..=first);
        notes.warn("the labels were skipped");
    }
    let are_enough = is_table || rows.iter().filter(|row| !is_blank(row)).count() >= MIN_LABELS;
    if are_enough && are_numbered(rows) {
        for row in rows {
            *row = split_label(row).map_or(*row, |(_, cells)| cells);
        }
        notes.warn("the labels were skipped");
    }
}

fn are_numbered(rows: &[&str]) -> bool {
    let drawn = rows.iter().filter(|row| !is_blank(row));
    counts_up(drawn.map(|row| split_label(row).map(|(number, _)| number)))
}

pub(super) fn is_column_labels(line: &str) -> bool {
    let labels = line.split(|c: char| !c.is_alphanumeric()).filter(|label| !label.is_empty());
    let number = |label: &str| match label.as_bytes() {
        [letter] if letter.is_ascii_alphabetic() => {
            Some(usize::from(letter.to_ascii_lowercase() - b'a'))
        }
        _ => label.parse().ok().filter(|number: &usize| number.to_string() == label),
    };
    labels.clone().nth(MIN_LABELS - 1).is_some() && counts_up(labels.map(number))
}

/// Whether these are 0, 1, 2 and so on, or 1, 2, 3 and so on.
fn counts_up(numbers: impl Iterator<Item = Option<usize>> + Clone) -> bool {
    [0, 1]
        .into_iter()
        .any(|first| numbers.clone().zip(first..).all(|(number, due)| number == Some(due)))
}

/// The number in `3 X.`, `3. X.` or `3|X.|`, and the cells after it.
fn split_label(row: &str) -> Option<(usize, &str)> {
    let row = row.trim_start_matches(' ');
    let rest = row.trim_start_matches(|c: char| c.is_ascii_digit());
    let number = row[..row.len() - rest.len()].parse().ok()?;
    let rest = rest.strip_prefix(['.', ')', ':']).unwrap_or(rest);
    if rest.starts_with(SIDES) && rest.trim_end().ends_with(SIDES) {
        return Some((number, rest));
    }
    Some((number, rest.strip_prefix([' ', ',', ';', '\t', '|'])?))
}

/// If every row has the sides of a box, removes those, and the box's other lines.
pub(super) fn remove_box(rows: &mut Vec<&str>) {
    let mut inner = rows.iter().filter(|row| !is_line_of_box(row)).peekable();
    if inner.peek().is_some() && inner.all(|row| inside_sides(row).is_some()) {
        rows.retain(|row| !is_line_of_box(row));
        rows.iter_mut().for_each(|row| *row = inside_sides(row).unwrap_or(row));
    }
}

fn inside_sides(row: &str) -> Option<&str> {
    row.trim().strip_prefix(SIDES)?.strip_suffix(SIDES)
}

/// The top or bottom of a box, a line across a table, or an empty line outside it.
fn is_line_of_box(line: &str) -> bool {
    let line = line.trim();
    let is_markdown_rule = line.starts_with('|')
        && line.contains("--|")
        && line.contains("|--")
        && line.matches('|').nth(2).is_some();
    let is_drawn = |c: char| "-+=_|".contains(c) || ('\u{2500}'..='\u{257f}').contains(&c);
    line.chars().all(is_drawn) && (is_markdown_rule || !line.starts_with(SIDES))
}

/// Empty lines may stand around the rows, or after every one. Any other would part two frames.
/// Where spaces are dead, and with `--from cells`, an empty line is a dead row instead.
pub(super) fn remove_empty_lines(
    rows: &mut Vec<&str>,
    spacing: Spacing,
    hints: &Hints,
) -> Result<(), ReadError> {
    let is_empty =
        |row: &str| if spacing.has_blank_cells() { row.is_empty() } else { is_blank(row) };
    while rows.pop_if(|row| is_empty(row)).is_some() {}
    if spacing.has_blank_cells() {
        return Ok(());
    }
    rows.drain(..rows.iter().take_while(|row| is_empty(row)).count());
    if hints.from == Some(Format::Cells) {
        return Ok(());
    }
    if rows.iter().enumerate().all(|(index, row)| is_empty(row) == (index % 2 == 1)) {
        rows.retain(|row| !is_empty(row));
    }
    match rows.iter().find(|row| is_empty(row)) {
        Some(gap) => Err(fault(gap, ErrorKind::EmptyLine)),
        None => Ok(()),
    }
}
