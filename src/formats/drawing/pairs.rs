//! Reads lines of two integers as live cells, unless they could also be something else.

use std::collections::HashSet;

use super::{
    lines::is_blank,
    size::is_size,
    text::{Parts, account_for_titles},
};
use crate::{
    board::Point,
    formats::{
        board_file::BoardFile,
        error::{ErrorKind, ReadError, fault, refusal},
        format::Format,
        header::Header,
        hints::Hints,
        life106::{parse_pair, read_pairs},
        overrides::Overrides,
    },
};

/// Whether `body` is pairs and not rows: its last line is a pair, and it is no drawing in 0 and 1.
pub(super) fn are_meant(body: &[&str], hints: &Hints) -> bool {
    if hints.from.is_some() || hints.alive.is_some() {
        return hints.from == Some(Format::Life106);
    }
    let mut lines = body.iter().filter(|line| !is_blank(line));
    if lines.clone().next_back().and_then(|line| pair_on(line)).is_none() {
        return false;
    }
    // The first line may be the size of a drawing that is two cells wide.
    let has_other_numbers =
        lines.clone().skip(1).filter_map(|line| pair_on(line)).any(|it| !is_bits(it));
    let mut seen = HashSet::new();
    let are_distinct_bits = lines
        .all(|line| pair_on(line).is_some_and(|it| is_bits(it) && seen.insert((it.row, it.col))));
    has_other_numbers || (are_distinct_bits && seen.len() > 1)
}

/// A number with a zero in front is a run of cells.
fn pair_on(line: &str) -> Option<Point> {
    let mut words = line.split([' ', '\t', ',', ';']);
    let has_cells = words.any(|word| {
        matches!(word.as_bytes(), [b'0', b'0'..=b'9', ..])
            && !word.contains(['2', '3', '4', '5', '6', '7', '8', '9'])
    });
    parse_pair(line).filter(|_| !has_cells)
}

fn is_bits(pair: Point) -> bool {
    (0..=1).contains(&pair.row) && (0..=1).contains(&pair.col)
}

pub(super) fn read<'a>(
    file: &str,
    Parts { mut titles, numbers, mut body, .. }: Parts<'a>,
    mut header: Header<'a>,
    hints: &Hints,
    overrides: &Overrides,
) -> Result<BoardFile, ReadError> {
    body.retain(|line| !is_blank(line));
    let counts = body.iter().take_while(|line| is_size(line) && parse_pair(line).is_none()).count();
    let heading = titles.pop_if(|title| heading_is_row_first(title).is_some());
    let is_row_first = hints.is_row_first || heading.and_then(heading_is_row_first) == Some(true);
    let is_certain = hints.from.is_some();
    if let Some(line) = numbers.iter().chain(&body[..counts]).next() {
        if !is_certain {
            return Err(fault(
                line,
                ErrorKind::MayBePairs("this is no pair, but may be a size or a count"),
            ));
        }
        header.notes.warn("the numbers above the pairs were skipped");
    }
    if !is_certain {
        refuse_if_ambiguous(&body, heading.is_some() || hints.is_row_first)?;
    }
    if !is_certain && heading.is_none() && !is_row_first {
        header.notes.warn(
            "each pair was read as a live cell, x (the column) first; --row-first swaps them",
        );
    }
    // A line such as `oops,5` is a pair with a slip in it.
    if let Some(title) = titles.iter().find(|title| is_half_a_pair(title)) {
        return Err(refusal(
            title,
            "this may be a title or a mistyped pair; put `#` before a title",
        ));
    }
    account_for_titles(file, &titles, &[], &mut header.notes)?;
    read_pairs(header, body[counts..].iter().copied(), is_row_first, overrides)
}

fn refuse_if_ambiguous(lines: &[&str], has_stated_order: bool) -> Result<(), ReadError> {
    let Some((&first_line, others)) = lines.split_first() else { return Ok(()) };
    let others = others.iter().filter_map(|line| parse_pair(line));
    let Some(first) = parse_pair(first_line) else { return Ok(()) };
    let is_inside = |rows: i64, cols: i64| {
        others.clone().all(|cell| (0..rows).contains(&cell.row) && (0..cols).contains(&cell.col))
    };
    if is_bits(first) && others.clone().all(is_bits) && !has_stated_order {
        Err(fault(first_line, ErrorKind::PairsOrRows))
    } else if is_inside(first.row, first.col) || is_inside(first.col, first.row) {
        Err(fault(
            first_line,
            ErrorKind::MayBePairs("this may be the board's size; if so, remove it"),
        ))
    } else {
        Ok(())
    }
}

fn is_half_a_pair(title: &str) -> bool {
    let fields: Vec<&str> = title.split([',', ';', '\t']).take(3).collect();
    fields.len() == 2 && fields.iter().any(|field| field.trim().parse::<i64>().is_ok())
}

/// Whether a heading such as `row,col` or `x y` has the row first. `None` if it is no heading.
fn heading_is_row_first(title: &str) -> Option<bool> {
    let title = title.to_lowercase();
    let words: Vec<&str> = title
        .split(|c: char| !c.is_alphanumeric())
        .filter(|word| !word.is_empty())
        .take(3)
        .collect();
    match words[..] {
        ["row" | "y", "column" | "col" | "x"] => Some(true),
        ["column" | "col" | "x", "row" | "y"] => Some(false),
        _ => None,
    }
}
