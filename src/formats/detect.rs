//! Detects a file's format from its first line of cells, reading any comments and titles above it.

use super::{
    Format,
    drawing::{self, Style},
    error::{ErrorKind, ReadError},
    hash_lines::HashLines,
    list, macrocell,
    pairs::{self, Pairs},
    pbm,
    preamble::Preamble,
    rle,
    source::{FENCE, Source, is_space, parse_point, trim},
    symbols::{is_border, plain_text},
};
use crate::board::Rule;

/// A file with more lines of prose than this at its top is not a board.
const MAX_TITLES: usize = 20;

/// What a file holds.
pub(super) enum Content {
    /// Any drawing counts as `State`.
    Format(Format),
    /// A programming language's list.
    List,
    /// Plain PBM.
    Bitmap,
}

/// Moves to the first line that is neither a comment nor a title.
pub(super) fn detect_content(
    source: &mut Source,
    preamble: &mut Preamble,
) -> Result<Content, ReadError> {
    let (mut first_title, mut titles, mut has_text) = (None, 0, false);
    let mut hash_lines = HashLines::default();
    while titles <= MAX_TITLES {
        skip_empty_lines(source, preamble)?;
        if source.has_ended() {
            break;
        }
        has_text = true;
        let line = source.line();
        let text = line.trim_start_matches(drawing::is_separator);
        if drawing::starts_with_hash(text) && hash_lines.is_comment(source, preamble) {
            preamble.read_hash_line(source)?;
            continue;
        } else if let Some(comment) = text.strip_prefix('!') {
            preamble.has_plaintext_comment = true;
            preamble.metadata.add_comment(comment);
        } else if let Some(offset) = line.split('!').next().and_then(|start| start.find('\0')) {
            let kind = foreign(source.ahead()).map_or(ErrorKind::NotText, ErrorKind::Foreign);
            return Err(source.location_at(offset).error(kind));
        } else if text.contains('…') && text.chars().all(|c| "….Oo*".contains(c) || is_space(c))
        {
            return Err(source.unexpected(text, "a row with three full stops in place of each `…`"));
        } else if text.starts_with(FENCE) {
            source.skip_line()?;
            if source.end_at_fence() {
                preamble.metadata.warn("only the first fenced block in the file was read");
            }
            (titles, hash_lines) = (0, HashLines::default());
            continue;
        } else if let Some(content) = content_at(source, preamble)? {
            // Text above headerless RLE may be a mistyped header or mistyped cells, so it is an
            // error.
            let is_rle = matches!(content, Content::Format(Format::Rle));
            if titles == 0 || !is_rle || rle::is_header(source.line()) {
                return Ok(content);
            }
            break;
        } else {
            let (location, line) = (source.location(), source.line());
            if let Some(kind) = foreign(source.ahead()).filter(|_| !preamble.is_list) {
                // Only JSON may still hold a board, as a list.
                let error = location.error(ErrorKind::Foreign(kind));
                if kind != JSON {
                    return Err(error);
                }
                first_title.get_or_insert(error);
            }
            let title = plain_text(line.trim_matches(drawing::is_separator));
            if title.contains(char::is_alphanumeric) && !is_json_member(line) {
                first_title.get_or_insert_with(|| match preamble.hints.from {
                    Some(format) => location.error(ErrorKind::NotFormat(format)),
                    None => source.unexpected(line.trim_matches(drawing::is_separator), EXPECTED),
                });
                preamble.hints.is_row_first |= pairs::names_row_first(&title);
                preamble.metadata.add_name(&title);
            }
            titles += 1;
        }
        source.skip_line()?;
    }
    let empty_pattern =
        preamble.signature.or(preamble.has_plaintext_comment.then_some(Format::Cells));
    let nothing = if has_text { ErrorKind::OnlyComments } else { ErrorKind::NoBoard };
    first_title.map_or(empty_pattern.map(Content::Format).ok_or_else(|| nothing.into()), Err)
}

const EXPECTED: &str = "a board: a drawing in two symbols, `x y` pairs or RLE";
const JSON: &str = "one program's own JSON";

/// What kind of file `text` starts, if it is one that people mistake for a board.
fn foreign(text: &str) -> Option<&'static str> {
    let text = text.trim_start_matches(is_space);
    let starts = |starts: &[&str]| starts.iter().any(|start| text.starts_with(start));
    Some(match () {
        () if starts(&["{\\rtf"]) => "a word processor's RTF (save it as plain text)",
        () if starts(&["PK\x03\x04"]) => {
            "a zip file, workbook or document (save it as text or CSV)"
        }
        () if starts(&["<?xml", "<!DOCTYPE", "<html"]) => "a web page or XML",
        () if starts(&["P2\n", "P3\n", "P4\n", "P5\n", "P6\n"])
            && text.lines().nth(2).is_some_and(|line| line == "255" || line.contains('\0')) =>
        {
            "an image other than plain PBM"
        }
        () if starts(&["{", "["]) && drawing::sample(text).contains("\":") => JSON,
        () => return None,
    })
}

fn is_json_member(line: &str) -> bool {
    line.contains("\":")
}

/// Moves to the start of the next line that holds more than separators.
fn skip_empty_lines(source: &mut Source, preamble: &mut Preamble) -> Result<(), ReadError> {
    let first_line = source.location().line;
    (preamble.separator_only_lines, preamble.blank_rows) = (0, (0, 0));
    loop {
        if source.ahead().starts_with('\n') {
            source.skip(|c| c == '\n')?;
            preamble.blank_rows = (0, 0);
        }
        let is_whole = source.load_line()?;
        let line = source.line();
        let plain = if line.contains('\x1b') { plain_text(line) } else { line.into() };
        if source.has_ended() || !plain.chars().all(drawing::is_separator) {
            preamble.empty_lines = source.location().line - first_line;
            return Ok(());
        } else if !is_whole {
            source.advance(line.len())?;
            continue;
        } else if plain.contains(|c| c == '\t' || !is_space(c)) {
            // A tab may be a spreadsheet's empty field.
            preamble.separator_only_lines += 1;
        } else {
            let ((count, last_width), width) = (preamble.blank_rows, plain.chars().count());
            preamble.blank_rows = (if width == last_width { count + 1 } else { 1 }, width);
        }
        source.skip_line()?;
    }
}

/// What starts on this line, or `None` if it is a title or a border.
fn content_at(source: &mut Source, preamble: &mut Preamble) -> Result<Option<Content>, ReadError> {
    let (from, text) = (preamble.hints.from, source.ahead());
    let may_be_any = from.is_none() && !preamble.is_list;
    preamble.is_json |= foreign(text) == Some(JSON);
    if let Some(format) = marked_format(text, preamble).filter(|_| may_be_any) {
        return Ok(Some(Content::Format(format)));
    } else if !preamble.is_list && pbm::starts(text) {
        return Ok(Some(Content::Bitmap));
    } else if !preamble.is_list && list::start(text).is_some() {
        return Ok(Some(Content::List));
    }
    let line = drawing::cleaned(source.line());
    let style = || Style::of(text, preamble.hints.alive.as_deref());
    // In JSON, only a list of rows can be a board.
    let is_json = preamble.is_json && !preamble.is_list || is_json_member(source.line());
    if is_json || is_border(&line) && style().is_border(&line) {
        return Ok(None);
    }
    let format = match from {
        Some(format) => named_format(format, source, preamble),
        None => unmarked_format(source, preamble)?,
    };
    Ok(format.map(Content::Format))
}

/// The format that the first line of `text`, or a `#Life` line above it, names.
fn marked_format(text: &str, preamble: &Preamble) -> Option<Format> {
    let line = trim(text.lines().next()?);
    if line.starts_with(macrocell::SIGNATURE) {
        return Some(Format::Macrocell);
    } else if rle::is_header(line) && !pairs::are_named(text) {
        return Some(Format::Rle);
    }
    // Some files say 1.05 and hold 1.06, or the reverse, so the content decides.
    preamble.signature.map(|signature| match (is_dot_row(line), parse_point(line)) {
        (true, _) => Format::Life105,
        (_, Some(_)) => Format::Life106,
        _ => signature,
    })
}

/// `format`, which `--from` names, if it can start on this line.
fn named_format(format: Format, source: &Source, preamble: &mut Preamble) -> Option<Format> {
    let line = trim(source.line());
    let style = || Style::of(source.ahead(), preamble.hints.alive.as_deref());
    let starts = match format {
        Format::Rle => rle::is_header(line) || rle::is_headerless_rle(line, true),
        Format::Macrocell => line.starts_with(macrocell::SIGNATURE),
        Format::Life105 => is_dot_row(line),
        Format::Life106 => {
            let is_pair = pairs::on_line(line).is_some();
            if !is_pair && drawing::numbers(line).is_some() {
                preamble.metadata.warn("the numbers above the pairs were skipped");
            }
            is_pair
        }
        Format::Cells if is_dot_row(line) && suits_plaintext(&style(), source, preamble) => true,
        Format::Cells | Format::State | Format::Binary | Format::Stars => {
            return starts_drawing(&style(), source.line()).then_some(Format::State);
        }
    };
    starts.then_some(format)
}

/// The format whose cells start on this line, in a file that does not say what it is.
fn unmarked_format(source: &Source, preamble: &mut Preamble) -> Result<Option<Format>, ReadError> {
    let (line, text, hint) = (trim(source.line()), source.ahead(), preamble.hints.extension);
    let lines = || text.lines().map(trim).filter(|line| !line.starts_with(['#', '!']));
    let count = |symbols: &[char]| lines().map(|line| line.matches(symbols).count()).sum::<usize>();
    let style = Style::of(text, preamble.hints.alive.as_deref());
    let is_dot_row = is_dot_row(line);
    let has_rule = preamble.rule.as_ref().is_some_and(|rule| rule.text.parse::<Rule>().is_ok());
    let is_plaintext = || match is_dot_row {
        true if preamble.has_plaintext_comment || hint == Some(Format::Cells) => true,
        true => count(&['O', 'o']) > count(&['*']),
        false => preamble.has_plaintext_comment && !starts_drawing(&style, line),
    };
    // A title such as `boo!`, or a row of `o` and `b`, has no `$` and has rows below it.
    let is_above_drawing = || {
        let below = || drawing::sample(text).lines().skip(1).filter(|line| !trim(line).is_empty());
        let is_rle = |line: &str| line.contains(['$', '!']);
        let is_row = line.chars().all(|c| style.has(c.encode_utf8(&mut [0; 4])) || is_space(c));
        let is_title =
            line.ends_with('!') && !line.contains(|c: char| c.is_ascii_digit() || c == '$');
        (is_row && !below().any(is_rle) || is_title && style.has_two_symbols())
            && below().next().is_some_and(|line| starts_drawing(&style, line))
    };

    if rle::is_headerless_rle(line, hint == Some(Format::Rle)) && !preamble.has_plaintext_comment {
        if !is_above_drawing() && drawing::numbers(line).is_none() && !style.is_column_labels(line)
        {
            return Ok(Some(Format::Rle));
        } else if line.ends_with('!') {
            return Ok(None);
        }
    } else if is_dot_row && (preamble.block.is_some() || has_rule) && !style.has("#") {
        return Ok(Some(Format::Life105));
    } else if is_plaintext() && suits_plaintext(&style, source, preamble) {
        return Ok(Some(Format::Cells));
    }
    let pairs = preamble.hints.alive.is_none().then(|| pairs::classify(text)).flatten();
    match pairs {
        Some(Pairs::BelowSize) if !preamble.is_list => {
            return Err(source.location().error(ErrorKind::SizeAbovePairs));
        }
        Some(Pairs::Cells | Pairs::BelowSize) => {
            preamble.metadata.warn(match preamble.hints.is_row_first {
                true => "each pair was read as a live cell, y (the row) first",
                false => {
                    "each pair was read as a live cell, x (the column) first; \
                          --row-first swaps them, and --from life106 keeps them so"
                }
            });
            return Ok(Some(Format::Life106));
        }
        Some(Pairs::OnlyBits) if preamble.hints.is_row_first => return Ok(Some(Format::Life106)),
        Some(Pairs::OnlyBits) => preamble
            .metadata
            .warn("the lines were read as rows; if they are `x y` pairs, use --from life106"),
        Some(Pairs::BelowTitle) => return Ok(None),
        None => {}
    }
    Ok(starts_drawing(&style, source.line()).then_some(Format::State))
}

fn suits_plaintext(style: &Style, source: &Source, preamble: &Preamble) -> bool {
    preamble.hints.alive.is_none() && style.suits_plaintext(source.ahead())
}

/// Whether `line` is a drawing's header, labels or first row, and not a title or a border.
fn starts_drawing(style: &Style, line: &str) -> bool {
    drawing::numbers(line).is_some()
        || style.is_column_labels(line)
        || style.is_row(line) && !style.is_border(&drawing::cleaned(line))
}

/// Whether `line` is mostly the `.`, `O` and `*` of plaintext, with nothing between them.
fn is_dot_row(line: &str) -> bool {
    let is_mostly_cells = 2 * line.matches(['.', 'O', '*']).count() > line.chars().count();
    line.chars().all(|c| ".Oo*".contains(c))
        || is_mostly_cells && (line.contains('O') || !line.contains(drawing::is_separator))
}
