//! Says which of the Life community's formats a text is in: by `--from`, then by a signature, and
//! then by the extension. Any other text is a drawing or a list of pairs.

use super::{
    drawing,
    error::{ErrorKind, ReadError, fault},
    format::Format,
    header::{life_version, mcell_error},
    hints::Hints,
    life106::parse_pair,
    macrocell, plaintext, rle,
    scan::{comments_at_top, find, other_lines, parse_point, trim},
};

/// `None` means a drawing or pairs.
pub(super) fn detect(text: &str, hints: &Hints) -> Result<Option<Format>, ReadError> {
    if comments_at_top(text).any(|line| line.starts_with("#MCell")) {
        return Err(mcell_error(text));
    }
    let first = other_lines(text).next().unwrap_or(text);
    let Some(from) = hints.from else {
        return Ok(by_signature(text).or(hints.extension.filter(|&it| can_start(it, first))));
    };
    if can_start(from, first) || by_signature(text) == Some(from) {
        return Ok(Some(from));
    }
    match from {
        Format::Rle | Format::Macrocell | Format::Life105 => {
            Err(fault(first, ErrorKind::NotFormat(from)))
        }
        // The reader of drawings obeys the others itself.
        _ => Ok(None),
    }
}

fn by_signature(text: &str) -> Option<Format> {
    let first = other_lines(text).next().unwrap_or_default();
    let version = comments_at_top(text).find_map(|line| life_version(line.strip_prefix('#')?));
    if other_lines(text).take(20).any(macrocell::is_signature) {
        Some(Format::Macrocell)
    } else if rle::has_header(text) && !are_named_pairs(text) {
        Some(Format::Rle)
    } else if let Some(version) = version {
        Some(life_version_of(first).unwrap_or(version))
    } else if comments_at_top(text).any(|line| line.starts_with('!')) {
        Some(Format::Cells)
    } else if is_headerless_rle(text, first) {
        Some(Format::Rle)
    } else if comments_at_top(text).any(is_block_position) && plaintext::is_row(first) {
        Some(Format::Life105)
    } else {
        None
    }
}

/// Whether a file with no signature could be in `format`, given its first line of cells.
fn can_start(format: Format, line: &str) -> bool {
    match format {
        Format::Rle => rle::may_be_items(line),
        Format::Cells | Format::Life105 => plaintext::is_row(line) && !trim(line).is_empty(),
        _ => false,
    }
}

/// Some files say 1.05 and hold 1.06, or the reverse, so their first line of cells decides.
fn life_version_of(line: &str) -> Option<Format> {
    if parse_point(line).is_some() {
        return Some(Format::Life106);
    }
    can_start(Format::Life105, line).then_some(Format::Life105)
}

fn is_block_position(line: &str) -> bool {
    line.strip_prefix("#P").is_some_and(|rest| parse_point(rest).is_some())
}

/// One line such as `x=1, y=0` is an RLE header, but two are a list of cells.
fn are_named_pairs(text: &str) -> bool {
    let is_named_pair = |line: &&str| line.starts_with('x') && parse_pair(line).is_some();
    other_lines(text).take(2).filter(is_named_pair).count() == 2
}

/// Rows of `b` and `o` are a drawing. RLE also has a `$`, or else is one line that ends in `!`.
fn is_headerless_rle(text: &str, first: &str) -> bool {
    if !rle::may_be_items(first) || drawing::is_size(first) {
        return false;
    }
    let has_count = first.contains(|c: char| c.is_ascii_digit());
    if other_lines(text).nth(1).is_none() {
        return has_count || first.contains(['$', '!']);
    }
    let has =
        |mark: &str| find(text, mark).is_some() && other_lines(text).any(|it| it.contains(mark));
    let is_one_counted_row = has_count && has("!");
    has("$") || is_one_counted_row
}
