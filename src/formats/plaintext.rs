//! Plaintext (`.cells`): `!` comments, then ragged rows of `O` and `.`. Empty lines are dead rows.

use super::{
    board_file::BoardFile,
    error::{ReadError, WriteError, fault, unexpected},
    format::Format,
    header::Header,
    output::{CommentPrefixes, Output},
    overrides::Overrides,
    rows::{self, Alphabet},
    scan::{offset_in, trim},
};
use crate::board::{Board, PlaneBuilder, Point, Rectangle};

const PREFIXES: CommentPrefixes =
    CommentPrefixes { name: "!Name: ", author: "!Author: ", comment: "!" };

/// The first row starts at 0, 0.
pub(super) fn read(text: &str, overrides: &Overrides) -> Result<BoardFile, ReadError> {
    let (mut header, mut margin) = (Header::default(), None);
    let cells = header.read_comments(text)?;
    let rule_spec = header.rule_spec(overrides)?;
    let above = text[..offset_in(text, cells)].lines().rev();
    let mut row = above.take_while(|line| trim(line).is_empty()).count() as i64;
    let mut plane = PlaneBuilder::new(overrides.max_memory);
    for line in cells.lines() {
        if let Some(comment) = trim(line).strip_prefix(['!', '#']) {
            header.notes.add_comment(comment);
            continue;
        } else if !trim(line).is_empty() {
            header.notes.check_indentation(&mut margin, line);
            read_row(line, &mut plane, Point::new(row, 0), "`O` (alive) or `.` (dead)")?;
        }
        row += 1;
    }
    Ok(header.into_file(rule_spec.board(plane.finish()?)?, Format::Cells, overrides))
}

pub(super) fn write(
    out: &mut Output,
    file: &BoardFile<impl AsRef<Board>>,
    window: Rectangle,
) -> Result<(), WriteError> {
    PREFIXES.write(out, file)?;
    // Without a comment, rows with no `O` near the top would read as a grid of stars.
    if file.name.is_none() && file.comments.is_empty() {
        out.line("!Name:")?;
    }
    rows::write(out, file.board.as_ref(), window, Alphabet::Cells)
}

/// Whether `line` has nothing but the cells of plaintext or of Life 1.05.
pub(super) fn is_row(line: &str) -> bool {
    trim(line).chars().all(is_cell)
}

fn is_cell(c: char) -> bool {
    matches!(c, '.' | 'O' | 'o' | '*')
}

/// Adds the cells of `line` to `plane`, rightwards from `row`, `col`.
pub(super) fn read_row(
    line: &str,
    plane: &mut PlaneBuilder,
    Point { row, mut col }: Point,
    expected: &'static str,
) -> Result<(), ReadError> {
    let line = trim(line);
    if let Some(other) = line.matches(|c| !is_cell(c)).next() {
        return Err(unexpected(other, expected));
    }
    for cells in line.as_bytes().chunks(64) {
        let bits = cells.iter().rfold(0, |bits, &cell| bits << 1 | u64::from(cell != b'.'));
        plane.add_bits(row, col, bits).map_err(|error| fault(line, error))?;
        col = col.saturating_add(cells.len() as i64);
    }
    Ok(())
}
