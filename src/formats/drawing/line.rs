//! The parts of a grid's line that are not cells: separators and comments.

use crate::formats::{source::is_space, symbols::plain_text};

/// Whether `c` may stand between cells: a blank, or a spreadsheet's punctuation.
pub(in crate::formats) fn is_separator(c: char) -> bool {
    is_space(c) || matches!(c, ',' | ';' | '"')
}

/// Whether `line` opens with a `#` that is not a spreadsheet's mark for a faulty field. It is a
/// comment, unless the drawing's cells are `#`.
pub(in crate::formats) fn starts_with_hash(line: &str) -> bool {
    const FAULTY_FIELDS: [&str; 5] = ["N/A", "REF!", "DIV/0!", "VALUE!", "NAME?"];
    let comment = line.trim_start_matches(|c| is_space(c) || c == '"').strip_prefix('#');
    comment.is_some_and(|comment| !FAULTY_FIELDS.iter().any(|field| comment.starts_with(field)))
}

/// `line` without a comment at its end, in a drawing whose cells are not `#`.
pub(super) fn without_comment(line: &str) -> &str {
    let is_prose = |text: &str| text.contains(|c: char| c.is_alphabetic() && !"xX".contains(c));
    match line.split_once('#') {
        Some((before, comment)) if is_prose(comment) && starts_with_hash(&line[before.len()..]) => {
            before
        }
        _ => line,
    }
}

/// Where the first two different letters stand side by side, as they do in a word.
fn first_word(line: &str) -> Option<usize> {
    let is_word =
        |a: char, b: char| a.is_alphabetic() && b.is_alphabetic() && !a.eq_ignore_ascii_case(&b);
    let mut pairs = line.char_indices().zip(line.chars().skip(1));
    pairs.find(|&((_, a), b)| is_word(a, b)).map(|((start, _), _)| start)
}

pub(super) fn has_word(line: &str) -> bool {
    first_word(line).is_some()
}

/// `line` without what is a comment even among cells of `#`: a `#` apart, and then words.
pub(super) fn without_prose(line: &str) -> &str {
    let Some(first_hash) = line.find('#') else { return line };
    let Some(word) = first_word(&line[first_hash..]) else { return line };
    let hash = line[..first_hash + word].rfind('#').unwrap_or(first_hash);
    let before = line[..hash].trim_end_matches('#');
    if !starts_with_hash(&line[hash..]) {
        line
    } else if hash == first_hash || before.is_empty() || before.ends_with(is_space) {
        before
    } else if starts_with_hash(line) {
        ""
    } else {
        line
    }
}

/// Whether `line` starts with `#`, and is certainly not a row of cells.
pub(in crate::formats) fn is_prose_comment(line: &str) -> bool {
    starts_with_hash(line) && marks(without_prose(line)) == 0
}

/// `line` without escape codes or a comment, and with a block for each cell drawn as `[]`.
pub(in crate::formats) fn cleaned(line: &str) -> String {
    without_prose(&plain_text(line)).replace("[]", "██")
}

/// The words of `line` between separators.
pub(super) fn fields(line: &str) -> impl Iterator<Item = &str> {
    line.split(is_separator).filter(|field| !field.is_empty())
}

/// How many characters of `line` are not separators.
pub(super) fn marks(line: &str) -> usize {
    line.chars().filter(|&c| !is_separator(c)).count()
}

/// The numbers on `line`, if it holds nothing else. Faulty ones count, so that they are reported.
pub(in crate::formats) fn numbers(line: &str) -> Option<Vec<&str>> {
    let line = without_comment(line);
    let words: Vec<&str> = match line.split_once(['x', 'X', '×']).or(line.split_once("by")) {
        Some((rows, rest))
            if fields(rows).count() == 1 && !rest.trim_matches(is_separator).is_empty() =>
        {
            fields(rows).chain(fields(rest)).collect()
        }
        _ => fields(line).collect(),
    };
    let is_number =
        |word: &&str| word.ends_with(|c: char| c.is_ascii_digit()) && word.parse::<f64>().is_ok();
    (!words.is_empty() && words.iter().all(is_number)).then_some(words)
}
