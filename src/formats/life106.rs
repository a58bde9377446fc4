//! Life 1.06: an `x y` pair for each live cell, in any order.

use std::io;

use super::{
    board_file::BoardFile,
    error::{ReadError, fault, unexpected},
    format::Format,
    header::Header,
    output::{Output, push_decimal},
    overrides::Overrides,
    scan::{is_space, parse_point, trim},
};
use crate::board::{Board, PlaneBuilder, Point};

pub(super) fn read(
    text: &str,
    is_row_first: bool,
    overrides: &Overrides,
) -> Result<BoardFile, ReadError> {
    let lines = text.lines().filter(|line| !trim(line).is_empty());
    read_pairs(Header::default(), lines, is_row_first, overrides)
}

/// Reads `lines`, each of which is a comment or a pair.
pub(super) fn read_pairs<'a>(
    mut header: Header<'a>,
    lines: impl Iterator<Item = &'a str>,
    is_row_first: bool,
    overrides: &Overrides,
) -> Result<BoardFile, ReadError> {
    let mut plane = PlaneBuilder::new(overrides.max_memory);
    for line in lines {
        if header.read_comment(line)? {
            continue;
        }
        let not_a_pair = || unexpected(trim(line), "a cell's x and y, such as `-1 2`");
        let Point { row, col } = parse_pair(line).ok_or_else(not_a_pair)?;
        let (row, col) = if is_row_first { (col, row) } else { (row, col) };
        plane.add_run(row, col, 1).map_err(|error| fault(line, error))?;
    }
    let board = header.rule_spec(overrides)?.board(plane.finish()?)?;
    Ok(header.into_file(board, Format::Life106, overrides))
}

/// Two whole numbers, the column first: `2 5`, `(2, 5)`, `x=2, y=5`, or a spreadsheet's `2.0;5.0`.
pub(super) fn parse_pair(line: &str) -> Option<Point> {
    if let Some(point) = parse_point(line) {
        return Some(point);
    }
    let line = line.split_once('#').map_or(line, |(pair, _comment)| pair);
    let words = line.split(|c: char| is_space(c) || ",;=\"()[]".contains(c));
    let words: Vec<&str> = words.filter(|word| !word.is_empty()).take(5).collect();
    let ([x, y] | ["x", x, "y", y]) = &words[..] else { return None };
    Some(Point::new(whole_number(y)?, whole_number(x)?))
}

fn whole_number(word: &str) -> Option<i64> {
    let number: f64 = word.parse().ok().filter(|_| !word.starts_with('.'))?;
    (number.fract() == 0.0 && number.abs() < 1e15).then_some(number as i64)
}

/// The format has no place for comments, and strict readers refuse them.
pub(super) fn write(out: &mut Output, board: &Board) -> io::Result<()> {
    out.line("#Life 1.06")?;
    for (row, col) in board.live_cells() {
        let text = out.buffer()?;
        for (number, end) in [(col, b' '), (row, b'\n')] {
            if number < 0 {
                text.push(b'-');
            }
            push_decimal(text, number.unsigned_abs());
            text.push(end);
        }
    }
    Ok(())
}
