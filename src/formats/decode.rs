//! Turns a file, gzipped or not, into text with `\n` line ends.

use std::{
    borrow::Cow,
    io::{self, Read},
};

use encoding_rs::UTF_8;
use flate2::read::MultiGzDecoder;

use super::{error::ErrorKind, scan::find};

pub(super) const MAX_BYTES: u64 = 1 << 30;
const GZIP_MAGIC: [u8; 2] = [0x1f, 0x8b];
/// Ctrl-Z, with which DOS ended text files.
const END_OF_FILE_MARK: char = '\x1a';

pub(super) fn read_bytes(input: impl Read) -> Result<Vec<u8>, ErrorKind> {
    let bytes = read_within_limit(input)?;
    if !bytes.starts_with(&GZIP_MAGIC) {
        return Ok(bytes);
    }
    // It is measured first, so that a small file of endless spaces takes no memory.
    let unzipped = || MultiGzDecoder::new(&bytes[..]).take(MAX_BYTES + 1);
    if io::copy(&mut unzipped(), &mut io::sink()).map_err(ErrorKind::Gzip)? > MAX_BYTES {
        return Err(ErrorKind::TooLong);
    }
    read_within_limit(unzipped())
}

/// Reads in pieces that double, since `read_to_end` alone would ask for twice the limit.
fn read_within_limit(mut input: impl Read) -> Result<Vec<u8>, ErrorKind> {
    let mut bytes = Vec::new();
    loop {
        let piece = (bytes.len() as u64).max(1 << 16).min(MAX_BYTES + 1 - bytes.len() as u64);
        bytes.try_reserve_exact(piece as usize).map_err(|_| ErrorKind::OutOfMemory)?;
        let length = input.by_ref().take(piece).read_to_end(&mut bytes).map_err(ErrorKind::Io)?;
        if bytes.len() as u64 > MAX_BYTES {
            return Err(ErrorKind::TooLong);
        } else if bytes.starts_with(&[0; 4]) {
            return Err(ErrorKind::NotText);
        } else if (length as u64) < piece {
            return Ok(bytes);
        }
    }
}

/// The bytes are UTF-8, unless a byte order mark says that they are UTF-16.
pub(super) fn decode(bytes: &[u8]) -> Cow<'_, str> {
    let (text, ..) = UTF_8.decode(bytes);
    if find(&text, "\r").is_none() && !text.ends_with(END_OF_FILE_MARK) {
        return text;
    }
    text.trim_end_matches(END_OF_FILE_MARK).replace("\r\n", "\n").replace('\r', "\n").into()
}
