//! Plaintext (`.cells`): `!` comments, then ragged rows of `O` and `.`. An empty line is a dead row.

use super::fault::{ReadError, WriteError};
use super::notes::Markers;
use super::output::Output;
use super::preamble::Preamble;
use super::source::{Source, is_blank, is_space};
use super::{BoardFile, Overrides, grid, picture};
use crate::engine::board::{Board, PlaneBuilder, Rectangle};

static SPELLINGS: [[u8; 8]; 256] = grid::spellings(b'.', b'O');
const MARKERS: Markers = Markers { name: "!Name: ", author: "!Author: ", comment: "!" };

/// The first row starts at 0, 0.
pub(super) fn read(
    source: &mut Source,
    preamble: &mut Preamble,
    overrides: &Overrides,
) -> Result<Board, ReadError> {
    let setting = preamble.setting(overrides)?;
    let mut plane = PlaneBuilder::new(overrides.max_memory);
    source.skip(is_blank)?;
    let mut margin = Some(source.place().column);
    let mut line_of_row_zero = source.place().line - preamble.empty_lines;
    while !source.has_ended() {
        let place = source.place();
        if source.ahead().starts_with(['!', '#']) {
            preamble.notes.add_comment(&source.line()[1..]);
            source.skip_line()?;
            line_of_row_zero += 1;
        } else {
            preamble.notes.check_indentation(&mut margin, place.column);
            let row = (place.line - line_of_row_zero) as i64;
            picture::read_row(source, &mut plane, (row, 0), "`O` (alive) or `.` (dead)")?;
        }
        source.skip(is_space)?;
    }
    Ok(setting.board(plane.finish()?)?)
}

pub(super) fn write(
    out: &mut Output,
    file: &BoardFile,
    window: Rectangle,
) -> Result<(), WriteError> {
    MARKERS.write(out, file)?;
    // Without a comment, rows with no `O` near the top would read as a grid of stars.
    if file.name.is_none() && file.comments.is_empty() {
        out.line("!Name:")?;
    }
    grid::write_window(out, &file.board, window, &SPELLINGS)
}
