//! Decodes a ledger file, splits its JSON list into entries, and locates syntax errors.

use std::{borrow::Cow, ops::Range};

use memchr::{memchr2, memmem};
use serde_json::value::RawValue;

use super::encoding::Decoded;
use crate::text::printable;

pub(super) const JSON_WHITESPACE: [char; 4] = [' ', '\t', '\r', '\n'];

const EXPECTED_VALUE: &str = "expected a record, a number or text in straight double quotes";
/// An example of each mistake that we explain in our own words.
const REWORDINGS: [(&str, &str); 4] = [
    ("[{1}]", "expected a key in straight double quotes"),
    ("[x]", EXPECTED_VALUE),
    ("[nx]", EXPECTED_VALUE),
    ("[]x", "expected nothing after the closing `]`"),
];

/// Where, and why, a ledger stops being a JSON array.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("line {line}, column {column}: {reason}")]
pub struct SyntaxError {
    line: usize,
    column: usize,
    reason: String,
}

impl SyntaxError {
    pub(crate) fn line(&self) -> usize {
        self.line
    }
}

pub(super) struct Document<'a> {
    pub(super) file: Decoded<'a>,
    strict: StrictJson,
}

impl<'a> Document<'a> {
    pub(super) fn decode(bytes: &'a [u8]) -> Result<Self, SyntaxError> {
        let file = Decoded::new(bytes);
        let document = Self { strict: StrictJson::of(&file.text), file };
        let start = document.json().trim_start_matches(JSON_WHITESPACE);
        if !(start.is_empty() || start.starts_with('[')) {
            let reason = "expected `[`, since the ledger is a JSON list of records";
            return Err(document.error_at(document.range_of(start).start, reason));
        }
        if document.file.is_cut_short() {
            let reason = "expected the rest of a UTF-16 character";
            return Err(document.error_at(document.json().len(), reason));
        }
        Ok(document)
    }

    /// The file's text, with spaces in place of its comments and trailing commas.
    pub(super) fn json(&self) -> &str {
        self.strict.changed.as_deref().unwrap_or(&self.file.text)
    }

    pub(super) fn has_trailing_comma_from(&self, offset: usize) -> bool {
        self.strict.last_trailing_comma.is_some_and(|comma| comma >= offset)
    }

    /// Each element of the array, as unparsed JSON. An empty file has none.
    pub(super) fn entries(&self) -> Result<Vec<&RawValue>, SyntaxError> {
        if self.json().trim_start_matches(JSON_WHITESPACE).is_empty() {
            return Ok(Vec::new());
        }
        parse_list(self.json()).map_err(|error| self.syntax_error(&error))
    }

    /// The line that each entry starts on.
    pub(super) fn lines_of(&self, entries: &[&RawValue]) -> impl Iterator<Item = usize> {
        entries.iter().scan((0, 1), |(counted_to, line), entry| {
            let start = self.range_of(entry.get()).start;
            *line += line_breaks(&self.file.text[*counted_to..start]);
            *counted_to = start;
            Some(*line)
        })
    }

    /// Where `part`, a slice of [`json`](Self::json), is in the text.
    pub(super) fn range_of(&self, part: &str) -> Range<usize> {
        let start = part.as_ptr().addr() - self.json().as_ptr().addr();
        start..start + part.len()
    }

    /// Rewords and relocates the error: serde_json ignores lone CRs, and counts columns in bytes.
    fn syntax_error(&self, error: &serde_json::Error) -> SyntaxError {
        if error.is_eof() {
            let end = self.file.text.trim_end_matches(JSON_WHITESPACE).len();
            let reason = "expected each record to be closed with `}`, and the list with `]`";
            return self.error_at(end, reason);
        }
        let earlier_lines = self.json().split_inclusive('\n').take(error.line().saturating_sub(1));
        let offset =
            (earlier_lines.map(str::len).sum::<usize>() + error.column()).saturating_sub(1);
        // serde_json hides its error codes, so compare with the error for a known mistake.
        let message = without_position(error);
        let is_like =
            |mistake| parse_list(mistake).is_err_and(|known| without_position(&known) == message);
        if is_like("[\"\n\"]") {
            let control = self.json().bytes().skip(offset).position(|byte| byte < b' ');
            return self.error_at(offset + control.unwrap_or(0), "expected a closing `\"`");
        }
        let reworded = REWORDINGS.iter().find(|(mistake, _)| is_like(mistake));
        self.error_at(offset, reworded.map_or(&message, |(_, reason)| reason))
    }

    fn error_at(&self, offset: usize, reason: &str) -> SyntaxError {
        let text = &self.file.text;
        let (before, rest) = text.split_at(text.floor_char_boundary(offset));
        let is_open_comment = rest.starts_with("/*") && !rest[2..].contains("*/");
        let reason = if is_open_comment { "expected `*/` to close this comment" } else { reason };
        let found = match rest.trim_end_matches(JSON_WHITESPACE).chars().next() {
            None => "the end of the file".into(),
            Some('\r' | '\n') => "the end of the line".into(),
            Some(c) => format!("`{}`", printable(&c.to_string())),
        };
        SyntaxError {
            line: 1 + line_breaks(before),
            column: 1 + before.chars().rev().take_while(|c| !matches!(c, '\r' | '\n')).count(),
            reason: format!("found {found}: {reason}"),
        }
    }
}

fn parse_list(json: &str) -> serde_json::Result<Vec<&RawValue>> {
    serde_json::from_str(json)
}

fn without_position(error: &serde_json::Error) -> String {
    error.to_string().replace(&format!(" at line {} column {}", error.line(), error.column()), "")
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
