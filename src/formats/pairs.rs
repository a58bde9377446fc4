//! Recognises bare lists of `x y` pairs, which have no `#Life 1.06` line to say what they are.

use std::collections::BTreeSet;

use super::{
    drawing::{is_separator, numbers, sample, starts_with_hash},
    source::{parse_point, trim},
};
use crate::board::Point;

/// How many lines of a size, a count and the like may stand above the pairs.
const MAX_HEADER_LINES: usize = 6;

/// What a file that may be pairs looks like.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Pairs {
    Cells,
    /// The first line may be the board's size.
    BelowSize,
    /// They have only the digits 0 and 1, so they are also a grid.
    OnlyBits,
    /// The first line is a title, or names the two numbers, as in `x,y`.
    BelowTitle,
}

/// The cells on `line`: one pair, or any number of them in brackets.
pub(super) fn on_line(line: &str) -> Option<Vec<Point>> {
    let comment = line.find('#').filter(|&start| starts_with_hash(&line[start..]));
    let line = line[..comment.unwrap_or(line.len())].replace([';', '"'], " ");
    let is_padding = |c| is_separator(c) || matches!(c, '(' | '[' | '{');
    let pairs = line.split([')', ']', '}']).map(|pair| pair.trim_matches(is_padding));
    pairs.filter(|pair| !pair.is_empty()).map(parse_pair).collect()
}

/// Also takes `x=2, y=5`, and whole numbers that a spreadsheet or numpy has written as `2.0` or `2e+00`.
fn parse_pair(pair: &str) -> Option<Point> {
    if let Some((x, y)) = pair.strip_prefix('x').and_then(|rest| rest.split_once('y')) {
        return parse_point(&[x, y].join(" ").replace('=', " "));
    }
    let whole = |word: &str| {
        let number = word.parse::<f64>().ok().filter(|_| !word.starts_with('.'))?;
        (number.fract() == 0.0 && number.abs() < 1e15).then_some(number as i64)
    };
    parse_point(pair).or_else(|| {
        let (x, y) = pair.split_once(is_separator)?;
        Some(Point::new(whole(y.trim_start_matches(is_separator))?, whole(x)?))
    })
}

/// Whether `text` starts with two lines such as `x=1, y=0`. One alone is an RLE header.
pub(super) fn are_named(text: &str) -> bool {
    let lines = text.lines().map(trim).filter(|line| !line.is_empty()).take(2);
    lines.filter(|line| line.starts_with('x') && on_line(line).is_some()).count() == 2
}

/// Whether `title` names the two numbers of a pair, the row and then the column.
pub(super) fn names_row_first(title: &str) -> bool {
    let title = title.to_lowercase();
    let mut words = title.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty());
    matches!(
        [words.next(), words.next(), words.next()],
        [Some("row" | "r" | "y"), Some("column" | "col" | "c" | "x"), None]
    )
}

/// What `text` looks like, if it is mostly pairs.
pub(super) fn classify(text: &str) -> Option<Pairs> {
    let (first, below) = text.split_once('\n').unwrap_or((text, ""));
    if numbers(first).is_some() || on_line(first).is_some_and(|cells| !cells.is_empty()) {
        return classify_numbers(text);
    }
    classify_numbers(below).filter(|&below| below != Pairs::OnlyBits)?;
    // A line such as `n/a,5` is a faulty pair, which must be reported and not skipped.
    let is_number =
        |field: &&str| field.trim_matches(['(', ')', ' ', '-']).chars().all(char::is_numeric);
    let fields: Vec<&str> = first.trim_matches(is_separator).split([',', ';', '\t']).collect();
    let is_faulty = fields.len() == 2 && fields.iter().any(is_number);
    Some(if is_faulty { Pairs::Cells } else { Pairs::BelowTitle })
}

fn classify_numbers(text: &str) -> Option<Pairs> {
    let lines = sample(text).lines().map(|line| trim(line.split('#').next().unwrap_or(line)));
    let lines: Vec<&str> = lines.filter(|line| !line.is_empty()).collect();
    let has_leading_zero = |line: &str| {
        line.split(|c: char| !c.is_ascii_digit() && !".eE+".contains(c))
            .any(|word| matches!(word.as_bytes(), [b'0', b'0'..=b'9', ..]))
    };
    let is_header = |line: &&str| numbers(line).is_some() && on_line(line).is_none();
    let header_lines =
        lines.iter().take(MAX_HEADER_LINES).rposition(is_header).map_or(0, |it| it + 1);
    let (header, lines) = lines.split_at(header_lines);
    if !header.iter().all(|line| numbers(line).is_some())
        || lines.iter().any(|it| {
            has_leading_zero(it) && !it.contains(['2', '3', '4', '5', '6', '7', '8', '9'])
        })
    {
        return None;
    }
    let parsed: Vec<Vec<Point>> = lines.iter().filter_map(|line| on_line(line)).collect();
    let cells = parsed.concat();
    // A slip in a long list is reported as a faulty pair.
    if 10 * (lines.len() - parsed.len()) >= parsed.len() || on_line(lines[0]).is_none() {
        return None;
    }
    let (first, rest) = cells.split_first()?;
    let is_bits = |line: &&str| !line.contains(|c| matches!(c, '2'..='9' | '-' | '−' | '(' | 'x'));
    if lines[1..].iter().all(is_bits) && !lines[0].contains('(') {
        let (rows, cols, count) = (first.col, first.row, rest.len() as i64);
        let width = lines.last()?.matches(['0', '1']).count() as i64;
        if is_bits(&lines[0]) {
            let are_distinct = lines.iter().collect::<BTreeSet<_>>().len() == lines.len();
            return (header.is_empty() && count > 0 && are_distinct).then_some(Pairs::OnlyBits);
        } else if count == 0 || rows >= count && cols == width || (rows, cols) == (width, count) {
            return None;
        }
    }
    let is_inside = |width, height| {
        rest.iter().all(|cell| (0..width).contains(&cell.col) && (0..height).contains(&cell.row))
    };
    let has_brackets = |line: &str| line.contains(['(', '[', '{', 'x']);
    let may_be_size = !has_brackets(lines[0])
        && (is_inside(first.col, first.row)
            || is_inside(first.row, first.col)
            || lines.last().is_some_and(|line| has_brackets(line)));
    Some(if may_be_size || !header.is_empty() { Pairs::BelowSize } else { Pairs::Cells })
}
