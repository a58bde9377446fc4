//! Text helpers: decoding, escaping for the terminal, wrapping, numbers, dates and tables.

pub(crate) mod csv;
pub(crate) mod date;
pub(crate) mod number;
pub(crate) mod table;

use std::borrow::Cow;

use unicode_width::UnicodeWidthStr;

/// Whether a terminal would treat `c` as a command instead of showing it.
pub(crate) fn is_control(c: char) -> bool {
    const DIRECTION_OVERRIDES: [std::ops::RangeInclusive<char>; 2] =
        ['\u{2028}'..='\u{202e}', '\u{2066}'..='\u{2069}'];
    c.is_control() || DIRECTION_OVERRIDES.iter().any(|range| range.contains(&c))
}

/// `text` with its control characters escaped, so that it is safe to print.
pub(crate) fn printable(text: &str) -> Cow<'_, str> {
    if !text.contains(is_control) {
        return text.into();
    }
    let escape = |c: char| if is_control(c) { c.escape_default().to_string() } else { c.into() };
    text.chars().map(escape).collect()
}

/// A path with its control characters escaped.
pub(crate) fn printable_path(path: &std::path::Path) -> String {
    printable(&path.to_string_lossy()).into_owned()
}

/// The answer to "did you mean": the value whose spelling is nearest to `typed`, if it is at most
/// `max_edits` typing errors away. Of equals, the first.
pub(crate) fn closest<T>(
    typed: &str,
    candidates: impl IntoIterator<Item = (impl AsRef<str>, T)>,
    max_edits: usize,
) -> Option<T> {
    let edits = |(spelling, value): (_, T)| {
        (strsim::damerau_levenshtein(AsRef::<str>::as_ref(&spelling), typed), value)
    };
    let near = candidates.into_iter().map(edits).filter(|(edits, _)| *edits <= max_edits);
    near.min_by_key(|(edits, _)| *edits).map(|(_, value)| value)
}

/// An I/O error's message, starting in lower case and without its `(os error N)`.
pub(crate) fn io_reason(error: &std::io::Error) -> String {
    let message = error.to_string();
    let message = message.split(" (os error").next().unwrap_or_default();
    let message = message.trim_end_matches('.');
    let mut letters = message.chars();
    letters.next().into_iter().flat_map(char::to_lowercase).chain(letters).collect()
}

/// As much of `text` as fits in `columns` of a terminal, ending in `…` if that is not all.
pub(crate) fn shortened(text: &str, columns: usize) -> Cow<'_, str> {
    if text.width() <= columns {
        return text.into();
    }
    let ends = text.char_indices().map(|(end, _)| end).take(columns.saturating_mul(8));
    let end = ends.take_while(|&end| text[..end].width() < columns).last().unwrap_or(0);
    format!("{}…", &text[..end]).into()
}

/// Like [`shortened`], but keeps the end, where a path has its file's name.
pub(crate) fn shortened_at_start(text: &str, columns: usize) -> Cow<'_, str> {
    if text.len() <= columns || text.width() <= columns {
        return text.into();
    }
    let tails =
        text.char_indices().rev().map(|(start, _)| &text[start..]).take(columns.saturating_mul(8));
    format!("…{}", tails.take_while(|tail| tail.width() < columns).last().unwrap_or_default())
        .into()
}

/// Two indented lines: the part of `line` around `column`, which counts characters from 1, and a
/// mark under that character.
pub(crate) fn marked_line(line: &str, column: usize) -> String {
    const COLUMNS: usize = 76;
    const COLUMNS_BEFORE: usize = 56;
    let place = line.char_indices().nth(column.saturating_sub(1));
    let (before, after) = line.split_at(place.map_or(line.len(), |(at, _)| at));
    let before = printable(&shortened_at_start(before, COLUMNS).replace('\t', " ")).into_owned();
    let before = shortened_at_start(&before, COLUMNS_BEFORE);
    let after = printable(&shortened(after, COLUMNS).replace('\t', " ")).into_owned();
    let after = shortened(&after, COLUMNS - before.width());
    format!("  {before}{after}\n  {}^", " ".repeat(before.width()))
}

/// `text` broken at spaces into lines of at most `columns`.
pub(crate) fn word_wrap(text: &str, columns: usize) -> Vec<String> {
    let mut lines = Vec::<String>::new();
    for word in text.split(' ') {
        match lines.last_mut() {
            Some(line) if line.width() + 1 + word.width() <= columns => line.extend([" ", word]),
            _ => lines.push(shortened(word, columns).into()),
        }
    }
    lines
}

/// The rows of a chart, from the top, with a character for each bar.
///
/// `symbols` are the fillings of one row, from empty to full, and `levels` count those steps: a bar
/// that is two full rows high has the level `2 * (symbols.len() - 1)`.
pub(crate) fn bar_rows(levels: &[usize], height: usize, symbols: &[char]) -> Vec<String> {
    let steps = symbols.len() - 1;
    let row = |row: usize| {
        levels.iter().map(|level| symbols[level.saturating_sub(row * steps).min(steps)]).collect()
    };
    (0..height).rev().map(row).collect()
}

/// Four rows of two dots, in reading order, as one character. No dot at all is a space.
pub(crate) fn braille(dots: [bool; 8]) -> char {
    const BITS: [u32; 8] = [0x01, 0x08, 0x02, 0x10, 0x04, 0x20, 0x40, 0x80];
    let bits: u32 = dots.into_iter().zip(BITS).map(|(is_set, bit)| u32::from(is_set) * bit).sum();
    char::from_u32(0x2800 + bits).filter(|_| bits > 0).unwrap_or(' ')
}
