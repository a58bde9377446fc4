//! Splits a line into the symbols of its cells, leaving out separators, brackets and boxes.

use unicode_width::UnicodeWidthChar;

use super::table::normalised;

const BARS: [char; 6] = ['|', '│', '┃', '║', '¦', ':'];
const BRACKETS: [char; 6] = ['[', ']', '{', '}', '(', ')'];
const QUOTES: [char; 6] = ['"', '\'', '“', '”', '‘', '’'];

/// What parts one symbol from the next.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Split {
    /// Every character but spaces and punctuation is a cell: `.X.`, `- X -` or `[0, 1, 0]`.
    Characters,
    /// Every word or number is a cell: `dead live`, `[True, False]` or `1.0e+00 0.0e+00`.
    Words,
    /// Commas, semicolons, tabs, bars or brackets part the cells, and an empty one is blank:
    /// `X,,X`, `| X |   |` or `[X][ ]`.
    Fields,
    /// Every character is a cell, and a space is blank: `X  X`. Beside wide characters, it
    /// takes two spaces.
    Columns,
    /// Every cell is two columns wide, and two spaces are blank: `X   X ` or `██  ██`.
    DoubleColumns,
}

impl Split {
    pub(crate) const ALL: [Self; 5] =
        [Self::Characters, Self::Words, Self::Fields, Self::Columns, Self::DoubleColumns];

    /// The [`normalised`] symbols of `line`, which is plain text, without any box around them.
    ///
    /// Any line can be split in any way. The right way is the one that gives two symbols.
    /// Blank cells at the end are there only if the line has the spaces for them.
    pub(crate) fn split(self, line: &str) -> Vec<&str> {
        let inside = inside_box(line).unwrap_or(line);
        match self {
            Self::Characters => inside.matches(|c| !is_punctuation(c)).map(normalised).collect(),
            Self::Words => inside
                .split(is_punctuation)
                .filter(|word| !word.is_empty())
                .map(normalised)
                .collect(),
            Self::Fields => fields(line),
            Self::Columns if inside.contains(is_wide) => double_columns(inside),
            Self::Columns => inside.matches(|_| true).map(normalised).collect(),
            Self::DoubleColumns => double_columns(inside),
        }
    }
}

/// What stands between the sides of a box, if `line` has them.
pub(crate) fn inside_box(line: &str) -> Option<&str> {
    let line = line.trim();
    let side = line.chars().next().filter(|c| BARS.contains(c))?;
    line.strip_prefix(side)?.strip_suffix(side)
}

/// Whether `line` is the top or bottom of a box, a line across a table, a Markdown fence, or the
/// bracket that opens or closes a list of rows.
///
/// A line of nothing but `-`, `_` or `*` is not counted, since it may be a row of cells.
pub(crate) fn is_border(line: &str) -> bool {
    let line = line.trim();
    let is_box_drawing = |c| ('\u{2500}'..='\u{257f}').contains(&c);
    let is_only = |symbols: &str| line.chars().all(|c| symbols.contains(c) || is_box_drawing(c));
    let has_corners = line.starts_with('+') && line.ends_with('+');
    line.starts_with("```")
        || has_corners && line.contains(['-', '=']) && is_only("+-=")
        || line.contains(|c| c == '=' || is_box_drawing(c) && !BARS.contains(&c)) && is_only("= ")
        || line.starts_with('|')
            && line.contains("---")
            && line.matches('|').count() > 2
            && is_only("|-:+ ")
        || line.contains(BRACKETS) && is_only("[]{}(),;") && !line.contains(is_box_drawing)
}

fn is_punctuation(c: char) -> bool {
    c.is_whitespace()
        || matches!(c, ',' | ';')
        || BARS.contains(&c)
        || BRACKETS.contains(&c)
        || QUOTES.contains(&c)
}

fn is_wide(c: char) -> bool {
    c.width() == Some(2)
}

fn fields(line: &str) -> Vec<&str> {
    let trimmed = line.trim();
    let (cells, delimiter) = if let Some(inside) = inside_box(line) {
        (inside, trimmed.chars().next())
    } else if trimmed.starts_with(BRACKETS) && trimmed.contains(',') {
        let is_outside = |c: char| BRACKETS.contains(&c) || c.is_whitespace() || c == ',';
        (trimmed.trim_matches(is_outside), Some(','))
    } else if let Some(cells) = trimmed.strip_prefix('[').and_then(|rest| rest.strip_suffix(']')) {
        (cells, Some(']'))
    } else {
        (line, [',', ';', '\t'].into_iter().chain(BARS).find(|&c| line.contains(c)))
    };
    let is_padding = |c: char| c.is_whitespace() || c == '[' || QUOTES.contains(&c);
    let fields = cells.split(|c| Some(c) == delimiter);
    fields.map(|field| normalised(field.trim_matches(is_padding))).collect()
}

fn double_columns(line: &str) -> Vec<&str> {
    let mut cells = Vec::new();
    let mut characters = line.char_indices().peekable();
    while let Some((start, first)) = characters.next() {
        let second = characters.next_if(|&(_, second)| !is_wide(first) && !is_wide(second));
        let end = characters.peek().map_or(line.len(), |&(end, _)| end);
        match second {
            Some((middle, second)) if second == first => {
                cells.push(normalised(&line[start..middle]))
            }
            // One space beside a wide character only parts two cells.
            None if first == ' ' && end < line.len() => {}
            _ => cells.push(normalised(&line[start..end])),
        }
    }
    cells
}
