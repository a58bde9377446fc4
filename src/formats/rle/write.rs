//! Writes RLE, in lines of at most 70 characters that never break inside an item.

use std::io;

use crate::{
    board::{Board, Point, Run},
    formats::{
        BoardFile,
        output::{CommentPrefixes, Output, push_decimal, push_prefix},
        overrides::centred_corner,
        rule_spec,
    },
};

const MAX_LINE_LENGTH: usize = 70;

/// A board with edges is written whole, so the default position puts every cell back.
pub(in crate::formats) fn write(
    out: &mut Output,
    file: &BoardFile<impl AsRef<Board>>,
) -> io::Result<()> {
    let board = file.board.as_ref();
    let window = board.boundary().rectangle().or_else(|| board.bounds());
    let (top, left) = window.map_or((0, 0), |window| (window.top, window.left));
    let (width, height) = window.map_or((0, 0), |window| (window.cols(), window.rows()));
    if file.generation > 0 {
        // On a grid, Golly counts a position from the centre.
        let corner = board.size().map_or(Point::new(top, left), centred_corner);
        out.line(format_args!("#CXRLE Pos={},{} Gen={}", corner.col, corner.row, file.generation))?;
    } else if (top, left) != (0, 0) {
        out.line(format_args!("#CXRLE Pos={left},{top}"))?;
    }
    CommentPrefixes::RLE.write(out, file)?;
    out.line(format_args!("x = {width}, y = {height}, rule = {}", rule_spec::format_rule(board)))?;

    let mut line = LineWrapper::default();
    let (mut cursor_row, mut cursor_col) = (top, left);
    for Run { row, col, len } in board.runs() {
        let text = out.buffer()?;
        if row != cursor_row {
            line.push(text, row.abs_diff(cursor_row), b'$');
            (cursor_row, cursor_col) = (row, left);
        }
        if col != cursor_col {
            line.push(text, col.abs_diff(cursor_col), b'b');
        }
        line.push(text, len, b'o');
        cursor_col = col.wrapping_add_unsigned(len);
    }
    line.push(out.buffer()?, 1, b'!');
    out.line("")
}

#[derive(Default)]
struct LineWrapper {
    length: usize,
}

impl LineWrapper {
    #[inline(always)]
    fn push(&mut self, text: &mut Vec<u8>, count: u64, tag: u8) {
        if count < 10 {
            // Branch-free, because in a random soup the processor cannot predict `count > 1`.
            let has_count = usize::from(count > 1);
            let item = u16::from_le_bytes([b'0' + count as u8, tag]) >> (8 - 8 * has_count);
            self.wrap_if_full(text, 1 + has_count);
            push_prefix(text, &item.to_le_bytes(), 1 + has_count);
        } else {
            self.wrap_if_full(text, count.ilog10() as usize + 2);
            push_decimal(text, count);
            text.push(tag);
        }
    }

    #[inline(always)]
    fn wrap_if_full(&mut self, text: &mut Vec<u8>, length: usize) {
        self.length += length;
        if self.length > MAX_LINE_LENGTH {
            text.push(b'\n');
            self.length = length;
        }
    }
}
