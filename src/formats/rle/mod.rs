//! Run-length encoding: a header such as `x = 3, y = 3, rule = B3/S23`, then items such as
//! `bo$2bo$3o!`. An item is an optional count and a tag: `b` dead, `o` alive, `$` the next row.

mod block;
mod builder;
mod items;
mod write;

use self::builder::BoardBuilder;
use super::{
    board_file::BoardFile,
    error::{ReadError, unexpected},
    format::Format,
    header::Header,
    overrides::{Overrides, centred_corner},
    scan::{first_line, is_space, line_number, other_lines, trim},
};
use crate::board::{Edges, Point, Size};
pub(super) use write::write;

const MAX_TITLES: usize = 20;

pub(super) fn read(text: &str, overrides: &Overrides) -> Result<BoardFile, ReadError> {
    let (mut header, mut claimed) = (Header::default(), ClaimedSize::default());
    let mut rest = if has_header(text) {
        header.read_until(text, is_header)?
    } else {
        header.read_comments(text)?
    };
    loop {
        let (line, below) = first_line(rest);
        if is_header(line) {
            claimed.read_line(line, &mut header)?;
        } else if trim(line).starts_with('#') {
            header.read_comment(line)?;
        } else if rest.is_empty() || !trim(line).is_empty() {
            break;
        }
        rest = below;
    }
    let rule_spec = header.rule_spec(overrides)?;
    let mut builder = match rule_spec.boundary.size() {
        Some(size) => BoardBuilder::on_grid(size, start_on_grid(size, header.position, claimed))?,
        None => BoardBuilder::on_plane(header.position.unwrap_or_default(), overrides.max_memory),
    };
    let after = items::read(rest, &mut builder, rule_spec.states, &mut header.notes)?;
    if let Some(second) = after.lines().find(|line| is_header(line) || is_whole_pattern(line)) {
        let line = line_number(text, second);
        header.notes.warn(&format!("a second pattern, at line {line}, was not read"));
    }
    let board = builder.finish(rule_spec.boundary.edges() == Edges::Wrap, rule_spec.rule)?;
    Ok(header.into_file(board, Format::Rle, overrides))
}

/// Where the first cell goes, from the grid's top left. Like Golly, centres a pattern that fits.
fn start_on_grid(
    size: Size,
    position: Option<Point>,
    ClaimedSize { width, height }: ClaimedSize,
) -> Point {
    let corner = centred_corner(size);
    let fits =
        (1..=size.rows() as i64).contains(&height) && (1..=size.cols() as i64).contains(&width);
    let centred = if fits { Point::new(-(height / 2), -(width / 2)) } else { corner };
    position.unwrap_or(centred) - corner
}

/// Whether a header comes before the first cells, with at most a few titles above it.
pub(super) fn has_header(text: &str) -> bool {
    let mut lines = other_lines(text).take(MAX_TITLES);
    lines.find(|line| is_header(line) || is_cells(line)).is_some_and(is_header)
}

/// A title such as `bob` could be items too, but has no count and no end of a row.
fn is_cells(line: &str) -> bool {
    may_be_items(line) && line.contains(|c: char| c == '$' || c.is_ascii_digit())
}

/// Whether `line` has a tag, and is mostly items. A slip among them is then reported as one.
pub(super) fn may_be_items(line: &str) -> bool {
    let items = line.split('!').next().unwrap_or(line);
    let visible = items.chars().filter(|&c| !is_space(c)).count();
    let known = items.chars().filter(|&c| c.is_ascii_digit() || "bo$.Axyz".contains(c)).count();
    items.contains(['b', 'o', 'A', '$']) && 3 * known > 2 * visible
}

fn is_whole_pattern(line: &str) -> bool {
    may_be_items(line) && line.contains('$') && line.contains('!')
}

/// The size that a file claims. It is only a hint, and 0 where there is none.
#[derive(Debug, Clone, Copy, Default)]
struct ClaimedSize {
    width: i64,
    height: i64,
}

impl ClaimedSize {
    /// The rule goes into `header`.
    fn read_line<'a>(&mut self, line: &'a str, header: &mut Header<'a>) -> Result<(), ReadError> {
        const EXPECTED: &str = "a header such as `x = 3, y = 1, rule = B3/S23`";
        let mut rest = trim(line);
        while !rest.is_empty() && !rest.starts_with('#') {
            let (key, value) = key_value(rest).ok_or_else(|| unexpected(rest, EXPECTED))?;
            let (value, after) = value.split_at(value_length(key, value));
            match &key.to_ascii_lowercase()[..] {
                "rule" if trim(value).is_empty() => {}
                "rule" => header.rule = Some(trim(value.trim_end_matches(','))),
                _ if value.is_empty() => return Err(unexpected(rest, EXPECTED)),
                "x" => self.width = value.parse().unwrap_or(0),
                "y" => self.height = value.parse().unwrap_or(0),
                _ => {}
            }
            rest = after.trim_start_matches(|c| matches!(c, ',' | ';') || is_space(c));
        }
        Ok(())
    }
}

pub(super) fn is_header(line: &str) -> bool {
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
