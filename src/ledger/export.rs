//! Exports records as JSON and CSV, escaped so that no terminal or spreadsheet runs a player's
//! text.

use std::io::{self, Write};

use serde::Serialize;
use serde_json::ser::Formatter;

use super::{Field, PlayerRecord, record::KEYS};
use crate::text::{
    csv::{self, CsvStyle},
    is_control,
};

impl PlayerRecord {
    /// The record as one line of the ledger.
    pub(crate) fn to_json(&self) -> String {
        OneLineFormatter.format(self)
    }
}

/// Writes `records` as a clean ledger would hold them.
pub(crate) fn write_json<'a>(
    mut out: impl Write,
    records: impl IntoIterator<Item = &'a PlayerRecord>,
) -> io::Result<()> {
    out.write_all(b"[")?;
    let mut is_empty = true;
    for record in records {
        write!(out, "{}\n  {}", if is_empty { "" } else { "," }, record.to_json())?;
        is_empty = false;
    }
    out.write_all(if is_empty { b"]\n" } else { b"\n]\n" })
}

/// Writes a header, then a row for each record.
pub(crate) fn write_csv<'a>(
    out: impl Write,
    style: CsvStyle,
    records: impl IntoIterator<Item = &'a PlayerRecord>,
) -> io::Result<()> {
    fn cell(value: &Option<impl ToString>) -> String {
        value.as_ref().map(ToString::to_string).unwrap_or_default()
    }
    let rows = records.into_iter().map(|record| {
        let duel = record.duel.as_deref();
        [
            record.name.clone(),
            record.date.to_string(),
            record.generations.to_string(),
            cell(&record.board),
            cell(&record.rule),
            cell(&record.edges),
            cell(&record.ended),
            cell(&record.fate),
            cell(&record.puzzle),
            match &record.flips {
                Some(Field::Parsed(pairs)) => format!("{pairs:?}"),
                Some(Field::Raw(text)) => text.to_string(),
                None => String::new(),
            },
            cell(&record.score),
            cell(&record.hinted),
            cell(&record.id),
            duel.map(|duel| cell(&duel.opponent)).unwrap_or_default(),
            duel.map(|duel| cell(&duel.level)).unwrap_or_default(),
            duel.map(|duel| duel.start.clone()).unwrap_or_default(),
            duel.map(|duel| cell(&duel.result)).unwrap_or_default(),
        ]
    });
    csv::write_csv(out, style, std::iter::once(KEYS.map(String::from)).chain(rows))
}

/// Lays a record out as `{ "name": "Ada", "flips": [[1, 2]] }`.
#[derive(Clone, Copy)]
pub(super) struct OneLineFormatter;

impl OneLineFormatter {
    pub(super) fn format(self, value: &(impl Serialize + ?Sized)) -> String {
        let mut json = Vec::new();
        value
            .serialize(&mut serde_json::Serializer::with_formatter(&mut json, self))
            .expect("text and numbers can always be written to memory");
        String::from_utf8_lossy(&json).into_owned()
    }
}

impl Formatter for OneLineFormatter {
    fn begin_object_key<W: Write + ?Sized>(&mut self, out: &mut W, first: bool) -> io::Result<()> {
        out.write_all(if first { b" " } else { b", " })
    }

    fn begin_object_value<W: Write + ?Sized>(&mut self, out: &mut W) -> io::Result<()> {
        out.write_all(b": ")
    }

    fn end_object<W: Write + ?Sized>(&mut self, out: &mut W) -> io::Result<()> {
        out.write_all(b" }")
    }

    fn begin_array_value<W: Write + ?Sized>(&mut self, out: &mut W, first: bool) -> io::Result<()> {
        out.write_all(if first { b"" } else { b", " })
    }

    /// JSON allows some control characters unescaped, but a terminal would obey them.
    fn write_string_fragment<W: Write + ?Sized>(
        &mut self,
        out: &mut W,
        text: &str,
    ) -> io::Result<()> {
        text.chars().try_for_each(|c| {
            if is_control(c) {
                c.encode_utf16(&mut [0; 2]).iter().try_for_each(|unit| write!(out, "\\u{unit:04x}"))
            } else {
                out.write_all(c.encode_utf8(&mut [0; 4]).as_bytes())
            }
        })
    }
}
