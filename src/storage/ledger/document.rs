//! Decodes a ledger file, splits its JSON list into entries, and locates syntax errors.

use std::borrow::Cow;

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE};
use serde_json::value::RawValue;

use crate::text::{detect_unicode_encoding, printable, utf8_or_windows_1252};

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

pub(super) struct Document<'a> {
    /// The file's text, with a space in place of each trailing comma.
    pub(super) text: Cow<'a, str>,
    pub(super) encoding: &'static Encoding,
}

impl<'a> Document<'a> {
    pub(super) fn decode(bytes: &'a [u8]) -> Result<Self, SyntaxError> {
        let (encoding, bom) =
            detect_unicode_encoding(bytes).unwrap_or_else(|| (utf8_or_windows_1252(bytes), 0));
        let (mut text, _) = encoding.decode_without_bom_handling(&bytes[bom..]);
        for comma in trailing_commas(text.as_bytes()) {
            text.to_mut().replace_range(comma..=comma, " ");
        }
        let document = Self { text, encoding };
        let start = document.text.trim_start_matches(JSON_WHITESPACE);
        if start.is_empty() || start.starts_with('[') {
            Ok(document)
        } else {
            let reason = "expected `[`, since the ledger is a JSON list of records";
            Err(document.error_at(document.offset_of(start), reason))
        }
    }

    /// Each element of the array, as unparsed JSON. An empty file has none.
    pub(super) fn entries(&self) -> Result<Vec<&RawValue>, SyntaxError> {
        if self.text.trim_start_matches(JSON_WHITESPACE).is_empty() {
            return Ok(Vec::new());
        }
        parse_list(&self.text).map_err(|error| self.syntax_error(&error))
    }

    /// The line that each entry starts on.
    pub(super) fn lines_of(&self, entries: &[&RawValue]) -> impl Iterator<Item = usize> {
        entries.iter().scan((0, 1), |(counted_to, line), entry| {
            let start = self.offset_of(entry.get());
            *line += line_breaks(&self.text[*counted_to..start]);
            *counted_to = start;
            Some(*line)
        })
    }

    /// Where `part`, a slice of the text, starts.
    pub(super) fn offset_of(&self, part: &str) -> usize {
        part.as_ptr().addr() - self.text.as_ptr().addr()
    }

    /// Encodes `text` as this file is encoded. For a Windows-1252 file, `text` must be ASCII.
    pub(super) fn encode(&self, text: &str) -> Vec<u8> {
        let to_bytes = match self.encoding {
            encoding if encoding == UTF_16LE => u16::to_le_bytes,
            encoding if encoding == UTF_16BE => u16::to_be_bytes,
            _ => return text.into(),
        };
        text.encode_utf16().flat_map(to_bytes).collect()
    }

    /// Rewords and relocates the error: serde_json ignores lone CRs, and counts columns in bytes.
    fn syntax_error(&self, error: &serde_json::Error) -> SyntaxError {
        if error.is_eof() {
            let end = self.text.trim_end_matches(JSON_WHITESPACE).len();
            let reason = "expected each record to be closed with `}`, and the list with `]`";
            return self.error_at(end, reason);
        }
        let earlier_lines = self.text.split_inclusive('\n').take(error.line().saturating_sub(1));
        let offset =
            (earlier_lines.map(str::len).sum::<usize>() + error.column()).saturating_sub(1);
        let offset = self.text.floor_char_boundary(offset);
        // serde_json hides its error codes, so compare with the error for a known mistake.
        let message = without_position(error);
        let is_like =
            |mistake| parse_list(mistake).is_err_and(|known| without_position(&known) == message);
        if is_like("[\"\n\"]") {
            let control = self.text.bytes().skip(offset).position(|byte| byte < b' ');
            return self.error_at(offset + control.unwrap_or(0), "expected a closing `\"`");
        }
        let reworded = REWORDINGS.iter().find(|(mistake, _)| is_like(mistake));
        self.error_at(offset, reworded.map_or(&message, |(_, reason)| reason))
    }

    fn error_at(&self, offset: usize, reason: &str) -> SyntaxError {
        let (before, rest) = self.text.split_at(offset);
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

/// The offset of each comma that follows the last item of a list or an object.
fn trailing_commas(json: &[u8]) -> Vec<usize> {
    let (mut commas, mut last_comma, mut previous) = (Vec::new(), None, b'[');
    let mut bytes = json.iter().copied().enumerate();
    while let Some((offset, byte)) = bytes.next() {
        match byte {
            b' ' | b'\t' | b'\r' | b'\n' => continue,
            b']' | b'}' => commas.extend(last_comma),
            b'"' => {
                while let Some((_, b'\\')) = bytes.find(|(_, byte)| matches!(byte, b'"' | b'\\')) {
                    bytes.next();
                }
            }
            _ => {}
        }
        last_comma = (byte == b',' && !matches!(previous, b'[' | b'{')).then_some(offset);
        previous = byte;
    }
    commas
}
