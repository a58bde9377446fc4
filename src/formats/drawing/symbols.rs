//! Finds a drawing's two symbols, and which of them is alive.

use std::{cmp::Reverse, collections::BTreeMap};

use super::{
    cells::Spacing,
    table::{BLANK, Meaning, is_dead_alone, live_symbol, meaning, normalised},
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
        let pair = Pair::of(&all);
        if !all.iter().all(|symbol| pair.has(symbol) && is_one_symbol(symbol)) {
            check_each_cell(rows, spacing, &pair)?;
        }
        let live = match alive {
            Some(alive) => named_live(pair.first, pair.second, normalised(alive))?,
            None => usual_live(pair.first, pair.second)
                .map_err(|kind| fault(rows.first().unwrap_or(&""), kind))?,
        };
        let (live, dead) =
            all.iter().partition(|symbol| live.is_some_and(|live| pair.are_same(symbol, live)));
        Ok(Self { live, dead })
    }

    /// The format that a drawing in these symbols is written back in.
    pub(super) fn nearest_format(&self) -> Format {
        match (self.live.first().copied(), self.dead.first().copied()) {
            (Some("1"), _) | (None, Some("0")) => Format::Binary,
            (Some("*"), _) | (_, Some(".")) => Format::Stars,
            _ => Format::State,
        }
    }
}

/// The two symbols that are used most.
struct Pair<'a> {
    first: &'a str,
    second: Option<&'a str>,
    /// `x` is `X` too, unless those are the only two symbols.
    ignores_case: bool,
}

impl<'a> Pair<'a> {
    fn of(symbols: &[&'a str]) -> Self {
        let first = symbols.first().copied().unwrap_or(BLANK);
        let mut pair = Self { first, second: None, ignores_case: symbols.len() > 2 };
        pair.second = symbols.iter().copied().find(|other| !pair.are_same(first, other));
        pair
    }

    fn are_same(&self, a: &str, b: &str) -> bool {
        if self.ignores_case { a.eq_ignore_ascii_case(b) } else { a == b }
    }

    fn has(&self, symbol: &str) -> bool {
        self.are_same(symbol, self.first) || self.second.is_some_and(|it| self.are_same(symbol, it))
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

/// Fails at the first cell that is not one symbol, or is a third one. An empty field is dead.
fn check_each_cell(rows: &[&str], spacing: Spacing, pair: &Pair) -> Result<(), ReadError> {
    let allows_empty_fields = matches!(spacing, Spacing::Fields { has_blanks: false, .. });
    for row in rows {
        for cell in spacing.split(row).iter() {
            let symbol = normalised(cell);
            let is_empty_field = allows_empty_fields && symbol == BLANK;
            let is_usual = is_one_symbol(symbol) && pair.has(symbol);
            if !is_usual && !is_empty_field {
                return Err(faulty_cell(row, cell, pair));
            }
        }
    }
    Ok(())
}

fn faulty_cell(row: &str, cell: &str, pair: &Pair) -> ReadError {
    if is_text(row) {
        refusal(row, "text stands between the rows. For a program's frames, use `life check`")
    } else if is_short_comment(row) {
        refusal(
            row,
            "this is too short for a comment, which needs a word of three different letters",
        )
    } else if is_one_symbol(normalised(cell)) {
        let symbols = [normalised(cell), pair.first, pair.second.unwrap_or(pair.first)];
        fault(cell, ErrorKind::ThirdSymbol(symbols.map(String::from)))
    } else {
        unexpected(cell.trim(), "one symbol for each cell, with the same spacing in every row")
    }
}

/// Such as `# v2`.
fn is_short_comment(row: &str) -> bool {
    let Some(text) = row.strip_prefix("# ").or(row.strip_prefix("// ")) else { return false };
    text.split(' ').any(|word| word.len() > 1 && word.contains(char::is_alphabetic))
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
    let Some(second) = second else { return Ok(is_alive_alone(first)?.then_some(first)) };
    let [first, second] = if first == BLANK { [second, first] } else { [first, second] };
    live_symbol(first, second)
        .map(Some)
        .ok_or(ErrorKind::AmbiguousSymbols([first, second].map(String::from)))
}

/// For a drawing in which every cell is `symbol`.
fn is_alive_alone(symbol: &str) -> Result<bool, ErrorKind> {
    if is_dead_alone(symbol) {
        Ok(false)
    } else if symbol.eq_ignore_ascii_case("o") || meaning(symbol) == Some(Meaning::Alive) {
        Ok(true)
    } else {
        Err(ErrorKind::Drawing("every cell is this one symbol, which may be dead or alive"))
    }
}
