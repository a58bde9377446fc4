//! Detects a file's format from its first line of cells, reading any comments and titles above it.

use super::error::{ErrorKind, ReadError};
use super::preamble::Preamble;
use super::source::{Source, is_space, parse_point, trim};
use super::{Format, grid, macrocell, rle};
use crate::engine::board::Rule;

/// A file with more lines of prose than this at its top is not a board.
const MAX_TITLES: usize = 20;

/// Moves to the first line that is neither a comment nor a title. Any grid counts as `State`.
pub(super) fn detect_format(
    source: &mut Source,
    hint: Option<Format>,
    preamble: &mut Preamble,
) -> Result<Format, ReadError> {
    let (mut first_title, mut titles) = (None, 0);
    while titles <= MAX_TITLES {
        skip_empty_lines(source, preamble)?;
        source.load_line()?;
        let line = source.line();
        let text = line.trim_start_matches(grid::is_separator);
        if source.has_ended() {
            break;
        } else if grid::is_comment(text) {
            preamble.read_hash_line(source)?;
            continue;
        } else if let Some(comment) = text.strip_prefix('!') {
            preamble.has_plaintext_comment = true;
            preamble.metadata.add_comment(comment);
        } else if let Some(offset) = line.split('!').next().and_then(|start| start.find('\0')) {
            return Err(source.location_at(offset).error(ErrorKind::NotText));
        } else if text.contains('…') && text.chars().all(|c| "….Oo*".contains(c) || is_space(c))
        {
            return Err(source.unexpected(text, "a row with three full stops in place of each `…`"));
        } else if let Some(format) = format_of(source, hint, preamble) {
            // Text above headerless RLE may be a mistyped header or mistyped cells, so it is an
            // error.
            if titles == 0 || format != Format::Rle || rle::is_header(text) {
                return Ok(format);
            }
            break;
        } else {
            let title = text.trim_end_matches(grid::is_separator);
            first_title.get_or_insert_with(|| source.unexpected(title, "a board"));
            preamble.metadata.add_name(title);
            titles += 1;
        }
        source.skip_line()?;
    }
    let empty_pattern =
        preamble.signature.or(preamble.has_plaintext_comment.then_some(Format::Cells));
    first_title.map_or(empty_pattern.ok_or_else(|| ErrorKind::NoBoard.into()), Err)
}

fn skip_empty_lines(source: &mut Source, preamble: &mut Preamble) -> Result<(), ReadError> {
    let first_line = source.location().line;
    preamble.separator_only_lines = 0;
    loop {
        // A tab may be a spreadsheet's empty field.
        source.skip(|c| c != '\t' && is_space(c))?;
        if source.has_ended() || !source.line().chars().all(grid::is_separator) {
            preamble.empty_lines = source.location().line - first_line;
            return Ok(());
        }
        source.advance(source.line().len())?;
        preamble.separator_only_lines += 1;
    }
}

/// The format whose cells or header start on this line, or `None` if it is a title.
fn format_of(source: &Source, hint: Option<Format>, preamble: &Preamble) -> Option<Format> {
    let line = trim(source.line());
    let lines = || source.ahead().lines().map(trim).filter(|line| !line.starts_with(['#', '!']));
    let count = |symbols: &[char]| lines().map(|line| line.matches(symbols).count()).sum::<usize>();
    let is_dot_row = is_dot_row(line);
    let has_rule = preamble.rule.as_ref().is_some_and(|rule| rule.text.parse::<Rule>().is_ok());
    let has_lif_extension = matches!(hint, Some(Format::Life105 | Format::Life106));
    let is_plaintext = || match is_dot_row {
        true if preamble.has_plaintext_comment || hint == Some(Format::Cells) => true,
        true => count(&['O', 'o']) > count(&['*']),
        false => preamble.has_plaintext_comment && !grid::starts_at(line),
    };
    let is_pair = |line: &str| line.is_empty() || parse_point(line).is_some();

    Some(if line.starts_with(macrocell::SIGNATURE) {
        Format::Macrocell
    } else if rle::is_header(line) {
        Format::Rle
    } else if let Some(signature) = preamble.signature {
        // Some files say 1.05 and hold 1.06, or the reverse, so the content decides.
        match (is_dot_row, is_pair(line)) {
            (true, _) => Format::Life105,
            (_, true) => Format::Life106,
            _ => signature,
        }
    } else if rle::is_headerless_rle(line, hint == Some(Format::Rle))
        && !preamble.has_plaintext_comment
    {
        Format::Rle
    } else if is_dot_row && (preamble.block.is_some() || has_rule) {
        Format::Life105
    } else if is_plaintext() {
        Format::Cells
    } else if has_lif_extension && lines().take(100).all(is_pair) {
        Format::Life106
    } else if grid::starts_at(line) {
        Format::State
    } else {
        return None;
    })
}

/// Whether `line` is mostly the `.`, `O` and `*` of plaintext, with nothing between them.
fn is_dot_row(line: &str) -> bool {
    let is_mostly_cells = 2 * line.matches(['.', 'O', '*']).count() > line.chars().count();
    line.chars().all(|c| ".Oo*".contains(c))
        || is_mostly_cells && (line.contains('O') || !line.contains(grid::is_separator))
}
