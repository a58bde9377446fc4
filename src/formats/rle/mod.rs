//! Run-length encoding: a header such as `x = 3, y = 3, rule = B3/S23`, then items such as
//! `bo$2bo$3o!`. An item is an optional count and a tag: `b` dead, `o` alive, `$` the next row.

mod block;
mod builder;
mod header;
mod items;
mod write;

use self::{builder::BoardBuilder, header::Header};
use super::{
    error::ReadError,
    overrides::centred_corner,
    preamble::Preamble,
    source::{Source, is_space},
};
use crate::board::{Board, Edges, Point, Size};
pub(super) use header::is_header;
pub(super) use write::write;

pub(super) fn read(source: &mut Source, preamble: &mut Preamble) -> Result<Board, ReadError> {
    let header = Header::read(source, preamble)?;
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
fn start_on_grid(size: Size, position: Option<Point>, Header { width, height }: Header) -> Point {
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
