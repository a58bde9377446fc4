//! Plain PBM, the text form of a bitmap: `P1`, the width, the height, and a 1 for each live cell.
//! Line ends mean nothing in it.

use super::{
    drawing::sample,
    error::{ErrorKind, ReadError},
    preamble::Preamble,
    source::{Source, is_space},
};
use crate::board::{Board, Grid, Rule, Size};

const SIGNATURE: &str = "P1";

/// Whether `text` starts a bitmap, and not some other grid with the title `P1`.
pub(super) fn starts(text: &str) -> bool {
    let lines = sample(text).lines().map(|line| line.split('#').next().unwrap_or(line));
    let mut words = lines.flat_map(str::split_whitespace);
    text.trim_start_matches(is_space).starts_with(SIGNATURE)
        && words.next() == Some(SIGNATURE)
        && words.take(3).filter(|word| word.bytes().all(|byte| byte.is_ascii_digit())).count() == 3
}

/// Whatever follows the last cell is skipped, as the format allows.
pub(super) fn read(source: &mut Source, preamble: &mut Preamble) -> Result<Board, ReadError> {
    source.skip(is_space)?;
    let start = source.location();
    source.skip(|c| SIGNATURE.contains(c))?;
    let (cols, rows) = (read_number(source)?, read_number(source)?);
    let size = Size::new(rows, cols).map_err(|error| start.error(error))?;
    let mut grid = Grid::new(size)?;
    let alive = if preamble.hints.alive.as_deref() == Some("0") { '0' } else { '1' };
    if preamble.hints.from.is_some()
        || preamble.hints.alive.as_ref().is_some_and(|it| *it != alive.to_string())
    {
        preamble.metadata.warn("this is plain PBM, so no --from or --alive applies but --alive 0");
    }
    let places = (0..size.rows()).flat_map(|row| (0..size.cols()).map(move |col| (row, col)));
    let mut places = places.peekable();
    while places.peek().is_some() {
        if !skip_to_content(source)? {
            return Err(
                source.unexpected(source.ahead(), "as many cells as the bitmap's size says")
            );
        }
        let text = source.ahead().split('#').next().unwrap_or_default();
        let marks = text.char_indices().filter(|&(_, c)| !is_space(c));
        for ((offset, c), (row, col)) in marks.zip(&mut places) {
            if !matches!(c, '0' | '1') {
                let kind = ErrorKind::unexpected_char(c, "`1` (alive) or `0` (dead)");
                return Err(source.location_at(offset).error(kind));
            }
            grid.set(row, col, c == alive);
        }
        source.advance(text.len())?;
    }
    Ok(Board::bounded(grid, false, Rule::LIFE))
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
