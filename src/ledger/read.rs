//! Reads the ledger's file.

use std::{
    fs::File,
    io::{self, ErrorKind, Read},
    path::{Path, PathBuf},
};

use encoding_rs::{UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

use super::{Ledger, SyntaxError};
use crate::{
    terminal,
    text::{io_reason, printable_path},
};

pub(crate) const MAX_LEDGER_BYTES: u64 = 256 << 20;

/// Why the ledger cannot be used. The file is unchanged.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message says it all")]
pub enum LedgerError {
    #[error("cannot read {}: {}", printable_path(.0), io_reason(.1))]
    Unreadable(PathBuf, io::Error),
    #[error("{}, {}", printable_path(.0), .1)]
    Syntax(PathBuf, SyntaxError),
    #[error("{} is past the ledger's limit of 256 MiB: move old records to another file", printable_path(.0))]
    TooLarge(PathBuf),
    #[error("cannot write {}: {}", printable_path(.0), io_reason(.1))]
    Unwritable(PathBuf, io::Error),
}

impl Ledger {
    /// A file that is missing or empty holds no games.
    pub(crate) fn read(path: &Path) -> Result<Self, LedgerError> {
        Self::parse_at(path, &read_text(path)?)
    }

    /// Parses `text`, and names `path` in an error.
    pub(super) fn parse_at(path: &Path, text: &str) -> Result<Self, LedgerError> {
        let ledger = Self::parse(text).map_err(|error| LedgerError::Syntax(path.into(), error))?;
        Ok(Self { path: path.into(), ..ledger })
    }
}

pub(super) fn read_text(path: &Path) -> Result<String, LedgerError> {
    read_bytes(path).map(decode)
}

/// Earlier releases saved ledgers in whatever encoding they found: UTF-16, with or without its
/// mark, or Windows-1252, even as single letters among UTF-8. The next save makes them UTF-8.
pub(super) fn decode(bytes: Vec<u8>) -> String {
    let encoding = match bytes[..] {
        [0xff, 0xfe, ..] | [_, 0, ..] => UTF_16LE,
        [0xfe, 0xff, ..] | [0, _, ..] => UTF_16BE,
        _ => UTF_8,
    };
    if encoding != UTF_8 {
        return encoding.decode(&bytes).0.into();
    }
    String::from_utf8(bytes).unwrap_or_else(|error| {
        let mut text = String::new();
        for chunk in error.as_bytes().utf8_chunks() {
            text += chunk.valid();
            text += &WINDOWS_1252.decode_without_bom_handling(chunk.invalid()).0;
        }
        text
    })
}

fn read_bytes(path: &Path) -> Result<Vec<u8>, LedgerError> {
    let unreadable = |error| LedgerError::Unreadable(path.into(), error);
    let file = match File::open(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(Vec::new()),
        opened => opened.map_err(unreadable)?,
    };
    // A pipe or a device does not know its length, so the reading is limited too.
    let length = file.metadata().map_or(0, |metadata| metadata.len());
    let mut bytes = Vec::new();
    if length <= MAX_LEDGER_BYTES {
        bytes.try_reserve_exact(length as usize).map_err(|error| unreadable(error.into()))?;
        file.take(MAX_LEDGER_BYTES + 1).read_to_end(&mut bytes).map_err(unreadable)?;
    }
    if length.max(bytes.len() as u64) > MAX_LEDGER_BYTES {
        return Err(LedgerError::TooLarge(path.into()));
    }
    Ok(bytes)
}

pub(crate) fn warn_of_skipped_records(path: &Path, ledger: &Ledger) {
    for warning in ledger.warnings() {
        terminal::warning(format_args!("{}, {warning}", printable_path(path)));
    }
}
