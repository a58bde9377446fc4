//! Splits a ledger's JSON list into entries, and locates syntax errors.

use std::{borrow::Cow, ops::Range};

use memchr::{memchr2, memmem};
use serde_json::value::RawValue;

use crate::text::marked_line;

pub(super) const JSON_WHITESPACE: [char; 4] = [' ', '\t', '\r', '\n'];

/// Notepad may start a file with this, and a save keeps it.
pub(super) const BYTE_ORDER_MARK: &str = "\u{feff}";

/// Where, and why, a ledger stops being a JSON array.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("line {line}, column {column}: {reason}\n{shown}")]
pub struct SyntaxError {
    line: usize,
    column: usize,
    reason: String,
    /// The line itself, with a mark under the place.
    shown: String,
}

pub(super) struct Document<'a> {
    pub(super) text: &'a str,
    strict: StrictJson,
}

impl<'a> Document<'a> {
    pub(super) fn new(text: &'a str) -> Result<Self, SyntaxError> {
        let document = Self { strict: StrictJson::of(text), text };
        let start = document.json().trim_start_matches(JSON_WHITESPACE);
        if !(start.is_empty() || start.starts_with('[')) {
            let reason = "expected `[`, since the ledger is a JSON list of records";
            return Err(document.error_at(document.range_of(start).start, reason));
        }
        Ok(document)
    }

    /// The file's text, with spaces in place of its comments and trailing commas.
    pub(super) fn json(&self) -> &str {
        self.strict.changed.as_deref().unwrap_or(self.text)
    }

    /// Where the comma is that follows the entry which ends at `offset`, if one does.
    pub(super) fn comma_after(&self, offset: usize) -> Option<usize> {
        let rest = self.json()[offset..].trim_start_matches(JSON_WHITESPACE);
        if rest.starts_with(',') {
            return Some(self.range_of(rest).start);
        }
        self.strict.last_trailing_comma.filter(|&comma| comma >= offset)
    }

    /// Each element of the array, as unparsed JSON. An empty file has none.
    pub(super) fn entries(&self) -> Result<Vec<&RawValue>, SyntaxError> {
        if self.json().trim_start_matches(JSON_WHITESPACE).is_empty() {
            return Ok(Vec::new());
        }
        serde_json::from_str(self.json()).map_err(|error| self.syntax_error(&error))
    }

    /// The line that each entry starts on.
    pub(super) fn lines_of(&self, entries: &[&RawValue]) -> impl Iterator<Item = usize> {
        entries.iter().scan((0, 1), |(counted_to, line), entry| {
            let start = self.range_of(entry.get()).start;
            *line += line_breaks(&self.text[*counted_to..start]);
            *counted_to = start;
            Some(*line)
        })
    }

    /// Where `part`, a slice of [`json`](Self::json), is in the text.
    pub(super) fn range_of(&self, part: &str) -> Range<usize> {
        let start = part.as_ptr().addr() - self.json().as_ptr().addr();
        start..start + part.len()
    }

    /// Finds the place again: serde_json ignores lone CRs, and counts columns in bytes.
    fn syntax_error(&self, error: &serde_json::Error) -> SyntaxError {
        let place = format!(" at line {} column {}", error.line(), error.column());
        let reason = error.to_string().replace(&place, "");
        if error.is_eof() {
            return self.error_at(self.text.trim_end_matches(JSON_WHITESPACE).len(), &reason);
        }
        let earlier_lines = self.json().split_inclusive('\n').take(error.line().saturating_sub(1));
        let line_start: usize = earlier_lines.map(str::len).sum();
        self.error_at((line_start + error.column()).saturating_sub(1), &reason)
    }

    fn error_at(&self, offset: usize, reason: &str) -> SyntaxError {
        let (before, rest) = self.text.split_at(self.text.floor_char_boundary(offset));
        let line_so_far = before.rsplit(['\r', '\n']).next().unwrap_or_default();
        let start = before.len() - line_so_far.trim_start_matches(BYTE_ORDER_MARK).len();
        let end = before.len() + rest.find(['\r', '\n']).unwrap_or(rest.len());
        let column = 1 + before[start..].chars().count();
        let shown = marked_line(&self.text[start..end], column);
        SyntaxError { line: 1 + line_breaks(before), column, reason: reason.into(), shown }
    }
}

/// LF, CRLF and a lone CR each end a line.
fn line_breaks(text: &str) -> usize {
    let bytes = text.as_bytes();
    memchr::memchr2_iter(b'\n', b'\r', bytes)
        .filter(|&at| !bytes[at..].starts_with(b"\r\n"))
        .count()
}

/// Makes strict JSON of a ledger's text, by putting spaces over its comments and trailing commas.
/// Everything else stays at its offset, so a position in the one is a position in the other.
struct StrictJson {
    /// `None` if the text needed no change, which is usual and saves a copy.
    changed: Option<String>,
    /// The offset of the last comma that was removed.
    last_trailing_comma: Option<usize>,
}

impl StrictJson {
    /// A `/*` that is never closed stays, for the JSON parser to stop at.
    fn of(text: &str) -> Self {
        let bytes = text.as_bytes();
        let mut json = Cow::Borrowed(bytes);
        let mut blank = |range: Range<usize>| json.to_mut()[range].fill(b' ');
        let (mut at, mut previous) = (0, b'[');
        let (mut comma_after_item, mut last_trailing_comma) = (None, None);
        if text.starts_with(BYTE_ORDER_MARK) {
            at = BYTE_ORDER_MARK.len();
            blank(0..at);
        }
        while let Some(&byte) = bytes.get(at) {
            let start = at;
            at += 1;
            match byte {
                b' ' | b'\t' | b'\r' | b'\n' => continue,
                b'/' => {
                    let Some(length) = comment_length(&bytes[start..]) else { break };
                    at = start + length;
                    blank(start..at);
                    continue;
                }
                b'"' => at = end_of_string(bytes, at),
                b']' | b'}' => {
                    if let Some(comma) = comma_after_item {
                        blank(comma..comma + 1);
                        last_trailing_comma = Some(comma);
                    }
                }
                _ => {}
            }
            comma_after_item = (byte == b',' && !matches!(previous, b'[' | b'{')).then_some(start);
            previous = byte;
        }
        let changed = match json {
            Cow::Borrowed(_) => None,
            // Only whole characters were replaced, so this is still UTF-8.
            Cow::Owned(json) => String::from_utf8(json).ok(),
        };
        Self { changed, last_trailing_comma }
    }
}

/// The length of the comment that `bytes` starts with, without the line break that ends a `//`.
fn comment_length(bytes: &[u8]) -> Option<usize> {
    match bytes {
        [b'/', b'/', ..] => Some(memchr2(b'\n', b'\r', bytes).unwrap_or(bytes.len())),
        [b'/', b'*', inside @ ..] => Some(memmem::find(inside, b"*/")? + "/**/".len()),
        _ => None,
    }
}

/// The offset after the quote that closes a string whose text starts at `at`.
fn end_of_string(bytes: &[u8], mut at: usize) -> usize {
    loop {
        match bytes.get(at) {
            None | Some(b'"') => return at + 1,
            Some(b'\\') => at += 2,
            Some(_) => at += 1,
        }
    }
}
