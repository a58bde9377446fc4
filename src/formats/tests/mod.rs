mod overrides;
mod patterns;
mod round_trips;

use super::{BoardFile, Format, Overrides, read, write};

fn load(text: &str) -> BoardFile {
    load_with(text, &Overrides::default())
}

fn load_with(text: &str, overrides: &Overrides) -> BoardFile {
    read(text.as_bytes(), None, overrides).unwrap_or_else(|error| panic!("{text:?}: {error}"))
}

/// The live cells, as (row, column).
fn cells(text: &str) -> Vec<(i64, i64)> {
    load(text).board.live_cells().collect()
}

fn saved(file: &BoardFile, format: Format) -> String {
    let mut text = Vec::new();
    write(&mut text, file, format).unwrap();
    String::from_utf8(text).unwrap()
}

#[track_caller]
fn assert_refused(text: &str, mention: &str) {
    let message = match read(text.as_bytes(), None, &Overrides::default()) {
        Ok(file) => panic!("{text:?} was read, as {file:?}"),
        Err(error) => error.to_string(),
    };
    assert!(message.contains(mention), "{text:?} gave: {message}");
}
