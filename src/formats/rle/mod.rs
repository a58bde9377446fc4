//! Run-length encoding: a header such as `x = 3, y = 3, rule = B3/S23`, then items such as
//! `bo$2bo$3o!`. An item is an optional count and a tag: `b` dead, `o` alive, `$` the next row.

mod block;
mod items;
mod write;

use super::{
    error::{ErrorKind, ReadError},
    overrides::centred_corner,
    preamble::Preamble,
    source::{Source, is_space, trim},
};
use crate::board::{Board, Edges, Grid, PlaneBuilder, Point, Rule, Size};
pub(super) use write::write;

pub(super) fn read(source: &mut Source, preamble: &mut Preamble) -> Result<Board, ReadError> {
    let header = RleHeader::read(source, preamble)?;
    let rule_spec = preamble.rule_spec()?;
    let (position, max_memory) = (preamble.position, preamble.overrides.max_memory);
    let mut builder = match rule_spec.boundary.size() {
        Some(size) => BoardBuilder::on_grid(size, start_on_grid(size, position, header))?,
        None => BoardBuilder::on_plane(position.unwrap_or_default(), max_memory),
    };
    items::read(source, &mut builder, rule_spec.states, &mut preamble.metadata)?;
    Ok(builder.finish(rule_spec.boundary.edges() == Edges::Wrap, rule_spec.rule)?)
}

/// Where the first cell goes, from the grid's top left. Like Golly, centres a pattern that fits.
fn start_on_grid(
    size: Size,
    position: Option<Point>,
    RleHeader { width, height }: RleHeader,
) -> Point {
    let corner = centred_corner(size);
    let fits =
        (1..=size.rows() as i64).contains(&height) && (1..=size.cols() as i64).contains(&width);
    let centred = if fits { Point::new(-(height / 2), -(width / 2)) } else { corner };
    position.unwrap_or(centred) - corner
}

/// Whether `line` opens a pattern that has no header, and is not a title or a mistyped grid.
pub(super) fn is_headerless_rle(line: &str, has_rle_extension: bool) -> bool {
    let (items, has_end) = line.split_once('!').map_or((line, false), |(items, _)| (items, true));
    let count = |is_counted: fn(char) -> bool| items.chars().filter(|&c| is_counted(c)).count();
    let non_spaces = count(|c| !is_space(c));
    let known = count(|c| c.is_ascii_digit() || "bo$.Axyz".contains(c));
    let has_tags = items.contains(['b', 'o', 'A', '$']);
    if has_tags && (has_end || items.contains('$')) {
        return 3 * known > 2 * non_spaces;
    }
    let has_counts = items.contains(|c: char| c.is_ascii_digit());
    let is_mostly_bits = 2 * count(|c| matches!(c, '0' | '1')) > non_spaces;
    has_tags
        && known == non_spaces
        && !is_mostly_bits
        && (has_rle_extension || has_counts || items.contains('b'))
}

/// The size that a file claims. It is only a hint, and 0 where there is none.
#[derive(Debug, Clone, Copy, Default)]
struct RleHeader {
    width: i64,
    height: i64,
}

impl RleHeader {
    /// Reads up to the cells, leaving the rule in `preamble`.
    fn read(source: &mut Source, preamble: &mut Preamble) -> Result<Self, ReadError> {
        let mut header = Self::default();
        while preamble.skip_to_content(source)? && is_header(source.line()) {
            header.read_line(source, preamble)?;
            source.skip_line()?;
        }
        Ok(header)
    }

    fn read_line(&mut self, source: &Source, preamble: &mut Preamble) -> Result<(), ReadError> {
        const EXPECTED: &str = "a header such as `x = 3, y = 1, rule = B3/S23`";
        let mut rest = trim(source.line());
        while !rest.is_empty() && !rest.starts_with('#') {
            let (key, value) = key_value(rest).ok_or_else(|| source.unexpected(rest, EXPECTED))?;
            let (value, after) = value.split_at(value_length(key, value));
            match &key.to_ascii_lowercase()[..] {
                "rule" if trim(value).is_empty() => {}
                "rule" => preamble.set_rule(source, trim(value.trim_end_matches(','))),
                _ if value.is_empty() => return Err(source.unexpected(rest, EXPECTED)),
                "x" => self.width = value.parse().unwrap_or(0),
                "y" => self.height = value.parse().unwrap_or(0),
                _ => {}
            }
            rest = after.trim_start_matches(|c| matches!(c, ',' | ';') || is_space(c));
        }
        Ok(())
    }
}

pub(in crate::formats) fn is_header(line: &str) -> bool {
    let is_known =
        |key: &str| ["x", "y", "rule"].iter().any(|known| key.eq_ignore_ascii_case(known));
    key_value(line).is_some_and(|(key, _)| is_known(key))
}

/// The `key` of `key = ...` at the start of `text`, and all that follows the sign.
fn key_value(text: &str) -> Option<(&str, &str)> {
    let text = text.trim_start_matches(is_space);
    let (key, rest) = text.split_at(text.find(|c: char| !c.is_ascii_alphabetic())?);
    let value = rest.trim_start_matches(is_space).strip_prefix('=')?;
    (!key.is_empty()).then_some((key, value.trim_start_matches(is_space)))
}

/// A rule may hold commas, so it runs up to the next `key =`. Any other value is a number.
fn value_length(key: &str, text: &str) -> usize {
    let end = if key.eq_ignore_ascii_case("rule") {
        let mut ends = text.match_indices([',', '#']);
        ends.find(|&(at, mark)| mark == "#" || key_value(&text[at + 1..]).is_some())
            .map(|(at, _)| at)
    } else {
        text.find(|c: char| !c.is_ascii_digit() && c != '-')
    };
    end.unwrap_or(text.len())
}

struct BoardBuilder {
    target: Target,
    /// The column at which every row starts.
    start_col: i64,
    row: i64,
    col: i64,
}

enum Target {
    Grid(Grid),
    Plane(Box<PlaneBuilder>),
}

impl BoardBuilder {
    fn on_grid(size: Size, Point { row, col }: Point) -> Result<Self, ErrorKind> {
        Ok(Self { target: Target::Grid(Grid::new(size)?), start_col: col, row, col })
    }

    fn on_plane(Point { row, col }: Point, max_memory: u64) -> Self {
        let target = Target::Plane(Box::new(PlaneBuilder::new(max_memory)));
        Self { target, start_col: col, row, col }
    }

    fn move_down(&mut self, rows: u64) {
        (self.row, self.col) = (self.row.saturating_add_unsigned(rows), self.start_col);
    }

    /// Adds `count` cells, all alive or all dead.
    #[inline]
    fn add_run(&mut self, alive: bool, count: u64) -> Result<(), ErrorKind> {
        match &mut self.target {
            _ if !alive => {}
            Target::Plane(plane) => plane.add_run(self.row, self.col, count)?,
            Target::Grid(grid) => {
                let size = grid.size();
                let Some((words, col)) = row_words_if_inside(grid, self.row, self.col, count)
                else {
                    return Err(ErrorKind::OutsideGrid(size));
                };
                for start in (0..count as usize).step_by(64) {
                    let length = (count as usize - start).min(64);
                    set_bits(words, col + start, u64::MAX >> (64 - length));
                }
            }
        }
        self.col = self.col.saturating_add_unsigned(count);
        Ok(())
    }

    /// Adds `count` cells, alive for each set bit. Returns false if some would be off the grid.
    #[inline(always)]
    fn try_add_bits(&mut self, bits: u64, count: u64) -> Result<bool, ErrorKind> {
        match &mut self.target {
            Target::Plane(plane) => plane.add_bits(self.row, self.col, bits)?,
            Target::Grid(grid) => {
                match row_words_if_inside(grid, self.row, self.col, count.max(1)) {
                    Some((words, col)) => set_bits(words, col, bits),
                    None => return Ok(false),
                }
            }
        }
        self.col = self.col.saturating_add_unsigned(count);
        Ok(true)
    }

    fn finish(self, wraps: bool, rule: Rule) -> Result<Board, ErrorKind> {
        Ok(match self.target {
            Target::Grid(grid) => Board::bounded(grid, wraps, rule),
            Target::Plane(plane) => Board::plane(plane.finish()?, rule),
        })
    }
}

/// The words of `row`, and `col`, if `count` cells from there are all on the grid.
#[inline]
fn row_words_if_inside(
    grid: &mut Grid,
    row: i64,
    col: i64,
    count: u64,
) -> Option<(&mut [u64], usize)> {
    let (row, col) = (usize::try_from(row).ok()?, usize::try_from(col).ok()?);
    let room = grid.size().cols().checked_sub(col)?;
    (row < grid.size().rows() && count <= room as u64).then(|| (grid.row_mut(row), col))
}

#[inline]
fn set_bits(words: &mut [u64], col: usize, bits: u64) {
    let spread = u128::from(bits) << (col % 64);
    words[col / 64] |= spread as u64;
    if let Some(next) = words.get_mut(col / 64 + 1) {
        *next |= (spread >> 64) as u64;
    }
}
