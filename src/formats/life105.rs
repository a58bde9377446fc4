//! Life 1.05: blocks of `*` and `.`, each placed by a `#P x y` line. Empty lines are ignored.

use std::io;

use super::{
    board_file::BoardFile,
    error::ReadError,
    format::Format,
    header::Header,
    output::{CommentPrefixes, Output},
    overrides::Overrides,
    plaintext,
    scan::trim,
};
use crate::board::{Board, PlaneBuilder, Point, Rule, Run};

const PREFIXES: CommentPrefixes =
    CommentPrefixes { name: "#D Name: ", author: "#D Author: ", comment: "#D " };
/// The format's longest line.
const BLOCK_WIDTH: u64 = 80;
/// A longer gap starts a new block.
const MAX_EMPTY_ROWS: u64 = 8;

pub(super) fn read(text: &str, overrides: &Overrides) -> Result<BoardFile, ReadError> {
    let (mut header, mut margin) = (Header::default(), None);
    let mut plane = PlaneBuilder::new(overrides.max_memory);
    for line in text.lines().filter(|line| !trim(line).is_empty()) {
        if !header.read_comment(line)? {
            header.notes.check_indentation(&mut margin, line);
            let start = header.block.unwrap_or_default();
            plaintext::read_row(line, &mut plane, start, "`*` (alive) or `.` (dead)")?;
            header.block = Some(start + Point::new(1, 0));
        }
    }
    let board = header.rule_spec(overrides)?.board(plane.finish()?)?;
    Ok(header.into_file(board, Format::Life105, overrides))
}

pub(super) fn write(out: &mut Output, file: &BoardFile<impl AsRef<Board>>) -> io::Result<()> {
    out.line("#Life 1.05")?;
    PREFIXES.write(out, file)?;
    rule_line(file.board.as_ref().rule()).map_or(Ok(()), |line| out.line(line))?;
    let Some(bounds) = file.board.as_ref().bounds() else { return Ok(()) };
    let mut cursor = None;
    for Run { row, mut col, mut len } in file.board.as_ref().runs() {
        while len > 0 {
            let indent = col.abs_diff(bounds.left) % BLOCK_WIDTH;
            let part = len.min(BLOCK_WIDTH - indent);
            let written = move_to(out, cursor, row, col - indent as i64)?;
            let text = out.buffer()?;
            text.resize(text.len() + (indent - written) as usize, b'.');
            text.resize(text.len() + part as usize, b'*');
            cursor = Some(Cursor { row, left: col - indent as i64, written: indent + part });
            (col, len) = (col + part as i64, len - part);
        }
    }
    out.line("")
}

/// The line being written: its row, its block's first column, and its length so far.
#[derive(Clone, Copy)]
struct Cursor {
    row: i64,
    left: i64,
    written: u64,
}

/// Starts the line for `row` of the block at `left`, if need be, and returns its length so far.
fn move_to(out: &mut Output, cursor: Option<Cursor>, row: i64, left: i64) -> io::Result<u64> {
    match cursor {
        Some(cursor) if (cursor.row, cursor.left) == (row, left) => return Ok(cursor.written),
        Some(cursor) if cursor.left == left && row.abs_diff(cursor.row) <= MAX_EMPTY_ROWS + 1 => {
            out.line("")?;
            (cursor.row + 1..row).try_for_each(|_| out.line("."))?;
        }
        Some(_) => out.line(format_args!("\n#P {left} {row}"))?,
        None => out.line(format_args!("#P {left} {row}"))?,
    }
    Ok(0)
}

/// `#N` is the normal rule. `#R` has survival first, and holds only Life-like rules. One with B0 is
/// left out too: it needs edges, which this format lacks, so the file would not open.
pub(super) fn rule_line(rule: Rule) -> Option<String> {
    let counts = rule.counts().filter(|_| !rule.has_b0())?;
    Some(match rule {
        Rule::LIFE => "#N".into(),
        _ => format!("#R {}/{}", counts.digits(true), counts.digits(false)),
    })
}
