//! Life 1.06: an `x y` pair for each live cell, in any order.

use std::io;

use super::{
    error::{ErrorKind, ReadError},
    pairs,
    preamble::Preamble,
    source::{Source, parse_point, trim},
    write::{Output, push_decimal},
};
use crate::board::{Board, PlaneBuilder, Point};

pub(super) fn read(source: &mut Source, preamble: &mut Preamble) -> Result<Board, ReadError> {
    const EXPECTED: &str = "a cell's x and y, such as `-1 2`";
    let mut plane = PlaneBuilder::new(preamble.overrides.max_memory);
    while preamble.skip_to_content(source)? {
        let mut add = |source: &Source, cell: Point| {
            let cell =
                if preamble.hints.is_row_first { Point::new(cell.col, cell.row) } else { cell };
            plane.add_run(cell.row, cell.col, 1).map_err(|error| source.location().error(error))
        };
        if let Some(cell) = parse_point(source.line()) {
            add(source, cell)?;
        } else if !source.load_line()? {
            return Err(source.location().error(ErrorKind::LineTooLong));
        } else {
            let line = source.line();
            let cells =
                pairs::on_line(line).ok_or_else(|| source.unexpected(trim(line), EXPECTED))?;
            cells.into_iter().try_for_each(|cell| add(source, cell))?;
        }
        source.skip_line()?;
    }
    Ok(preamble.rule_spec()?.board(plane.finish()?)?)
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
