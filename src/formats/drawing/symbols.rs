//! Finds a drawing's two symbols, and which of them is alive.

use std::{cmp::Reverse, collections::BTreeMap};

use super::{
    cells::Spacing,
    table::{BLANK, Meaning, live_symbol, meaning, normalised},
    text::is_text,
};
use crate::formats::{
    error::{ErrorKind, ReadError, fault, refusal, unexpected},
    format::Format,
    notes::Notes,
};

/// A file with more is not a drawing, and need not be read to its end.
const MAX_SYMBOLS: usize = 100;

/// The spellings of each kind of cell. There are none if the drawing has no such cell.
pub(super) struct Legend<'a> {
    pub(super) live: Vec<&'a str>,
    pub(super) dead: Vec<&'a str>,
}

impl<'a> Legend<'a> {
    /// `alive` is the symbol that the user has named.
    pub(super) fn of(
        rows: &[&'a str],
        spacing: Spacing,
        alive: Option<&str>,
        notes: &mut Notes,
    ) -> Result<Self, ReadError> {
        let mut all = symbols_by_use(rows, spacing);
        if matches!(spacing, Spacing::Fields { has_blanks: false, .. }) && all.contains(&BLANK) {
            all.retain(|&symbol| symbol != BLANK);
            notes.warn("empty fields were read as dead cells");
        } else if spacing.has_blank_cells() && !all.contains(&BLANK) {
            all.push(BLANK);
        }
        // `x` is `X` too, unless those are the only two symbols.
        let is_same = |a: &str, b: &str| a == b || (all.len() > 2 && a.eq_ignore_ascii_case(b));
        let first = all.first().copied().unwrap_or(BLANK);
        let second = all.iter().copied().find(|other| !is_same(first, other));
        let is_one_of_two =
            |symbol: &str| is_same(symbol, first) || second.is_some_and(|it| is_same(symbol, it));
        if !all.iter().all(|symbol| is_one_of_two(symbol) && is_one_symbol(symbol)) {
            check_each_cell(rows, spacing, [first, second.unwrap_or(first)], |symbol| {
                is_one_of_two(symbol) || !all.contains(&symbol) && symbol == BLANK
            })?;
        }
        let live = match alive {
            Some(alive) => named_live(first, second, normalised(alive))?,
            None => usual_live(first, second)
                .map_err(|kind| fault(rows.first().unwrap_or(&""), kind))?,
        };
        let (live, dead) =
            all.iter().partition(|symbol| live.is_some_and(|live| is_same(symbol, live)));
        Ok(Self { live, dead })
    }

    /// The format that a drawing in these symbols is written back in.
    pub(super) fn nearest_format(&self) -> Format {
        let is_drawn_in = |live: &str, dead: &str| {
            self.live.iter().all(|&it| it == live) && self.dead.iter().all(|&it| it == dead)
        };
        if is_drawn_in("1", "0") {
            Format::Binary
        } else if is_drawn_in("*", ".") {
            Format::Stars
        } else {
            Format::State
        }
    }
}

/// Every symbol, with those that are in the most rows first, so that a slip comes last.
fn symbols_by_use<'a>(rows: &[&'a str], spacing: Spacing) -> Vec<&'a str> {
    let mut rows_with: BTreeMap<&str, usize> = BTreeMap::new();
    for row in rows {
        for symbol in spacing.split(row).symbols() {
            *rows_with.entry(symbol).or_default() += 1;
        }
        if rows_with.len() > MAX_SYMBOLS {
            break;
        }
    }
    let mut symbols: Vec<&str> = rows_with.keys().copied().collect();
    if symbols.len() > 2 {
        // Of two that are in as many rows, the slip is the one with fewer cells, or the less usual.
        let cells = |symbol: &str| {
            rows.iter().take(1000).map(|row| row.matches(symbol).take(1000).count()).sum::<usize>()
        };
        symbols
            .sort_by_cached_key(|&it| Reverse((rows_with[it], cells(it), "01Xx*#.-".contains(it))));
    }
    symbols
}

fn is_one_symbol(symbol: &str) -> bool {
    symbol.chars().count() == 1 || meaning(symbol).is_some()
}

/// Fails at the first cell that is not one symbol, or is not allowed.
fn check_each_cell(
    rows: &[&str],
    spacing: Spacing,
    [first, second]: [&str; 2],
    is_allowed: impl Fn(&str) -> bool,
) -> Result<(), ReadError> {
    for row in rows {
        let cells = spacing.split(row);
        let is_faulty =
            |cell: &&str| !is_one_symbol(normalised(cell)) || !is_allowed(normalised(cell));
        let Some(cell) = cells.iter().find(is_faulty) else { continue };
        return Err(if is_text(row) {
            refusal(row, "text stands between the rows. For a program's frames, use `life check`")
        } else if is_one_symbol(normalised(cell)) {
            fault(cell, ErrorKind::ThirdSymbol([normalised(cell), first, second].map(String::from)))
        } else {
            unexpected(cell.trim(), "one symbol for each cell, with the same spacing in every row")
        });
    }
    Ok(())
}

fn named_live<'a>(
    first: &'a str,
    second: Option<&'a str>,
    alive: &str,
) -> Result<Option<&'a str>, ErrorKind> {
    let symbols = [Some(first), second].into_iter().flatten();
    let exact = symbols.clone().find(|&symbol| symbol == alive);
    match (exact.or(symbols.clone().find(|symbol| symbol.eq_ignore_ascii_case(alive))), second) {
        (None, Some(second)) => {
            Err(ErrorKind::NoSuchSymbol([alive, first, second].map(String::from)))
        }
        (live, _) => Ok(live),
    }
}

/// `None` if every cell is dead.
fn usual_live<'a>(first: &'a str, second: Option<&'a str>) -> Result<Option<&'a str>, ErrorKind> {
    let Some(second) = second else {
        return match meaning(first) {
            Some(Meaning::Dead) => Ok(None),
            Some(Meaning::Alive) => Ok(Some(first)),
            _ if first == "0" => Ok(None),
            _ if first.eq_ignore_ascii_case("o") => Ok(Some(first)),
            _ => {
                Err(ErrorKind::Drawing("every cell is this one symbol, which may be dead or alive"))
            }
        };
    };
    let [first, second] = if first == BLANK { [second, first] } else { [first, second] };
    live_symbol(first, second)
        .map(Some)
        .ok_or(ErrorKind::SymbolsInDoubt([first, second].map(String::from)))
}
