//! Finds the size that stands above a drawing: `2 3`, `2x3`, a number to a line, or `Rows: 2`.

use super::{
    frame::is_column_labels,
    lines::{is_blank, is_padding},
};
use crate::{
    board::Size,
    formats::error::{ErrorKind, ReadError, fault},
};

const ROW_WORDS: [&str; 3] = ["rows", "height", "size"];
const COLUMN_WORDS: [&str; 3] = ["cols", "columns", "width"];
/// More numbers than this on a line are a row, or a list.
const MAX_NUMBERS: usize = 6;

pub(super) struct StatedSize<'a> {
    /// The line of the first number.
    pub(super) line: &'a str,
    /// There is at least one.
    pub(super) numbers: Vec<u64>,
}

impl StatedSize<'_> {
    /// A lone number may count generations, unless it could be a short row of 0 and 1.
    pub(super) fn may_be_a_count(&self) -> bool {
        self.numbers.len() == 1 && !has_only_bits(&self.numbers[0].to_string())
    }

    /// One number is the side of a square.
    pub(super) fn rows_and_cols(&self) -> (u64, u64) {
        (self.numbers[0], *self.numbers.get(1).unwrap_or(&self.numbers[0]))
    }
}

/// Takes the size from the `titles`, the `numbers` among them, and the top of `rows`.
pub(super) fn take<'a>(
    titles: &[&'a str],
    numbers: &[&'a str],
    rows: &mut Vec<&'a str>,
) -> Result<Option<StatedSize<'a>>, ReadError> {
    let mut found: Vec<(u64, &str)> = Vec::new();
    for wanted in [Side::Rows, Side::Cols] {
        for &title in titles {
            let named = named_numbers(title).into_iter().filter(|&(side, _)| side == wanted);
            found.extend(named.map(|(_, number)| (number, title)));
        }
    }
    let count = lines_of_size(rows);
    for line in numbers.iter().copied().chain(rows.drain(..count)) {
        found.extend(numbers_on(line).into_iter().flatten().map(|number| (number, line)));
    }
    let Some(&(_, line)) = found.first() else { return Ok(None) };
    let size = StatedSize { line, numbers: found.into_iter().map(|(number, _)| number).collect() };
    if let [rows, cols] = size.numbers[..] {
        Size::new(rows, cols).map_err(|error| fault(line, error))?;
    }
    if rows.iter().all(|row| row.trim().is_empty()) {
        return Err(fault(line, ErrorKind::MayBePairs("found numbers, but no rows of cells")));
    }
    Ok(Some(size))
}

/// How many lines at the top of `body` there are, up to the last that is a size.
pub(super) fn lines_of_size(body: &[&str]) -> usize {
    // Rows of nothing but 1 and blanks look like numbers too.
    if body.iter().all(|line| line.chars().all(|c| c == '1' || is_padding(c))) {
        return 0;
    }
    let mut count = 0;
    for (index, line) in
        body.iter().enumerate().filter(|(_, line)| !is_blank(line)).take(MAX_NUMBERS)
    {
        let below = &body[index + 1..];
        if !is_size(line) || is_column_labels(line) || is_row_of_digits(line, below) {
            break;
        }
        count = index + 1;
    }
    count
}

/// Whether a line of numbers, such as `11` or `1 0`, is the first row and not the size.
fn is_row_of_digits(line: &str, below: &[&str]) -> bool {
    // The last rows cannot be part of the size. One of the two may have a slip in it.
    let last_rows: Vec<&str> =
        below.iter().rev().copied().filter(|row| !row.trim().is_empty()).take(2).collect();
    let is_like_a_row = last_rows.iter().any(|row| shape(row) == shape(line));
    if !has_only_bits(line) {
        // Then it is a row only by a slip in touching cells, such as `1120`.
        let numbers = numbers_on(line).unwrap_or_default();
        return is_like_a_row && numbers.len() == 1 && numbers[0] >= 100;
    }
    is_like_a_row || last_rows.is_empty() || is_many_single_bits(line)
}

/// `line` with every digit made the same.
fn shape(line: &str) -> String {
    line.trim().replace(|c: char| c.is_ascii_digit(), "0")
}

fn has_only_bits(line: &str) -> bool {
    !line.contains(|c: char| c.is_alphabetic() || ('2'..='9').contains(&c))
}

/// Such as `1 0 1`.
fn is_many_single_bits(line: &str) -> bool {
    let are_single = numbers_on(line).unwrap_or_default().iter().all(|&number| number <= 1);
    are_single && line.split([' ', ',', ';', '\t']).count() > 2
}

pub(in crate::formats) fn is_size(line: &str) -> bool {
    numbers_on(line).is_some()
}

/// The numbers on a line that has nothing else. The first cannot start with 0, as a row may.
fn numbers_on(line: &str) -> Option<Vec<u64>> {
    let line = line.trim_matches([' ', '\t', ',', ';', '"']);
    if !line.starts_with(|c: char| ('1'..='9').contains(&c)) || line.len() > 100 {
        return None;
    }
    let words = line.split([' ', '\t', ',', ';', '"', 'x', 'X', '×']);
    let words = words.filter(|word| !word.is_empty() && *word != "by");
    let numbers: Option<Vec<u64>> = words.map(whole_number).collect();
    let has_last_digit = line.ends_with(|c: char| c.is_ascii_digit());
    numbers.filter(|numbers| has_last_digit && numbers.len() <= MAX_NUMBERS)
}

/// One that is too large comes back as the largest, to be refused as past the limit.
fn whole_number(word: &str) -> Option<u64> {
    word.bytes().all(|byte| byte.is_ascii_digit()).then(|| word.parse().unwrap_or(u64::MAX))
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Side {
    Rows,
    Cols,
}

/// The numbers in a title such as `Rows: 2, cols: 3` that has nothing else.
pub(super) fn named_numbers(title: &str) -> Vec<(Side, u64)> {
    let title = title.to_lowercase().replace('x', " ");
    let (mut numbers, mut side) = (Vec::new(), None);
    for word in title.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()) {
        if ROW_WORDS.contains(&word) {
            side = Some(Side::Rows);
        } else if COLUMN_WORDS.contains(&word) {
            side = Some(Side::Cols);
        } else if let Some(number) = side.zip(whole_number(word)) {
            numbers.push(number);
        } else {
            return Vec::new();
        }
    }
    numbers
}
