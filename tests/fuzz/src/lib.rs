//! What must hold of each parser, whatever it is given: no panic, and what it reads writes and
//! reads back the same.
//!
//! The parsers are private to `life`, so their source is compiled in here.

#![allow(dead_code, unused_imports, reason = "the engines and the game are left out")]

#[path = "../../../src/engine/mod.rs"]
mod engine;
#[path = "../../../src/storage/mod.rs"]
mod storage;
#[path = "../../../src/text/mod.rs"]
mod text;

use std::{fmt::Display, io::Cursor, str::FromStr};

use engine::board;
use storage::{
    formats::{self, Format, Overrides},
    ledger::{self, Ledger, PlayerRecord},
};
use text::date;

/// A few bytes can rightly describe a vast board; such a board is read, but not written out.
const MAX_CELLS_WRITTEN: u128 = 1 << 18;

/// The three grids share one reader.
pub fn grid(data: &[u8]) {
    board(b"", data, None);
}

pub fn rle(data: &[u8]) {
    board(b"", data, Some(Format::Rle));
}

pub fn cells(data: &[u8]) {
    board(b"", data, Some(Format::Cells));
}

pub fn life105(data: &[u8]) {
    board(b"#Life 1.05\n", data, None);
}

pub fn life106(data: &[u8]) {
    board(b"#Life 1.06\n", data, None);
}

pub fn macrocell(data: &[u8]) {
    board(b"[M2]\n", data, None);
}

pub fn rule(data: &[u8]) {
    value::<board::Rule>(data);
}

pub fn date(data: &[u8]) {
    value::<date::Date>(data);
}

pub fn ledger(data: &[u8]) {
    let before = match Ledger::parse(data) {
        Ok(ledger) => ledger,
        Err(error) => return assert_printable(error),
    };
    before.warnings().for_each(assert_printable);
    let as_json =
        |ledger: &Ledger| ledger.records().iter().map(PlayerRecord::to_json).collect::<Vec<_>>();
    let mut exported = Vec::new();
    ledger::write_json(&mut exported, before.records()).unwrap();
    assert_eq!(as_json(&Ledger::parse(&exported).unwrap()), as_json(&before));

    let record = PlayerRecord::new("Zoë".into(), "2026-12-25".parse().unwrap(), 5);
    let mut appended = data.to_vec();
    ledger::append(&mut appended, &record).unwrap();
    let after = Ledger::parse(&appended).unwrap();
    assert_eq!(as_json(&after), [as_json(&before), vec![record.to_json()]].concat());
    let is_json = |bytes| {
        str::from_utf8(bytes)
            .is_ok_and(|text| serde_json::from_str::<serde::de::IgnoredAny>(text).is_ok())
    };
    assert!(is_json(&appended) || !is_json(data));
}

fn board(first_line: &[u8], data: &[u8], hint: Option<Format>) {
    let overrides = Overrides { max_memory: 32 << 20, ..Overrides::default() };
    let file = match formats::read(&*[first_line, data].concat(), hint, &overrides) {
        Ok(file) => file,
        Err(error) => return assert_printable(error),
    };
    let area = file.board.size().map_or(0, |size| size.rows() as u128 * size.cols() as u128);
    if area > MAX_CELLS_WRITTEN
        || (file.format != Format::Macrocell && file.board.population() > MAX_CELLS_WRITTEN)
    {
        return;
    }
    let mut written = Cursor::new(vec![0; 1 << 20].into_boxed_slice());
    let Ok(omissions) = formats::write(&mut written, &file, file.format) else { return };
    let written = &written.get_ref()[..written.position() as usize];
    let again = formats::read(written, Some(file.format), &Overrides::default()).unwrap().board;
    assert_eq!(again.population(), file.board.population());
    assert!(again == file.board || !omissions.is_empty());
}

fn value<T: FromStr<Err: Display> + Display + PartialEq>(data: &[u8]) {
    match String::from_utf8_lossy(data).parse::<T>() {
        Ok(value) => assert!(value.to_string().parse().is_ok_and(|again: T| again == value)),
        Err(error) => assert_printable(error),
    }
}

fn assert_printable(message: impl Display) {
    let message = message.to_string();
    assert!(!message.contains(text::is_control), "{message:?}");
}
