//! What must hold of each parser, whatever it is given: no panic, and what it reads writes and
//! reads back the same.
//!
//! The parsers are private to `life`, so their source is compiled in here.

#![no_main]
#![allow(dead_code, unused_imports, reason = "the engines and the game are left out")]

#[path = "../../../src/board/mod.rs"]
mod board;
#[path = "../../../src/check/mod.rs"]
mod check;
#[path = "../../../src/engine/mod.rs"]
mod engine;
#[path = "../../../src/files/mod.rs"]
mod files;
#[path = "../../../src/formats/mod.rs"]
mod formats;
#[path = "../../../src/ledger/mod.rs"]
mod ledger;
#[path = "../../../src/terminal/mod.rs"]
mod terminal;
#[path = "../../../src/text/mod.rs"]
mod text;

use std::{fmt::Display, io::Cursor, str::FromStr, sync::LazyLock};

use formats::{Format, Hints, Overrides};
use ledger::{Ledger, PlayerRecord};
use text::date;

/// A few bytes can rightly describe a vast board; such a board is read, but not written out.
const MAX_CELLS_WRITTEN: u128 = 1 << 18;

/// The parser that the variable `PARSER` names.
static PARSER: LazyLock<fn(&[u8])> = LazyLock::new(|| match &*std::env::var("PARSER").unwrap() {
    "drawing" => |data| board(b"", data, None),
    "rle" => |data| board(b"", data, Some(Format::Rle)),
    "cells" => |data| board(b"", data, Some(Format::Cells)),
    "life105" => |data| board(b"#Life 1.05\n", data, None),
    "life106" => |data| board(b"#Life 1.06\n", data, None),
    "macrocell" => |data| board(b"[M2]\n", data, None),
    "hints" => hints,
    "frames" => frames,
    "rule" => value::<board::Rule>,
    "date" => value::<date::Date>,
    "ledger" => ledger,
    "rename" => rename,
    other => panic!("there is no parser `{other}`"),
});

libfuzzer_sys::fuzz_target!(|data: &[u8]| PARSER(data));

fn ledger(data: &[u8]) {
    let data = &*String::from_utf8_lossy(data);
    let before = match Ledger::parse(data) {
        Ok(ledger) => ledger,
        Err(error) => return assert_printable(error),
    };
    before.warnings().for_each(assert_printable);
    let mut exported = Vec::new();
    ledger::write_json(&mut exported, before.records()).unwrap();
    assert_eq!(as_json(&Ledger::parse(str::from_utf8(&exported).unwrap()).unwrap()), as_json(&before));

    let record = PlayerRecord::new("Zoë".into(), "2026-12-25".parse().unwrap(), 5);
    let mut appended = data.to_owned();
    ledger::splice::append(&mut appended, &record).unwrap();
    let after = Ledger::parse(&appended).unwrap();
    assert_eq!(as_json(&after), [as_json(&before), vec![record.to_json()]].concat());
    let is_json = |text| serde_json::from_str::<serde::de::IgnoredAny>(text).is_ok();
    assert!(is_json(&appended) || !is_json(data));
}

/// Renaming the first player changes that player's records, in the name alone.
fn rename(data: &[u8]) {
    const NEW: &str = "Zoë \"李\"";
    let data = &*String::from_utf8_lossy(data);
    let Ok(before) = Ledger::parse(data) else {
        return assert!(ledger::splice::rename(data, "Ada", NEW).is_err());
    };
    let old = before.records().first().map_or("Ada", PlayerRecord::name);
    let (renamed, count) = ledger::splice::rename(data, old, NEW).unwrap();
    assert!(count > 0 || renamed == data);

    let after = Ledger::parse(&renamed).unwrap();
    assert_eq!(after.records().len(), before.records().len());
    for (was, is) in before.records().iter().zip(after.records()) {
        let mut expected = was.clone();
        if ledger::is_same_player(was.name(), old) {
            expected.name = NEW.into();
        }
        if let Some(keys) = &mut expected.duel
            && keys.opponent.as_ref().is_some_and(|name| ledger::is_same_player(name, old))
        {
            keys.opponent = Some(NEW.into());
        }
        assert_eq!(is.to_json(), expected.to_json());
    }
}

/// The first byte chooses `--from` and `--alive`.
fn hints(data: &[u8]) {
    let Some((&choice, data)) = data.split_first() else { return };
    let from = [None, Some(Format::State), Some(Format::Life106), Some(Format::Cells)];
    let alive = [None, Some("x"), Some("o"), Some("0"), Some(" ")][usize::from(choice / 4 % 5)];
    let (from, alive) = (from[usize::from(choice % 4)], alive.map(String::from));
    let hints = Hints { extension: None, from, alive, is_row_first: choice >= 128 };
    let overrides = Overrides { max_memory: 32 << 20, ..Overrides::default() };
    formats::read_with_hints(data, &hints, &overrides).map_or_else(assert_printable, drop);
}

/// The first byte chooses the board and the number of generations.
fn frames(data: &[u8]) {
    let Some((&choice, data)) = data.split_first() else { return };
    let boards = ["000\n111\n000", "1101\n0110\n1001", "11\n10", "0000\n0000\n0000"];
    let board = board::Board::read(boards[usize::from(choice % 4)].as_bytes()).unwrap();
    let generations = [None, Some(1), Some(4)][usize::from(choice / 4 % 3)];
    let assignment = check::assignment::Assignment::new(&board, generations).unwrap();
    drop(std::hint::black_box(check::saved::check_output(&assignment, data, u64::MAX)));
}

fn as_json(ledger: &Ledger) -> Vec<String> {
    ledger.records().iter().map(PlayerRecord::to_json).collect()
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
    assert!(!message.contains(|c| c != '\n' && text::is_control(c)), "{message:?}");
}
