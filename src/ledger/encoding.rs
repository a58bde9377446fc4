//! Decodes a ledger's bytes, and turns an edit of the text back into an edit of those bytes.

use std::{borrow::Cow, ops::Range};

use encoding_rs::{UTF_8, UTF_16LE, WINDOWS_1252};

use crate::text::detect_unicode_encoding;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Encoding {
    Utf8,
    /// UTF-8, with each byte that is not valid there read as Windows-1252. This covers a whole file
    /// of Windows-1252, and one that was edited in both encodings.
    Mixed,
    Utf16 {
        little_endian: bool,
    },
}

pub(super) struct Decoded<'a> {
    pub(super) text: Cow<'a, str>,
    bytes: &'a [u8],
    encoding: Encoding,
    /// The length of the byte order mark.
    bom: usize,
}

/// A range of the text or of the bytes, and what to put in its place.
pub(super) type Edit<T> = (Range<usize>, T);

impl<'a> Decoded<'a> {
    pub(super) fn new(bytes: &'a [u8]) -> Self {
        let (unicode, bom) = detect_unicode_encoding(bytes).unwrap_or((UTF_8, 0));
        let body = &bytes[bom..];
        let (text, encoding) = if unicode != UTF_8 {
            let encoding = Encoding::Utf16 { little_endian: unicode == UTF_16LE };
            (unicode.decode_without_bom_handling(body).0, encoding)
        } else {
            match decode(body) {
                text @ Cow::Borrowed(_) => (text, Encoding::Utf8),
                text => (text, Encoding::Mixed),
            }
        };
        Self { text, bytes, encoding, bom }
    }

    /// Whether new text must be ASCII, which reads the same in UTF-8 and in Windows-1252.
    pub(super) fn needs_ascii(&self) -> bool {
        self.encoding == Encoding::Mixed
    }

    /// Whether this is UTF-16 that ends with half of a character.
    pub(super) fn is_cut_short(&self) -> bool {
        matches!(self.encoding, Encoding::Utf16 { .. }) && self.bytes.len() % 2 == 1
    }

    /// Turns edits of the text, which must be in order, into the same edits of the bytes.
    pub(super) fn encode_edits(
        &self,
        edits: impl IntoIterator<Item = Edit<impl AsRef<str>>>,
    ) -> impl Iterator<Item = Edit<Vec<u8>>> {
        let (mut in_text, mut in_bytes) = (0, self.bom);
        let mut byte_offset = move |offset| {
            in_bytes += self.length_in_file(&self.text[in_text..offset], in_bytes);
            in_text = offset;
            in_bytes
        };
        edits.into_iter().map(move |(range, new)| {
            (byte_offset(range.start)..byte_offset(range.end), self.encode(new.as_ref()))
        })
    }

    /// How many bytes `part` was decoded from, given where they start.
    fn length_in_file(&self, part: &str, start: usize) -> usize {
        match self.encoding {
            Encoding::Utf8 => part.len(),
            Encoding::Utf16 { .. } => 2 * part.encode_utf16().count(),
            Encoding::Mixed => part.chars().fold(0, |length, c| {
                let rest = &self.bytes[start + length..];
                let was_utf8 = rest.starts_with(c.encode_utf8(&mut [0; 4]).as_bytes());
                length + if was_utf8 { c.len_utf8() } else { 1 }
            }),
        }
    }

    fn encode(&self, text: &str) -> Vec<u8> {
        let Encoding::Utf16 { little_endian } = self.encoding else { return text.into() };
        let to_bytes = if little_endian { u16::to_le_bytes } else { u16::to_be_bytes };
        text.encode_utf16().flat_map(to_bytes).collect()
    }
}

/// `bytes` as UTF-8, with each byte that is not valid there read as Windows-1252. A ledger can be
/// in both, once an old editor has added a name to it.
fn decode(bytes: &[u8]) -> Cow<'_, str> {
    str::from_utf8(bytes).map(Cow::from).unwrap_or_else(|_| {
        let old = |invalid| WINDOWS_1252.decode_without_bom_handling(invalid).0;
        let parts =
            bytes.utf8_chunks().flat_map(|chunk| [chunk.valid().into(), old(chunk.invalid())]);
        String::from_iter(parts).into()
    })
}
