//! Reads a board that a person has typed: a drawing in two symbols, or a list of pairs.
//!
//! Every line is accounted for, or the file is refused with that line and the cause. The grammar is
//! under "Drawings" in `docs/formats.md`. The passes below follow it in order, and each works on
//! slices of the one text, so an error can always show where it is.

mod cells;
mod edges;
mod example;
mod frame;
mod lines;
mod lists;
mod pairs;
mod pbm;
mod size;
mod symbols;
mod table;
#[cfg(test)]
mod tests;
mod text;

use std::borrow::Cow;

use dialoguer::console::strip_ansi_codes;

use self::{cells::Spacing, edges::Drawing, symbols::Legend, text::Parts};
use super::{
    board_file::BoardFile,
    error::{ErrorKind, ReadError, fault, refusal},
    format::Format,
    header::Header,
    hints::Hints,
    overrides::Overrides,
    scan::{find, offset_in},
};
pub(crate) use example::FileLayout;
pub(super) use size::is_size;

/// These would pass for comments.
const SPREADSHEET_ERRORS: [&str; 6] = ["#REF!", "#DIV/0!", "#NAME?", "#VALUE!", "#N/A", "#NUM!"];

/// Reads `board`, which is all of `file` or what its Markdown fence holds.
pub(super) fn read(
    file: &str,
    board: &str,
    hints: &Hints,
    overrides: &Overrides,
) -> Result<BoardFile, ReadError> {
    let Cow::Owned(plain) = as_shown(board) else {
        return read_plain(file, board, hints, overrides);
    };
    let start = offset_in(file, board);
    let file = [&file[..start], &plain].concat();
    read_plain(&file, &file[start..], hints, overrides).map_err(|error| error.located_in(&file))
}

/// `text` without colour codes and invisible characters, and with ordinary spaces.
fn as_shown(text: &str) -> Cow<'_, str> {
    const INVISIBLE: [char; 3] = ['\u{200b}', '\u{feff}', '\u{fe0f}'];
    let is_odd_space = |c: char| c.is_whitespace() && !c.is_ascii();
    if text.is_ascii() && find(text, "\x1b").is_none() {
        return text.into();
    }
    strip_ansi_codes(text).replace(INVISIBLE, "").replace(is_odd_space, " ").into()
}

fn read_plain(
    file: &str,
    board: &str,
    hints: &Hints,
    overrides: &Overrides,
) -> Result<BoardFile, ReadError> {
    if let Some(at) = find(board, "\0") {
        return Err(fault(&board[at..], ErrorKind::NotText));
    }
    if let Some(at) = first_spreadsheet_error(board) {
        return Err(refusal(&board[at..], "a spreadsheet's error stands in place of a cell"));
    }
    let mut header = Header::default();
    let (mut board, format) = if pbm::is_bitmap(board) {
        (pbm::read(header.read_comments(board)?, hints)?, Format::Binary)
    } else {
        let mut parts = text::take_apart(board, &mut header)?;
        lists::unwrap(file, &mut parts.body)?;
        if pairs::are_meant(&parts.body, hints) {
            return pairs::read(file, parts, header, hints, overrides);
        }
        let drawing = take_drawing(file, parts, &mut header, hints)?;
        let board = edges::build(&drawing, hints, overrides, &mut header.notes)?;
        let has_edges = board.size().is_some();
        (board, if has_edges { drawing.legend.nearest_format() } else { Format::Cells })
    };
    // A drawing has its own edges, so its `#R` line gives only the rule.
    if header.rule.is_some() {
        board.set_rule(header.rule_spec(overrides)?.rule);
    }
    Ok(header.into_file(board, format, overrides))
}

fn first_spreadsheet_error(text: &str) -> Option<usize> {
    find(text, "#")?;
    SPREADSHEET_ERRORS.iter().filter_map(|error| find(text, error)).min()
}

fn take_drawing<'a>(
    file: &str,
    parts: Parts<'a>,
    header: &mut Header,
    hints: &Hints,
) -> Result<Drawing<'a>, ReadError> {
    let Parts { titles, possible_rows, numbers, body: mut rows } = parts;
    let size = size::take(&titles, &numbers, &mut rows)?;
    frame::remove_labels(&mut rows, &mut header.notes);
    frame::remove_box(&mut rows);
    let spacing = Spacing::of(&rows, size.as_ref().map(|size| size.rows_and_cols().1));
    frame::remove_empty_lines(&mut rows, spacing, hints)?;
    let legend = Legend::of(&rows, spacing, hints.alive.as_deref(), &mut header.notes)?;
    text::check_possible_rows(&possible_rows, &rows)?;
    text::account_for_titles(file, &titles, &rows, &mut header.notes)?;
    Ok(Drawing { size, rows, spacing, legend })
}
