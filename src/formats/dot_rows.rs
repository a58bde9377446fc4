//! Reads rows of `.` and `O` or `*`, which the plaintext and Life 1.05 formats share.

use super::{
    error::{ErrorKind, ReadError},
    source::{Source, is_blank},
};
use crate::board::{PlaneBuilder, Point};

/// Adds this line's cells to `plane`, rightwards from `row`, `col`, and moves to the next line.
pub(super) fn read_row(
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
