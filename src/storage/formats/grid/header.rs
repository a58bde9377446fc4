//! A grid's optional header, and how to tell one from rows of `0` and `1`.

use super::alphabet::{Alphabet, fields, is_comment, is_separator, marks, without_comment};
use crate::engine::board::Size;
use crate::storage::formats::error::{Location, ReadError};
use crate::storage::formats::source::{Source, trim};

/// The size that a file claims, and where.
#[derive(Debug, Clone, Copy)]
pub(super) struct Header {
    pub(super) rows: u64,
    pub(super) cols: u64,
    pub(super) location: Location,
}

/// Reads the header, if the grid has one.
pub(super) fn read(source: &mut Source) -> Result<Option<Header>, ReadError> {
    const EXPECTED: &str = "a header of two whole numbers, rows then columns, such as `5 5`";
    let lines: Vec<&str> = source
        .ahead()
        .lines()
        .filter(|line| !is_comment(line) && marks(line) > 0)
        .take(3)
        .collect();
    let Some(first) = lines.first().and_then(|line| numbers(line)) else { return Ok(None) };
    let second = lines.get(1).and_then(|line| numbers(line));
    let (claim, length) = match (&first[..], second.as_deref()) {
        (&[rows], Some(&[cols])) => (vec![rows, cols], 2),
        _ => (first, 1),
    };
    let (header, rows) = lines.split_at(length);
    if are_rows(header, &claim, rows.first().copied()) {
        return Ok(None);
    }
    let [rows, cols] = claim[..] else { return Err(source.unexpected(trim(lines[0]), EXPECTED)) };
    let number = |text: &str| match text.parse() {
        Ok(number) => Ok(number),
        Err(_) if text.bytes().all(|byte| byte.is_ascii_digit()) => {
            Err(source.unexpected(text, "a size within the limit of 2^32 cells"))
        }
        Err(_) => Err(source.unexpected(text, EXPECTED)),
    };
    let header =
        Header { rows: number(rows)?, cols: number(cols)?, location: source.location_of(rows) };
    Size::new(header.rows, header.cols).map_err(|error| header.location.error(error))?;
    let last_line = source.location_of(cols).line;
    while source.location().line <= last_line && !source.has_ended() {
        source.skip_line()?;
    }
    Ok(Some(header))
}

/// The numbers on `line`, if it holds nothing else. Faulty ones count, so that they are reported.
pub(super) fn numbers(line: &str) -> Option<Vec<&str>> {
    let line = without_comment(line);
    let words: Vec<&str> = match line.split_once(['x', 'X', '×']) {
        Some((rows, cols)) => [rows, cols].map(|half| half.trim_matches(is_separator)).into(),
        None => fields(line).collect(),
    };
    let is_number =
        |word: &&str| word.ends_with(|c: char| c.is_ascii_digit()) && word.parse::<f64>().is_ok();
    words.iter().all(is_number).then_some(words)
}

/// Whether lines that could be a header that says `claim` are the first rows of a binary grid.
fn are_rows(lines: &[&str], claim: &[&str], next: Option<&str>) -> bool {
    let digits = claim.concat();
    let bits = digits.matches(['0', '1']).count();
    let is_binary =
        |line: &str| Alphabet::commonest_in(without_comment(line)).0 == Alphabet::Binary;
    if 2 * bits <= digits.len() || !next.is_none_or(is_binary) {
        return false;
    }
    let (&[rows, cols], Some(next)) = (claim, next) else { return true };
    let next_width = width(next);
    let header_fits = cols.parse() == Ok(next_width);
    if lines.iter().all(|line| width(line) == next_width) && marks(&lines.join(" ")) == bits {
        return true;
    }
    let is_spelt_as_a_size = lines.len() == 1
        && digits.len() > 2
        && marks(lines[0]) != next_width
        && !rows.starts_with('0')
        && !cols.starts_with('0');
    !header_fits && !is_spelt_as_a_size
}

/// The cells on `line`, counting a spreadsheet's empty fields.
fn width(line: &str) -> usize {
    let line = without_comment(line);
    let has_empty_tab_fields = line.contains('\t') && !line.contains(['0', ',', ';']);
    let delimiters: &[char] = if has_empty_tab_fields { &['\t'] } else { &[',', ';'] };
    line.split(delimiters).map(|field| marks(field).max(1)).sum()
}
