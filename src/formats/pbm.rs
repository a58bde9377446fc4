//! Plain PBM, the text form of a bitmap: `P1`, the width, the height, and a 1 for each live cell.
//! Line ends mean nothing in it.

use super::{
    error::{ErrorKind, ReadError},
    source::{Source, is_space},
};
use crate::board::{Board, Grid, Rule, Size};

const SIGNATURE: &str = "P1";

/// Whether `text` starts a bitmap, and not some other grid with the title `P1`.
pub(super) fn starts(text: &str) -> bool {
    let is_numbers = |line: &str| {
        line.chars().take_while(|&c| c != '#').all(|c| c.is_ascii_digit() || is_space(c))
    };
    let rest = text.trim_start_matches(is_space).strip_prefix(SIGNATURE);
    rest.is_some_and(|rest| rest.starts_with(is_space) && rest.lines().take(5).all(is_numbers))
}

pub(super) fn read(source: &mut Source) -> Result<Board, ReadError> {
    source.skip(is_space)?;
    let start = source.location();
    source.skip(|c| SIGNATURE.contains(c))?;
    let (cols, rows) = (read_number(source)?, read_number(source)?);
    let size = Size::new(rows, cols).map_err(|error| start.error(error))?;
    let mut grid = Grid::new(size)?;
    let mut places = (0..size.rows()).flat_map(|row| (0..size.cols()).map(move |col| (row, col)));
    while skip_to_content(source)? {
        let text = source.ahead().split('#').next().unwrap_or_default();
        for (offset, c) in text.char_indices().filter(|&(_, c)| !is_space(c)) {
            let expected = match (c, places.next()) {
                ('0' | '1', Some((row, col))) => {
                    grid.set(row, col, c == '1');
                    continue;
                }
                (_, Some(_)) => "`1` (alive) or `0` (dead)",
                (_, None) => "nothing after the bitmap's last cell",
            };
            return Err(source.location_at(offset).error(ErrorKind::unexpected_char(c, expected)));
        }
        source.advance(text.len())?;
    }
    match places.next() {
        Some(_) => {
            Err(source.unexpected(source.ahead(), "as many cells as the bitmap's size says"))
        }
        None => Ok(Board::bounded(grid, false, Rule::LIFE)),
    }
}

fn read_number(source: &mut Source) -> Result<u64, ReadError> {
    skip_to_content(source)?;
    let word = source.ahead().split(|c| is_space(c) || c == '#').next().unwrap_or_default();
    let number =
        word.parse().map_err(|_| source.unexpected(word, "the bitmap's width and height"))?;
    source.advance(word.len())?;
    Ok(number)
}

/// Moves past blank space and comments, and says whether anything follows.
fn skip_to_content(source: &mut Source) -> Result<bool, ReadError> {
    loop {
        source.skip(is_space)?;
        if !source.ahead().starts_with('#') {
            return Ok(!source.has_ended());
        }
        source.skip_line()?;
    }
}
