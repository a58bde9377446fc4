//! Takes the rows out of a programming language's list: `[[0, 1], [1, 0]]`, `{{0, 1}, {1, 0}}`,
//! `[".#", "#."]`, or one bracket or string to a line.

use super::{lines::is_blank, size::lines_of_size};
use crate::formats::{
    error::{ReadError, refusal},
    scan::offset_in,
};

const OPENERS: [char; 3] = ['[', '{', '('];
const CLOSERS: [char; 3] = [']', '}', ')'];
const QUOTES: [char; 2] = ['"', '\''];
const NOT_ONE_LIST: &str = "brackets must hold one list of rows, and nothing else";

/// `line` from its first bracket on, if it starts like `grid = [` or `int cells[2][2] = {`.
pub(super) fn without_name(line: &str) -> &str {
    let Some((name, value)) = line.split_once('=') else { return line };
    let is_name = name.chars().all(|c| c.is_alphanumeric() || " \t_[]".contains(c));
    if is_name && value.trim_start().starts_with(OPENERS) { value } else { line }
}

/// If `body` is a list, replaces its lines with the list's rows. They are slices of `file`.
pub(super) fn unwrap<'a>(file: &'a str, body: &mut Vec<&'a str>) -> Result<(), ReadError> {
    let size_lines = lines_of_size(body);
    let mut lines = body[size_lines..].iter().filter(|line| !is_blank(line));
    let Some(first) = lines.next().map(|line| without_name(line).trim_start()) else {
        return Ok(());
    };
    let last = lines.next_back().unwrap_or(&first);
    let list = &file[offset_in(file, first)..offset_in(file, last) + last.len()];
    let rows = if first.starts_with(OPENERS) {
        match innermost_brackets(list)?[..] {
            [only] if only.contains(QUOTES) => strings(only)?,
            [only] => return Err(refusal(only, "a list needs a bracket or a string for each row")),
            [cell, next, ..] if cell.chars().count() <= 1 && is_on_one_line(file, cell, next) => {
                return Err(refusal(
                    cell,
                    "a bracket holds a row, and not one cell; remove the brackets",
                ));
            }
            ref rows => rows.to_vec(),
        }
    } else if is_one_string(first) {
        strings(list)?
    } else {
        return Ok(());
    };
    if let Some(gap) = list.lines().find(|line| line.trim().is_empty()) {
        return Err(refusal(gap, "an empty line parts the list; expected one board"));
    }
    body.truncate(size_lines);
    body.extend(rows);
    Ok(())
}

/// Whether two brackets stand side by side, with no comma or line break between them.
fn is_on_one_line(file: &str, first: &str, second: &str) -> bool {
    !file[offset_in(file, first)..offset_in(file, second)].contains([',', '\n'])
}

/// A spreadsheet's row has a string for each cell.
fn is_one_string(line: &str) -> bool {
    line.starts_with(QUOTES) && line.matches(QUOTES).count() == 2
}

/// What each bracket holds that has no bracket in it. One more bracket may enclose them all.
fn innermost_brackets(list: &str) -> Result<Vec<&str>, ReadError> {
    let list = list.trim_end_matches(is_between_rows);
    let mut rest = match list[1..].trim_start() {
        inside if inside.starts_with(OPENERS) => {
            inside.strip_suffix(CLOSERS).ok_or(refusal(list, "this bracket is never closed"))?
        }
        _ => list,
    };
    let mut rows = Vec::new();
    while !rest.is_empty() {
        let inside = rest.strip_prefix(OPENERS).ok_or_else(|| refusal(rest, NOT_ONE_LIST))?;
        let (row, after) = inside
            .split_once(CLOSERS)
            .ok_or_else(|| refusal(rest, "this bracket is never closed"))?;
        if let Some(at) = row.find(OPENERS) {
            return Err(refusal(&row[at..], NOT_ONE_LIST));
        }
        rows.push(row.trim());
        rest = after.trim_start_matches(is_between_rows);
    }
    Ok(rows)
}

fn strings(list: &str) -> Result<Vec<&str>, ReadError> {
    let (mut rows, mut rest) = (Vec::new(), list.trim_start());
    while !rest.is_empty() {
        let string = rest.strip_prefix(QUOTES).and_then(|inside| inside.split_once(QUOTES));
        let (row, after) = string.ok_or_else(|| refusal(rest, NOT_ONE_LIST))?;
        rows.push(row);
        rest = after.trim_start_matches(is_between_rows);
    }
    Ok(rows)
}

fn is_between_rows(c: char) -> bool {
    c.is_whitespace() || c == ',' || c == ';'
}
