//! Writes RLE, in lines of at most 70 characters that never break inside an item.

use std::io;

use crate::engine::board::{Rectangle, Run};
use crate::storage::formats::notes::Markers;
use crate::storage::formats::output::{Output, push_decimal, push_first};
use crate::storage::formats::{BoardFile, setting};

const LONGEST_LINE: usize = 70;

/// A board with edges is written whole, so the default position puts every cell back.
pub(in crate::storage::formats) fn write(out: &mut Output, file: &BoardFile) -> io::Result<()> {
    let board = &file.board;
    let window = board.size().map(|size| Rectangle::at(0, 0, size)).or_else(|| board.bounds());
    let (top, left) = window.map_or((0, 0), |window| (window.top, window.left));
    let (width, height) = window.map_or((0, 0), |window| (window.cols(), window.rows()));
    if (top, left) != (0, 0) {
        out.line(format_args!("#CXRLE Pos={left},{top}"))?;
    }
    Markers::RLE.write(out, file)?;
    out.line(format_args!("x = {width}, y = {height}, rule = {}", setting::spell(board)))?;

    let mut line = Line::default();
    let (mut pen_row, mut pen_col) = (top, left);
    for Run { row, col, len } in board.runs() {
        let text = out.buffer()?;
        if row != pen_row {
            line.push(text, row.abs_diff(pen_row), b'$');
            (pen_row, pen_col) = (row, left);
        }
        if col != pen_col {
            line.push(text, col.abs_diff(pen_col), b'b');
        }
        line.push(text, len, b'o');
        pen_col = col.wrapping_add_unsigned(len);
    }
    line.push(out.buffer()?, 1, b'!');
    out.line("")
}

#[derive(Default)]
struct Line {
    length: usize,
}

impl Line {
    #[inline(always)]
    fn push(&mut self, text: &mut Vec<u8>, count: u64, tag: u8) {
        if count < 10 {
            // No branch on whether the count is written: in a soup that is a coin toss.
            let has_count = usize::from(count > 1);
            let item = u16::from_le_bytes([b'0' + count as u8, tag]) >> (8 - 8 * has_count);
            self.make_room(text, 1 + has_count);
            push_first(text, &item.to_le_bytes(), 1 + has_count);
        } else {
            self.make_room(text, count.ilog10() as usize + 2);
            push_decimal(text, count);
            text.push(tag);
        }
    }

    #[inline(always)]
    fn make_room(&mut self, text: &mut Vec<u8>, length: usize) {
        self.length += length;
        if self.length > LONGEST_LINE {
            text.push(b'\n');
            self.length = length;
        }
    }
}
