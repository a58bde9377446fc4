//! The labels that a spreadsheet or a program puts on rows and columns: `0 1 2`, `A B C`, `c1 c2`.

use super::Split;

/// A drawing's first labelled row is among this many lines.
const MAX_LINES_ABOVE: usize = 25;

/// A label's text and its number. Letters count from A as 1, as in a spreadsheet.
fn parse(label: &str) -> Option<(&str, u64)> {
    let text = label.trim_end_matches(|c: char| c.is_ascii_digit());
    if text.len() < label.len() {
        let is_word = text.chars().all(|c| c.is_alphabetic() || c == '_');
        return label[text.len()..].parse().ok().filter(|_| is_word).map(|number| (text, number));
    }
    let is_letters =
        (1..=3).contains(&label.len()) && label.bytes().all(|byte| byte.is_ascii_alphabetic());
    let value =
        |number, letter: u8| number * 26 + u64::from(letter.to_ascii_lowercase() - b'a') + 1;
    is_letters.then(|| ("A", label.bytes().fold(0, value)))
}

/// How many of `labels` count up from 0 or 1. Single digits may start again after 9.
fn sequence_length<'a>(labels: impl Iterator<Item = &'a str>) -> usize {
    let mut labels = labels.map_while(parse).peekable();
    let Some(&(text, first @ 0..=1)) = labels.peek() else { return 0 };
    let is_next = |&((own, number), next): &((&str, u64), u64)| {
        own == text && (number == next || number == next % 10)
    };
    labels.zip(first..).take_while(is_next).count()
}

/// How many columns `line` labels, if it is such a line. A word in the corner is not counted.
pub(crate) fn column_labels(line: &str) -> Option<usize> {
    let words = Split::Words.split(line);
    let has_corner = words.first().is_some_and(|word| word.contains(char::is_alphabetic));
    let count = |labels: &[&str]| {
        let length = sequence_length(labels.iter().copied());
        (length == labels.len() && length >= 2).then_some(length)
    };
    count(&words)
        .or_else(|| count(&words[1.min(words.len())..]).filter(|_| has_corner))
        .or_else(|| count(&Split::Characters.split(line)).filter(|&length| length > 3))
}

/// The label that starts `line`, as in `3 `, `B|`, `[12] ` or `Row 7: `, and the cells after it.
pub(crate) fn split_row_label(line: &str) -> Option<(&str, &str)> {
    let line = line.trim_start_matches([' ', '"', '|', '│', '[', '(']);
    let is_word = |word: &str| word.len() > 2 && word.chars().all(char::is_alphabetic);
    let numbered = line.split_once(' ').filter(|(word, _)| is_word(word));
    let line = numbered.map_or(line, |(_, rest)| rest.trim_start());
    let (label, rest) =
        line.split_at(line.find(|c: char| !c.is_alphanumeric() && c != '_').unwrap_or(line.len()));
    parse(label)?;
    let rest = rest.trim_start_matches('"');
    let cells = [": ", ". ", ") ", "] ", "> "].into_iter().find_map(|end| rest.strip_prefix(end));
    let cells = cells.or(rest.strip_prefix([',', ';', ':', '\t', ' ']));
    Some((label, cells.unwrap_or(rest)))
}

/// The cells of the rows among `lines`, if the rows have labels.
///
/// It takes three rows to be sure, or two below labels for their columns.
pub(crate) fn labelled_rows(lines: &[String]) -> Option<Vec<String>> {
    let lines: Vec<&String> = lines.iter().filter(|line| !line.trim().is_empty()).collect();
    (0..lines.len().min(MAX_LINES_ABOVE)).find_map(|start| {
        let rows = || lines[start..].iter().map_while(|line| split_row_label(line));
        let count = sequence_length(rows().map(|(label, _)| label));
        let is_below_labels = || {
            let columns = lines[..start].last().and_then(|line| column_labels(line));
            columns.is_some_and(|columns| Split::Words.split(lines[start]).len() == columns + 1)
        };
        let is_most = 2 * count > lines.len() - start || count > 3;
        let is_sure = count >= 3 || start + count == lines.len() && count == 2 && is_below_labels();
        (is_most && is_sure).then(|| rows().take(count).map(|(_, cells)| cells.into()).collect())
    })
}
