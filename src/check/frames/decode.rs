//! Turns a stream of bytes, gzipped or not and in any encoding, into UTF-8 with `\n` line ends.

use std::io::{self, Cursor, Read};

use encoding_rs::{UTF_8, WINDOWS_1252};
use flate2::read::MultiGzDecoder;

use crate::formats::{ReadError, error::ErrorKind};
use crate::text::detect_unicode_encoding;

pub(super) const MAX_BYTES: u64 = 1 << 30;
/// Not a whole number of pages. Some AMD processors copy slowly at certain offsets within a page,
/// and whole pages would keep the same offset for the entire file.
const CHUNK_BYTES: usize = 130_000;
const GZIP_MAGIC: [u8; 2] = [0x1f, 0x8b];
/// Ctrl-Z, with which DOS ended text files.
const END_OF_FILE_MARK: char = '\x1a';

/// Decodes a file a chunk at a time.
pub(crate) struct Decoder<'a> {
    input: io::Take<Box<dyn Read + 'a>>,
    is_gzipped: bool,
    /// Read but not yet decoded.
    bytes: Vec<u8>,
    has_ended: bool,
    /// `None` for as long as the text may be UTF-8.
    other_encoding: Option<encoding_rs::Decoder>,
    /// The last chunk ended in `\r`, so a `\n` that opens the next is the same line end.
    after_carriage_return: bool,
}

impl<'a> Decoder<'a> {
    pub(crate) fn new(mut input: impl Read + 'a) -> Result<Self, ReadError> {
        let mut start = Vec::new();
        input.by_ref().take(2).read_to_end(&mut start).map_err(ErrorKind::Io)?;
        let is_gzipped = start == GZIP_MAGIC;
        // Even gzip data that inflates to nothing must end.
        let input = Cursor::new(start).chain(input.take(2 * MAX_BYTES));
        let input: Box<dyn Read> =
            if is_gzipped { Box::new(MultiGzDecoder::new(input)) } else { Box::new(input) };
        let mut decoder = Self {
            input: input.take(MAX_BYTES + 1),
            is_gzipped,
            bytes: Vec::new(),
            has_ended: false,
            other_encoding: None,
            after_carriage_return: false,
        };
        decoder.read_chunk()?;
        if let Some((encoding, bom_length)) = detect_unicode_encoding(&decoder.bytes) {
            decoder.bytes.drain(..bom_length);
            decoder.other_encoding =
                (encoding != UTF_8).then(|| encoding.new_decoder_without_bom_handling());
        }
        Ok(decoder)
    }

    /// Appends more of the file to `text`, and says whether any is left.
    pub(crate) fn decode_more(&mut self, text: &mut String) -> Result<bool, ReadError> {
        let start = text.len();
        if self.other_encoding.is_none() {
            // A character that is cut short is no fault: the next chunk may complete it.
            match str::from_utf8(&self.bytes).or_else(|error| match error.error_len() {
                None if !self.has_ended || !self.bytes[..error.valid_up_to()].is_ascii() => {
                    str::from_utf8(&self.bytes[..error.valid_up_to()])
                }
                _ => Err(error),
            }) {
                Ok(valid) => {
                    text.push_str(valid);
                    self.bytes.drain(..valid.len());
                }
                Err(_) => {
                    self.other_encoding = Some(WINDOWS_1252.new_decoder_without_bom_handling())
                }
            }
        }
        if let Some(decoder) = &mut self.other_encoding {
            text.reserve(decoder.max_utf8_buffer_length(self.bytes.len()).unwrap_or(0));
            let _ = decoder.decode_to_string(&self.bytes, text, self.has_ended);
            self.bytes.clear();
        }
        self.normalise_line_ends(text, start);
        if self.has_ended {
            text.truncate(text.trim_end_matches(END_OF_FILE_MARK).len().max(start));
            return Ok(false);
        }
        self.read_chunk()?;
        Ok(true)
    }

    /// Reads what is left without decoding it, to check the limit and gzip's checksum.
    #[allow(dead_code)]
    fn finish(&mut self) -> Result<(), ErrorKind> {
        while !self.has_ended {
            self.bytes.clear();
            self.read_chunk()?;
        }
        Ok(())
    }

    fn read_chunk(&mut self) -> Result<(), ErrorKind> {
        let read = self.input.by_ref().take(CHUNK_BYTES as u64).read_to_end(&mut self.bytes);
        self.has_ended = CHUNK_BYTES > read.map_err(|error| self.classify_error(error))?;
        if self.input.limit() == 0 { Err(ErrorKind::TooLong) } else { Ok(()) }
    }

    fn classify_error(&self, error: io::Error) -> ErrorKind {
        let is_damaged = self.is_gzipped && error.raw_os_error().is_none();
        if is_damaged { ErrorKind::Gzip(error) } else { ErrorKind::Io(error) }
    }

    fn normalise_line_ends(&mut self, text: &mut String, start: usize) {
        if self.after_carriage_return && text[start..].starts_with('\n') {
            text.remove(start);
        }
        self.after_carriage_return = text[start..].ends_with('\r');
        if memchr::memchr(b'\r', &text.as_bytes()[start..]).is_none() {
            return;
        }
        let new = text.split_off(start);
        let mut pieces = new.split('\r');
        text.extend(pieces.next());
        for piece in pieces {
            if !piece.starts_with('\n') {
                text.push('\n');
            }
            text.push_str(piece);
        }
    }
}
