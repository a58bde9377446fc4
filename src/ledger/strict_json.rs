//! Makes strict JSON of a ledger's text, by putting spaces over its comments and trailing commas.
//! Everything else stays at its offset, so a position in the one is a position in the other.

use std::{borrow::Cow, ops::Range};

use memchr::{memchr2, memmem};

pub(super) struct StrictJson {
    /// `None` if the text needed no change, which is usual and saves a copy.
    pub(super) changed: Option<String>,
    /// The offset of the last comma that was removed.
    pub(super) last_trailing_comma: Option<usize>,
}

impl StrictJson {
    /// A `/*` that is never closed stays, for the JSON parser to stop at.
    pub(super) fn of(text: &str) -> Self {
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
