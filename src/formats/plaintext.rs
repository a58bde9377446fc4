//! Plaintext (`.cells`): `!` comments, then ragged rows of `O` and `.`. Empty lines are dead rows.

use super::{
    BoardFile, Format, drawing,
    error::{ErrorKind, ReadError, WriteError},
    preamble::{CommentPrefixes, Preamble},
    source::{Source, is_blank, is_space},
    write::Output,
};
use crate::board::{Board, PlaneBuilder, Point, Rectangle};

const PREFIXES: CommentPrefixes =
    CommentPrefixes { name: "!Name: ", author: "!Author: ", comment: "!" };

/// The first row starts at 0, 0.
pub(super) fn read(source: &mut Source, preamble: &mut Preamble) -> Result<Board, ReadError> {
    let rule_spec = preamble.rule_spec()?;
    let mut plane = PlaneBuilder::new(preamble.overrides.max_memory);
    source.skip(is_blank)?;
    let mut margin = Some(source.location().column);
    let mut line_of_row_zero = source.location().line - preamble.empty_lines;
    let (mut frames, mut next_row) = (drawing::Frames::default(), 0);
    while !source.has_ended() {
        let location = source.location();
        if source.ahead().starts_with(['!', '#']) {
            source.load_line()?;
            preamble.metadata.add_comment(&source.line()[1..]);
            source.skip_line()?;
            line_of_row_zero += 1;
        } else {
            preamble.metadata.check_indentation(&mut margin, location.column);
            let row = (location.line - line_of_row_zero) as i64;
            if row != next_row {
                frames.end_frame();
            }
            frames.add_row();
            next_row = row + 1;
            read_dot_row(source, &mut plane, Point::new(row, 0), "`O` (alive) or `.` (dead)")?;
        }
        source.skip(is_space)?;
    }
    // In a file that is marked as plaintext, an empty line is surely a dead row.
    if !preamble.has_plaintext_comment && preamble.hints.extension != Some(Format::Cells) {
        frames.warn(&mut preamble.metadata);
    }
    Ok(rule_spec.board(plane.finish()?)?)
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
    drawing::write(out, file.board.as_ref(), window, drawing::Alphabet::Cells)
}

/// Adds this line's cells to `plane`, rightwards from `row`, `col`, and moves to the next line.
pub(super) fn read_dot_row(
    source: &mut Source,
    plane: &mut PlaneBuilder,
    Point { row, mut col }: Point,
    expected: &'static str,
) -> Result<(), ReadError> {
    let is_cell = |byte: u8| (byte == b'.') | (byte == b'O') | (byte == b'*') | (byte == b'o');
    let mut past_cells = false;
    source.read_line(|piece| {
        let length = piece.bytes().position(|byte| !is_cell(byte)).unwrap_or(piece.len());
        let (cells, rest) = piece.split_at(if past_cells { 0 } else { length });
        for (index, cells) in cells.as_bytes().chunks(64).enumerate() {
            let bits = cells.iter().rfold(0, |bits, &cell| bits << 1 | u64::from(cell != b'.'));
            plane.add_bits(row, col, bits).map_err(|error| (index * 64, error.into()))?;
            col = col.saturating_add(cells.len() as i64);
        }
        past_cells |= !rest.is_empty();
        match rest.chars().next().filter(|_| !rest.chars().all(is_blank)) {
            Some(found) => Err((cells.len(), ErrorKind::unexpected_char(found, expected))),
            None => Ok(()),
        }
    })
}
