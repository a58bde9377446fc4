//! What can be said of a line before it is known to be a row.

/// Spaces, and what a spreadsheet puts around its fields.
pub(super) fn is_padding(c: char) -> bool {
    matches!(c, ' ' | '\t' | ',' | ';' | '"')
}

/// A spreadsheet writes an empty line as commas.
pub(super) fn is_blank(line: &str) -> bool {
    line.chars().all(|c| is_padding(c) || c.is_whitespace())
}

/// The characters of `line` that can be seen.
pub(super) fn marks(line: &str) -> impl Iterator<Item = char> {
    line.chars().filter(|c| !c.is_whitespace())
}

/// Whether `rows` are drawn in more than one visible character.
pub(super) fn has_two_marks(rows: &[&str]) -> bool {
    let mut marks = rows.iter().flat_map(|row| marks(row));
    let first = marks.next();
    marks.any(|mark| Some(mark) != first)
}
